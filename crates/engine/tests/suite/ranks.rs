//! The rows of the dead are dropped, and all who are left move up.

use serde_json::json;

use crate::stage::*;

#[test]
fn those_still_seeking_a_target_find_one_after_many_have_died() {
    let village = json!({
        "people": 200,
        "needs": { "health": { "change": "-10000 * (id < 100)" } },
        "actions": { "wander": { "score": 1000, "target": { "tries": 1 } } },
        "hexes": { "elevation": { "start": "if(remoteness < 14, 100, -100)" } },
    });
    let mut run = try_open(village, "an island").unwrap();
    run.pass(2);
    assert_eq!(run.value("count(people)"), 100.0);
    assert!(run.value("count(people, action = \"wander\")") < 90.0);
    run.pass(SECOND);
    assert!(run.value("count(people, action = \"wander\")") > 95.0);
}
