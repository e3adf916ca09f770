//! Timelines that part, and play on beside each other.

use hexfolk_engine::built_ins;
use serde_json::json;

use crate::stage::*;
use crate::timeline::eventful;

#[test]
fn two_branches_with_no_difference_stay_identical_in_any_scenario() {
    for name in built_ins().map(|scenario| scenario.name) {
        let mut run = open(&format!("#scenario={name}"));
        let stretch = if run.scale().world().is_some() { 15 } else { 1_500 };
        run.pass(stretch);
        let kept = run.keep_branch();
        let mut twin = run.open_branch(kept).unwrap();
        for _ in 0..3 {
            run.pass(stretch);
            twin.seek(run.step()).unwrap();
            assert_eq!(twin.hash(), run.hash(), "{name}");
            run.trade(&mut twin);
        }
        assert_eq!(twin.chronicle(), run.chronicle(), "{name}");
    }
}

#[test]
fn a_change_in_the_past_after_a_split_leaves_no_third_branch() {
    let mut run = open("#scenario=tribe");
    run.pass(200);
    let kept = run.keep_branch();
    run.pass(100);
    run.seek(100).unwrap();
    run.set("noise", json!(30));
    let [old] = &run.offshoots()[..] else { panic!("the split's branch is the old future") };
    assert_eq!((old.id, old.horizon, run.branch()), (kept, 300, 2));
    assert_eq!(run.story(None).changes, ["Day 1, 08:20: Set village.noise to 30"]);
    assert_eq!(run.return_to_old_future(), Some(300));
}

#[test]
fn a_branch_beside_this_one_shares_its_past_and_keeps_its_own_future() {
    let (mut run, hashes) = eventful();
    run.seek(1_000).unwrap();
    run.set("noise", json!(30));
    run.seek(2_500).unwrap();

    let [old] = &run.offshoots()[..] else { panic!("one branch was left") };
    assert_eq!((old.id, old.horizon, run.branch()), (1, 3_000, 2));
    assert_eq!(old.with, [(2_000, "Set village.needs.hunger.change to -2".to_owned())]);
    assert_eq!(old.without, [(1_000, "Set village.noise to 30".to_owned())]);

    let mut twin = run.open_branch(old.id).unwrap();
    for step in [2_500, 999, 1_000, 3_000] {
        twin.seek(step).unwrap();
        assert_eq!(twin.hash(), hashes[step as usize]);
    }
    assert_ne!(run.hash(), hashes[2_500]);
    run.forget_branch(1);
    assert_eq!(run.switch_to(1).unwrap_err().to_string(), "there is no branch 1");
}

#[test]
fn running_again_keeps_the_seed_the_dials_and_the_last_run() {
    let mut run = open("#scenario=tribe&seed=again");
    run.pass(500);
    run.set("noise", json!(3));
    run.pass(500);
    let last = run.hash();
    run.run_again().unwrap();
    assert_eq!(run.step(), 0);

    let mut fresh = open("#scenario=tribe&seed=again&set=village.noise=3");
    [&mut run, &mut fresh].into_iter().for_each(|run| run.pass(1_000));
    assert_eq!(run.hash(), fresh.hash());
    assert_eq!(run.switch_to(1), Ok(1_000));
    run.seek(1_000).unwrap();
    assert_eq!(run.hash(), last);
}
