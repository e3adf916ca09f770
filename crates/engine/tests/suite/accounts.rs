//! Under random commands, nothing is made from nothing and nobody stands where she cannot.

use hexfolk_engine::Run;
use hexfolk_formula::draw::{below, join};
use hexfolk_village::Subject;
use serde_json::{Value, json};

use crate::stage::*;

/// Each must be 0 in any village, under any rules.
const OF_A_VILLAGE: [&str; 6] = [
    "count(people) - sum(settlements, people)",
    "sum(buildings, residents) - count(people, has(home))",
    "sum(buildings, workers) - count(people, has(workplace))",
    "count(people, abs(body.taken - body.burnt - body.lost - body.stomach - body.blood - body.fat) > 0.000001)",
    "count(piles, claimed > amount) + count(buildings, claimed > amount)",
    "count(piles, amount < 0) + count(nodes, amount < 0)",
];

/// The same in any world.
const OF_A_WORLD: [&str; 4] = [
    "count(populations, not (land and size >= 1))",
    "count(populations, capital) - count(identities)",
    "abs(sum(populations, size) - sum(identities, size)) > sum(populations, size) / 1e9",
    "abs(sum(populations, size) - sum(hexes, people)) > sum(populations, size) / 1e9",
];

/// The names in one of the scenario's collections, of the entries that `keep` passes.
pub fn names(run: &Run, path: &str, keep: fn(&Value) -> bool) -> Vec<String> {
    let entries = run.setting(path).and_then(Value::as_object).into_iter().flatten();
    entries.filter(|entry| keep(entry.1)).map(|entry| entry.0.clone()).collect()
}

pub fn any_of(name: &str, values: Vec<String>) -> String {
    Vec::from_iter(values.iter().map(|value| format!("{name} = \"{value}\""))).join(" or ")
}

fn assert_none(run: &Run, account: &str) {
    assert_eq!(run.value(account), 0.0, "step {}: {account}", run.step());
}

pub fn check_world(run: &Run) {
    OF_A_WORLD.into_iter().for_each(|account| assert_none(run, account));
}

/// Its own audit, every item against what was made and used, and the ground under everyone.
pub fn check_village(run: &Run) {
    assert_eq!(run.village().audit(), Ok(()), "step {}", run.step());
    OF_A_VILLAGE.into_iter().for_each(|account| assert_none(run, account));
    for item in names(run, "village.items", |_| true) {
        let held = format!(
            "sum(people, pack.{item}) + sum(beasts, pack.{item}) + sum(buildings, stock.{item} + staged.{item}) \
             + sum(piles, amount, item = \"{item}\")"
        );
        // Amounts are 32-bit floats, so each move may round.
        let rounding = 0.05f64.max(run.value(&format!("made.{item}")) / 1e5);
        let lost = run.value(&format!("made.{item} - used.{item} - ({held})"));
        assert!(lost.abs() <= rounding, "step {}: {lost} {item} is lost", run.step());
    }
    let open = names(run, "village.land.terrains", |terrain| terrain.get("cost").is_some());
    let afoot = any_of("hex.terrain", open);
    assert_none(run, &format!("count(people, not ({afoot})) + count(beasts, not ({afoot}))"));
    let scene = run.village().scene();
    for person in scene.people() {
        let under = scene.building_at(scene.grid().cell_at(person.at()).unwrap());
        let blocked = under.is_some_and(|building| building.progress.is_none());
        assert!(!blocked, "step {}: {} stands in a building", run.step(), person.id());
    }
}

#[test]
fn wood_people_beds_and_claims_are_accounted_for() {
    for seed in 0..6 {
        let lean = json!({
            "people": 30,
            "nodes": { "timber": { "regrow": 0 }, "berries": { "regrow": 0.05 }, "apples": { "regrow": 0.05 } },
            "buildings": { "wood_depot": { "stores": { "wood": { "decay": 0 } } } },
        });
        let mut run = try_open(lean, &seed.to_string()).unwrap();
        let wood = |run: &Run| {
            run.value("sum(nodes, amount, item = \"wood\") + sum(people, pack.wood) + sum(settlements, wood)")
        };
        let mut people = 30.0;
        for turn in 0..400 {
            let roll = |site: u32, sides: u32| below(join(join(seed + 1, turn), site), sides);
            let at = [12 + roll(1, 20), 14 + roll(2, 20)];
            match roll(0, 24) {
                0 => {
                    people += f64::from(u8::from(
                        run.order(json!({ "type": "place_person", "at": at })).is_ok(),
                    ))
                }
                1 => drop(run.order(json!({ "type": "place_node", "kind": "berries", "at": at }))),
                2 => run.set("think_every", json!(1 + roll(3, 20))),
                3 => run.set("actions.emergency-eat.otherwise.0.0.amount", json!(10 + roll(3, 30))),
                _ => {}
            }
            let (before, deaths) = (wood(&run), run.value("deaths"));
            run.pass(150);
            // The dead take their packs with them.
            let lost = before - wood(&run);
            assert!(
                (-0.05..=0.05 + 10.0 * (run.value("deaths") - deaths)).contains(&lost),
                "{lost} wood"
            );
            assert_eq!(run.value("count(people) + deaths"), people);
            assert_eq!(
                run.value("count(memories, not shared) - sum(people, knows.food + knows.wood)"),
                0.0
            );
            check_village(&run);
            check_claims(&run);
        }
        assert!(run.value("deaths") > 3.0, "the test is meant to see deaths");
    }
}

fn check_claims(run: &Run) {
    let (village, scene) = (run.village(), run.village().scene());
    let rows = |subject| {
        village
            .card(subject)
            .unwrap()
            .tabs
            .into_iter()
            .flat_map(|tab| tab.sections)
            .flat_map(|section| section.rows)
    };
    let mut claimed = 0;
    for person in scene.people() {
        claimed += rows(Subject::Person(person.id()))
            .filter_map(|row| row.text.strip_suffix(" reserved")?.parse::<u32>().ok())
            .sum::<u32>();
    }
    assert_eq!(
        rows(Subject::Building(1)).find(|row| row.label == "Reserved").unwrap().text,
        claimed.to_string()
    );
}
