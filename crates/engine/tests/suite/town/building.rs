//! Builders, their claims, and needs that interrupt them.

use serde_json::json;

use super::*;

/// Makes everyone's hunger fall to a level at once, and then drain as usual.
fn starve_to(run: &mut Run, level: u32) {
    run.set("needs.hunger.change", json!(format!("60 * ({level} - hunger)")));
    run.advance();
    run.set("needs.hunger.change", json!("-100 / 600"));
}

#[test]
fn needs_drain_over_their_times_and_the_lowest_urgent_one_goes_first() {
    let mut run = hamlet(json!({}));
    run.pass(60 * SECOND);
    for (need, seconds) in [("hunger", 600.0), ("rest", 1_200.0), ("reproduction", 4_320.0)] {
        assert_near(run.hers(need), 100.0 - 6_000.0 / seconds, 0.02);
    }
    for (hunger, rest, action) in
        [(31, 31, "idle"), (30, 31, "eat"), (25, 20, "sleep"), (20, 25, "eat")]
    {
        let mut run = hamlet(
            json!({ "needs": { "hunger": { "start": hunger }, "rest": { "start": rest } } }),
        );
        run.stock(GRANARY, "bread", 5);
        run.advance();
        assert_eq!(run.hers(&format!("action = \"{action}\"")), 1.0, "{hunger}, {rest}");
    }
}

#[test]
fn bread_gives_fifty_over_five_seconds_and_an_apple_five_over_three() {
    for (item, gain, seconds) in [("BREAD", 50.0, 5), ("Apple", 5.0, 3)] {
        let mut run = hamlet(json!({ "needs": { "hunger": { "start": 10, "change": 0 } } }));
        run.stock(GRANARY, item, 1);
        run.until("count(people, pose = \"eating\")");
        let eater = run.village().scene().person(0).unwrap();
        assert_eq!(
            (eater.indoors(), eater.icon().unwrap().to_lowercase()),
            (Some(GRANARY), format!("item-{}", item.to_lowercase()))
        );
        assert_near(
            run.until("count(people, action = \"idle\")").into(),
            f64::from(seconds * SECOND),
            2.0,
        );
        assert_near(run.hers("hunger"), 10.0 + gain, 0.01);
    }
}

#[test]
fn food_is_sought_in_the_pack_then_in_buildings_then_in_the_wild() {
    let mut run = hamlet(json!({ "actions": { "unload": null } }));
    run.order(json!({ "type": "place_items", "item": "apple", "amount": 2, "at": at([0, 5]) }))
        .unwrap();
    run.until("count(people, pack.apple = 2)");
    run.stock(GRANARY, "apple", 1);
    run.plant("apples", [0, 7]);
    starve_to(&mut run, 5);
    let mut meals = Vec::new();
    for eaten in 1..=4 {
        run.until(&format!("used.apple = {eaten}"));
        meals.push([
            run.hers("pack.apple"),
            run.value("sum(settlements, apple)"),
            run.value("made.apple"),
        ]);
    }
    assert_eq!(meals, [[1.0, 1.0, 3.0], [0.0, 1.0, 3.0], [0.0, 0.0, 3.0], [0.0, 0.0, 4.0]]);
}

#[test]
fn a_builder_made_hungry_after_pickup_keeps_the_wood_eats_and_finishes() {
    let mut run = hamlet(json!({}));
    run.stock(YARD, "wood", 10);
    run.stock(GRANARY, "bread", 4);
    let hut = run.build("hut", [8, 0]);
    run.until("count(people, pack.wood = 10)");
    starve_to(&mut run, 25);
    run.until("count(people, action = \"eat\")");
    run.until("count(people, hunger > 99.99)");
    assert_eq!([run.hers("pack.wood"), run.of_building(hut, "staged.wood")], [10.0, 0.0]);
    run.until_built(hut);
    assert_eq!(
        [run.value("used.wood"), run.value("used.bread"), run.hers("weight")],
        [10.0, 2.0, 0.0]
    );
}

#[test]
fn hunger_with_no_food_in_reach_leaves_the_plan_untouched() {
    let (mut hungry, mut fed) = (hamlet(json!({})), hamlet(json!({})));
    for run in [&mut hungry, &mut fed] {
        run.stock(YARD, "wood", 10);
        run.plant("apples", [-9, 0]);
        run.lay("pond", &[[-9, 0]], 2);
        run.build("hut", [8, 0]);
        run.pass(SECOND + 10);
    }
    starve_to(&mut hungry, 25);
    fed.advance();
    [&mut hungry, &mut fed].into_iter().for_each(|run| run.pass(2));
    let mut why = hungry.why(0);
    hungry.village().retell(&mut why);
    assert!(
        why.sentence.ends_with(" Eat now scores higher, but there is no food to be had."),
        "{why:?}"
    );
    while fed.value("count(buildings, stage = \"site\")") > 0.0 {
        assert_eq!(
            (hungry.queue(0), hungry.hers("x"), hungry.hers("y")),
            (fed.queue(0), fed.hers("x"), fed.hers("y"))
        );
        [&mut hungry, &mut fed].into_iter().for_each(|run| run.pass(20));
    }
    assert_eq!(
        hungry.why(0).note.as_deref(),
        Some("Eat scored higher, but there is no food to be had.")
    );
}

#[test]
fn two_builders_at_a_source_of_ten_claim_five_each_in_one_tick() {
    let mut run = hamlet(json!({ "people": 2, "jobs": { "builder": { "city": 2 } } }));
    run.pass(2 * SECOND);
    run.stock(YARD, "wood", 10);
    let hut = run.build("hut", [8, 0]);
    run.until("count(people, action = \"build\")");
    assert_eq!(
        [run.queue(0), run.queue(1)],
        [["Pick up wood 5 reserved", "Deliver wood 5 reserved"]; 2]
    );
    assert_eq!(run.of_building(YARD, "claimed"), 10.0);
    run.until_built(hut);
    assert_eq!(run.value("made.wood - used.wood + sum(buildings, claimed + amount) + sum(people, weight) + count(piles)"), 0.0);
}

#[test]
fn death_firing_and_demolition_each_release_a_claim() {
    let ends: [fn(&mut Run); 4] = [
        |run| run.set("needs.health.change", json!(-1e6)),
        |run| assert!(run.order(json!({ "type": "fire", "person": 0 })).is_ok()),
        |run| assert!(run.order(json!({ "type": "demolish", "building": 3 })).is_ok()),
        |run| {
            assert!(run.order(json!({ "type": "demolish", "building": YARD, "now": true })).is_ok())
        },
    ];
    for end in ends {
        let mut run = hamlet(json!({ "retry_after": 60 }));
        run.stock(YARD, "wood", 10);
        run.build("hut", [8, 0]);
        run.until("sum(buildings, claimed) = 10");
        end(&mut run);
        run.set("actions.build.score", json!(0));
        run.pass(2);
        assert_eq!(
            [
                run.value("sum(buildings, claimed)"),
                run.value("sum(buildings, stock.wood) + sum(piles, amount)")
            ],
            [0.0, 10.0]
        );
    }
}

#[test]
fn of_forty_staged_where_ten_are_needed_thirty_remain() {
    let mut run = hamlet(json!({}));
    let hut = run.build("hut", [5, 0]);
    run.stock(hut, "wood", 40);
    assert_eq!([run.of_building(hut, "staged.wood"), run.of_building(hut, "amount")], [40.0, 0.0]);
    run.until("used.wood");
    assert_eq!(
        run.village().round_trip().scene().staged(hut).collect::<Vec<_>>(),
        [("item-wood", 30)]
    );
    run.until_built(hut);
    assert_eq!(run.value("sum(piles, amount)"), 30.0);
    run.until("sum(settlements, wood) = 30");
}

#[test]
fn wrecking_a_site_drops_all_that_was_staged() {
    let mut run = hamlet(json!({ "jobs": { "builder": { "city": 0 } } }));
    let house = run.build("house", [5, 0]);
    run.stock(house, "wood", 17);
    run.stock(house, "stone", 3);
    run.order(json!({ "type": "demolish", "building": house })).unwrap();
    let piles = run.village().scene().piles().map(|pile| (pile.item, pile.amount));
    assert_eq!(
        (piles.collect::<Vec<_>>(), run.value("count(buildings)")),
        (vec![("wood", 17.0), ("stone", 3.0)], 3.0)
    );
}

#[test]
fn a_builder_goes_down_her_priorities() {
    let mut run = hamlet(
        json!({ "buildings": { "house": { "count": 1 } }, "jobs": { "builder": { "city": 0 } } }),
    );
    run.plant("timber", [6, 0]);
    let hut = run.build("hut", [6, 0]);
    run.stock(hut, "wood", 4);
    run.order(json!({ "type": "demolish", "building": 3 })).unwrap();
    run.order(json!({ "type": "terraform", "terrain": "pond", "at": at([0, 7]) })).unwrap();
    run.order(json!({ "type": "hire", "person": 0 })).unwrap();
    let mut deeds: Vec<String> = Vec::new();
    while run.of_building(hut, "stage = \"standing\"") == 0.0 {
        run.pass(5);
        deeds.extend(run.queue(0)[0].split(' ').next().map(str::to_owned));
    }
    deeds.retain(|deed| deed != "Nothing");
    deeds.dedup();
    assert_eq!(
        deeds[..8],
        ["Change", "Tear", "Clear", "Install", "Pick", "Deliver", "Install", "Build"]
    );
    assert_eq!(run.value("count(hexes, terrain = \"pond\") + 10 * count(nodes) + 100 * count(buildings, kind = \"house\")"), 1.0);
}

#[test]
fn with_nothing_to_do_yet_she_waits_nearby_and_soon_tries_again() {
    let mut run = hamlet(json!({}));
    let hut = run.build("hut", [7, 0]);
    run.pass(20 * SECOND);
    assert!(
        run.why(0).sentence.starts_with("Waiting by the hut")
            || run.queue(0) == ["Nothing no plan"]
    );
    assert!(
        run.hers("hex.east") > 5.0
            && run.village().card(Subject::Building(hut)).unwrap().sentence
                == "Waiting for 10 wood."
    );
    run.stock(YARD, "wood", 10);
    assert!(run.until("sum(buildings, claimed)") <= 2 * SECOND + 2);
}

#[test]
fn a_pack_is_bounded_by_weight_and_unloading_spares_food() {
    let mut run = hamlet(
        json!({ "people": 2, "jobs": { "builder": { "city": 2 } }, "buildings": { "hut": { "cost": { "wood": null, "stone": 100 } } } }),
    );
    run.stock(YARD, "stone", 100);
    run.build("hut", [8, 0]);
    run.until("count(people, weight) = 2");
    assert_eq!(
        [
            run.of_person(0, "pack.stone"),
            run.of_person(1, "pack.stone"),
            run.of_person(1, "sex = \"male\"")
        ],
        [18.0, 25.0, 1.0]
    );

    let mut run = hamlet(json!({}));
    run.order(json!({ "type": "place_items", "item": "bread", "amount": 9, "at": at([0, 5]) }))
        .unwrap();
    run.until("sum(settlements, bread)");
    run.pass(10 * SECOND);
    assert_eq!([run.hers("pack.bread"), run.value("sum(settlements, bread)")], [2.0, 7.0]);
}

#[test]
fn an_order_that_cannot_be_carried_out_is_refused_with_the_reason() {
    let mut run = hamlet(
        json!({ "people": 2, "person": { "age": "if(id, 9, 30)" }, "buildings": { "farm": { "count": 1 } } }),
    );
    run.lay("pond", &[[-8, 0]], 1);
    let (site, hash) = (run.build("mill", [0, 8]), run.hash());
    let build = |kind: &str, offset| json!({ "type": "build", "kind": kind, "at": at(offset) });
    for (order, reason) in [
        (build("hut", [-8, 0]), "is pond, where nobody can stand"),
        (build("hut", [-6, 0]), "needs open ground all round it, and there is pond beside it"),
        (build("hut", [0, 8]), "taken by a building"),
        (build("hut", [1, 8]), "it would touch another building"),
        (build("centre", [-5, -5]), "cannot be ordered"),
        (build("bakry", [-5, -5]), "did you mean `bakery`?"),
        (json!({ "type": "hire", "person": 1 }), "is a child, and children do not work"),
        (json!({ "type": "hire", "person": 0, "workplace": site }), "the mill is not built yet"),
        (json!({ "type": "hire", "person": 0, "workplace": YARD }), "has no vacant slot"),
        (json!({ "type": "hire", "person": 7 }), "there is no living person 7"),
        (json!({ "type": "fire", "person": 1 }), "has no job"),
        (json!({ "type": "demolish", "building": 0 }), "cannot do without its centre"),
        (json!({ "type": "demolish", "building": 99 }), "there is no building 99"),
        (
            json!({ "type": "terraform", "terrain": "sea", "at": PLAZA }),
            "a building, its door or a node stands there",
        ),
        (
            json!({ "type": "terraform", "terrain": "meadow", "at": at([-8, 0]) }),
            "no Builder could get to",
        ),
        (json!({ "type": "terraform", "terrain": "meadow", "at": PLAZA }), "is meadow already"),
    ] {
        let refusal = run.order(order).unwrap_err().to_string();
        assert!(refusal.contains(reason) && run.hash() == hash, "{refusal}");
    }
}
