//! The examples in the docs work.

use hexfolk_engine::{Command, Link, Run};
use serde_json::json;

use crate::stage::*;

const PAGES: [&str; 11] = [
    include_str!("../../../../docs/formulas.md"),
    include_str!("../../../../docs/scenarios.md"),
    include_str!("../../../../docs/links.md"),
    include_str!("../../../../docs/towns.md"),
    include_str!("../../../../docs/worlds.md"),
    include_str!("../../../../docs/experiments.md"),
    include_str!("../../../../docs/chronicle.md"),
    include_str!("../../../../docs/bodies.md"),
    include_str!("../../../../docs/village.md"),
    include_str!("../../../../docs/learning.md"),
    include_str!("../../../../docs/visits.md"),
];

fn examples(language: &str) -> Vec<&'static str> {
    let blocks = PAGES.iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let found: Vec<_> = blocks
        .filter_map(|block| block.split_once('\n'))
        .filter(|block| block.0.trim() == language)
        .map(|block| block.1)
        .collect();
    assert!(!found.is_empty(), "no examples in {language}");
    found
}

#[test]
fn formulas_compile() {
    let mut run = tribe("manual");
    examples("formula").iter().for_each(|text| assert!(run.value(text).is_finite()));
    examples("formula person").iter().for_each(|text| run.set("actions.rest.score", json!(text)));
}

#[test]
fn links_and_scenarios_run() {
    for text in [examples("link"), examples("json")].concat() {
        let mut run = Run::open(&Link::from_file(text.as_bytes()).unwrap()).unwrap();
        let founders = run.scale().people();
        run.pass(if run.scale().world().is_some() { 150 } else { 5 * DAY });
        assert!(run.scale().people() > 0.84 * founders, "{text}");
        let claim = match run.title() {
            "The singing tribe" => "count(people, title = \"Bard\")",
            "The jam maker" => "eaten.jam",
            "The wolf winter" => "count(beasts) > 2",
            _ => continue,
        };
        assert!(run.value(claim) > 0.0, "{text}");
    }
}

#[test]
fn commands_apply() {
    for (page, scenario) in [(2, "tribe"), (3, "town"), (4, "earth"), (7, "famine"), (8, "village")]
    {
        let commands: Vec<_> =
            PAGES[page].split('`').filter(|code| code.starts_with("{\"type\"")).collect();
        assert!(commands.len() >= 3);
        for command in commands {
            let mut run = open(&format!("#scenario={scenario}&seed=42"));
            run.pass(60);
            assert_eq!(run.send(Command::parse(command).unwrap()).err(), None, "{command}");
        }
    }
}

#[test]
fn each_example_of_a_visit_can_be_made_and_left() {
    let code = PAGES[10].split('`');
    let mut commands = Vec::from_iter(code.filter(|code| code.starts_with("{\"type\"")));
    let (leave, scenario) = (commands.pop().unwrap(), PAGES[10].split("```json").nth(1).unwrap());
    let link = Link::from_file(scenario.split("```").next().unwrap().as_bytes()).unwrap();
    let mut run = Run::open(&link).unwrap();
    assert_eq!(commands.len(), 2);
    for command in commands.into_iter().flat_map(|visit| [visit, leave]) {
        assert_eq!(run.send(Command::parse(command).unwrap()).err(), None, "{command}");
    }
}
