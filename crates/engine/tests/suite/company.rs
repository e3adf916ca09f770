//! Several villagers in one orchard: talk, sharing, liking and marriage.

use serde_json::{Value, json};

use crate::learning::{glade, grow};
use crate::stage::*;

fn liking(run: &hexfolk_engine::Run, person: u32) -> Vec<String> {
    let tabs = run.village().card(hexfolk_village::Subject::Person(person)).unwrap().tabs;
    let sections = tabs.into_iter().flat_map(|tab| tab.sections);
    let rows = sections
        .filter(|section| section.heading.ends_with("has feelings for"))
        .flat_map(|section| section.rows);
    rows.map(|row| format!("{} {}", row.link.unwrap(), row.text)).collect()
}

fn sated(people: u32, sociability: &str, more: Value) -> hexfolk_engine::Run {
    let mut changes = json!({
        "people": people, "person": { "scatter": 0 }, "family": { "weddings_per_day": 0 },
        "needs": { "hunger": { "start": 100 } }, "traits": { "sociability": { "start": sociability } },
    });
    json_patch::merge(&mut changes, &more);
    glade(changes)
}

#[test]
fn talk_passes_on_ground_nodes_and_lessons() {
    let mut run = glade(json!({
        "nodes": { "apples": { "blight": { "share": 1 } } }, "needs": { "hunger": { "start": "if(id = 0, 40, 100)" } },
        "actions": { "talk": { "unless": { "it is early": "day < 1" } }, "stock": null },
    }));
    run.order(json!({ "type": "place_person", "at": [17, 20] })).unwrap();
    grow(&mut run, "apples", [4, 0]);
    run.until("rotten.apple");
    let his = |run: &hexfolk_engine::Run| run.value("count(memories, person = 1 and score < 0.3)");
    assert_eq!(his(&run), 0.0);
    assert!(run.value("max(people, seen) > min(people, seen)") == 1.0);
    run.until("sum(people, friends) + count(memories, person = 1 and score < 0.3)");
    assert_eq!(his(&run), 1.0);
    assert!(run.value("max(people, seen) = min(people, seen)") == 1.0);
}

#[test]
fn meetings_build_the_alike_a_friendship_and_sour_the_unlike() {
    for (sociability, feeling) in [("0.5", "is close to, +1.00"), ("id", "cannot abide")] {
        let mut run = sated(2, sociability, json!({}));
        run.pass(12 * DAY);
        assert!(
            liking(&run, 0)[0].starts_with(&format!("person:1 {feeling}")),
            "{:?}",
            liking(&run, 0)
        );
    }
}

#[test]
fn liking_steers_whom_they_seek_and_marry() {
    // The first woman is like the second man, and the second woman like the first.
    let mut run =
        sated(4, "id = 0 or id = 3", json!({ "person": { "age": "if(id < 2, 20, 30)" } }));
    run.pass(10 * DAY);
    assert!(liking(&run, 0).contains(&"person:3 is close to, +1.00".to_owned()));
    assert!(
        liking(&run, 0).iter().all(|row| row.starts_with("person:3") || !row.contains("-1.00")),
        "she would have had to keep meeting them"
    );
    run.set("family.weddings_per_day", json!(100));
    run.pass(DAY / 4);
    assert_eq!(run.hers("partner"), 3.0, "by age alone it would be the first man");
}

#[test]
fn the_fed_give_to_a_hungry_friend_and_not_to_an_enemy() {
    for (sociability, gives) in [("0.5", true), ("id", false)] {
        let only_she = json!({ "unless": { "it is not hers to do": "id > 0" } });
        let mut run = sated(
            2,
            sociability,
            json!({ "actions": { "stock": only_she, "forage": only_she, "unload": null, "eat": { "otherwise": [] } } }),
        );
        run.pass(12 * DAY);
        run.set("actions.stock.workflow", json!([{ "do": "obtain" }]));
        run.set("actions.stock.unless.she has enough", json!("rations > 0"));
        grow(&mut run, "apples", [-2, 0]);
        run.set("needs.hunger.change", json!("-(id = 1 and hunger > 35)"));
        run.pass(2 * DAY);
        assert_eq!(run.value("eaten.apple") > 0.0, gives);
    }
}

#[test]
fn two_compete_for_one_tree_and_the_latecomer_finds_it_bare() {
    let mut run = glade(
        json!({ "nodes": { "apples": { "capacity": 1 } }, "actions": { "stock": null, "talk": null } }),
    );
    run.order(json!({ "type": "place_person", "at": [23, 20] })).unwrap();
    grow(&mut run, "apples", [-1, 0]);
    run.until("count(people, action = \"forage\") = 2");
    run.pass(20 * SECOND);
    assert_near(run.hers("hunger"), 50.0, 0.01);
    assert_eq!(run.value("min(people, hunger)"), 40.0);
    assert_eq!(run.value("count(people, action = \"forage\")"), 0.0);
}
