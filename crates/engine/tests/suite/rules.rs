//! What the rule editor asks of a run.

use hexfolk_engine::{Command, Sent, patch_between};
use serde_json::json;

use crate::stage::*;

#[test]
fn checking_an_edit_says_what_it_would_do_and_changes_nothing() {
    let mut run = tribe("check");
    run.pass(100);
    let (hash, edition) = (run.hash(), run.edition());
    let check = |path: &str, value| run.check(&Command::Set { path: path.to_owned(), value });
    assert_eq!(check("village.noise", json!(3)), Ok(Sent::Applied));
    assert_eq!(check("village.people", json!(3)), Ok(Sent::Restarted));
    let fault =
        check("village.actions.rest.score", json!(["1", "+ enrgy"])).unwrap_err().to_string();
    assert!(fault.starts_with("village.actions.rest.score: line 2, column 3: "), "{fault}");
    assert_eq!((run.hash(), run.edition(), run.undoable()), (hash, edition, [false; 2]));
}

#[test]
fn a_whole_file_becomes_the_smallest_patch_that_gives_it() {
    let mut run = tribe("file");
    assert_eq!(patch_between(run.scenario(), run.scenario().to_string().as_bytes()), Ok(None));
    let changes = json!({ "village": { "noise": 2, "actions": { "wander": null } } });
    let mut file = changes.clone();
    (file["extends"], file["village"]["people"]) = (json!("tribe"), json!(24.0));
    let patch = patch_between(run.scenario(), file.to_string().as_bytes()).unwrap().unwrap();
    assert_eq!(patch, changes);
    assert_eq!(run.send(Command::Patch { patch }), Ok(Sent::Applied));
    assert_eq!(patch_between(run.scenario(), file.to_string().as_bytes()), Ok(None));
}

#[test]
fn the_published_schema_is_that_of_this_engine() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/public/scenario.schema.json");
    let schema = format!("{}\n", hexfolk_engine::schema());
    if std::env::var_os("HEXFOLK_BLESS").is_some() {
        std::fs::write(path, &schema).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == schema, "run this with HEXFOLK_BLESS=1");
}
