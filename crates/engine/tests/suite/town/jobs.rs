//! Hiring, firing, and work that is all in JSON.

use serde_json::json;

use super::*;

#[test]
fn vacancies_fill_themselves_with_adults_and_never_with_a_builder() {
    let mut run = hamlet(
        json!({ "people": 3, "person": { "age": "if(id = 2, 15.9, 30)" }, "buildings": { "farm": { "count": 1 } } }),
    );
    run.pass(2 * SECOND);
    let jobs = |run: &Run| {
        ["builder", "farmer", "none"]
            .map(|job| run.value(&format!("count(people, job = \"{job}\")")))
    };
    assert_eq!(
        (jobs(&run), run.of_person(2, "adult"), run.village().scene().person(2).unwrap().scale()),
        ([1.0; 3], 0.0, 0.8)
    );
    run.until("count(people, job = \"farmer\") = 2");
    assert_near(run.of_person(2, "age"), 16.0, 0.001);
    assert_eq!(
        (jobs(&run), run.village().scene().person(2).unwrap().scale()),
        ([1.0, 2.0, 0.0], 1.0)
    );
}

#[test]
fn firing_clears_the_link_and_hiring_makes_another() {
    let mut run = hamlet(
        json!({ "jobs": { "builder": { "city": 0 } }, "buildings": { "farm": { "count": 1 } } }),
    );
    run.until("count(people, has(workplace))");
    run.order(json!({ "type": "fire", "person": 0 })).unwrap();
    run.pass(10 * SECOND);
    assert_eq!(
        [
            run.hers("has(workplace)"),
            run.hers("job = \"none\""),
            run.value("sum(buildings, workers)")
        ],
        [0.0, 1.0, 0.0]
    );

    // The panel's own buttons do the hiring.
    for (offer, job) in [("Farm", "farmer"), ("Builder", "builder")] {
        let tabs = run.village().card(Subject::Person(0)).unwrap().tabs;
        assert_eq!(
            Vec::from_iter(tabs.iter().map(|tab| &*tab.name)),
            ["Information", "Needs", "Stats", "Work", "Inventory", "Queue", "Family"]
        );
        let (_, command) = tabs[3].sections[1]
            .rows
            .iter()
            .find(|row| row.label == offer)
            .unwrap()
            .button
            .clone()
            .unwrap();
        run.order(serde_json::from_str(&command).unwrap()).unwrap();
        assert_eq!(
            [run.hers(&format!("job = \"{job}\"")), run.value("sum(buildings, workers)")],
            [1.0, f64::from(u8::from(job == "farmer"))]
        );
    }
}

#[test]
fn wheat_becomes_flour_and_bread() {
    let one = json!({ "count": 1 });
    let slots = |job: &str| json!({ "count": 1, "slots": { job: 1 } });
    let mut run = hamlet(
        json!({ "people": 5, "buildings": { "farm": one, "mill": slots("miller"), "bakery": slots("baker") }, "jobs": { "builder": { "city": 0 } } }),
    );
    run.until("count(people, job = \"miller\" and pose = \"working\" and workplace.stock.wheat >= 4 and weight = 0)");
    run.pass(5 * SECOND);
    let miller =
        run.village().scene().people().find(|person| person.job() == Some("miller")).unwrap();
    assert_eq!(miller.indoors().map(f64::from), Some(run.of_person(miller.id(), "workplace.id")));
    run.until("made.bread >= 4");
    assert_eq!(
        [run.value("used.wheat"), run.value("used.flour")],
        [2.0 * run.value("made.flour"), run.value("made.bread")]
    );
}

#[test]
fn a_lumberjack_fells_until_half_laden_and_then_returns() {
    let mut run = hamlet(
        json!({ "jobs": { "builder": { "city": 0 } }, "buildings": { "lumber_camp": { "count": 1 } } }),
    );
    (0..4).for_each(|tree| run.plant("timber", [tree, 9]));
    run.until("sum(settlements, wood)");
    assert_eq!(
        [
            run.value("sum(settlements, wood)"),
            run.value("count(nodes, amount < 5)"),
            run.value("count(piles)")
        ],
        [20.0, 2.0, 0.0]
    );
}

#[test]
fn a_new_chain_in_json_alone_is_staffed_supplied_and_used() {
    let scenario = include_str!("../../../../../docs/towns.md")
        .split("```json")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let mut run = Run::open(&Link::from_file(scenario.as_bytes()).unwrap()).unwrap();
    let spot = (-6..7)
        .flat_map(|east| (-6..7).map(move |south| [east, south]))
        .find(|&spot| run.village().check_site(at(spot)).is_ok());
    let tower = run.build("tower", spot.unwrap());
    (0..4).for_each(|_| run.pass(DAY));
    assert_eq!(
        run.value("count(people, job = \"digger\") + count(people, job = \"brickmaker\")"),
        2.0
    );
    assert_eq!(
        [run.of_building(tower, "stage = \"standing\""), run.value("used.bricks")],
        [1.0, 8.0]
    );
    assert!(run.value("used.clay") >= 8.0);
}
