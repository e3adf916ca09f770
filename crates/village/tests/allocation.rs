//! In a file of its own, because it replaces the allocator.

use hexfolk_village::{Rules, Village};

#[test]
fn a_steady_tick_allocates_nothing() {
    let scenario: serde_json::Value =
        serde_json::from_str(include_str!("../../engine/scenarios/tribe.json")).unwrap();
    let rules = Rules::new(serde_json::from_value(scenario["village"].clone()).unwrap()).unwrap();
    let mut village = Village::found(rules, "steady").unwrap();
    (0..10 * 7_200).for_each(|_| village.advance());

    // A buffer may still meet a larger load than ever before, so single ticks are counted.
    let allocating = (0..7_200)
        .filter(|_| allocation_counter::measure(|| village.advance()).count_total > 0)
        .count();
    assert!(allocating <= 2, "{allocating} ticks of a day allocated");
}
