//! `hexfolk export` and `hexfolk sweep`, with what they write read back as another program would.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hexfolk");

/// The plain words are split at spaces, and the others are passed whole.
fn hexfolk(plain: &str, whole: &[&str]) -> String {
    let output = Command::new(PROGRAM).args(plain.split(' ')).args(whole).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn table(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn value(run: &str, formula: &str) -> f64 {
    let report = hexfolk(&format!("run {run} --json --eval"), &[formula]);
    serde_json::from_str::<Value>(&report).unwrap()["values"][0].as_f64().unwrap()
}

#[test]
fn a_series_has_the_values_of_its_steps_and_ends_on_the_last() {
    let formula = "# =hungry\nmean(people, hunger)";
    let rows =
        table(&hexfolk("export tribe --steps 250 --every 100 --format csv --eval", &[formula]));
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["step"])), ["0", "100", "200", "250"]);
    assert_eq!(rows[2][formula].parse(), Ok(value("tribe --steps 200", formula)));

    let charted = table(&hexfolk("export tribe --steps 120 --format csv", &[]));
    assert_eq!((charted.len(), &*charted[2]["People: Alive"]), (3, "24"));
}

#[test]
fn people_are_the_living_with_their_names_and_no_false_home() {
    let run = "tribe --steps 900 --set village.needs.health.change=-id \
               --set village.buildings.house.count=1";
    let people = table(&hexfolk(&format!("export {run} --format csv --of People"), &[]));
    assert!(people.len() < 24 && people.len() as f64 == value(run, "count(people)"));
    let hunger: f64 = people.iter().map(|row| row["hunger"].parse::<f64>().unwrap()).sum();
    assert!((hunger - value(run, "sum(people, hunger)")).abs() < 0.01);
    let housed = people.iter().filter(|row| !row["home.id"].is_empty()).count();
    assert!(housed < people.len() && housed as f64 == value(run, "count(people, has(home))"));
    assert!(people.iter().all(|row| row["partner"] == "-1" && row["mother"] == "-1"));
    assert!(people.iter().all(|row| row["name"].contains(' ') && row["title"] == "Generalist"));
}

#[test]
fn every_collection_of_either_scale_has_a_row_for_each_member() {
    for (run, collections) in [
        (
            "village --steps 300",
            "people beasts buildings nodes piles memories bonds settlements hexes",
        ),
        ("planet --set world.resolution=2 --steps 20", "populations identities hexes"),
    ] {
        for of in collections.split(' ') {
            let rows = table(&hexfolk(&format!("export {run} --format csv --of {of}"), &[]));
            assert_eq!(rows.len() as f64, value(run, &format!("count({of})")), "{of}");
        }
    }
}

#[test]
fn a_name_stays_text_in_a_table_and_is_itself_on_a_map() {
    let name = "=HYPERLINK(1)";
    let set = format!(r#"world.identities={{"Oru": null, "{name}": {{"where": "capacity"}}}}"#);
    let export = |how| {
        hexfolk(&format!("export earth --set world.resolution=2 --format {how} --set"), &[&set])
    };
    let population = &table(&export("csv --of populations"))[0];
    assert_eq!(population["identity.name"], format!("'{name}"));
    let map: Value = serde_json::from_str(&export("geojson --where people>0")).unwrap();
    let [hex] = &map["features"].as_array().unwrap()[..] else { panic!("{map}") };
    assert_eq!([&hex["properties"]["identity.name"], &hex["id"]], [name, &population["h3"]]);
}

#[test]
fn a_name_breaks_no_line_of_a_chronicle_and_sends_a_terminal_no_command() {
    let set = r#"world.identities={"Oru": null, "A\tB\n\u001b[2J": {"where": "capacity"}}"#;
    let [chronicle, story] = ["chronicle", "story"].map(|format| {
        hexfolk(&format!("export earth --set world.resolution=2 --format {format} --set"), &[set])
    });
    assert_eq!(chronicle.matches(char::is_control).collect::<String>(), "\t\t\t\n");
    assert!(story.contains("2J") && !story.contains('\u{1b}'), "{story}");
}

#[test]
fn a_closed_pipe_ends_work_that_would_take_hours() {
    for line in [
        "export tribe --steps 50000000 --format csv",
        "sweep tribe --seeds 1..1000000 --steps 100 --eval 1",
    ] {
        let mut command = Command::new(PROGRAM);
        let mut work = command.args(line.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(work.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert!(work.wait().unwrap().success(), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_sweep_is_the_same_on_one_core_on_all_and_as_listed_commands() {
    let sweep = |how: &str| {
        let seeds = "1..2,it's \"$(exit 1)\"; `exit 1` {} é";
        let formula = "# 100% \\n it's é\nmean(people, hunger)\n";
        let plain = format!("sweep tribe --steps 200 --vary village.noise=0,30 {how} --seeds");
        hexfolk(&plain, &[seeds, "--eval", formula, "--eval", "-step"])
    };
    let (rows, listed) = (sweep("--jobs 1"), sweep("--list"));
    assert_eq!((table(&rows).len(), listed.lines().count()), (6, 6));
    assert_eq!(sweep("--jobs 0"), rows);
    assert_eq!(sweep("--rows 1..4") + &sweep("--rows 5.."), rows);
    let run = |line| Command::new("sh").args(["-c", line]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(listed.lines().flat_map(run).collect()).unwrap(), rows);
}

#[test]
fn a_varied_setting_outlasts_the_links_own_change_to_it() {
    let report = hexfolk("run #scenario=tribe&step=5 --set village.noise=3 --json", &[]);
    let report: Value = serde_json::from_str(&report).unwrap();
    let plain = "sweep --seeds 1 --steps 5 --vary village.noise=7,9 --eval noise";
    let rows = table(&hexfolk(plain, &[report["link"].as_str().unwrap()]));
    assert_eq!([&rows[0]["noise"], &rows[1]["noise"]], ["7", "9"]);
}

#[test]
fn a_setting_outlasts_a_command_that_changes_more_besides() {
    let changes = r#"{"noise": 3, "think_every": 2}"#;
    for command in [
        format!(r#"{{"type": "patch", "patch": {{"village": {changes}}}}}"#),
        format!(r#"{{"type": "set", "path": "village", "value": {changes}}}"#),
    ] {
        let report = hexfolk("run #scenario=tribe&step=5 --json --send", &[&command]);
        let report: Value = serde_json::from_str(&report).unwrap();
        for how in ["--set", "--vary"] {
            let plain = format!("sweep --seeds 1 --steps 5 {how} village.noise=7 --eval noise");
            let rows = table(&hexfolk(&plain, &[report["link"].as_str().unwrap()]));
            let cargo = hexfolk_engine::Link::parse(&rows[0]["link"]).unwrap().commands;
            assert_eq!(rows[0]["noise"], "7");
            assert!(cargo[0].command.to_string().contains("think_every"));
        }
    }
}

#[test]
fn a_links_own_charts_and_view_are_kept() {
    let link = "#scenario=tribe&step=5&chart=deaths&select=person:1";
    assert_eq!(table(&hexfolk("export --format csv", &[link]))[0]["deaths"], "0");
    let report = hexfolk("run --steps 5 --page https://example.org/#scenario=town", &[link]);
    assert!(report.contains("chart=deaths") && report.contains("select=person:1"), "{report}");
    assert!(!report.contains("town"), "{report}");
}

#[cfg(unix)]
#[test]
fn an_interrupted_sweep_keeps_even_the_rows_that_finished_out_of_turn() {
    // The first run would take hours, and the second meets a stop point at once.
    let plain = "sweep tribe --seeds 1 --steps 90000000 --jobs 2 --eval step \
                 --vary village.stops.soon.step=80000000,5";
    let mut sweep = Command::new(PROGRAM)
        .args(plain.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut messages, mut said) = (BufReader::new(sweep.stderr.take().unwrap()), String::new());
    messages.read_line(&mut said).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", sweep.id())]).status().unwrap();
    messages.read_to_string(&mut said).unwrap();
    let output = sweep.wait_with_output().unwrap();
    assert!(output.status.code() == Some(130) && said.ends_with("--rows 1..1\n"), "{said}");
    let rows = table(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["step"])), ["5"]);
}
