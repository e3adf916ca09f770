//! The orchard's stated numbers, each in a small story.

use hexfolk_engine::{Link, Run, Setting, Source};
use hexfolk_village::Subject;
use serde_json::{Value, json};

use crate::stage::*;

const HOME: [i32; 2] = [20, 20];

pub fn try_glade(changes: Value) -> Result<Run, hexfolk_engine::Fault> {
    let none = json!({ "count": 0, "regrow": 0 });
    let village = json!({
        "think_every": 1, "clock": { "day": 120, "start_hour": 8 },
        "needs": { "hunger": { "start": 40, "change": 0 }, "energy": { "change": 0 } },
        "hexes": { "elevation": { "start": 100 } },
        "land": { "size": [40, 40], "terrains": { "pond": { "where": 0 }, "forest": { "where": 0 } } },
        "nodes": {
            "apples": { "count": 0, "regrow": 0, "capacity": 500, "blight": { "share": 0, "otherwise": 0, "rots": 1, "days": 1e6 } },
            "berries": none, "fishing": { "count": 0, "regrow": 0, "capacity": 500 }, "sticks": none,
        },
        "actions": { "explore": null, "sleep": null },
    });
    let scenario = Source::File(json!({ "extends": "orchard", "village": village }));
    let settings = vec![Setting { path: "village".to_owned(), value: changes }];
    Run::open(&Link { scenario, settings, ..Link::default() })
}

/// One villager at her door on a bare meadow, whose hunger stays at 40 unless she eats. She neither
/// explores nor sleeps, and trees are healthy unless `changes` say otherwise.
pub fn glade(changes: Value) -> Run {
    try_glade(changes).unwrap()
}

pub fn grow(run: &mut Run, kind: &str, [east, south]: [i32; 2]) {
    run.order(
        json!({ "type": "place_node", "kind": kind, "at": [HOME[0] + east, HOME[1] + south] }),
    )
    .unwrap();
}

fn score(run: &Run, node: u32) -> f64 {
    run.value(&format!("sum(memories, score, node = {node} and person = 0)"))
}

fn sick() -> Value {
    json!({ "nodes": { "apples": { "blight": { "share": 1 } } }, "knowledge": { "learning": { "fade_per_day": 0 } } })
}

#[test]
fn with_an_empty_store_the_mildly_hungry_carry_apples_home_and_the_very_hungry_eat() {
    for (hunger, stored, eaten) in [(70, 5.0, 0.0), (20, 0.0, 1.0)] {
        let mut run = glade(json!({ "needs": { "hunger": { "start": hunger } } }));
        grow(&mut run, "apples", [-3, 0]);
        run.until("sum(settlements, apple) + eaten.apple");
        assert_eq!(
            [run.value("sum(settlements, apple)"), run.value("eaten.apple")],
            [stored, eaten]
        );
    }
}

#[test]
fn a_sweet_apple_adds_to_a_trees_score_which_stops_at_one() {
    let mut run = glade(json!({ "knowledge": { "learning": { "fade_per_day": 0 } } }));
    grow(&mut run, "apples", [-3, 0]);
    assert_eq!(score(&run, 0), 0.5);
    for (picked, expected) in [(1, 0.65), (2, 0.8), (3, 0.95), (4, 1.0), (5, 1.0)] {
        run.until(&format!("made.apple = {picked}"));
        assert_near(score(&run, 0), expected, 1e-6);
    }
}

#[test]
fn a_rotten_apple_feeds_nobody_and_lowers_the_score_which_stops_at_zero() {
    let mut run = glade(sick());
    run.set("actions.rest.score", json!(0));
    grow(&mut run, "apples", [-3, 0]);
    for (bitten, expected) in [(1, 0.2), (2, 0.0), (3, 0.0)] {
        run.until(&format!("rotten.apple = {bitten}"));
        assert_near(score(&run, 0), expected, 1e-6);
    }
    assert_eq!(
        [run.hers("hunger"), run.hers("pack.apple"), run.value("sum(nodes, amount)")],
        [40.0, 0.0, 497.0]
    );
}

#[test]
fn she_leaves_a_bad_tree_for_a_further_one_and_its_score_fades_back() {
    let mut run = glade(sick());
    grow(&mut run, "apples", [-2, 0]);
    run.set("nodes.apples.blight.share", json!(0));
    grow(&mut run, "apples", [3, 2]);
    run.until("eaten.apple >= 5");
    assert_eq!(run.value("rotten.apple"), 1.0);
    run.set("knowledge.learning.fade_per_day", json!(0.1));
    run.pass(10 * DAY);
    assert_near(score(&run, 0), 0.5 - 0.3 * 0.368, 0.002);
}

#[test]
fn blight_comes_and_goes_and_keeps_its_share() {
    let mut run = open(
        "#scenario=orchard&seed=1&set=village.people=0&set=village.nodes.apples.blight.days=2",
    );
    let trees = run.value("count(nodes, kind = \"apples\")");
    let sick = |run: &Run| {
        Vec::from_iter(
            (0..trees as u32).map(|id| run.value(&format!("sum(nodes, sick, id = {id})")) == 1.0),
        )
    };
    let before = sick(&run);
    run.pass(8 * DAY);
    let changes = |from, to| {
        before.iter().zip(sick(&run)).filter(|&(was, is)| (*was, is) == (from, to)).count()
    };
    assert!(changes(true, false) > 10 && changes(false, true) > 10);
    assert_near(run.value("mean(nodes, sick, kind = \"apples\")"), 0.4, 0.13);
    let hidden = json!({ "actions": { "forage": { "target": { "rank": "target.sick" } } } });
    assert!(try_glade(hidden).unwrap_err().to_string().contains("target.sick"));
}

#[test]
fn sight_is_far_from_a_mountain_and_short_in_forest() {
    let seen = ["forest", "meadow", "hill", "mountain"].map(|terrain| {
        let mut changes = json!({ "land": { "terrains": { terrain: { "where": 1 } } } });
        changes["land"]["terrains"]["sand"] = json!({ "where": 0 });
        glade(changes).hers("seen")
    });
    // The hexes within 2, 4.5, 7 and 13 of a centre.
    assert_eq!(seen, [19.0, 73.0, 187.0, 613.0]);
}

#[test]
fn she_starves_beside_a_tree_that_she_has_not_seen_until_she_is_told_of_it() {
    let mut run = glade(json!({ "needs": { "hunger": { "start": 20 } } }));
    grow(&mut run, "apples", [-9, 0]);
    run.pass(DAY);
    let forage = run.why(0).options.into_iter().find(|option| option.action == "forage").unwrap();
    assert_eq!(forage.obstacle.unwrap(), "she knows of no food to be had");
    run.order(json!({ "type": "reveal", "at": [HOME[0] - 9, HOME[1]], "radius": 1 })).unwrap();
    run.until("eaten.apple");
}

#[test]
fn three_sticks_at_two_seconds_make_a_pole_in_ten_and_a_cast_takes_fifteen() {
    let mut run = glade(json!({ "nodes": { "fishing": { "chance": 1 } } }));
    grow(&mut run, "fishing", [3, 0]);
    run.pass(SECOND);
    assert_eq!(run.hers("action = \"forage\""), 0.0, "with no sticks there is no way to a fish");
    grow(&mut run, "sticks", [-2, 0]);
    run.until("made.stick = 1");
    let card = run.village().card(Subject::Person(0)).unwrap();
    assert_eq!(card.sentence, "Looking for a stick for a pole, to get fish.");
    let queue = card.tabs.iter().find(|tab| tab.name == "Queue").unwrap();
    let chain = Vec::from_iter(queue.sections[1].rows.iter().map(|row| &*row.label));
    assert_eq!(chain, ["Get 2 × stick", "Make 1 × pole", "Get 1 × fish"]);
    assert_eq!(
        [run.until("made.stick = 2"), run.until("made.stick = 3"), run.until("made.pole")],
        [2, 2, 10].map(|seconds| seconds * SECOND)
    );
    assert_eq!([run.hers("pack.stick"), run.hers("pack.pole")], [0.0, 1.0]);
    run.until("sum(people, pose = \"working\")");
    assert_eq!(run.until("made.fish"), 15 * SECOND);
    run.pass(3 * SECOND);
    assert_near(run.hers("hunger"), 75.0, 0.01);
}

#[test]
fn seven_casts_in_ten_catch_a_fish() {
    let hungry = json!({ "needs": { "hunger": { "change": "10 * (40 - hunger)" } }, "nodes": { "fishing": { "takes": 1 } }, "items": { "fish": { "seconds": 0 } } });
    let mut run = glade(hungry);
    grow(&mut run, "fishing", [3, 0]);
    grow(&mut run, "sticks", [-2, 0]);
    run.until("made.fish");
    let mut casts = 0.0;
    for fish in 2..=400 {
        casts += f64::from(run.until(&format!("made.fish = {fish}")) / SECOND);
    }
    assert_near(399.0 / casts, 0.7, 0.05);
}

#[test]
fn a_chains_whole_effort_is_weighed() {
    for (seconds, fishes) in [(10, true), (200, false)] {
        let mut run = glade(
            json!({ "recipes": { "pole": { "seconds": seconds } }, "needs": { "hunger": { "start": 45 } }, "actions": { "stock": null } }),
        );
        for (kind, at) in [("fishing", [4, 0]), ("sticks", [2, 1]), ("apples", [-2, 0])] {
            grow(&mut run, kind, at);
        }
        run.until("eaten.fish + eaten.apple");
        assert_eq!(run.value("eaten.fish") == 1.0, fishes);
    }
}

#[test]
fn a_new_two_step_recipe_is_planned_and_used() {
    let mut run = glade(json!({
        "items": {
            "jam": { "icon": "item-berries", "weight": 0.2 },
            "tart": { "icon": "item-bread", "weight": 0.3, "seconds": 2, "restores": { "hunger": 60 } },
        },
        "recipes": {
            "jam": { "inputs": { "berries": 3 }, "outputs": { "jam": 1 }, "seconds": 3 },
            "tart": { "inputs": { "jam": 1, "apple": 1 }, "outputs": { "tart": 1 }, "seconds": 4 },
        },
    }));
    grow(&mut run, "apples", [-2, 0]);
    grow(&mut run, "berries", [2, 1]);
    run.until("eaten.tart");
    assert_eq!(
        ["used.berries", "used.jam", "used.apple", "eaten.apple + eaten.berries"]
            .map(|name| run.value(name)),
        [3.0, 1.0, 1.0, 0.0]
    );
}

#[test]
fn a_recipe_that_needs_itself_is_refused_unless_there_is_another_way_in() {
    let fault = try_glade(json!({ "recipes": { "pole": { "inputs": { "pole": 1 } } } }))
        .unwrap_err()
        .to_string();
    assert_eq!(
        fault,
        "village.recipes.pole: it can never be made: it takes `pole`, and every way to make that needs itself"
    );
    let mut run = glade(json!({ "recipes": {
        "graft": { "inputs": { "apple": 1 }, "outputs": { "apple": 2 }, "seconds": 0.1 },
        "split": { "inputs": { "pole": 1 }, "outputs": { "stick": 3 }, "seconds": 1 },
    } }));
    grow(&mut run, "fishing", [3, 0]);
    run.pass(10 * SECOND);
    assert_eq!(run.value("made.stick + made.pole + made.apple"), 0.0);
    grow(&mut run, "apples", [-2, 0]);
    run.until("eaten.apple");
}

#[test]
fn a_dense_tangle_of_recipes_holds_no_tick_up() {
    let (mut items, mut recipes) = (json!({}), json!({}));
    for (item, from) in (0..14)
        .flat_map(|item| (0..14).map(move |from| (item, from)))
        .filter(|(item, from)| item != from)
    {
        items[format!("i{item}")] =
            json!({ "icon": "item-wood", "weight": 0.1, "restores": { "hunger": 50 } });
        recipes[format!("r{item}_{from}")] = json!({ "inputs": { format!("i{from}"): 1 }, "outputs": { format!("i{item}"): 1 }, "seconds": 1 });
    }
    recipes["way_in"] = json!({ "inputs": { "fish": 1 }, "outputs": { "i0": 1 }, "seconds": 1 });
    let mut run = glade(json!({ "items": items, "recipes": recipes, "think_every": 6 }));
    grow(&mut run, "apples", [-2, 0]);
    run.until("eaten.apple");
}

#[test]
fn fish_keeps_eight_hours_and_apples_just_under_five_days_in_a_pack_or_a_store() {
    let hour = DAY / 24;
    let mut run =
        glade(json!({ "needs": { "hunger": { "start": 100 } }, "actions": { "stock": null } }));
    for item in ["fish", "apple"] {
        run.order(json!({ "type": "place_items", "item": item, "amount": 2, "at": [HOME[0], HOME[1] - 1] })).unwrap();
    }
    assert_eq!(run.value("sum(settlements, fish + apple)"), 4.0);
    assert_near(run.until("spoiled.fish = 2").into(), (8 * hour).into(), SECOND.into());
    run.seek(118 * hour - 1).unwrap();
    assert_eq!(run.value("sum(settlements, apple)"), 2.0);
    assert!(run.until("spoiled.apple = 2") <= 2 * SECOND && run.step() < 5 * DAY);

    // A fish that is carried home is no fresher for it, and one that is not goes off in the pack.
    for unload in [100, 0] {
        let catch = json!({ "score": "100 * (made.fish = 0)", "target": { "among": "sources", "item": "fish" }, "workflow": [{ "do": "obtain" }] });
        let actions = json!({ "stock": null, "catch": catch, "unload": { "score": unload } });
        let mut run = glade(json!({ "needs": { "hunger": { "start": 100 } }, "actions": actions }));
        grow(&mut run, "fishing", [4, 0]);
        grow(&mut run, "sticks", [-2, 0]);
        run.until("made.fish");
        run.pass(7 * hour);
        assert_eq!(
            [run.value("sum(settlements, fish)"), run.hers("pack.fish")],
            if unload > 0 { [1.0, 0.0] } else { [0.0, 1.0] }
        );
        assert_near(run.until("spoiled.fish").into(), hour.into(), SECOND.into());
        assert_eq!(run.value("sum(settlements, fish) + sum(people, pack.fish)"), 0.0);
    }
}

#[test]
fn what_spoils_soon_is_eaten_and_what_keeps_is_stored() {
    for (hours, stored) in [(8, "apple"), (1000, "fish")] {
        let mut run = glade(
            json!({ "needs": { "hunger": { "start": 90 } }, "items": { "fish": { "lasts_hours": hours } }, "nodes": { "fishing": { "takes": 1, "tool": null } } }),
        );
        grow(&mut run, "fishing", [3, 0]);
        grow(&mut run, "apples", [-3, 0]);
        run.until("sum(settlements, rations)");
        assert_eq!(run.value(&format!("sum(settlements, {stored} - apple - fish)")), 0.0);
    }
}

#[test]
fn berry_bushes_feed_her_and_regrow() {
    let mut run =
        glade(json!({ "nodes": { "berries": { "regrow": 0.02 } }, "actions": { "stock": null } }));
    grow(&mut run, "berries", [-2, 0]);
    run.until("sum(people, hunger > 90)");
    assert!(run.value("sum(nodes, amount)") < 3.0);
    run.set("actions.forage.score", json!(0));
    run.pass(5 * SECOND);
    let left = run.value("sum(nodes, amount)");
    run.pass(DAY);
    assert_near(run.value("sum(nodes, amount)") - left, 2.4, 0.01);
}
