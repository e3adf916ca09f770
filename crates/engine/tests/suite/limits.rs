//! Each limit on what the engine reads: at it an input opens, and just past it one is refused by name.

use hexfolk_engine::{Command, Fault, Link, Run, Source, Stamped, View};
use serde_json::{Value, json};

use crate::saves::{load, save};
use crate::stage::*;

fn linked(parts: String) -> Result<Run, Fault> {
    Run::open(&Link::parse(&format!("#scenario=tribe&{parts}"))?)
}

fn filed(mut file: Value) -> Result<Run, Fault> {
    file["extends"] = json!("tribe");
    Run::open(&Link { scenario: Source::File(file), ..Link::default() })
}

fn logged(commands: impl Iterator<Item = (usize, Value)>) -> Result<Run, Fault> {
    let commands = commands.map(|(step, command)| Stamped { step: step as u32, command }).collect();
    Run::open(&Link { commands, ..Link::parse("#scenario=tribe")? })
}

fn each(count: usize, part: fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(part)).join("&")
}

fn named(count: usize, entry: Value) -> Value {
    (0..count).map(|index| (format!("n{index}"), entry.clone())).collect()
}

fn omens(count: usize) -> Value {
    json!({ "type": "miracle", "says": "Lo", "commands": vec![json!({ "type": "omen" }); count] })
}

fn nested(depth: usize) -> Value {
    (1..depth).fold(json!(0), |inner, _| json!([inner]))
}

#[test]
fn what_is_at_a_limit_opens_and_can_be_saved_and_what_is_past_it_is_refused() {
    type Opening = fn(usize) -> Result<Run, Fault>;
    let limits: [(usize, Opening); 19] = [
        (1_000, |n| linked(format!("seed={}", "é".repeat(n)))),
        (1_000, |n| linked(each(n, |n| format!("set=village.noise={n}")))),
        (2_000, |n| linked(each(n - 1, |_| "play".to_owned()))),
        (120, |n| linked(format!("title={}", "é".repeat(n)))),
        (500, |n| linked(format!("note=1:{}", "é".repeat(n)))),
        (200, |n| linked(each(n, |n| format!("note={n}:a")))),
        (16, |n| linked(each(n, |n| format!("chart={n}")))),
        (8, |n| linked(each(n, |n| format!("dial=village.noise,{n},0,1")))),
        (40, |n| linked(format!("dial=village.noise,{},0,1", "é".repeat(n)))),
        (20_000, |n| filed(json!({ "title": "a".repeat(n) }))),
        (200, |n| filed(json!({ "charts": { "a".repeat(n): { "lines": {} } } }))),
        (80, |n| linked(format!("set=charts=null&set=charts.a.lines={}", named(n, json!(1))))),
        (12, |n| {
            filed(json!({ "god": { "warnings": named(n, json!({ "says": "", "when": 0 })) } }))
        }),
        (200, |n| filed(json!({ "village": { "stops": named(n - 1, json!({ "step": 1 })) } }))),
        (64, |n| filed(json!({ "village": { "commitment": format!("{}1", "-".repeat(n - 1)) } }))),
        (100_000, |n| logged((0..n).map(|step| (step, json!(0))))),
        (1_000, |n| logged((0..n).map(|_| (1, json!({ "type": "omen" }))))),
        (1_000, |n| logged([250, 250, 250, n - 750].into_iter().map(|parts| (1, omens(parts))))),
        (64, |n| logged([(1, nested(n))].into_iter())),
    ];
    for (most, open) in limits {
        let run = open(most).unwrap_or_else(|fault| panic!("{most}: {fault}"));
        assert_eq!(load(&save(&run)).hash(), run.hash());
        let fault = open(most + 1).map(drop).unwrap_err().to_string();
        assert!(fault.contains(&format!(" {most}")), "{most}: {fault}");
    }
}

#[test]
fn edits_cannot_grow_a_scenario_or_a_step_past_their_limits() {
    let mut run = tribe("growth");
    let lines = vec![""; 100_000];
    let fault = run.order(json!({ "type": "set", "path": "village.commitment", "value": lines }));
    assert!(fault.unwrap_err().to_string().contains("100000 values"));
    assert!((0..4).all(|_| run.order(omens(250)).is_ok()));
    assert!(run.order(omens(1)).unwrap_err().to_string().contains("play on a little"));
    assert!(Command::from_json(&omens(257)).unwrap_err().to_string().contains("up to 256"));
}

#[test]
fn json_that_would_take_too_much_memory_is_refused_unread() {
    let file = format!("[{}0]", "{\"\":0},".repeat(400_000));
    assert!(Link::from_file(file.as_bytes()).unwrap_err().to_string().contains("million values"));
}

#[test]
fn only_a_links_last_cargo_is_unpacked() {
    let mut run = tribe("cargo");
    run.add_person([0, 1]);
    let link = run.link(View::default(), false);
    assert_eq!(Link::parse(&format!("?with=AAAA&{link}#{link}")), Ok(link));
}

#[test]
fn a_run_whose_link_might_not_open_needs_a_save() {
    let mut run = tribe("long");
    assert!(!run.needs_save());
    let link = run.link(View::default(), false);
    assert_eq!(link.fragment(), Ok(link.to_string()));
    run.order(json!({ "type": "miracle", "says": "a".repeat(9 << 20), "commands": [] })).unwrap();
    assert!(run.needs_save());
    let fault = run.link(View::default(), false).fragment().unwrap_err().to_string();
    assert!(fault.contains("only as a save") && fault.contains("8 MB"), "{fault}");
    assert_eq!(run.history().marks[0].text.len(), 200);
}

#[test]
fn a_message_is_short_and_plain_whatever_it_repeats() {
    let fault = linked(format!("select=%1B[2J{}", "a".repeat(50_000))).unwrap_err().to_string();
    assert!(fault.len() < 2_010 && fault.ends_with("`hex:120`") && !fault.contains('\u{1b}'));
}
