//! In a file of its own, because it replaces the allocator.

use hexfolk_engine::{Link, Run};

/// `HEXFOLK_PEOPLE` and `HEXFOLK_TICKS` measure other sizes and ages, with `--nocapture`.
#[test]
fn a_person_of_the_full_village_takes_under_4_kb() {
    let given = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (people, ticks) = (given("HEXFOLK_PEOPLE", 5_000), given("HEXFOLK_TICKS", 600));
    let link = format!("index.html#set=village.people=50&set=village.settlements={}", people / 50);
    let mut kept = None;
    let allocations = allocation_counter::measure(|| {
        // The run goes, with its keyframes. The land, the rules and every cache stay.
        let mut village =
            Run::open(&Link::parse(&link).unwrap()).unwrap().scale().village().unwrap().clone();
        (0..ticks).for_each(|_| village.advance());
        kept = Some(village);
    });
    let each = allocations.bytes_current / i64::from(kept.unwrap().people());
    println!("{each} bytes a person");
    assert!((500..4_000).contains(&each), "{each} bytes a person");
}
