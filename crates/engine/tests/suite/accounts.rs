//! Under random commands, nothing is made from nothing and nobody stands where she cannot.

use hexfolk_formula::draw::{below, join};
use hexfolk_village::{Look, Subject};
use serde_json::json;

use crate::stage::*;

#[test]
fn wood_people_beds_and_claims_are_accounted_for() {
    for seed in 0..6 {
        let lean = json!({
            "people": 30,
            "nodes": { "timber": { "regrow": 0 }, "berries": { "regrow": 0.05 }, "apples": { "regrow": 0.05 } },
            "buildings": { "wood_depot": { "stores": { "wood": { "decay": 0 } } } },
        });
        let mut run = try_open(lean, &seed.to_string()).unwrap();
        let wood = |run: &hexfolk_engine::Run| {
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
            assert_eq!(run.value("sum(settlements, people) - count(people)"), 0.0);
            assert_eq!(run.value("sum(buildings, residents) - count(people, has(home))"), 0.0);
            assert_eq!(
                run.value("count(memories, not shared) - sum(people, knows.food + knows.wood)"),
                0.0
            );
            check_ground_and_claims(&run);
            run.village().audit().unwrap();
        }
        assert!(run.value("deaths") > 3.0, "the test is meant to see deaths");
    }
}

fn check_ground_and_claims(run: &hexfolk_engine::Run) {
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
        let cell = scene.grid().cell_at(person.at()).unwrap();
        assert!(
            !matches!(scene.look(cell), Look::Sea | Look::Pond | Look::Mountain)
                && scene.building_at(cell).is_none()
        );
        claimed += rows(Subject::Person(person.id()))
            .filter_map(|row| row.text.strip_suffix(" reserved")?.parse::<u32>().ok())
            .sum::<u32>();
    }
    assert_eq!(
        rows(Subject::Building(1)).find(|row| row.label == "Reserved").unwrap().text,
        claimed.to_string()
    );
}
