//! What nobody scripted, over twenty seeds.

use std::collections::BTreeSet;

use hexfolk_engine::Run;
use serde_json::{Value, json};

use crate::stage::*;

fn tribes(changes: Value) -> impl Iterator<Item = Run> {
    (101..=120).map(move |seed| try_open(changes.clone(), &seed.to_string()).unwrap())
}

const TRAITS: [&str; 4] = ["curiosity", "industriousness", "sociability", "prudence"];

#[test]
fn most_tribes_live_a_month_and_their_identical_founders_grow_apart_into_roles() {
    let mut thriving = 0;
    for mut run in tribes(json!({})) {
        let spread =
            |run: &Run, name| run.value(&format!("max(people, {name}) - min(people, {name})"));
        assert!(TRAITS.iter().all(|name| spread(&run, name) == 0.0));
        let mut titles = BTreeSet::new();
        for _ in 0..30 {
            run.pass(DAY);
            titles.extend(
                run.village().summary().titles[1..]
                    .iter()
                    .filter(|title| title.amount > 0.0)
                    .map(|title| title.name.clone()),
            );
        }
        assert!(titles.len() >= 3, "seed {}: {titles:?}", run.seed());
        assert!(
            TRAITS.iter().filter(|name| spread(&run, name) > 0.25).count() >= 2,
            "seed {}",
            run.seed()
        );
        thriving += u32::from(run.value("count(people)") >= 18.0);
    }
    assert!(thriving >= 18, "{thriving} of 20");
}

#[test]
fn at_night_some_sleep_and_others_stay_out() {
    let split = tribes(json!({})).filter_map(|mut run| {
        run.pass(5 * DAY + 16 * DAY / 24);
        (4.0..=22.0).contains(&run.value("count(people, pose = \"sleeping\")")).then_some(())
    });
    assert!(split.count() >= 18);
}

#[test]
fn a_tribe_that_values_talk_over_food_starves() {
    for mut run in tribes(json!({ "actions": { "socialize": { "score": 200 } } })) {
        run.pass(4 * DAY);
        assert_eq!(run.value("deaths"), 24.0, "seed {}", run.seed());
    }
}

#[test]
fn without_elders_news_is_older() {
    let news_age = |mut run: Run| {
        run.pass(2 * DAY);
        let samples = (0..96).map(|_| {
            run.pass(DAY / 24);
            run.value("mean(people, news.age)")
        });
        samples.sum::<f64>() / 96.0
    };
    let without = tribes(json!({ "titles": { "Elder": null } })).map(news_age);
    let ratios: Vec<f64> = without
        .zip(tribes(json!({})).map(news_age))
        .map(|(without, with)| without / with)
        .collect();
    println!("without Elders, news is {:.2} times as old", ratios.iter().sum::<f64>() / 20.0);
    assert!(ratios.iter().filter(|&&ratio| ratio > 1.3).count() >= 18, "{ratios:?}");
}
