//! Saving and loading.
//!
//! `tests/saves` holds a save and a link of each scenario from each version, which every later one
//! must open. With `HEXFOLK_BLESS=1` these tests write this version's.

use std::fs;
use std::path::Path;

use hexfolk_engine::{Link, Run, VERSION, View, built_ins, is_save};
use hexfolk_village::Subject;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::stage::*;
use crate::timeline::eventful;

pub fn save(run: &Run) -> Vec<u8> {
    run.save(View::default()).unwrap()
}

pub fn load(file: &[u8]) -> Run {
    Run::load(file).unwrap().0
}

pub fn refusal(file: &[u8]) -> String {
    Run::load(file).map(|_| ()).unwrap_err().to_string()
}

/// A file with a good checksum, as the manual describes it.
fn seal(format: u32, json: &[u8]) -> Vec<u8> {
    let body = compress_to_vec_zlib(json, 1);
    let checksum = xxhash_rust::xxh3::xxh3_64(&body);
    [format!("hexfolk-save {format} {} {checksum:016x}\n", body.len()).into_bytes(), body].concat()
}

pub fn rewritten(file: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let body = file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    let mut json = serde_json::from_slice(&decompress_to_vec_zlib(body).unwrap()).unwrap();
    change(&mut json);
    seal(1, json.to_string().as_bytes())
}

/// A built-in scenario, and steps enough for much to be under way in it.
fn scenario(name: &str) -> (Run, u32) {
    let run = open(&format!("#scenario={name}&seed=kept"));
    let steps = if run.scale().world().is_some() { 40 } else { 2 * DAY };
    (run, steps)
}

#[test]
fn saving_and_loading_at_any_step_changes_nothing_in_any_scenario() {
    for name in built_ins().map(|scenario| scenario.name) {
        let mut runner = TestRunner::new(ProptestConfig {
            cases: 1,
            max_shrink_iters: 0,
            failure_persistence: None,
            ..ProptestConfig::default()
        });
        let stretches = proptest::collection::vec(1..scenario(&name).1, 4);
        let outcome = runner.run(&stretches, |stretches| {
            let (mut unbroken, mut broken) = (scenario(&name).0, scenario(&name).0);
            for steps in stretches {
                broken = load(&save(&broken));
                prop_assert_eq!(broken.hash(), unbroken.hash());
                unbroken.pass(steps);
                broken.pass(steps);
                prop_assert_eq!(broken.hash(), unbroken.hash());
            }
            Ok(())
        });
        assert_eq!(outcome, Ok(()), "{name}");
    }
}

#[test]
fn a_save_keeps_the_past_the_future_the_branches_and_the_view() {
    let (mut run, hashes) = eventful();
    run.seek(2_500).unwrap();
    run.set("noise", json!(30));
    run.pass(100);
    let (branch, view) = (run.hash(), View { select: Some(Subject::Person(2)), ..View::default() });
    run.seek(950).unwrap();

    let (mut loaded, seen) = Run::load(&run.save(view.clone()).unwrap()).unwrap();
    assert_eq!((loaded.step(), loaded.horizon(), seen), (950, 2_600, view));
    assert_eq!(loaded.history().people, run.history().people);
    for (step, hash) in [(2_600, &branch), (10, &hashes[10])] {
        loaded.seek(step).unwrap();
        assert_eq!(&loaded.hash(), hash);
    }
    assert_eq!(loaded.return_to_old_future(), Some(3_000));
    loaded.seek(3_000).unwrap();
    assert_eq!(loaded.hash(), hashes[3_000]);
}

#[test]
fn a_value_that_is_not_a_number_is_saved_as_it_is() {
    let mut run = open(
        "#scenario=planet&set=world.resolution=2&set=world.hexes.odd={\"start\":\"sqrt(elevation)\"}",
    );
    run.pass(3);
    assert!(run.value("sum(hexes, odd)").is_nan());
    assert_eq!(load(&save(&run)).hash(), run.hash());
}

#[test]
fn rewording_a_note_is_a_change_to_keep() {
    let mut run = tribe("notes");
    let revisions = ["Dawn", "Dusk"].map(|text| {
        run.notes_mut().pin(0, text).unwrap();
        run.revision()
    });
    assert_ne!(revisions[0], revisions[1]);
}

#[test]
fn another_versions_save_opens_whole_and_its_timeline_begins_there() {
    let (mut run, hashes) = eventful();
    run.seek(1_000).unwrap();
    // With another seed, replaying could not have led to this state.
    let file = rewritten(&save(&run), |json| {
        json["version"] = json!(VERSION + 1);
        json["inputs"]["link"] = json!("scenario=tribe&seed=other");
    });
    let mut loaded = load(&file);
    assert!(loaded.take_warnings()[0].contains("cannot be rewound"));
    assert!(loaded.seek(999).unwrap_err().to_string().contains("begins at step 1000"));
    assert_eq!(loaded.undo(), None);
    loaded.seek(3_000).unwrap();
    assert_eq!(loaded.hash(), hashes[3_000]);

    loaded.seek(1_500).unwrap();
    loaded.set("noise", json!(30));
    let mut again = load(&save(&loaded));
    again.return_to_old_future().unwrap();
    for step in [1_000, 2_800] {
        again.seek(step).unwrap();
        assert_eq!(again.hash(), hashes[step as usize]);
    }
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let file = save(&tribe("damage"));
    for length in (1..60).chain([file.len() / 2, file.len() - 1]) {
        assert!(
            is_save(&file[..length]) && refusal(&file[..length]).contains("cut short"),
            "{length}"
        );
    }
    for place in (60..file.len()).step_by(97) {
        let mut altered = file.clone();
        altered[place] ^= 4;
        assert!(refusal(&altered).contains("altered or damaged"), "{place}");
    }
    assert!(refusal(&seal(99, b"{}")).contains("format 99"));
    assert!(refusal(&seal(1, b"{}")).contains("the save's `version`"));
    assert!(refusal(&seal(1, &vec![b' '; 129 << 20])).contains("unpacks to more than"));
    assert!(refusal(&seal(1, &b"{},".repeat(2 << 20))).contains("unpacks to more than"));
    for (pointer, value, cause) in [
        ("/now/state/people", json!(3), "its village cannot be read"),
        ("/now/state/people/stats", json!([]), "columns do not hold together"),
        ("/now/state/people/living", json!(3), "rolls do not hold together"),
        ("/now/state/buildings/1/residents", json!(1), "beds do not hold together"),
        ("/now/state/buildings/1/stocks/0/claimed", json!(1), "claims do not hold together"),
        ("/now/state/buildings/1/stage", json!("Gone"), "buildings and their hexes do not"),
        ("/now/state/settlements/0/depots", json!([]), "lists of buildings do not"),
        ("/now/state/people/partner", json!(vec![0; 24]), "couples do not"),
        ("/now/applied", json!(5), "does not fit its commands"),
        ("/history/interval", json!(0), "out of order"),
    ] {
        let message =
            refusal(&rewritten(&file, |json| *json.pointer_mut(pointer).unwrap() = value));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn stored_saves_and_their_links_open_and_go_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saves");
    for name in built_ins().map(|scenario| scenario.name) {
        let path = folder.join(format!("v{VERSION}-{name}.hexfolk"));
        if std::env::var_os("HEXFOLK_BLESS").is_some() {
            // The coarsest globe keeps the file small.
            let (mut run, steps) = scenario(&name);
            if run.scale().world().is_some() {
                run.order(json!({ "type": "set", "path": "world.resolution", "value": 2 }))
                    .unwrap();
            }
            run.pass(steps / 2);
            run.order(json!({ "type": "set", "path": "title", "value": "Stored" })).unwrap();
            run.pass(steps / 2);
            fs::create_dir_all(&folder).unwrap();
            fs::write(&path, save(&run)).unwrap();
            let link = format!("index.html#{}\n", run.link(View::default(), false));
            fs::write(path.with_extension("link"), link).unwrap();
        }
        assert!(path.exists(), "{path:?} is missing; see the top of this file");
    }
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|kind| kind == "hexfolk")) {
        let link = Link::from_file(&fs::read(path.with_extension("link")).unwrap()).unwrap();
        let loaded = Run::load(&fs::read(&path).unwrap());
        let mut saved =
            loaded.unwrap_or_else(|fault| panic!("{path:?} needs a migration: {fault}")).0;
        let mut linked = Run::open(&link).unwrap();
        assert_eq!((Some(saved.step()), saved.title()), (link.step, "Stored"));
        assert_eq!(saved.link(View::default(), false).commands, link.commands);
        saved.pass(20);
        linked.seek(saved.step()).unwrap();
        assert!(saved.scale().people() > 0.0);
        if link.stamp.unwrap().version == VERSION {
            assert_eq!(saved.hash(), linked.hash(), "{path:?}: raise VERSION, and bless");
        }
    }
}
