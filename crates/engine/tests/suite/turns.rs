//! Each phase of a turn, and their order, in worlds small enough to work out by hand.

use hexfolk_engine::{Answer, Inquiry, Run};
use hexfolk_terms::{Subject, Why};
use serde_json::json;

use crate::stage::*;

const HOME: u32 = 1_000;

fn next(run: &Run, index: usize) -> u32 {
    run.globe().neighbours(HOME)[index]
}

fn why(run: &Run, population: u64) -> Why {
    match Inquiry::default().why(run, Subject::Population(population), &mut || true) {
        Answer::Ready(why) => why.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn logistic_growth_in_one_hex_matches_its_recurrence() {
    let mut run = plain(
        json!({ "populations": { "size": { "formula": "size + 0.3 * size * (1 - people / 5000)" } } }),
    );
    run.settle("Oru", HOME, 7.0);
    let mut size = 7.0;
    for turn in 1..=60 {
        run.advance();
        size += 0.3 * size * (1.0 - size / 5000.0);
        assert_eq!(
            (run.census(), run.value("year")),
            (vec![("Oru", HOME, size)], f64::from(10 * turn))
        );
    }
}

#[test]
fn properties_are_worked_out_in_their_order_and_hexes_every_so_many_turns() {
    let faith = |order: i32| {
        let rules = json!({ "size": { "formula": "size * 2" }, "faith": { "order": order, "formula": "size + lure" } });
        let mut run = plain(
            json!({ "populations": rules, "hexes": { "lure": { "formula": "lure - 1", "every": 3 } } }),
        );
        run.settle("Oru", HOME, 1.0);
        run.pass(7);
        run.value("sum(populations, faith)")
    };
    assert_eq!([faith(2), faith(0)], [128.0 - 2.0, 64.0 - 2.0]);
}

#[test]
fn whole_people_go_to_the_best_positive_neighbour() {
    let mut run = plain(json!({}));
    run.settle("Oru", HOME, 103.0);
    run.advance();
    assert_eq!(why(&run, 0).sentence, "The Oru stayed, because no other hex scored above 0.");
    let (poor, rich) = (next(&run, 1), next(&run, 4));
    run.paint("lure", poor, json!(1));
    run.paint("lure", rich, json!(2));
    run.advance();
    assert_eq!(run.census(), [("Oru", HOME, 78.0), ("Oru", rich, 25.0)]);

    let (left, came) = (why(&run, 0), why(&run, 1));
    assert!(
        left.sentence.starts_with("25 of the Oru set out ")
            && came.sentence.starts_with("25 of the Oru came here")
    );
    assert_eq!(
        left.options.iter().map(|choice| choice.score).collect::<Vec<_>>(),
        [2.0, 1.0, 0.0, 0.0, 0.0, 0.0]
    );
    assert_eq!((left.options[0].link, left.options[0].chosen), (Some(Subject::Hex(rich)), true));
}

#[test]
fn a_tie_is_settled_by_a_draw() {
    let mut run = plain(json!({ "migration": { "score": "capital", "share": "1 / size + 1e-9" } }));
    run.settle("Oru", HOME, 1_000.0);
    run.pass(600);
    assert!(
        run.census().len() == 7
            && run.census()[1..].iter().all(|(_, _, size)| (65.0..135.0).contains(size)),
        "{:?}",
        run.census()
    );
}

#[test]
fn arrivals_merge_with_their_own_kind_by_the_mean_weighted_by_size() {
    let mut run = plain(json!({}));
    let (east, west) = (next(&run, 0), next(&run, 3));
    run.settle("Oru", east, 120.0);
    run.settle("Oru", HOME, 50.0);
    run.settle("Oru", west, 80.0);
    run.paint("lure", HOME, json!(1));
    run.advance();
    assert_eq!(run.census(), [("Oru", east, 90.0), ("Oru", HOME, 100.0), ("Oru", west, 60.0)]);
    assert_near(
        run.value("sum(populations, faith, id = 1)"),
        (30.0 * 0.0 + 50.0 * 10.0 + 20.0 * 20.0) / 100.0,
        1e-12,
    );
}

#[test]
fn a_sea_journey_needs_a_seamigrate_of_two_and_adds_its_landfall() {
    let crossed = |seamigrate: f64| {
        let mut run = plain(
            json!({ "populations": { "seamigrate": { "start": seamigrate } }, "migration": { "score": "capital" } }),
        );
        run.order(json!({ "type": "paint", "property": "terrain", "along": [HOME], "radius": 1, "value": "sea" })).unwrap();
        run.paint("terrain", HOME, json!("grass"));
        run.settle("Oru", HOME, 100.0);
        run.advance();
        run
    };
    assert_eq!(crossed(1.9).census(), [("Oru", HOME, 100.0)]);
    let run = crossed(2.0);
    let (_, landfall, sailors) = run.census()[1];
    assert!(
        sailors == 25.0
            && run
                .globe()
                .neighbours(landfall)
                .iter()
                .any(|cell| run.globe().neighbours(HOME).contains(cell))
    );
    assert!(
        why(&run, 0).sentence.contains(" by sea")
            && run.scale().world().unwrap().atlas().voyages().count() == 1
    );
}

#[test]
fn in_a_join_the_dominant_stays_and_a_tie_goes_to_the_older() {
    for (dominance, sizes, winner, faith) in [
        ("size", [30.0, 90.0], "Tal", 30.0),
        ("size", [60.0, 60.0], "Oru", 20.0),
        ("-size", [30.0, 90.0], "Oru", 20.0),
    ] {
        let mut run = plain(
            json!({ "join": { "when": "faith < other.faith", "dominance": dominance }, "populations": { "faith": { "merge": "faith" } } }),
        );
        run.settle("Oru", 1, 5.0);
        run.settle("Tal", 2, 5.0);
        run.settle("Oru", HOME, sizes[0]);
        run.settle("Tal", HOME, sizes[1]);
        run.advance();
        assert_eq!(run.census()[2..], [(winner, HOME, 120.0)]);
        assert_eq!(run.value("max(populations, faith)"), faith);
    }
}

#[test]
fn the_fall_of_a_capital_hands_over_its_identity_with_a_cascade_of_merges() {
    let mut run = plain(json!({ "join": { "when": "hex.id = 1000" } }));
    for (name, cell, size) in
        [("Oru", HOME, 10.0), ("Oru", 1, 20.0), ("Oru", 2, 400.0), ("Oru", 3, 7.0)]
    {
        run.settle(name, cell, size);
    }
    for (name, cell, size) in
        [("Tal", 2, 40.0), ("Tal", HOME, 50.0), ("Tal", 1, 60.0), ("Velm", 3, 9.0)]
    {
        run.settle(name, cell, size);
    }
    run.advance();
    assert_eq!(
        run.census(),
        [
            ("Tal", 2, 440.0),
            ("Tal", 3, 7.0),
            ("Tal", HOME, 60.0),
            ("Tal", 1, 80.0),
            ("Velm", 3, 9.0)
        ]
    );
    assert_eq!(
        run.value("sum(populations, hex.id, capital and identity.id = 1)"),
        2.0,
        "the capital's heir is the capital"
    );
    assert_eq!(
        run.scale().card(Subject::Identity(0), 0).unwrap().sentence,
        "Ended in Year 10, when the Tal took its capital."
    );
}

#[test]
fn two_identities_that_take_each_others_capitals_end_as_one() {
    let mut run = plain(json!({ "join": { "when": 1 } }));
    for (name, cell, size) in
        [("Oru", 1, 10.0), ("Tal", 2, 10.0), ("Tal", 1, 30.0), ("Oru", 2, 30.0)]
    {
        run.settle(name, cell, size);
    }
    run.advance();
    assert_eq!(
        (run.census(), run.value("count(populations, capital)")),
        (vec![("Tal", 1, 40.0), ("Tal", 2, 40.0)], 1.0)
    );
}

#[test]
fn a_split_founds_an_identity_that_knows_its_parent_and_lineage() {
    let mut run = plain(
        json!({ "split": { "when": "distance > 0 and turn = 1 or hex.id = 2 and turn = 2" } }),
    );
    run.settle("Velm", 9, 10.0);
    run.settle("Oru", HOME, 10.0);
    run.settle("Oru", 2, 10.0);
    run.pass(2);
    let of = |name: &str| run.value(&format!("sum(populations, {name}, hex.id = 2)"));
    assert_eq!(
        ["identity.id", "identity.parent", "identity.lineage", "capital", "identity.age"].map(of),
        [3.0, 2.0, 1.0, 1.0, 0.0]
    );
    assert_eq!(run.value("count(identities)"), 3.0);
}

#[test]
fn when_a_capital_dies_out_the_largest_succeeds_it() {
    let mut run = plain(json!({ "populations": { "size": { "formula": "size - 1" } } }));
    for (cell, size) in [(1, 1.5), (2, 20.0), (3, 30.0), (4, 25.0)] {
        run.settle("Oru", cell, size);
    }
    run.advance();
    assert_eq!(
        [run.value("count(populations)"), run.value("sum(populations, hex.id, capital)")],
        [3.0, 3.0]
    );
}

#[test]
fn one_turn_grows_then_counts_then_migrates_then_joins_then_splits_then_counts_again() {
    let mut run = plain(json!({
        "populations": { "size": { "formula": "size * 2" } },
        // Migration sees the totals after growth, and so do joins and splits, although people have moved since.
        "migration": { "score": "target.people = 20", "share": 0.5 },
        "join": { "when": "people = 20 and size = 100" },
        "split": { "when": "size = 120 and identity.size = 200" },
    }));
    let east = next(&run, 0);
    run.settle("Oru", HOME, 100.0);
    run.settle("Tal", east, 10.0);
    run.advance();
    assert_eq!(
        run.census().iter().map(|(_, cell, size)| (*cell, *size)).collect::<Vec<_>>(),
        [(HOME, 100.0), (east, 120.0)]
    );
    assert_eq!(
        run.value("max(hexes, people) + max(identities, size) + 1000 * max(identities, id)"),
        2_240.0
    );
}

#[test]
fn migrations_and_default_merges_conserve_people_for_a_thousand_turns() {
    let mut run = plain(json!({
        "terrains": { "sea": { "where": "relief < 0.1 and abs(latitude) > 10" } },
        "populations": { "seamigrate": { "start": 4 } },
        "migration": { "score": "random() - 0.4", "share": "1.2 * random()" },
        "join": { "when": "chance(0.2)" }, "split": { "when": "chance(0.02)" },
    }));
    for (name, longitude) in [("Oru", 0), ("Tal", 20), ("Velm", 180)] {
        run.order(json!({ "type": "place_population", "name": name, "at": [0, longitude], "size": 20_000.25 })).unwrap();
    }
    for _ in 0..100 {
        run.pass(10);
        assert_eq!(run.value("sum(populations, size)"), 60_000.75);
        assert_eq!(run.value("count(populations, capital) - count(identities) + count(populations, not land or size < 1)"), 0.0);
        let mut homes: Vec<_> = run
            .scale()
            .world()
            .unwrap()
            .atlas()
            .populations()
            .map(|settlers| (settlers.cell, settlers.people))
            .collect();
        homes.sort_unstable();
        assert!(homes.array_windows().all(|[one, next]| one != next), "kin share a hex");
    }
    assert!(
        run.value("count(populations)") > 1_000.0 && run.value("max(identities, id)") > 1_000.0
    );
}
