//! Trouble is announced ahead, once, and only when it is coming.

use hexfolk_engine::Link;

use crate::stage::*;

/// A village whose fields and woods bear next to nothing from its second year on.
const PARCHED: &str = "scenario=village&set=village.conditions.harvest.formula=0.01&set=village.nodes.fishing.regrow=0";

/// How many seeded runs to measure. The manual's figures are for `HEXFOLK_SEEDS=30`.
fn seeds() -> std::ops::Range<usize> {
    0..std::env::var("HEXFOLK_SEEDS").map_or(3, |count| count.parse().unwrap())
}

/// Plays for some days, or until half the people are starving. Gives the steps of the first of
/// these cries, of the first hour of want, and of that end.
fn play(link: &str, days: u32, cries: &[&str]) -> [Option<u32>; 3] {
    let (mut stage, mut firsts) = (Stage::open(link), [None; 3]);
    while stage.run.step() < days * DAY && firsts[2].is_none() {
        if firsts[0].is_none() {
            stage.think();
        }
        let starving = stage.value("count(people, hunger < 20) / count(people)");
        let seen = [
            stage.god.herald(&stage.run).cry.is_some_and(|cry| cries.contains(&&*cry.name)),
            starving >= 0.25 || stage.value("sum(settlements, rations) / count(people)") < 5.0,
            starving >= 0.5,
        ];
        for (first, seen) in firsts.iter_mut().zip(seen) {
            *first = first.or(seen.then_some(stage.run.step()));
        }
        stage.pass(HOUR);
    }
    firsts
}

#[test]
fn measured_famines_are_announced_a_day_ahead() {
    let mut leads = Vec::from_iter(seeds().map(|seed| {
        let scenario = ["scenario=famine", BARREN, PARCHED][seed % 3];
        let [cried, want, famine] = play(&format!("{scenario}&seed={seed}"), 40, &["famine"]);
        assert!(famine.is_some(), "{scenario}&seed={seed} is no famine");
        cried.map_or(0, |cried| want.unwrap().saturating_sub(cried) / HOUR)
    }));
    leads.sort_unstable();
    let timely = leads.iter().filter(|&&hours| hours >= 24).count();
    println!("{timely} of {} famines were announced a day ahead; hours: {leads:?}", leads.len());
    assert!(timely * 10 >= leads.len() * 9);
}

#[test]
fn measured_healthy_runs_hear_no_cry() {
    let runs = seeds().map(|seed| {
        let scenario = ["village", "tribe", "town"][seed % 3];
        play(&format!("scenario={scenario}&seed={seed}"), 10, &["famine", "collapse", "cramped"])
    });
    let healthy: Vec<_> = runs.filter(|[_, _, famine]| famine.is_none()).collect();
    let alarmed = healthy.iter().filter(|[cried, ..]| cried.is_some()).count();
    println!("{alarmed} of {} healthy runs had an alarm", healthy.len());
    assert!(healthy.len() * 2 > seeds().len() && alarmed * 10 < healthy.len());
}

#[test]
fn a_drought_is_foretold_to_the_hour() {
    let mut stage = Stage::open(PARCHED);
    stage.think();
    let alarms = stage.tidings().alarms;
    let drought = alarms.iter().find(|alarm| alarm.name == "drought").unwrap();
    assert!(drought.headline.starts_with("The rains fail in about"), "{}", drought.headline);
    stage.god.explain(&stage.run, "drought");
    stage.think();
    assert!(stage.said().contains("The harvest will fall to 1% by Day"), "{}", stage.said());
    for (step, failed) in [(drought.step - HOUR, false), (drought.step, true)] {
        stage.run.seek(step).unwrap();
        assert_eq!(stage.value("min(settlements, harvest)") < 0.5, failed);
    }
}

#[test]
fn a_famine_is_cried_once_and_forecasting_changes_nothing() {
    let (mut watched, mut alone) = (Stage::open(BARREN), Stage::open(BARREN));
    for _ in 0..6 * 12 {
        watched.think();
        watched.god.dismiss();
        watched.pass(2 * HOUR);
    }
    alone.pass(6 * DAY);
    assert!(alone.value("deaths") > 10.0);
    assert_eq!(watched.god.herald(&watched.run).count, 1);
    assert_eq!(watched.run.hash(), alone.run.hash());
}

#[test]
fn the_reasons_are_what_then_happens() {
    let mut stage = Stage::open(BARREN);
    stage.pass(DAY);
    stage.think();
    let cry = stage.god.herald(&stage.run).cry.unwrap();
    assert!(cry.headline.starts_with("Food runs out in about"), "{}", cry.headline);
    stage.god.explain(&stage.run, &cry.name);
    stage.think();
    let (said, named) = (stage.said(), links(&stage.last().spans));
    println!("{said}");

    stage.run.seek(cry.step).unwrap();
    assert!(
        said.contains(&stage.run.scale().clock()) && stage.value("sum(settlements, food)") <= 120.0
    );
    while stage.value("count(people, hunger < 20)") < 6.0 {
        stage.pass(HOUR);
    }
    let starving = stage.value("count(people, hunger < 20)");
    assert!(
        said.contains(&format!("{starving} of 24 are starving by {}", stage.run.scale().clock()))
    );
    let id = named[0].to_string().replace("person:", "");
    assert_eq!(
        stage.value(&format!("sum(people, hunger, id = {id})")),
        stage.value("min(people, hunger)")
    );
}

#[test]
fn one_settlements_famine_is_not_hidden_by_the_plenty_of_the_rest() {
    let mut stage = Stage::open(
        "scenario=tribe&set=village.people=8&set=village.settlements=5&set=god.ahead=2",
    );
    let wasting = r#""if(settlement.id = 3, -40, -0.5)""#;
    stage.send(&format!(
        r#"{{"type": "set", "path": "village.needs.hunger.change", "value": {wasting}}}"#
    ));
    stage.think();
    let name = stage.run.scale().village().unwrap().scene().settlements().nth(3).unwrap().name;
    let alarms = stage.tidings().alarms;
    assert_eq!(stage.alarms(), ["famine", "collapse"]);
    assert!(alarms.iter().all(|alarm| alarm.headline.starts_with(&name)), "{alarms:?}");
    assert_eq!(stage.god.herald(&stage.run).count, 1);

    stage.god.explain(&stage.run, &alarms[0].key);
    stage.think();
    assert!(stage.said().contains(" of 8 are starving"), "{}", stage.said());
    let named = links(&stage.last().spans);
    for person in &named[1..4] {
        let id = person.to_string().replace("person:", "");
        assert_eq!(stage.value(&format!("sum(people, settlement.id, id = {id})")), 3.0);
    }

    stage.god.wish(&stage.run, "Help them.", wish("help", "", "", None), None);
    let report = text(&stage.offer().says);
    assert!(report.contains(&name) && report.matches("Give ").count() <= 1, "{report}");
}

#[test]
fn a_famine_everywhere_is_one_cry_and_a_short_list() {
    let mut stage = Stage::open(
        "scenario=tribe&set=village.people=4&set=village.settlements=6&set=god.ahead=1&set=village.needs.hunger.change=-40",
    );
    for _ in 0..3 {
        stage.think();
        assert_eq!(stage.alarms().iter().filter(|name| *name == "famine").count(), 3);
        stage.pass(HOUR);
    }
    assert_eq!(stage.god.herald(&stage.run).count, 1);
}

#[test]
fn a_forecast_is_the_same_however_it_is_sliced() {
    let (mut whole, mut sliced, mut turn) = (Stage::open(BARREN), Stage::open(BARREN), 0);
    let mut grudging = |_| {
        turn += 1;
        turn % 7 != 0
    };
    while sliced.god.ponder(&sliced.run, 0.0, &mut grudging) {}
    assert_eq!(sliced.ask("What lies ahead?"), whole.ask("What lies ahead?"));
}

#[test]
fn a_command_or_its_undoing_changes_the_forecast() {
    let mut stage = Stage::open("scenario=tribe");
    stage.think();
    assert!(stage.alarms().is_empty());
    stage.send(r#"{"type": "set", "path": "village.needs.hunger.change", "value": -5}"#);
    stage.think();
    assert_eq!(stage.alarms(), ["famine", "collapse"]);
    stage.run.undo();
    stage.think();
    assert!(stage.alarms().is_empty());
}

#[test]
fn full_houses_leave_no_room_for_births() {
    let mut stage = Stage::open("scenario=town&set=village.buildings.house.beds=3");
    stage.think();
    assert_eq!(stage.alarms(), ["cramped"]);
    assert!(stage.ask("What lies ahead?").contains("Without a bed for a child: "));
    assert!(!links(&stage.last().spans).is_empty());
}

#[test]
fn a_dying_world_is_warned_of() {
    let mut stage = Stage::open(GLOBE);
    stage.pass(60);
    stage.think();
    assert!(!stage.alarms().contains(&"collapse".to_owned()));
    stage.send(r#"{"type": "set", "path": "world.populations.size.formula", "value": "size * if(turn > 100, 0.9, 1)"}"#);
    stage.think();
    let cry = stage.god.herald(&stage.run).cry.unwrap();
    assert_eq!((&*cry.name, cry.step), ("collapse", 105));
    assert_eq!(cry.headline, "A fifth of the people are lost in about 1,125 years");
}

#[test]
fn every_built_in_warning_compiles() {
    for built_in in
        hexfolk_engine::built_ins().filter(|it| !["earth", "farmers"].contains(&&*it.name))
    {
        let mut stage = Stage::open(&format!("scenario={}", built_in.name));
        stage.god.ask(&stage.run, "How are they doing?", None);
        assert_eq!(stage.tidings().faults, [""; 0], "{}", built_in.name);
    }
}

#[test]
fn the_manuals_warning_works_and_a_slip_in_one_is_shown() {
    let manual = include_str!("../../../../docs/god.md");
    let (_, example) = manual.split_once("```json").unwrap();
    let link = Link::from_file(example.split("```").next().unwrap().as_bytes()).unwrap();
    let mut stage = Stage::open(&link.to_string());
    stage.think();
    assert_eq!(stage.alarms(), ["specialists"]);

    stage.send(r#"{"type": "set", "path": "god.warnings.specialists.when", "value": "mean(people, hungr)"}"#);
    stage.think();
    let faults = stage.tidings().faults.concat();
    assert!(
        faults.starts_with("god.warnings.specialists.when") && faults.contains("`hunger`"),
        "{faults}"
    );
}
