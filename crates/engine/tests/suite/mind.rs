//! Scoring, choosing, learning, and saying why.

use hexfolk_engine::{Answer, Inquiry};
use hexfolk_village::Subject;
use serde_json::json;

use crate::stage::*;

#[test]
fn the_best_of_nine_wins_with_noise_of_up_to_twelve() {
    let (mut run, mut widest) = (tribe("why"), 0.0_f32);
    for _ in 0..12 {
        run.pass(777);
        for person in (0..24).filter(|&id| {
            run.value(&format!("count(people, id = {id} and action != \"nothing\")")) > 0.0
        }) {
            let why = run.why(person);
            let chosen = why.options.iter().find(|choice| choice.obstacle.is_none()).unwrap();
            assert!(why.options.len() == 9 && chosen.chosen, "{why:?}");
            assert_eq!(
                run.value(&format!(
                    "count(people, id = {person} and action = \"{}\")",
                    chosen.action
                )),
                1.0
            );
            assert!(why.options.is_sorted_by(|a, b| a.total >= b.total));
            assert!(
                why.sentence.contains(", because ") && !why.caption.contains('{'),
                "{}",
                why.caption
            );
            for choice in &why.options {
                assert_eq!(
                    choice.total,
                    choice.breakdown.value as f32 + choice.commitment + choice.noise
                );
                widest = widest.max(choice.noise.abs());
            }
        }
    }
    assert!((11.9..=12.0).contains(&widest));
}

#[test]
fn a_score_is_the_sum_of_its_commented_parts() {
    let mut run = tribe("parts");
    run.pass(1_000);
    let forage = run.why(3).options.into_iter().find(|choice| choice.action == "forage").unwrap();
    let labels: Vec<_> =
        forage.breakdown.parts.iter().map(|part| part.label.as_deref().unwrap()).collect();
    assert_eq!(labels, ["Hunger", "Industry", "Skill", "News", "Distance", "Load"]);
    let signed =
        forage.breakdown.parts.iter().map(|part| {
            if part.operator.as_deref() == Some("-") { -part.value } else { part.value }
        });
    assert_near(signed.sum(), forage.score.into(), 1e-5);
}

#[test]
fn a_better_action_that_cannot_be_planned_gives_way_and_says_why() {
    let mut run = meadow(json!({ "deposit": 90, "forage": 80, "rest": 5 }), json!({}));
    run.advance();
    let why = run.why(0);
    let obstacles: Vec<_> =
        why.options[..3].iter().map(|choice| choice.obstacle.as_deref()).collect();
    assert_eq!(obstacles, [Some("she has nothing to store"), Some("she knows of no food"), None]);
    assert_eq!(
        why.note.as_deref(),
        Some("Store the load scored higher, but she has nothing to store.")
    );
}

#[test]
fn errands_are_finished_and_nobody_jitters_on_the_spot() {
    let (mut run, mut decided, mut hasty, mut changes) = (tribe("calm"), [0; 24], 0, 0);
    for _ in 0..2 * DAY {
        run.advance();
        for (person, last) in (0..).zip(&mut decided) {
            let now = run.village().decided(person).unwrap();
            if now != *last {
                changes += 1;
                hasty += u32::from(now - *last < SECOND / 2 && *last > 0);
                *last = now;
            }
        }
    }
    assert!(changes > 200 && changes < 24 * 240 / 4, "{changes} changes of action");
    assert!(hasty * 20 < changes, "{hasty} of {changes} errands lasted under half a second");
}

#[test]
fn an_emergency_meal_scores_only_when_hunger_is_low() {
    let mut run =
        meadow(json!({ "emergency-eat": true }), json!({ "needs": { "hunger": { "start": 26 } } }));
    run.advance();
    assert_eq!(
        run.why(0).options.iter().find(|choice| choice.action == "emergency-eat").unwrap().score,
        0.0
    );
    run.until("count(people, action = \"emergency-eat\")");
    assert_near(run.hers("hunger"), 25.0, 0.02);
}

#[test]
fn a_new_action_and_a_new_title_are_one_entry_each() {
    let mut run = meadow(
        json!({}),
        json!({
            "skills": { "song": { "start": 0, "max": 100, "rise": 1 } },
            "actions": { "sing": { "score": "9 * piety", "trains": ["piety", "song"], "workflow": [{ "do": "wait", "at": "centre" }] } },
            "titles": { "Bard": { "skills": ["song"] } },
        }),
    );
    assert_near(run.until("count(people, title = \"Bard\")").into(), 15.5 * 60.0, 31.0);
    assert_eq!(run.why(0).sentence, "Taking time to sing, because it scored best, at 4.");
}

#[test]
fn acting_raises_its_trait_within_bounds_and_the_others_drift_back() {
    for (action, raised) in
        [("wander", "curiosity"), ("socialize", "sociability"), ("rest", "prudence")]
    {
        let mut run =
            meadow(json!({ action: 50 }), json!({ "needs": { "hunger": { "change": 0 } } }));
        run.pass(3 * DAY);
        assert_near(run.hers(raised), 1.0, 0.001);
        assert_near(
            run.hers("curiosity + industriousness + sociability + prudence + piety"),
            3.0,
            0.001,
        );
        run.set(&format!("actions.{action}.score"), json!(0));
        run.pass(8 * DAY);
        assert_near(run.hers(raised), 0.5, 0.02);
    }
}

#[test]
fn a_title_needs_fifteen_and_half_as_much_again_as_the_next() {
    for (skills, title) in [
        (json!({ "gather": 14.9 }), "Generalist"),
        (json!({ "gather": 15 }), "Gatherer"),
        (json!({ "deposit": 30, "socialize": 20 }), "Forager"),
        (json!({ "deposit": 29.9, "socialize": 20 }), "Generalist"),
        (json!({ "explore": 30, "report": 30 }), "Scout"),
        (json!({ "socialize": 40, "forage": 10 }), "Elder"),
    ] {
        let starts: serde_json::Map<_, _> = skills
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, level)| (name.clone(), json!({ "start": level })))
            .collect();
        let mut run = meadow(json!({}), json!({ "skills": starts }));
        run.pass(2 * SECOND);
        assert_eq!(run.hers(&format!("title = \"{title}\"")), 1.0, "{skills}");
    }
}

#[test]
fn staggered_thinking_gives_everyone_one_turn_in_each_round() {
    let quick = json!({ "people": 100, "think_every": 15, "actions": { "idle": { "workflow": [{ "do": "wait", "seconds": 0 }] } } });
    let (mut run, mut turns) = (meadow(json!({}), quick), [0; 100]);
    for _ in 0..45 {
        run.advance();
        let thinkers: Vec<_> =
            (0..100).filter(|&id| run.village().decided(id) == Some(run.step())).collect();
        assert!(thinkers.len() <= hexfolk_formula::LANES);
        thinkers.iter().for_each(|&id| turns[id as usize] += 1);
    }
    assert_eq!(turns, [3; 100]);
}

#[test]
fn a_first_decision_is_traced_in_slices_and_can_be_dropped_for_another() {
    let (mut run, mut inquiry) = (tribe("look"), Inquiry::default());
    run.pass(1);
    let mut ask = |person| match inquiry.why(&run, Subject::Person(person), &mut || false) {
        Answer::Ready(why) => Some(format!("{why:?}")),
        _ => None,
    };
    assert_eq!(ask(0), None);
    assert_eq!((0..100).find_map(|_| ask(1)), Some(format!("{:?}", run.why(1))));
}

#[test]
fn asking_in_slices_gives_the_same_answer_and_looking_changes_nothing() {
    let (mut watched, mut alone, mut inquiry) = (tribe("look"), tribe("look"), Inquiry::default());
    for person in 0..10 {
        watched.pass(333);
        while matches!(
            inquiry.why(&watched, Subject::Person(person), &mut || false),
            Answer::Working
        ) {}
        let Answer::Ready(why) = inquiry.why(&watched, Subject::Person(person), &mut || false)
        else {
            panic!("she has decided")
        };
        assert_eq!(format!("{why:?}"), format!("{:?}", watched.why(person)));
        watched.value("mean(people, random())");
        watched.village().scene().route(person);
        for subject in [
            Subject::Person(person),
            Subject::Building(person),
            Subject::Node(person),
            Subject::Hex(1_000 + person),
        ] {
            assert!(watched.village().card(subject).unwrap().sentence.ends_with('.'));
        }
    }
    alone.pass(3_330);
    assert_eq!(watched.hash(), alone.hash());
}
