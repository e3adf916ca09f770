//! Meetings, pregnancies, births and homes.

use serde_json::{Value, json};

use super::*;

const HOUSE: u32 = 3;

/// A married couple in one house, of whom he longs for a child. They are sure to have twins.
fn couple(changes: Value) -> Run {
    let mut village = json!({
        "people": 2, "jobs": { "builder": { "city": 0 } }, "buildings": { "house": { "count": 1 } },
        "family": { "married": 1, "conception": 1, "twins": 1, "pregnancy_days": 0.5 },
        "needs": { "reproduction": { "start": "if(id = 1, 19, 70)" }, "hunger": { "change": 0 }, "rest": { "change": 0 } },
    });
    json_patch::merge(&mut village, &changes);
    hamlet(village)
}

fn homes(run: &Run) -> [f64; 2] {
    [0, 1].map(|parent| run.of_person(parent, "home.id"))
}

#[test]
fn one_meeting_reserves_beds_waits_for_both_and_fills_both_needs_on_one_clock() {
    let mut run = couple(json!({ "family": { "pregnancy_days": 7 }, "person": { "scatter": 9 } }));
    run.advance();
    assert_eq!(
        [run.of_building(HOUSE, "reserved"), run.value("count(people, action = \"court\")")],
        [2.0, 1.0]
    );
    run.until("count(people, pose = \"talking\") = 2");
    assert!(run.value("max(people, reproduction)") < 70.1, "nothing fills until both are there");
    let scene = run.village().scene();
    assert_eq!(
        Vec::from_iter(scene.people().map(|person| (person.indoors(), person.icon()))),
        [(Some(HOUSE), Some("icon-heart")), (Some(HOUSE), None)]
    );
    assert_near(run.until("sum(people, pregnant)").into(), f64::from(10 * SECOND), 1.0);
    assert!(run.value("min(people, reproduction)") > 99.99);
    assert_eq!([run.of_person(0, "pregnant"), run.of_building(HOUSE, "reserved")], [2.0, 2.0]);
    run.pass(7 * DAY - 1);
    assert!(run.until("births") <= SECOND + 1 && run.value("births") == 1.0);
    assert_eq!(run.until("births = 2"), SECOND);
}

#[test]
fn nobody_tries_at_twenty_or_without_room_or_across_species_that_do_not_marry() {
    for changes in [
        json!({ "needs": { "reproduction": { "start": 20, "change": 0 } } }),
        json!({ "buildings": { "house": { "beds": 3 } } }),
        json!({ "buildings": { "house": { "count": 0 } } }),
        json!({ "species": { "elf": { "founders": "2 * id" } } }),
    ] {
        let mut run = couple(changes.clone());
        run.pass(40 * SECOND);
        assert_eq!(run.value("sum(people, pregnant) + sum(buildings, reserved) + count(people, reproduction > 90)"), 0.0, "{changes}");
    }
    couple(json!({ "species": { "elf": { "founders": "2 * id", "marries": ["human"] }, "human": { "marries": ["elf"] } } })).until("births");
}

#[test]
fn a_failed_try_and_a_broken_one_free_everything() {
    let mut run = couple(json!({ "family": { "conception": 0 } }));
    run.until("min(people, reproduction) > 99.99");
    assert_eq!(
        run.value(
            "sum(people, pregnant + summoned + (action = \"court\")) + sum(buildings, reserved)"
        ),
        0.0
    );

    let mut run = couple(json!({}));
    run.until("count(people, pose = \"talking\") = 2");
    run.set("needs.health.change", json!("-1e6 * id"));
    run.advance();
    assert_eq!(
        run.value(
            "deaths + sum(people, has(partner) + (action = \"court\")) + sum(buildings, reserved)"
        ),
        1.0
    );
}

#[test]
fn a_newborn_belongs_to_both_parents_even_if_the_father_has_died() {
    let mut run = couple(json!({}));
    run.until("sum(people, pregnant)");
    let father = run.village().card(Subject::Person(1)).unwrap();
    assert_eq!(father.tabs[6].sections.last().unwrap().rows[0].label, "2 children to come");
    run.set("needs.health.change", json!("-1e6 * (id = 1)"));
    run.until("births = 2");
    for child in [2, 3] {
        let of = |name| run.of_person(child, name);
        assert_eq!(
            ["mother", "father", "family", "home.id", "settlement.id", "adult"].map(of),
            [0.0, 1.0, 1.0, HOUSE.into(), 0.0, 0.0]
        );
        let card = run.village().card(Subject::Person(child)).unwrap();
        assert_eq!(card.title.split(' ').nth(1), father.title.split(' ').nth(1));
        let parents = &card.tabs[6].sections[0].rows;
        assert_eq!(
            (parents[1].link, &*parents[1].text, card.tabs[6].tree),
            (Some(Subject::Person(1)), "father, dead", true)
        );
    }
    assert_eq!(
        [run.of_building(HOUSE, "residents"), run.of_building(HOUSE, "reserved")],
        [3.0, 0.0]
    );
}

#[test]
fn when_a_home_is_destroyed_the_pregnancy_and_both_parents_move_together() {
    let mut run = couple(json!({ "buildings": { "house": { "count": 2 } } }));
    run.until("sum(people, pregnant)");
    let [old, _] = homes(&run);
    run.order(json!({ "type": "demolish", "building": old as u32, "now": true })).unwrap();
    let new = 7.0 - old;
    assert_eq!((homes(&run), run.of_building(new as u32, "reserved")), ([new; 2], 2.0));
    run.until("births = 2");
}

#[test]
fn with_no_home_that_holds_them_all_none_moves_and_the_birth_waits() {
    let cottage = json!({ "label": "Cottage", "sprite": "house", "solid": true, "beds": 3, "order": 20, "count": 1, "where": "1 / remoteness" });
    let mut run = couple(json!({ "buildings": { "cottage": cottage } }));
    run.until("sum(people, pregnant)");
    run.order(json!({ "type": "demolish", "building": HOUSE, "now": true })).unwrap();
    run.pass(2 * DAY);
    assert_eq!(run.value("births + count(people, has(home)) + sum(buildings, reserved)"), 0.0);
    assert!(format!("{:?}", run.village().card(Subject::Person(0))).contains("overdue"));

    run.set("buildings.cottage.beds", json!(4));
    run.until("births = 2");
    assert_eq!(run.value("count(people, home.kind = \"cottage\")"), 4.0);
}

#[test]
fn a_home_that_shrinks_holds_the_birth_back_until_it_has_room() {
    let mut run = couple(json!({}));
    run.until("sum(people, pregnant)");
    run.set("buildings.house.beds", json!(3));
    run.pass(DAY);
    assert_eq!((run.value("births"), homes(&run)), (0.0, [HOUSE.into(); 2]));
    run.set("buildings.house.beds", json!(4));
    run.until("births = 2");
}

#[test]
fn a_state_restored_at_any_point_of_a_pregnancy_gives_each_child_once() {
    let mut run = couple(json!({}));
    let (mut restored, mut indexed) = (run.village().clone(), 0);
    while run.step() < DAY {
        restored = restored.round_trip();
        // The father's card reads the index that the load had to rebuild.
        indexed +=
            u32::from(format!("{:?}", restored.card(Subject::Person(1))).contains("to come"));
        (0..13).for_each(|_| restored.advance());
        run.pass(13);
        assert_eq!(restored.hash(), run.village().hash());
    }
    assert!(indexed > 200 && restored.evaluate("births + 10 * count(people)") == Ok(42.0));
}

#[test]
fn adults_marry_but_not_their_kin_and_grow_old_and_die() {
    let mut run = couple(
        json!({ "person": { "adult": 0.05 }, "family": { "weddings_per_day": 50 }, "stats": { "lifespan": { "start": "if(id < 2, 30.2, 80)" } } }),
    );
    run.until("births = 2");
    run.pass(DAY);
    assert_eq!(run.value("count(people, adult and not has(partner))"), 2.0);
    run.add_person([0, 1]);
    run.until("count(people, id = 4 and partner = 3)");
    run.pass(5 * DAY);
    run.until("deaths = 2");
    assert_eq!(run.village().card(Subject::Person(0)).unwrap().sentence, "Died of old age.");
}
