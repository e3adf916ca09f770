//! Formulas over time.

use hexfolk_engine::{Backfill, Run, built_ins};
use hexfolk_terms::Subject::{Building, Hex, Identity, Node, Person, Population};
use hexfolk_terms::{Organ, Row, Subject, figure};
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
fn a_formula_that_is_asked_again_is_read_by_the_rules_of_its_step() {
    const LUCK: &str = "mean(people, luck)";
    let mut run = tribe("again");
    assert!(run.evaluate(LUCK).is_err());
    run.pass(10);
    run.set("stats.luck", json!({ "start": 7, "max": 10 }));
    for number in 0..300 {
        assert_eq!(run.value(&format!("{LUCK} + {number}")), f64::from(7 + number));
        assert_eq!(run.value(LUCK), 7.0);
    }
    run.seek(5).unwrap();
    assert!(run.evaluate(LUCK).is_err());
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
        let mut charted = 0;
        for row in subjects.flat_map(|subject| rows(&run, subject)) {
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

fn rows(run: &Run, subject: Subject) -> Vec<Row> {
    let tabs = run.scale().card(subject, 0).into_iter().flat_map(|card| card.tabs);
    tabs.flat_map(|tab| tab.sections).flat_map(|section| section.rows).collect()
}

#[test]
fn bonds_sites_and_regrowth_can_be_charted() {
    let mut run = open("#scenario=village");
    run.until("count(bonds) * count(buildings, stage = \"site\" and progress > 0.2)");
    let [person, site] =
        ["max(bonds, person)", "max(buildings, id, progress > 0.2 and progress < 1)"]
            .map(|id| run.value(id) as u32);
    let charted = |subject, words: &str| {
        let row = rows(&run, subject)
            .into_iter()
            .find(|row| format!("{} {}", row.label, row.text).contains(words))
            .unwrap();
        (run.value(&row.formula.unwrap()), row.text)
    };
    let (liking, text) = charted(Person(person), "likes, ");
    assert!(text.ends_with(&format!("{liking:+.2}")), "{text}");
    let (installed, text) = charted(Building(site), "stacked");
    assert!(installed > 0.0 && text.starts_with(&format!("{installed} of")), "{text}");
    let (built, text) = charted(Building(site), "Built");
    assert_eq!(format!("{built:.0}%"), text);
    let (regrowth, text) =
        charted(Node(run.value("max(nodes, id, regrowth > 0)") as u32), "Regrows");
    assert_eq!(figure(regrowth), text);
}

#[test]
fn a_bodys_flows_and_organs_can_be_charted() {
    let mut run = open("#scenario=famine");
    run.order(json!({ "type": "injure", "person": 0, "part": "leg" })).unwrap();
    run.order(json!({ "type": "feed", "person": 0 })).unwrap();
    run.pass(5 * SECOND);
    let body = run
        .scale()
        .card(Person(0), 0)
        .unwrap()
        .tabs
        .into_iter()
        .find_map(|tab| tab.anatomy)
        .unwrap();
    for (formula, flow) in body.formulas.iter().zip([body.digesting, body.storing, body.burning]) {
        assert!(flow > 0.0, "{formula}");
        assert_near(run.value(formula), flow.into(), 1e-4);
    }
    let legs = Vec::from_iter(body.organs.iter().filter(|organ| organ.label == "Leg"));
    let mean = |of: fn(&Organ) -> f32| {
        legs.iter().map(|leg| f64::from(of(leg))).sum::<f64>() / legs.len() as f64
    };
    let [need, damage, efficiency] = legs[0].formulas.each_ref().map(|formula| run.value(formula));
    assert!(damage > 0.0);
    assert_near(damage, 100.0 * mean(|leg| leg.damage), 1e-3);
    assert_near(efficiency, 100.0 * mean(|leg| leg.efficiency), 1e-3);
    assert_near(need, mean(|leg| leg.text.split(' ').nth(1).unwrap().parse().unwrap()), 0.005);
}

#[test]
fn a_scenarios_own_bonds_stay_its_own() {
    let run = open(r#"#scenario=village&set=village.stats.bonds={"start":7,"max":10}"#);
    assert_eq!(run.value("mean(people, min(bonds, 9))"), 7.0);
}
