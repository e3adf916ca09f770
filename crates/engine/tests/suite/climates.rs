//! How a visited village lives, by the climate of its hex.

use serde_json::json;

use crate::stage::*;

/// How a village fared: its people for each founder, its lean days, the shares of its food that were
/// fruit, fish and bread, and the share of its time under snow.
#[derive(Debug, Default)]
struct Life {
    growth: f64,
    lean_days: f64,
    diet: [f64; 3],
    snow: f64,
}

/// Places with their terrains, and as many people as live there once the Earth has filled.
const CLIMATES: [(&str, [f64; 2], u32); 3] = [
    ("Desert", [29.5, 65.0], 110),
    ("Taiga", [60.8, 109.2], 590),
    ("Rainforest", [2.6, 10.6], 2_400),
];

fn lives(seed: u32, days: u32) -> [Life; 3] {
    let mut run = open(&format!("#scenario=earth&seed={seed}"));
    CLIMATES.map(|(terrain, at, size)| {
        run.order(json!({ "type": "place_population", "at": at, "size": size })).unwrap();
        run.order(json!({ "type": "visit", "at": at })).unwrap();
        assert!(run.hosts().unwrap().place.starts_with(terrain));
        let mut snow = 0.0;
        for _ in 0..4 * days {
            run.pass(DAY / 4);
            snow += run.value("mean(settlements, snow > 0.5)") / f64::from(4 * days);
        }
        let foods = ["10 * made.apple + 6 * made.berries", "35 * made.fish", "50 * made.bread"];
        let foods = foods.map(|food| run.value(food));
        let life = Life {
            growth: run.value("count(people) / founders"),
            lean_days: run.value("mean(settlements, lean_days)"),
            diet: foods.map(|food| food / foods.iter().sum::<f64>()),
            snow,
        };
        run.order(json!({ "type": "leave" })).unwrap();
        life
    })
}

#[test]
fn desert_taiga_and_tropical_shore_live_differently() {
    let [desert, taiga, shore] = lives(1, 12);
    let all = format!("{desert:?}\n{taiga:?}\n{shore:?}");
    assert!(desert.diet[0] > 0.6 && taiga.diet[1] > 0.5 && shore.diet[2] > 0.15, "{all}");
    assert!(taiga.snow > 0.5 && desert.snow + shore.snow == 0.0, "{all}");
    assert!(desert.lean_days + taiga.lean_days > shore.lean_days, "{all}");
    assert!(shore.growth > 1.0 && desert.growth.min(taiga.growth) > 0.5, "{all}");
}

#[test]
#[ignore = "a sweep, which prints the table in docs/visits.md"]
fn hard_climates_are_hard_but_not_doomed() {
    let runs = Vec::from_iter((101..=110).map(|seed| lives(seed, 24)));
    let means = [0, 1, 2].map(|climate| {
        let mean =
            |of: fn(&Life) -> f64| runs.iter().map(|run| of(&run[climate])).sum::<f64>() / 10.0;
        let least = runs.iter().map(|run| run[climate].growth).fold(f64::INFINITY, f64::min);
        let life = Life {
            growth: mean(|it| it.growth),
            lean_days: mean(|it| it.lean_days),
            diet: [mean(|it| it.diet[0]), mean(|it| it.diet[1]), mean(|it| it.diet[2])],
            snow: mean(|it| it.snow),
        };
        println!("{}: {life:.2?}, and growth of {least:.2} at least", CLIMATES[climate].0);
        assert!(least > 0.0);
        life
    });
    let [desert, taiga, shore] = means;
    assert!([desert, taiga].iter().all(|hard| hard.lean_days > shore.lean_days + 2.0));
}
