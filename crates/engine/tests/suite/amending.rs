//! Changing the rules during a run.

use serde_json::{Value, json};

use crate::stage::*;

#[test]
fn an_edit_that_changes_nothing_leaves_the_run_alone() {
    let (mut edited, mut plain) = (tribe("same"), tribe("same"));
    for _ in 0..5 {
        edited.pass(500);
        edited.set("noise", json!(12));
        edited.set("actions.rest.label", json!("Lie down"));
    }
    plain.pass(2_500);
    assert_eq!(edited.hash(), plain.hash());
}

#[test]
fn columns_follow_their_names_and_additions_take_their_start_values() {
    let mut run = tribe("remap");
    run.pass(2_000);
    let facts = |run: &hexfolk_engine::Run| {
        [
            "hunger",
            "curiosity",
            "pack.wood",
            "news.food",
            "knows.wood",
            "action = \"wander\"",
            "title = \"Scout\"",
        ]
        .map(|name| run.value(&format!("sum(people, ({name}) * id)")))
    };
    let before = facts(&run);
    let patch = json!({ "village": {
        "needs": { "thirst": { "order": 0, "start": 40, "max": 100, "change": -1 } },
        "items": { "clay": { "order": 0, "icon": "item-stone", "weight": 2, "remember": 1 } },
        "actions": { "ponder": { "order": 0, "score": 0, "target": { "among": "hexes", "tries": 1 }, "workflow": [{ "do": "wait", "at": "target" }] } },
        "titles": { "Potter": { "order": 0, "skills": ["piety"] } },
    } });
    run.order(json!({ "type": "patch", "patch": patch })).unwrap();
    assert_eq!((facts(&run), run.value("mean(people, thirst + pack.clay)")), (before, 40.0));
    run.pass(10 * SECOND);
    assert_near(run.value("mean(people, thirst)"), 30.0, 0.01);
}

#[test]
fn changing_a_workflow_cancels_only_its_own_plans() {
    let mut run = tribe("cancel");
    run.until("count(people, action = \"wander\") > 2 and count(people, action = \"forage\") > 2");
    let foragers = run.value("count(people, action = \"forage\")");
    run.set("actions.wander.workflow.0.seconds", json!(3));
    assert_eq!(run.value("count(people, action = \"wander\")"), 0.0);
    assert_eq!(run.value("count(people, action = \"forage\")"), foragers);
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut run = tribe("refuse");
    run.pass(100);
    let (hash, link) = (run.hash(), run.link(Default::default(), false));
    let set = |path: &str, value: Value| json!({ "type": "set", "path": path, "value": value });
    for (command, cause) in [
        (
            set("village.nodes.berries", Value::Null),
            "village.nodes.berries: it cannot be removed while the village has some",
        ),
        (set("village.needs.energy", Value::Null), "unknown name `energy`"),
        (
            set("village.people", json!(1_000_000)),
            "village.people: 1000000 is not between 0 and 200000",
        ),
        (set("village.hexes.elevation.start", json!(-5)), "no open ground for its centre"),
        (
            json!({ "type": "place_node", "kind": "berry", "at": PLAZA }),
            "there is no kind of node `berry`",
        ),
        (
            json!({ "type": "place_person", "at": [1, 1] }),
            "hex 1, 1 is sea, where nobody can stand",
        ),
        (json!({ "type": "place_person", "at": [22, 23] }), "hex 22, 23 is taken by a building"),
        (json!({ "type": "place_person", "at": [-4, 900] }), "off the map"),
        (json!({ "type": "place_person", "at": [1.5, 2] }), "expected a whole number"),
        (json!({ "type": "place_persn", "at": PLAZA }), "did you mean `place_person`?"),
        (json!({ "type": "place_person" }), "it needs a value for `at`"),
        (json!({ "type": "patch", "patch": 3 }), "it must be an object"),
        (json!([]), "a command is an object with a `type`"),
    ] {
        let fault = run.order(command).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
        assert_eq!((run.hash(), run.link(Default::default(), false)), (hash.clone(), link.clone()));
    }
}
