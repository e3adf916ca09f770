//! Needs, sleep and death.

use serde_json::json;

use crate::stage::*;

#[test]
fn hunger_and_energy_fall_by_half_a_point_a_second() {
    let mut run = meadow(json!({}), json!({}));
    run.pass(20 * SECOND);
    assert_near(run.hers("hunger"), 90.0, 0.01);
    assert_near(run.hers("energy"), 90.0, 0.01);
}

#[test]
fn starving_takes_health_from_a_hunger_of_fifteen_and_then_kills() {
    let mut run = meadow(json!({}), json!({ "needs": { "hunger": { "start": 20 } } }));
    run.pass(10 * SECOND - 5);
    assert_eq!(run.hers("health"), 100.0);
    run.pass(10 * SECOND + 5);
    assert_near(run.hers("health"), 92.0, 0.05);
    assert_near(run.until("deaths = 1").into(), 115.0 * 60.0, 5.0);
    assert_eq!(run.value("count(people)"), 0.0);
    assert_eq!(
        run.village().card("person:0".parse().unwrap()).unwrap().sentence,
        "Died of starvation."
    );
    assert!(run.history().marks.iter().any(|mark| mark.text.contains("died of starvation")));
}

#[test]
fn sleep_restores_faster_than_rest_and_holds_hunger() {
    let night = json!({ "clock": { "start_hour": 20 }, "needs": { "energy": { "start": 20 } } });
    for (action, pose, energy, hunger) in
        [("sleep", "sleeping", 10.0, 0.0), ("rest", "resting", 4.0, -2.0)]
    {
        let mut run = meadow(json!({ action: 50 }), night.clone());
        run.until(&format!("count(people, pose = \"{pose}\")"));
        let before = (run.hers("energy"), run.hers("hunger"));
        run.pass(4 * SECOND);
        assert_near(run.hers("energy") - before.0, energy, 0.01);
        assert_near(run.hers("hunger") - before.1, hunger, 0.01);
    }
}

#[test]
fn sleep_is_only_for_the_night_and_for_those_with_a_house() {
    let mut run = meadow(
        json!({ "sleep": 50 }),
        json!({ "people": 2, "buildings": { "house": { "beds": 1 } } }),
    );
    run.advance();
    assert_eq!(run.why(0).options[0].obstacle.as_deref(), Some("it is daytime"));
    run.until("count(people, action = \"sleep\")");
    assert_near(run.value("hour"), 18.0, 0.01);
    run.pass(20 * SECOND);
    assert_eq!(run.value("sum(people, id + 1, pose = \"sleeping\")"), 1.0);
    assert!(run.village().scene().person(0).unwrap().indoors().is_some());
    run.until("count(people, action = \"sleep\") = 0");
    assert_near(run.value("hour"), 6.0, 0.01);
}

#[test]
fn the_bed_of_the_dead_goes_to_someone_who_has_none() {
    let changes = json!({ "people": 2, "buildings": { "house": { "beds": 1 } }, "needs": { "hunger": { "start": "100 * id" } } });
    let mut run = meadow(json!({}), changes);
    assert_eq!(run.value("sum(people, id + 1, has(home))"), 1.0);
    run.until("deaths");
    run.pass(SECOND);
    assert_eq!(run.value("sum(people, id + 1, has(home))"), 2.0);
}

#[test]
fn the_moon_takes_over_from_the_sun_with_no_dark_gap() {
    let mut run = meadow(json!({}), json!({}));
    for _ in 0..48 {
        run.pass(DAY / 48);
        assert_near(run.value("moonlight"), run.value("1 - smoothstep(-0.1, 0.35, sun)"), 1e-9);
        #[allow(clippy::disallowed_methods, reason = "an independent sine is the point")]
        let sun = ((run.value("hour") - 6.0) / 24.0 * std::f64::consts::TAU).sin();
        assert_near(run.value("sun"), sun, 1e-9);
        assert!(run.value("positive(sun) + moonlight") > 0.3);
    }
    assert_near(run.value("day"), 1.0 + 8.0 / 24.0, 1e-9);
}
