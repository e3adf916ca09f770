//! Formulas, scenarios, links and commands, run by the engine.

use hexfolk_engine::{Command, Link, Run};
use serde_json::json;

use crate::page::{self, Page};

const DAY: u32 = 7_200;

/// By an example's title: a step, and what its page says will hold by then.
const PROMISES: [(&str, u32, &str); 10] = [
    ("The singing tribe", 4_800, "count(people, action = \"sing\")"),
    ("The cider press", DAY, "made.cider"),
    ("Tongues", 200, "count(identities) > 1"),
    ("The sleepless", 4_800, "count(people) = 40 and not count(people, pose = \"sleeping\")"),
    ("The storytellers", 5 * DAY, "count(people, title = \"Bard\")"),
    ("The reapers", DAY, "sum(settlements, wheat) + used.wheat > 30"),
    ("The brickworks", 2 * DAY, "made.bricks"),
    ("The jam maker", 5 * DAY, "eaten.jam"),
    ("A lean people", DAY, "mean(people, body.lasts, species = \"lowlander\") < 1200"),
    ("The wolf winter", 5 * DAY, "count(beasts) > 2"),
];

fn open(text: &str) -> Run {
    let run = Link::from_file(text.as_bytes()).and_then(|link| {
        let mut run = Run::open(&link)?;
        run.seek(link.step.unwrap_or(0))?;
        Ok(run)
    });
    run.unwrap_or_else(|fault| panic!("{fault}, in:\n{text}"))
}

#[test]
fn formulas_give_a_number() {
    let mut run = open("#scenario=tribe");
    for page in page::all() {
        for block in page.blocks().filter(|block| block.language == "formula") {
            if block.note == "person" {
                let path = "village.actions.rest.score".to_owned();
                run.send(Command::Set { path, value: json!(block.text) }).unwrap();
                assert!(run.play(&mut |_| {}).is_none(), "{}", block.text);
            } else {
                assert!(run.evaluate(block.text).unwrap().is_finite(), "{}", block.text);
            }
        }
    }
}

#[test]
fn scenarios_and_links_play_and_do_what_is_promised() {
    let mut promises = Vec::from(PROMISES);
    for page in page::all() {
        for block in page.blocks().filter(|block| ["json", "link"].contains(&block.language)) {
            let mut run = open(block.text);
            let founders = run.scale().people();
            let promise = promises.extract_if(.., |promise| promise.0 == run.title()).next();
            let usual = if run.scale().world().is_some() { 150 } else { 2 * DAY };
            let (_, steps, claim) = promise.unwrap_or(("", usual, "1"));
            run.seek(run.step() + steps).unwrap();
            assert!(run.evaluate(claim).unwrap() > 0.0, "not {claim}:\n{}", block.text);
            assert!(run.scale().people() > 0.84 * founders, "they died:\n{}", block.text);
            assert_eq!(run.take_warnings(), [""; 0], "{}", block.text);
        }
    }
    assert_eq!(promises, [], "no example has these titles");
}

#[test]
fn each_command_applies_in_some_scenario() {
    let links = ["earth&set=world.resolution=2", "earth", "tribe", "town&step=60", "famine"];
    let mut runs = links.map(|link| open(&format!("#seed=42&scenario={link}")));
    runs[0].send(Command::parse(r#"{"type": "visit", "population": 0}"#).unwrap()).unwrap();
    let pages = page::all();
    let spans = pages.iter().flat_map(Page::spans);
    let commands = Vec::from_iter(spans.filter(|span| span.starts_with("{\"type\"")));
    assert!(commands.len() >= 25);
    for text in commands {
        let command = Command::parse(text).unwrap();
        let faults = Vec::from_iter(runs.iter().map_while(|run| run.check(&command).err()));
        assert!(faults.len() < runs.len(), "{text}: {faults:?}");
    }
}

#[test]
fn the_example_of_a_visit_carries_its_property_back() {
    let page = Page::open("docs/visits.md");
    let mut run = open(page.blocks().find(|block| block.language == "json").unwrap().text);
    let before = run.evaluate("sum(populations, wanderlust)").unwrap();
    run.send(Command::parse(r#"{"type": "visit", "population": 0}"#).unwrap()).unwrap();
    assert!((run.evaluate("mean(people, curiosity)").unwrap() - before).abs() < 0.1);
    run.seek(DAY).unwrap();
    run.send(Command::Leave).unwrap();
    assert_ne!(run.evaluate("sum(populations, wanderlust)").unwrap(), before);
}
