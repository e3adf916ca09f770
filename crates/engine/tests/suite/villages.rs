//! The default scenario, in which every system runs at once.

use std::collections::BTreeSet;

use hexfolk_engine::Run;
use rayon::prelude::*;
use serde_json::json;

use crate::stage::*;

fn village(settings: &str) -> Run {
    open(&format!("#seed=7&{settings}"))
}

fn told(run: &Run, words: &str) -> usize {
    run.chronicle().iter().filter(|entry| entry.text.contains(words)).count()
}

#[test]
fn left_alone_a_camp_becomes_a_town() {
    for seed in ["amber-heron", "101", "102", "103"] {
        let mut run = open(&format!("#seed={seed}"));
        assert_eq!(run.value("count(buildings, kind != \"tent\" and kind != \"centre\")"), 0.0);
        run.pass(10 * SECOND);
        assert!(told(&run, "marked out a house") > 0, "{seed}");
        assert!(
            run.value("sum(buildings, staged.wood) + count(people, finds > 0)") > 0.0,
            "{seed}"
        );
        run.pass(110 * SECOND);
        assert!(told(&run, "finished a house") > 0, "{seed}");
        for _ in 1..16 {
            run.pass(DAY);
            assert_nobody_is_stuck(&run);
        }
        for kind in ["food_depot", "farm", "mill", "bakery", "shrine"] {
            let standing = format!("count(buildings, kind = \"{kind}\" and stage = \"standing\")");
            assert!(run.value(&standing) > 0.0, "{seed}: {kind}");
        }
        assert!(run.value("eaten.bread > 50 and births > 0") == 1.0, "{seed}");
        assert_eq!(run.value("count(buildings, kind = \"tent\")"), 0.0, "{seed}");
        assert_eq!(told(&run, "baked the first bread"), 1, "{seed}");
    }
}

#[test]
fn a_settlement_builds_only_what_it_wants_and_on_ground_that_it_has_seen() {
    let mut run = village("set=village.buildings.house.wanted=0");
    run.pass(DAY);
    assert_eq!(run.value("sum(settlements, built.house + works)"), 0.0);
    run.set("buildings.shrine", json!({ "wanted": "built.shrine < 2" }));
    run.pass(2 * DAY);
    assert_eq!(run.value("count(buildings, kind = \"shrine\")"), 2.0);
    assert_eq!(run.value("count(buildings, kind = \"shrine\" and hex.explored)"), 2.0);
}

#[test]
fn children_take_after_their_parents_as_far_as_a_trait_is_inherited() {
    for (inherit, expected) in [(0.0, 0.0), (0.6, 0.54), (1.0, 0.9)] {
        let mut run = village("set=village.traits.prudence.start=0.9*(step=0)");
        run.set("traits.prudence.inherit", json!(inherit));
        run.set("needs.reproduction.change", json!("-5 * adult"));
        run.set("family.pregnancy_days", json!(0.1));
        run.until("sum(settlements, beds) > 24");
        run.until("births");
        assert_near(run.value("mean(people, prudence, age < 1)"), expected, 1e-6);
    }
}

#[test]
fn little_grows_in_winter_or_in_a_drought() {
    let mut run = village("");
    let mut growing = |day: f64| {
        run.until(&format!("day >= {day}"));
        run.value("mean(settlements, growing)")
    };
    let (summer, _, winter) = (growing(1.9), growing(3.0), growing(3.9));
    assert!(winter < 0.2 * summer, "{winter} against {summer}");

    let regrowth = |harvest: f64| {
        let mut run = village("set=village.people=0");
        run.order(json!({ "type": "set_condition", "name": "harvest", "value": harvest })).unwrap();
        run.set("nodes.apples.capacity", json!(100));
        run.pass(10 * SECOND);
        let before = run.value("sum(nodes, amount, kind = \"apples\")");
        run.pass(60 * SECOND);
        run.value("sum(nodes, amount, kind = \"apples\")") - before
    };
    assert_near(regrowth(0.2) / regrowth(1.0), 0.2, 0.05);
}

#[test]
fn a_long_drought_ends_a_village_and_the_chronicle_says_why() {
    let mut run =
        village("set=village.conditions.harvest.formula=0&set=village.nodes.fishing.growth=0");
    while run.scale().people() > 0.0 {
        assert!(run.step() < 60 * DAY);
        run.pass(DAY);
    }
    run.pass(SECOND);
    let first =
        |words| run.chronicle().iter().position(|entry| entry.text.contains(words)).unwrap();
    let story = ["The rains failed", "Hunger came", "died of starvation", "nobody was left"];
    assert!(story.map(first).is_sorted());
    assert_eq!(told(&run, "The rains failed"), 1);
}

#[test]
fn the_pious_pray_for_what_they_lack_and_the_godless_do_not() {
    for (piety, expected) in [(1, vec!["rain"]), (0, vec![])] {
        let mut run = village(&format!(
            "set=village.traits.piety.start={piety}&set=village.buildings.shrine.count=1&set=village.buildings.tent.count=6"
        ));
        run.order(json!({ "type": "set_condition", "name": "harvest", "value": 0.4 })).unwrap();
        run.pass(DAY / 2);
        let wishes = BTreeSet::from_iter(run.village().petitions().into_iter().map(|one| one.wish));
        assert_eq!(Vec::from_iter(wishes), expected);
    }
}

#[test]
fn only_those_in_sight_of_an_omen_grow_more_pious() {
    let mut run = village("set=village.traits.piety.start=0.2");
    run.order(json!({ "type": "omen", "at": [2, 2] })).unwrap();
    assert_near(run.value("max(people, piety)"), 0.2, 1e-6);
    run.order(json!({ "type": "omen" })).unwrap();
    assert_near(run.value("min(people, piety)"), 0.35, 1e-6);
}

/// The hours at which people are bitten, over some days with a hungry pack about.
fn bites(seed: u32, settings: &str) -> Vec<u32> {
    let hungry = "set=village.species.wolf.wild.count=3&set=village.actions.raid.score=90";
    let mut run = open(&format!("#seed={seed}&{hungry}&{settings}"));
    run.pass(8 * DAY);
    let injuries = run.chronicle().iter().filter(|entry| entry.text.ends_with("by a wolf."));
    injuries
        .map(|entry| {
            run.village().date(entry.step).rsplit([' ', ':']).nth(1).unwrap().parse().unwrap()
        })
        .collect()
}

#[test]
fn wolves_raid_by_night_and_a_watcher_keeps_many_of_them_off() {
    let [watched, unwatched] = ["", "set=village.jobs.watcher.city=0"]
        .map(|settings| Vec::from_iter((1..=4).flat_map(|seed| bites(seed, settings))));
    println!("bites with a Watcher: {}, and with none: {}", watched.len(), unwatched.len());
    assert!(unwatched.iter().all(|hour| !(6..18).contains(hour)), "{unwatched:?}");
    assert!(unwatched.len() > 20 && watched.len() * 10 < unwatched.len() * 8);
}

#[test]
fn a_bite_that_takes_all_of_her_blood_kills_her_before_it_can_heal() {
    let mut run =
        village("set=village.species.wolf.wild.count=3&set=village.actions.raid.score=90");
    run.set("actions.raid.workflow.0.affect.blood", json!(-100));
    run.pass(6 * DAY);
    assert!(told(&run, "died of a wolf's bite") > 0);
    assert_eq!(told(&run, "by a wolf."), 0, "only a wound that she survives is told as one");
}

#[test]
fn the_watcher_is_up_at_midnight_while_most_sleep() {
    let mut run = village("");
    run.until("day >= 2");
    assert_eq!(run.value("count(people, job = \"watcher\" and pose != \"sleeping\")"), 1.0);
    assert!(run.value("mean(people, pose = \"sleeping\")") > 0.6);
}

/// How one village stands after three generations.
struct Fate {
    people: f64,
    hard_times: usize,
    starved: usize,
    /// The most that any one title is held by, and how many are held, of the living adults.
    commonest: f64,
    titles: usize,
}

fn three_generations(seed: u32) -> Fate {
    let mut run = open(&format!("#seed={seed}"));
    let (mut hard_times, mut starved) = (0, 0);
    for day in 0..240 {
        run.pass(DAY);
        assert_nobody_is_stuck(&run);
        // The chronicle thins out with age, so each day's entries are counted as it ends.
        for entry in run.chronicle().iter().rev().take_while(|entry| entry.step > day * DAY) {
            hard_times += usize::from(entry.text.starts_with("Hunger came"));
            starved += usize::from(entry.text.contains("died of starvation"));
        }
    }
    let titles = run.setting("village.titles").unwrap().as_object().unwrap().keys();
    let shares = Vec::from_iter(
        titles.map(|title| run.value(&format!("mean(people, title = \"{title}\", adult)"))),
    );
    let people = run.scale().people();
    if people == 0.0 {
        let last = run.chronicle().iter().rfind(|entry| entry.kind == "death").unwrap();
        assert_eq!(told(&run, "nobody was left"), 1);
        println!("seed {seed} ended: {}", last.text);
    }
    let (commonest, titles) =
        (shares.iter().fold(0.0, |a, &b| b.max(a)), shares.iter().filter(|&&s| s > 0.0).count());
    println!(
        "seed {seed}: {people} people, {} born, {hard_times} hard times, {starved} starved, {titles} titles, the commonest {commonest:.2}",
        run.value("births")
    );
    Fate { people, hard_times, starved, commonest, titles }
}

#[test]
#[ignore = "it takes ten minutes of one core"]
fn fifty_villages_over_three_generations() {
    let fates = Vec::from_par_iter((2001..=2050).into_par_iter().map(three_generations));
    let count = |holds: fn(&Fate) -> bool| fates.iter().filter(|fate| holds(fate)).count();
    let (alive, tried, bereaved, mixed) = (
        count(|fate| fate.people > 0.0),
        count(|fate| fate.hard_times > 0),
        count(|fate| fate.starved > 0),
        count(|fate| fate.titles >= 3 && fate.commonest < 0.6),
    );
    println!(
        "{alive} alive, {tried} knew hunger, {bereaved} lost people to it, {mixed} have mixed titles"
    );
    assert!(alive >= 40 && tried >= 35 && mixed * 10 >= alive * 9);
}
