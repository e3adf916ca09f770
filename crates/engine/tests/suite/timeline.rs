//! Rewinding, and acting in the past.

use hexfolk_engine::{Command, LAST_STEP, Link, Run, Sent, View};
use serde_json::json;

use crate::stage::*;

/// A run with commands at steps 0, 900 and 2,000, and its hash at every step up to 3,000.
pub fn eventful() -> (Run, Vec<String>) {
    let (mut run, mut hashes) = (tribe("rewind"), Vec::new());
    for step in 0..=3_000 {
        run.seek(step).unwrap();
        match step {
            0 => run.add_person([0, 1]),
            900 => {
                run.plant("berries", [0, 1]);
                run.set("noise", json!(3));
            }
            2_000 => run.set("needs.hunger.change", json!(-2)),
            _ => {}
        }
        hashes.push(run.hash());
    }
    (run, hashes)
}

#[test]
fn back_then_forward_gives_the_same_hash_across_commands() {
    let (mut run, hashes) = eventful();
    for step in [2_999, 0, 900, 899, 3_000, 1_999, 2_000, 1, 2_001, 681, 682, 3_000] {
        run.seek(step).unwrap();
        assert_eq!(run.hash(), hashes[step as usize], "step {step}");
        assert_eq!(run.setting("village.noise"), Some(&json!(if step < 900 { 12 } else { 3 })));
    }
    assert_eq!(run.horizon(), 3_000);
    assert!(run.take_warnings().is_empty());
}

#[test]
fn a_run_that_takes_no_keyframes_goes_back_from_its_start() {
    let (run, hashes) = eventful();
    let mut replay = run.replay();
    replay.take_no_keyframes();
    replay.seek(3_000).unwrap();
    replay.head_for(2_999).unwrap();
    assert_eq!(replay.step(), 0);
    replay.seek(2_999).unwrap();
    assert_eq!(replay.hash(), hashes[2_999]);
}

#[test]
fn a_run_that_is_opened_in_slices_is_the_same_whatever_is_done_before_its_first_step() {
    let link = Link::parse("#scenario=village&set=village.people=60").unwrap();
    let place = json!({ "type": "place_person", "at": [20, 20] }).to_string();
    let quieten = json!({ "type": "set", "path": "village.noise", "value": 0 }).to_string();
    for acts in [&[][..], &[&*place], &[&*place, "undo"], &[&*place, "undo", &*quieten]] {
        let opened = [Run::open(&link), Run::opening(&link).finish()];
        let [whole, sliced] = opened.map(|run| {
            let mut run = run.unwrap();
            for &act in acts {
                match act {
                    "undo" => _ = run.undo().unwrap(),
                    json => _ = run.send(Command::parse(json).unwrap()).unwrap(),
                }
            }
            [1, 200, 0, 1].map(|step| run.seek(step).map(|()| run.hash()).unwrap())
        });
        assert_eq!(whole, sliced, "{acts:?}");
    }
}

#[test]
fn a_first_step_that_is_left_half_worked_out_changes_nothing() {
    let link = Link::parse("#scenario=village&set=village.people=50&set=village.settlements=8");
    let [mut plain, mut run] = [0; 2].map(|_| Run::open(link.as_ref().unwrap()).unwrap());
    let hashes = [1, 400].map(|step| plain.seek(step).map(|()| plain.hash()).unwrap());
    run.seek(399).unwrap();
    for (step, hash) in [400, 1].into_iter().zip(hashes.iter().rev()) {
        run.seek(0).unwrap();
        assert!(!run.foresee(&mut || false), "it takes more than one slice");
        run.seek(step).unwrap();
        assert_eq!(&run.hash(), hash, "step {step}");
    }

    run.seek(0).unwrap();
    let (mut future, place) = (run.future(), json!({ "type": "place_person", "at": [20, 20] }));
    assert!(future.foresee(&mut || true));
    future.apply(&Command::from_json(&place).unwrap()).unwrap();
    future.advance();
    assert_eq!(future.scale().people(), 401.0);
}

#[test]
fn a_hash_that_is_worked_out_in_slices_is_of_the_step_at_which_it_was_begun() {
    let link = Link::parse("#scenario=village&set=village.people=50&set=village.settlements=60");
    let mut run = Run::open(&link.unwrap()).unwrap();
    run.seek(3).unwrap();
    assert!(run.is_slow_to_hash());
    let (mut hashing, linking) = (run.hashing(), run.linking(View::default(), false));
    assert_eq!([0; 2].map(|_| hashing.work(&mut || false)), [None, None]);
    run.advance();
    let (link, hash, later) = (linking.finish(), hashing.finish(), run.hash());
    run.seek(3).unwrap();
    assert_eq!((link, hash), (run.link(View::default(), false), run.hash()));
    assert_ne!(later, run.hash());
}

#[test]
fn a_large_links_hash_is_checked_in_slices_though_the_run_goes_on() {
    let crowd = "scenario=village&set=village.people=50&set=village.settlements=60";
    let mut run = Run::open(&Link::parse(&format!("#{crowd}")).unwrap()).unwrap();
    run.seek(2).unwrap();
    let shared = run.link(View::default(), false).to_string();
    for (link, warnings) in [(shared.replace("step=2", "step=3"), 1), (shared, 0)] {
        let link = Link::parse(&link).unwrap();
        let mut run = Run::open(&link).unwrap();
        run.seek(link.step.unwrap()).unwrap();
        assert!(!run.check_stamp(&mut || false));
        run.advance();
        assert_eq!(run.take_warnings().len(), warnings);
    }
}

#[test]
fn after_one_long_step_back_the_next_are_short() {
    let link = Link::parse("#scenario=tribe&set=village.people=3000").unwrap();
    let mut run = Run::open(&link).unwrap();
    run.seek(280).unwrap();
    let hash = run.hash();
    let replayed = [290, 289, 288, 280].map(|step| {
        run.head_for(step).unwrap();
        let from = run.step();
        run.seek(step).unwrap();
        step - from
    });
    assert!(replayed[1] == 289 && replayed[2] < 70 && replayed[3] < 70, "{replayed:?}");
    assert_eq!(run.hash(), hash);
}

/// The golden runs are too small to make every rare draw often.
#[test]
fn a_crowded_run_comes_out_the_same_twice() {
    for scenario in ["village", "orchard"] {
        let [once, again] = [(); 2].map(|()| {
            let mut run = open(&format!("#scenario={scenario}&set=village.people=50"));
            run.pass(4 * DAY);
            run.hash()
        });
        assert_eq!(once, again, "{scenario}");
    }
}

#[test]
fn warm_and_cold_caches_give_the_same_run_even_when_searches_are_rationed() {
    let mut warm =
        try_open(json!({ "people": 80, "path_budget": 20 }), "cache").unwrap().village().clone();
    let mut cold = warm.clone();
    for _ in 0..3_000 {
        warm.advance();
        cold = cold.clone();
        cold.advance();
    }
    assert_eq!(warm.hash(), cold.hash());
}

#[test]
fn acting_in_the_past_starts_a_new_future_and_keeps_the_old() {
    let (mut run, hashes) = eventful();
    run.seek(1_000).unwrap();
    assert_eq!(run.order(json!({ "type": "place_person", "at": PLAZA })), Ok(Sent::Branched));
    assert_eq!(run.horizon(), 1_000);
    run.seek(2_500).unwrap();
    let branch = run.hash();
    assert_eq!(
        (run.value("count(people)"), run.link(View::default(), false).commands.len()),
        (26.0, 4)
    );

    for (horizon, hash) in [(3_000, &hashes[3_000]), (2_500, &branch)] {
        assert_eq!(run.return_to_old_future(), Some(horizon));
        run.seek(horizon).unwrap();
        assert_eq!(&run.hash(), hash);
    }
}

#[test]
fn a_set_up_value_starts_a_new_run_with_the_rules_as_edited() {
    let (mut run, hashes) = eventful();
    assert_eq!(
        run.order(json!({ "type": "patch", "patch": { "village": { "people": 5 } } })),
        Ok(Sent::Restarted)
    );
    assert_eq!((run.step(), run.value("count(people)"), run.value("noise")), (0, 5.0, 3.0));
    let horizon = run.return_to_old_future().unwrap();
    run.seek(horizon).unwrap();
    assert_eq!(run.hash(), hashes[3_000]);
}

#[test]
fn running_again_keeps_every_edit_in_a_link_that_opens() {
    let mut run = tribe("again");
    run.set("actions.rest.unless", json!({ "1 = 2. Never": 0 }));
    run.set("actions.rest.trains", json!(["prudence", "piety"]));
    run.set("actions.rest.trains.1", json!("curiosity"));
    run.set("actions.rest.trains", json!(["piety"]));
    let rules = run.scenario().clone();
    run.run_again().unwrap();
    assert_eq!(open(&run.link(View::default(), false).to_string()).scenario(), &rules);
}

#[test]
fn a_step_past_the_last_is_refused() {
    assert!(
        tribe("far").head_for(LAST_STEP + 1).unwrap_err().to_string().contains("past the last")
    );
}
