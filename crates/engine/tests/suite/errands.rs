//! Carrying, storing, claiming and finding the way.

use hexfolk_village::{Look, Subject};
use serde_json::{Value, json};

use crate::stage::*;

const FOOD: &str = "sum(settlements, food)";

fn provider(changes: Value) -> hexfolk_engine::Run {
    let mut run = meadow(
        json!({ "forage": 20, "deposit": "30 * (load > 0.99 and pose != \"working\" or action = \"deposit\")" }),
        changes,
    );
    run.plant("berries", [0, 2]);
    run
}

#[test]
fn she_eats_at_the_node_and_carries_the_surplus_home() {
    let mut run = provider(
        json!({ "needs": { "hunger": { "start": 50 } }, "nodes": { "berries": { "regrow": 0 } }, "actions": { "deposit": { "workflow": [{ "do": "deposit", "at": "depot", "change": { "reputation": "moved / 2" } }] } } }),
    );
    let stored = run.value(FOOD);
    let steps = run.until("count(people, action = \"deposit\")");
    assert!(run.hers("hunger") > 99.0 && run.hers("pack.food") > 9.9);
    let eaten = run.hers("hunger") - 50.0 + f64::from(steps) / 120.0;
    assert_near(run.value("sum(nodes, amount)") + eaten + run.hers("pack.food"), 150.0, 0.02);
    run.until("count(people, load = 0)");
    assert_near(run.value(FOOD) - stored, 10.0, 0.1);
    assert_near(run.hers("reputation"), 5.0, 0.3);
}

#[test]
fn what_the_depot_does_not_accept_stays_with_the_carrier() {
    let mut run = provider(
        json!({ "buildings": { "food_depot": { "stores": { "food": { "capacity": 50, "start": 43 } } } } }),
    );
    run.until(&format!("{FOOD} > 43"));
    assert_eq!((run.value(FOOD), run.value("sum(settlements, wood)")), (50.0, 5.0));
    assert_near(run.hers("pack.food"), 3.0, 0.1);
    assert!(run.hers("reputation") > 0.3);
}

#[test]
fn the_deposit_score_grows_with_the_square_of_the_load() {
    let score = |seconds: f64| {
        let work = json!({ "actions": { "forage": { "workflow": [{ "do": "harvest", "at": "target", "pack": 1, "seconds": seconds }], "trains": [] } } });
        let mut run = meadow(
            json!({ "forage": "100 * (load = 0 or action = \"forage\")", "deposit": true }),
            work,
        );
        run.plant("berries", [0, 2]);
        run.until("count(people, action = \"deposit\")");
        f64::from(run.why(0).options[0].score)
    };
    assert_near(score(8.0) / score(4.0), 4.0, 0.03);
}

#[test]
fn keeping_a_full_load_costs_reputation() {
    let mut run = meadow(json!({ "gather": 20 }), json!({}));
    run.plant("timber", [0, 2]);
    run.until("count(people, load > 0.98)");
    assert_eq!(run.hers("reputation"), 0.0);
    run.pass(20 * SECOND);
    assert_near(run.hers("reputation"), -1.0, 0.02);
}

#[test]
fn the_depot_is_the_last_resort_and_costs_reputation_without_real_need() {
    for (hunger, reputation) in [(24, -2.0), (10, 0.0)] {
        let mut run = meadow(
            json!({ "emergency-eat": true }),
            json!({ "needs": { "hunger": { "start": hunger } } }),
        );
        let seconds = f64::from(run.until(&format!("{FOOD} = 0"))) / 60.0;
        assert_near(run.hers("hunger"), f64::from(hunger) + 8.0 - seconds / 2.0, 0.01);
        assert_eq!(run.hers("reputation"), reputation);
    }
}

#[test]
fn a_claim_holds_the_last_ration_until_its_holder_dies() {
    let needs = json!({ "hunger": { "start": 10 }, "health": { "start": "if(id = 0, 0.4, 100)" } });
    let mut run = meadow(json!({ "emergency-eat": true }), json!({ "people": 2, "needs": needs }));
    run.advance();
    assert_eq!(run.value("sum(people, id + 1, action = \"emergency-eat\")"), 1.0);
    assert_eq!(run.why(1).options[0].obstacle.as_deref(), Some("there is no food to be had"));
    run.until("deaths");
    assert_eq!(run.value(FOOD), 16.0);
    run.until(&format!("{FOOD} = 0"));
    assert!(run.value("mean(people, hunger)") > 20.0);
}

/// A wall of water from north to south, with a person who can see over it.
fn walled(wall: &str) -> hexfolk_engine::Run {
    let land = json!({ "terrains": { "pond": { "where": wall } } });
    let mut run =
        meadow(json!({ "forage": 20 }), json!({ "land": land, "person": { "sight": 12 } }));
    run.plant("berries", [9, 0]);
    run
}

#[test]
fn she_walks_round_water_by_a_short_way() {
    let mut run = walled("column = 27 and row > 3 and row < 30");
    run.advance();
    let route = run.village().scene().route(0);
    let length: f32 = route.array_windows().map(|&[from, to]| from.distance(to)).sum();
    assert!(route.len() > 2 && (13.0..16.0).contains(&length), "{route:?}");
    let mut steps = 0.0;
    while run.hers("pose = \"working\"") == 0.0 {
        run.advance();
        steps += 1.0;
        let scene = run.village().scene();
        assert_eq!(
            scene.look(scene.grid().cell_at(scene.person(0).unwrap().at()).unwrap()),
            Look::Meadow
        );
    }
    assert_near(steps * 1.2 / 60.0, length.into(), 0.2);
}

#[test]
fn what_she_cannot_reach_she_does_not_set_out_for() {
    let mut run = walled("column = 27");
    run.pass(5 * SECOND);
    assert_eq!(run.hers("action = \"idle\""), 1.0);
    assert!(run.village().scene().belief(Subject::Person(0)).unwrap().nodes().is_empty());
}

#[test]
fn a_search_that_is_over_budget_waits_its_turn() {
    let land =
        json!({ "terrains": { "pond": { "where": "column = 27 and row > 3 and row < 30" } } });
    let mut run = meadow(
        json!({ "forage": 20 }),
        json!({ "people": 3, "path_budget": 1, "land": land, "person": { "sight": 12 } }),
    );
    run.plant("berries", [9, 0]);
    for walking in 1..=3 {
        run.advance();
        assert_eq!(run.value("count(people, action = \"forage\")"), f64::from(walking));
    }
    run.until("count(people, load > 0) = 3");
}
