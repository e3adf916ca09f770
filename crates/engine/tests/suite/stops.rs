//! Stop points, at both scales.

use hexfolk_engine::Run;
use hexfolk_terms::{Stopped, Subject};
use serde_json::{Value, json};

use crate::stage::*;

fn play(run: &mut Run, most: u32) -> Option<Stopped> {
    (0..most).find_map(|_| run.play(&mut |_| {}))
}

fn doubling(stops: Value) -> Run {
    let mut run =
        plain(json!({ "populations": { "size": { "formula": "size * 2" } }, "stops": stops }));
    run.settle("Oru", 1, 1.0);
    run.settle("Tal", 2, 100.0);
    run
}

#[test]
fn a_world_halts_on_the_very_turn_and_says_for_whom() {
    for (stop, step, population) in [
        (json!({ "value": "size", "above": 500 }), 3, Some(1)),
        (json!({ "value": "size", "outside": 50 }), 4, Some(1)),
        (json!({ "value": "size", "outside": 70 }), 5, Some(1)),
        (json!({ "value": "10 - size", "of": "populations", "below": -1000 }), 4, Some(1)),
        (json!({ "value": "min(populations, size)", "above": 60 }), 6, None),
        (json!({ "step": 17 }), 17, None),
    ] {
        let mut run = doubling(json!({ "mine": stop }));
        let stopped = play(&mut run, 50).unwrap();
        assert_eq!(
            (&*stopped.name, stopped.step, run.step(), stopped.subject),
            ("mine", step, step, population.map(Subject::Population))
        );
    }
}

#[test]
fn a_stop_point_fires_once_for_each_and_again_after_a_rewind() {
    let mut run = doubling(json!({ "big": { "value": "size", "above": 500 } }));
    let first = play(&mut run, 50).unwrap();
    assert!(first.message.starts_with("The stop point `big` fired at step 3: `size` is 800, which is above 500, for the Tal at "), "{first:?}");
    assert_eq!(
        play(&mut run, 50).map(|stopped| (stopped.step, stopped.subject)),
        Some((9, Some(Subject::Population(0))))
    );
    assert_eq!(play(&mut run, 50), None);
    run.seek(1).unwrap();
    assert_eq!(play(&mut run, 50), Some(first));
}

#[test]
fn a_value_that_is_not_finite_halts_by_default_unless_that_is_turned_off() {
    let broken = |stops: Value| {
        let mut run = plain(
            json!({ "populations": { "faith": { "formula": "sqrt(3 - turn)" } }, "stops": stops }),
        );
        run.settle("Oru", 1, 5.0);
        play(&mut run, 20).map(|stopped| {
            (
                stopped.step,
                stopped.message.contains("`faith` is infinite or not a number for the Oru"),
            )
        })
    };
    assert_eq!(
        [broken(json!({})), broken(json!({ "finite": { "finite": false } }))],
        [Some((4, true)), None]
    );

    for path in ["needs.energy.change", "actions.rest.score"] {
        let mut run = tribe("broken");
        run.set(path, json!("1 / (id - 5 + positive(300 - step) * 100)"));
        let stopped = play(&mut run, 1_000).unwrap();
        assert_eq!(
            (stopped.step, stopped.subject, play(&mut run, 100)),
            (300, Some(Subject::Person(5)), None)
        );
    }
}

#[test]
fn a_village_halts_when_a_need_crosses_a_line_and_watching_changes_nothing() {
    let (mut run, mut alone) = (
        meadow(
            json!({}),
            json!({ "stops": { "peckish": { "value": "hunger", "below": 90.004 } } }),
        ),
        meadow(json!({}), json!({})),
    );
    let stopped = play(&mut run, DAY).unwrap();
    assert_eq!((stopped.step, stopped.subject), (20 * SECOND, Some(Subject::Person(0))));
    alone.pass(20 * SECOND);
    assert_eq!(run.hash(), alone.hash());
}
