//! Formulas over time.

use hexfolk_engine::{Backfill, Run, built_ins};
use hexfolk_terms::Subject::{Building, Hex, Identity, Node, Person, Population};
use serde_json::json;

use crate::stage::*;
use crate::timeline::eventful;

const HUNGER: &str = "mean(people, hunger) + noise";

/// In the smallest slices there can be.
fn fill(run: &mut Run) -> Vec<Option<f64>> {
    let mut backfill = Backfill::default();
    while backfill.fill(run, &mut || false) < 1.0 {}
    run.samples(HUNGER).collect()
}

fn by_seeking(run: &mut Run) -> Vec<Option<f64>> {
    let steps = (0..=run.horizon()).step_by(run.sampling() as usize);
    Vec::from_iter(steps.map(|step| run.seek(step).map(|()| run.value(HUNGER)).ok()))
}

#[test]
fn a_new_chart_fills_in_the_past_and_leaves_the_run_alone() {
    let (mut run, hashes) = eventful();
    run.track(&[HUNGER]).unwrap();
    let filled = fill(&mut run);
    assert_eq!((run.step(), run.hash()), (3_000, hashes[3_000].clone()));
    assert_eq!(filled, by_seeking(&mut run));
}

#[test]
fn a_chart_grows_with_the_run_within_bounds_and_follows_it_into_a_new_future() {
    let mut run = tribe("growing");
    run.track(&[HUNGER]).unwrap();
    fill(&mut run);
    run.pass(8_192);
    let played: Vec<_> = run.samples(HUNGER).collect();
    assert!(played.len() <= 400);
    assert_eq!(played, by_seeking(&mut run));

    run.seek(4_096).unwrap();
    run.set("noise", json!(40));
    run.pass(1_000);
    assert_eq!(fill(&mut run), by_seeking(&mut run));
    run.undo();
    assert_eq!(fill(&mut run), by_seeking(&mut run));
}

#[test]
fn every_scenarios_charts_and_dials_mean_something_in_it() {
    for name in built_ins().map(|scenario| scenario.name) {
        let run = open(&format!("#scenario={name}"));
        assert!(run.charts().len() >= 2, "{name} needs `charts`");
        for (label, formula) in run.charts().into_iter().flat_map(|chart| chart.lines) {
            assert_eq!(run.evaluate(&formula).err(), None, "{name}: {label}");
        }
        for dial in run.dials() {
            let value = run.setting(&dial.path).and_then(|value| value.as_f64());
            assert!(
                value.is_some_and(|value| (dial.min..=dial.max).contains(&value)),
                "{name}: {dial}"
            );
        }
    }
}

#[test]
fn the_formula_of_a_row_on_a_card_gives_the_number_that_it_shows() {
    for name in built_ins().map(|scenario| scenario.name) {
        let mut run = open(&format!("#scenario={name}"));
        run.pass(if run.scale().world().is_some() { 10 } else { 3_000 });
        let subjects = (0..12).flat_map(|id| {
            [
                Person(id),
                Building(id),
                Node(id),
                Hex(id * 97),
                Population(id.into()),
                Identity(id.into()),
            ]
        });
        let tabs =
            subjects.filter_map(|subject| run.scale().card(subject, 0)).flat_map(|card| card.tabs);
        let mut charted = 0;
        for row in tabs.flat_map(|tab| tab.sections).flat_map(|section| section.rows) {
            let Some(formula) = row.formula else { continue };
            let (value, text) = (run.value(&formula), row.text.replace(',', ""));
            let numbers = text.split(|letter| !"-.0123456789e".contains(letter));
            let mut shown = numbers.filter_map(|number| number.parse::<f64>().ok()).peekable();
            let near =
                |shown: f64| (shown - value).abs() <= if shown.fract() == 0.0 { 1.0 } else { 0.06 };
            assert!(
                shown.peek().is_none() || shown.any(near),
                "{name}: {formula} is {value}, not {text}"
            );
            charted += 1;
        }
        assert!(charted > 50, "{name}");
    }
}
