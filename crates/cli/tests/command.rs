//! The `hexfolk` command, run as a user would.

use std::process::{Command, Output};

use hexfolk_engine::{Link, Run, View};
use serde_json::{Value, json};

const YARDSTICK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/bench/yardstick.json");

fn hexfolk(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hexfolk")).args(arguments).output().unwrap()
}

fn run(arguments: &[&str]) -> Value {
    let output = hexfolk(&[&["run", "--json"], arguments].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_run_prints_its_step_and_values() {
    let report = run(&[
        "tribe",
        "--seed",
        "-7",
        "--steps",
        "90",
        "--set",
        "village.people=5",
        "--eval",
        "count(people)",
        "--eval",
        "-step",
    ]);
    assert_eq!(
        (&report["step"], &report["values"], &report["stopped"]),
        (&json!(90), &json!([5.0, -90.0]), &Value::Null)
    );
    assert!(report["seconds"].is_f64() && report["hash"].as_str().unwrap().len() == 16);
    assert!(
        String::from_utf8(hexfolk(&["run", "tribe", "--eval", "1 + 1"]).stdout)
            .unwrap()
            .ends_with("1 + 1 = 2\n")
    );
}

#[test]
fn a_run_too_large_for_a_link_prints_none_and_says_to_save_it() {
    let mut large = Run::open(&Link::parse("#scenario=tribe").unwrap()).unwrap();
    let miracle = json!({ "type": "miracle", "says": "a".repeat(9 << 20), "commands": [] });
    large.send(hexfolk_engine::Command::from_json(&miracle).unwrap()).unwrap();
    let save = concat!(env!("CARGO_TARGET_TMPDIR"), "/large.hexfolk");
    std::fs::write(save, large.save(View::default()).unwrap()).unwrap();
    let output = hexfolk(&["run", save]);
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("link  none\n"));
    assert!(String::from_utf8(output.stderr).unwrap().contains("--save"));
}

#[test]
fn a_printed_link_goes_on_from_where_it_was_and_takes_settings_as_commands() {
    let link = run(&["tribe", "--steps", "300"])["link"].as_str().unwrap().to_owned();
    assert_eq!(run(&[&link, "--steps", "300"])["hash"], run(&["tribe", "--steps", "600"])["hash"]);

    let edited = run(&[&link, "--steps", "300", "--set", "village.noise=0"]);
    assert_ne!(
        edited["hash"],
        run(&["tribe", "--steps", "600", "--set", "village.noise=0"])["hash"]
    );
    assert_eq!(run(&[edited["link"].as_str().unwrap()])["hash"], edited["hash"]);
}

#[test]
fn check_accepts_a_good_file() {
    assert!(
        String::from_utf8(hexfolk(&["check", YARDSTICK]).stdout)
            .unwrap()
            .starts_with("ok: The yardstick, with 10000 people")
    );
}

#[test]
fn bad_input_exits_with_two_and_one_message() {
    for (arguments, cause) in [
        (&["run", "tribes"][..], "did you mean `tribe`?"),
        (&["check", "missing.json"], "missing.json: "),
        (&["check", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")], "not valid JSON"),
        (&["check", "index.html#v=1&seed=4"], "cut short"),
        (
            &["run", "tribe", "--steps", "99999999", "--eval", "mean(people, hungr)"],
            "did you mean `hunger`?",
        ),
        (&["run", "tribe", "--set", "village.noise=x"], "expected a number"),
        (&["sweep", "tribe", "--seeds", "9..1", "--steps", "1", "--eval", "1"], "rising range"),
        (&["sweep", "tribe", "--seeds", "1..9999999999", "--steps", "1", "--eval", "1"], "no more"),
        (
            &[
                "sweep",
                "tribe",
                "--seeds",
                "1",
                "--steps",
                "1",
                "--vary",
                "village.noise=1,x",
                "--eval",
                "1",
            ],
            "expected a number",
        ),
        (&["run", "tribe", "--steps=99999999", "--save=no/such.hexfolk"], "no/such.hexfolk: "),
        (&["run", "tribe", "--steps=99999999", "--save=."], ".: "),
        (&["sweep", "tribe", "--seeds=1", "--steps=1", "--eval=1", "--jobs=9999"], "--jobs"),
        (&["run", "tribe", "--steps", "many"], "--steps"),
        (&["sweep", "tribe", "--seeds=1..3", "--steps=1", "--eval=1", "--rows=4"], "within 1..3"),
        (&["sweep", "tribe", "--seeds=1..3", "--steps=1", "--eval=dy", "--rows=2"], "`day`?"),
        (&["export", "tribe", "--steps", "99999999", "--format", "geojson"], "is a village"),
        (&["export", "tribe", "--steps=99999999", "--format=csv", "--of=peple"], "`people`?"),
        (&["export", "tribe", "--steps", "99999999", "--format", "csv"], "1000000 rows"),
        (&["export", "tribe", "--format", "story", "--every", "5"], "for --format csv"),
    ] {
        let output = hexfolk(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.len(), message.matches("error: ").count()),
            (Some(2), 0, 1),
            "{message}"
        );
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_save_goes_on_as_an_unbroken_run_does_and_a_damaged_one_is_refused() {
    let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/town.hexfolk");
    run(&["town", "--steps", "700", "--save", file]);
    run(&[file, "--steps", "100", "--save", file]);
    assert_eq!(run(&[file, "--steps", "200"])["hash"], run(&["town", "--steps", "1000"])["hash"]);

    std::fs::write(file, &std::fs::read(file).unwrap()[..500]).unwrap();
    let output = hexfolk(&["check", file]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cut short"));
}

#[test]
fn a_sweep_has_a_row_for_each_seed_and_variant_that_its_link_reproduces() {
    let (formula, varied) = ("mean(people, hunger)", "village.commitment=0,max(20, noise)");
    let output = hexfolk(&[
        "sweep",
        "tribe",
        "--seeds",
        "1..2,=x",
        "--steps",
        "400",
        "--vary",
        varied,
        "--vary",
        "village.people=5,9",
        "--eval",
        formula,
    ]);
    let mut table = csv::Reader::from_reader(&output.stdout[..]);
    assert_eq!(
        table.headers().unwrap(),
        vec!["seed", "link", "village.commitment", "village.people", formula]
    );
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row[0])), ["1", "2", "'=x"].repeat(4));
    assert_eq!([&rows[10][2], &rows[10][3]], ["max(20, noise)", "9"]);

    let alone = run(&[
        "tribe",
        "--seed",
        "2",
        "--steps",
        "400",
        "--set",
        "village.commitment=max(20, noise)",
        "--set",
        "village.people=9",
        "--eval",
        formula,
    ]);
    assert_eq!(
        [&alone["link"], &alone["values"][0]],
        [&json!(rows[10][1]), &json!(rows[10][4].parse::<f64>().unwrap())]
    );
}

#[test]
fn export_tells_the_story_of_a_run_or_of_one_person() {
    let export = |more: &[&str]| {
        let source =
            ["export", "tribe", "--steps", "9000", "--set", "village.needs.hunger.change=-9"];
        String::from_utf8(hexfolk(&[&source, more].concat()).stdout).unwrap()
    };
    let story = export(&["--format", "story"]);
    assert!(story.starts_with("# The tribe\n") && story.contains("died of starvation"), "{story}");
    assert!(
        story.contains("Set village.needs.hunger.change to -9") && story.contains("index.html#v=")
    );
    assert_eq!(
        export(&["--format", "chronicle", "--about", "person:3"]).matches("\tdeath\t").count(),
        1
    );
}

#[test]
fn a_visit_is_made_and_left_by_sending_commands() {
    let (earth, visit) =
        ("#scenario=earth&set=world.resolution=2&step=20", r#"{"type": "visit", "at": [2, 36.5]}"#);
    let inside = run(&[earth, "--send", visit, "--steps", "300", "--eval", "step"]);
    assert_eq!((&inside["step"], &inside["values"]), (&json!(320), &json!([300.0])));
    let link = inside["link"].as_str().unwrap();
    let swept = hexfolk(&["sweep", link, "--seeds", "1,2", "--steps", "80", "--eval", "day > 0"]);
    assert_eq!(
        String::from_utf8_lossy(&swept.stdout).lines().filter(|row| row.ends_with(",1")).count(),
        2
    );
    let back = run(&[link, "--send", r#"{"type": "leave"}"#, "--steps", "5", "--eval", "turn"]);
    assert_eq!((&back["step"], &back["values"]), (&json!(325), &json!([25.0])));

    for (arguments, cause) in [
        (&["run", link, "--send", visit][..], "--send: visit: one is under way"),
        (&["check", "#scenario=earth&set=visit.patch.village.nois=1"], "did you mean `noise`?"),
    ] {
        let output = hexfolk(arguments);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
}
