//! What a village tells the chronicle.

use crate::stage::*;

#[test]
fn a_town_tells_of_its_buildings_and_births_once() {
    let hurried = "set=village.needs.reproduction.start=10&set=village.family.pregnancy_days=1";
    let mut village = open(&format!("#scenario=town&seed=3&{hurried}")).village().clone();
    let (mut unread, mut events) = (village.clone(), Vec::new());
    for _ in 0..3 * DAY {
        village.advance();
        unread.advance();
        events.extend(village.take_events());
    }
    let count = |kind| events.iter().filter(|event| event.kind == kind).count();
    assert_eq!(count("birth") as f64, village.evaluate("births").unwrap());
    assert!(count("birth") > 0 && count("job") > 5);
    assert!(events.iter().any(|event| event.text.ends_with(" finished a house.")));
    assert_eq!(unread.hash(), village.hash());
}
