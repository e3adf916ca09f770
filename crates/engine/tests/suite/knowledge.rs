//! Finds, reports, news and Elders.

use hexfolk_engine::Run;
use hexfolk_village::Subject;
use serde_json::{Value, json};

use crate::stage::*;

const ENTRIES: &str = "count(memories, shared)";

/// Person 1 stands beside a bush that the founder, on the plaza, cannot see.
fn finder(scores: Value, changes: Value) -> Run {
    let mut run = meadow(scores, changes);
    run.plant("berries", [10, 0]);
    run.add_person([9, 0]);
    run
}

#[test]
fn nobody_knows_the_map_at_first() {
    let run = tribe("fog");
    assert_eq!(run.value(ENTRIES), 0.0);
    assert!(run.value("mean(hexes, explored, land)") < 0.2);
}

#[test]
fn a_find_is_private_until_its_finder_reports_it() {
    let mut run = finder(json!({ "socialize": "10 * (id = 0)" }), json!({}));
    run.pass(30 * SECOND);
    assert_eq!(
        [run.value("sum(people, finds)"), run.value(ENTRIES), run.hers("knows.food")],
        [1.0, 0.0, 0.0]
    );

    run.set("actions.report.score", json!(50));
    run.until(ENTRIES);
    assert!(run.value("max(people, hex.remoteness)") <= 1.01);
    assert_eq!(run.value("sum(people, finds)"), 0.0);
    run.until("count(people, knows.food) = 2");
    assert_eq!(run.village().scene().belief(Subject::Building(0)).unwrap().nodes().len(), 1);
    assert_eq!(
        run.village().card(Subject::Building(0)).unwrap().tabs[0].sections[0].rows[0].label,
        "Berry bushes"
    );
}

#[test]
fn a_find_dies_with_its_finder() {
    let mut run = finder(
        json!({ "report": 50 }),
        json!({ "needs": { "hunger": { "start": "100 * (id = 0)" }, "health": { "start": 2 } } }),
    );
    run.until("deaths");
    run.pass(30 * SECOND);
    assert_eq!(run.value("count(memories)"), 0.0);
    assert_eq!(
        run.village().card(Subject::Person(1)).unwrap().sentence,
        "Died of starvation, with 1 find that he never reported."
    );
}

#[test]
fn confidence_fades_by_the_hour_and_the_entry_goes_at_zero() {
    let mut run = finder(json!({ "report": 50 }), json!({ "knowledge": { "fade_per_hour": 0.1 } }));
    run.until(ENTRIES);
    assert_eq!(run.value("sum(memories, confidence, shared)"), 1.0);
    run.pass(4 * DAY / 24);
    assert_near(run.value("sum(memories, confidence, shared)"), 0.6, 0.001);
    assert_near(run.until(&format!("{ENTRIES} = 0")).into(), f64::from(6 * DAY / 24), 2.0);
}

#[test]
fn an_elder_passes_on_her_news_with_its_true_age_to_those_nearby() {
    let changes = json!({ "skills": { "socialize": { "start": "50 * (id = 0)" } }, "buildings": { "food_depot": { "stores": { "food": { "decay": 0.05 } } } } });
    let mut run = meadow(json!({}), changes);
    run.add_person([4, 0]);
    run.add_person([7, 0]);
    run.pass(20 * SECOND);
    run.set("titles.Elder.shares_news", Value::Null);
    run.set("actions.socialize.score", json!("10 * (id = 0)"));
    run.until("count(people, news.age < 0.1)");
    run.set("actions.socialize.score", json!(0));
    run.pass(10 * SECOND);
    run.add_person([-2, 0]);
    run.set("titles.Elder.shares_news", json!({ "every": 1, "radius": 5 }));
    run.pass(SECOND);

    let of = |id: u32, name: &str| run.value(&format!("sum(people, {name}, id = {id})"));
    assert_eq!([of(1, "news.age"), of(1, "news.food")], [of(0, "news.age"), of(0, "news.food")]);
    assert_near(of(1, "news.age"), 11.0, 0.1);
    assert!(of(2, "news.age") > 31.0 && of(2, "news.food") < of(1, "news.food"), "out of earshot");
    assert_eq!(of(3, "news.age"), 1.0, "his own is fresher");
}

#[test]
fn fresh_news_of_a_lack_steers_scores_more_than_old() {
    let news_term = |seconds: u32| {
        let mut run = meadow(json!({ "gather": true }), json!({}));
        run.pass(seconds * SECOND);
        run.plant("timber", [0, 2]);
        run.advance();
        run.why(0).options[0]
            .breakdown
            .parts
            .iter()
            .find(|part| part.label.as_deref() == Some("News"))
            .unwrap()
            .value
    };
    assert_near(news_term(0) / news_term(60), 2.0, 0.01);
}

#[test]
fn settlements_keep_their_own_stores_and_knowledge_and_share_the_nodes() {
    let mut run = try_open(
        json!({ "settlements": 4, "land": { "territory": [20, 22], "hexes_per_person": 0 } }),
        "neighbours",
    )
    .unwrap();
    assert_eq!(
        run.value(
            "count(buildings, kind = \"centre\") + 10 * count(buildings, kind = \"food_depot\")"
        ),
        44.0
    );
    let mut contested = false;
    for _ in 0..20 {
        run.pass(DAY / 4);
        let scene = run.village().scene();
        let known: Vec<_> = (0..4)
            .map(|centre| scene.belief(Subject::Building(centre)).unwrap().nodes())
            .map(|nodes| {
                Vec::from_iter(nodes.iter().map(|known| (known.node.cell, known.confidence)))
            })
            .collect();
        assert_ne!(known[0], known[1]);
        contested |= known[0]
            .iter()
            .any(|(cell, _)| known[1..].iter().flatten().any(|(other, _)| other == cell));
    }
    assert!(contested && run.value("max(settlements, food) > min(settlements, food)") == 1.0);
    assert!(run.value("min(settlements, people)") > 12.0);
}
