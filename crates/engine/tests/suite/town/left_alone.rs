//! Whole towns: left alone for two months, and under random orders.

use hexfolk_formula::draw::{below, join};
use serde_json::json;

use super::*;
use crate::accounts::{any_of, check_village, names};

#[test]
fn most_towns_grow_and_no_adult_goes_a_day_without_progress_or_a_reason() {
    let mut grown = 0;
    for seed in 101..=120 {
        let mut run = open(&format!("#scenario=town&seed={seed}"));
        for _ in 1..=60 {
            run.pass(DAY);
            assert_nobody_is_stuck(&run);
        }
        println!(
            "seed {seed}: {} people, {} births, {} deaths",
            run.value("count(people)"),
            run.value("births"),
            run.value("deaths")
        );
        grown += u32::from(run.value("count(people) > founders and used.bread > 300") == 1.0);
    }
    assert!(grown >= 18, "{grown} of 20");
}

/// Each must be 0, for as long as nobody is placed and no pack or house is made smaller.
const ACCOUNTS: [&str; 4] = [
    "count(people) + deaths - births - founders * count(settlements)",
    "count(buildings, residents + reserved > beds * (stage = \"standing\"))",
    "sum(buildings, reserved) - sum(people, pregnant * has(home)) - count(people, summoned)",
    "count(people, weight > max_weight + 0.01)",
];

fn audit(run: &Run) {
    check_village(run);
    let of_the_city = any_of("job", names(run, "village.jobs", |job| job.get("city").is_some()));
    let misplaced = format!("job != \"none\" and (not adult or ({of_the_city}) = has(workplace))");
    assert_eq!(run.value(&format!("count(people, {misplaced})")), 0.0, "step {}", run.step());
    for account in ACCOUNTS {
        assert_eq!(run.value(account), 0.0, "step {}: {account}", run.step());
    }
    let (scene, mut reserved) = (run.village().scene(), 0.0);
    for person in scene.people() {
        for task in run.queue(person.id()).iter().filter(|task| !task.starts_with("Deliver")) {
            let claim = task
                .strip_suffix(" reserved")
                .and_then(|task| task.rsplit(' ').next()?.parse::<f64>().ok());
            reserved += claim.unwrap_or(if task.starts_with("Clear") { f64::NAN } else { 0.0 });
        }
    }
    // The panel does not say how much of a node is claimed for clearing it.
    let claimed = run.value("sum(buildings, claimed) + sum(piles, claimed) + sum(nodes, claimed)");
    assert!(
        claimed == reserved || reserved.is_nan(),
        "step {}: {claimed} claimed, {reserved} in queues",
        run.step()
    );
}

#[test]
fn the_accounts_hold_under_random_orders_demolitions_firings_and_deaths() {
    for (seed, scenario) in (1..).zip(["town", "town", "town", "town", "famine", "village"]) {
        let hurried = "set=village.needs.reproduction.change=-0.4*adult&set=village.family.pregnancy_days=1&set=village.jobs.builder.city=5&set=village.buildings.house.count=9";
        let (mut run, mut obeyed) =
            (open(&format!("#scenario={scenario}&seed={seed}&{hurried}")), 0);
        for turn in 0..500 {
            let roll = |site: u32, sides: u32| below(join(join(seed, turn), site), sides);
            let pick = |from: &[&'static str]| from[roll(1, from.len() as u32) as usize];
            let (spot, person) = (
                at([roll(2, 17) as i32 - 8, roll(3, 17) as i32 - 8]),
                roll(4, run.value("max(people, id)") as u32 + 1),
            );
            let building = roll(5, run.value("max(buildings, id)") as u32 + 1);
            let order = match roll(0, 40) {
                0..=7 => {
                    json!({ "type": "build", "kind": pick(&["house", "house", "bakery", "mill", "farm", "wood_depot", "food_depot"]), "at": spot })
                }
                8 => json!({ "type": "demolish", "building": building, "now": roll(6, 2) == 0 }),
                9..=10 => {
                    json!({ "type": "terraform", "terrain": pick(&["pond", "meadow", "hill"]), "at": spot })
                }
                11..=12 => json!({ "type": "fire", "person": person }),
                13..=15 => {
                    json!({ "type": "hire", "person": person, "workplace": (roll(6, 3) > 0).then_some(building) })
                }
                16..=19 => {
                    json!({ "type": "place_items", "item": pick(&["wood", "stone", "bread"]), "amount": 1 + roll(6, 40), "at": spot })
                }
                20 => {
                    json!({ "type": "set", "path": "village.needs.health.change", "value": format!("-50 * (id = {person})") })
                }
                21..=24 => {
                    json!({ "type": pick(&["injure", "heal", "add_part", "remove_part"]), "person": person, "part": (["arm", "fat", "stomach"][roll(6, 3) as usize]) })
                }
                25 => json!({ "type": "feed", "person": person }),
                26 => json!({ "type": "reveal", "at": spot }),
                _ => Value::Null,
            };
            obeyed += u32::from(run.order(order).is_ok());
            audit(&run);
            run.pass(1 + roll(7, 240));
        }
        assert!(
            obeyed > 80
                && run.value("deaths") > 2.0
                && run.value("births") > 2.0
                && run.value("used.stone + used.wood") > 100.0,
            "seed {seed}: {obeyed} obeyed, {} born",
            run.value("births")
        );
        let mut restored = run.village().round_trip();
        (0..2_000).for_each(|_| restored.advance());
        run.pass(2_000);
        assert_eq!(restored.hash(), run.village().hash());
    }
}
