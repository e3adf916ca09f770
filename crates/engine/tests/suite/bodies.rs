//! The body's stated numbers, from mouth to organ.

use hexfolk_engine::{Fault, Link, Run, Setting, Source};
use hexfolk_formula::draw::{below, join};
use hexfolk_village::Subject;
use serde_json::{Value, json};

use crate::stage::*;

const MINUTE: u32 = 60 * SECOND;
const PARTS: [&str; 7] = ["brain", "heart", "lungs", "stomach", "arm", "leg", "fat"];

fn try_ward(body: Value, changes: Value) -> Result<Run, Fault> {
    let mut village = json!({
        "people": 1, "jobs": { "builder": { "city": 0 } },
        "species": { "lowlander": { "founders": 9, "body": { "varies": 0, "wounds": null } } },
        "actions": { "eat": { "unless": { "she is fasting": 1 } } },
    });
    json_patch::merge(&mut village["species"]["lowlander"]["body"], &body);
    village["species"]["lowlander"]["body"]["wounds"] = Value::Null;
    let scenario = Source::File(json!({ "extends": "famine", "village": village }));
    let settings = vec![Setting { path: "village".to_owned(), value: changes }];
    Run::open(&Link { scenario, settings, ..Link::default() })
}

/// One unhurt lowlander with exactly her species' fat, who never eats by herself.
fn ward(body: Value, changes: Value) -> Run {
    try_ward(body, changes).unwrap()
}

fn fat(minutes: f64) -> Run {
    ward(json!({ "minutes_before_starving": minutes }), json!({}))
}

trait Doctor {
    fn treat(&mut self, command: &str, more: Value);
    fn state(&self) -> &'static str;
    /// What has gone in and is nowhere to be found, over everyone.
    fn unaccounted(&self) -> f64;
}

impl Doctor for Run {
    fn treat(&mut self, command: &str, mut more: Value) {
        (more["type"], more["person"]) = (json!(command), json!(0));
        self.order(more).unwrap();
    }

    fn state(&self) -> &'static str {
        let states = ["full", "normal", "hungry", "malnourished", "starving"];
        states
            .into_iter()
            .find(|state| self.hers(&format!("body.state = \"{state}\"")) == 1.0)
            .unwrap()
    }

    fn unaccounted(&self) -> f64 {
        self.value("sum(people, abs(body.taken - body.stomach - body.blood - body.fat - body.burnt - body.lost))")
    }
}

#[test]
fn a_body_starts_with_thirty_minutes_of_fat_and_uses_a_unit_a_minute() {
    let mut run = fat(30.0);
    assert_eq!(
        ["body.fat", "body.blood", "body.demand", "hunger"].map(|name| run.hers(name)),
        [30.0, 1.5, 1.0, 100.0]
    );
    run.pass(10 * MINUTE);
    assert_eq!(
        ["body.burnt", "body.blood", "body.fat"].map(|name| run.hers(name)),
        [10.0, 1.0, 20.5]
    );

    let many = ward(json!({ "varies": 0.25 }), json!({ "people": 400 }));
    assert_near(many.value("min(people, body.fat)"), 22.6, 0.1);
    assert_near(many.value("max(people, body.fat)"), 37.4, 0.1);
}

#[test]
fn the_stomach_digests_a_unit_a_second_times_its_efficiency_and_fat_takes_what_is_over_two_percent()
{
    for (damage, left) in [(0.0, 8.0), (0.5, 10.0)] {
        let mut run = ward(json!({}), json!({ "metabolism": { "heals": 0 } }));
        if damage > 0.0 {
            run.treat("injure", json!({ "part": "stomach", "damage": damage }));
        }
        run.treat("feed", json!({}));
        assert_eq!((run.hers("body.stomach"), run.state()), (12.0, "full"));
        run.pass(4 * SECOND);
        assert_eq!(
            (run.hers("body.stomach"), run.hers("body.blood"), run.state()),
            (left, 2.0, "normal")
        );
        assert_near(run.hers("body.fat + body.burnt"), 30.0 + 12.0 - left - 0.5, 1e-9);
    }
}

#[test]
fn a_surplus_past_sixty_adds_a_fat_store_and_she_is_putting_on_weight() {
    let mut run = fat(55.0);
    assert_eq!(["parts.fat", "body.gaining"].map(|name| run.hers(name)), [1.0, 0.0]);
    run.treat("feed", json!({}));
    run.pass(15 * SECOND);
    assert_eq!(
        ["parts.fat", "body.gaining", "body.fat > 60"].map(|name| run.hers(name)),
        [2.0, 1.0, 1.0]
    );
    assert!(run.unaccounted() < 1e-9);
}

#[test]
fn fat_gives_the_state_with_its_alert_and_effect_and_above_thirty_five_slows_her() {
    for (fat_held, state, alert, effect) in [
        (
            0.0,
            "malnourished",
            Some("alert-malnourished"),
            "Not hungry: walks at 100%, works at 100%",
        ),
        (4.9, "hungry", Some("alert-hungry"), "Hungry: walks at 100%, works at 80%"),
        (5.0, "normal", None, "Not hungry: walks at 100%, works at 100%"),
        (35.0, "normal", None, "Not hungry: walks at 100%, works at 100%"),
        (35.1, "normal", None, "Not hungry: walks at 85%, works at 100%"),
        (45.0, "normal", None, "Not hungry: walks at 85%, works at 100%"),
        (45.1, "full", Some("alert-fat"), "Fat: walks at 76%, works at 100%"),
    ] {
        let run = fat(fat_held);
        let tabs = run.village().card(Subject::Person(0)).unwrap().tabs;
        let tab = tabs.iter().find(|tab| tab.name == "Body").unwrap();
        let row = &tab.sections[0].rows[0];
        assert_eq!(
            (run.state(), run.village().scene().person(0).unwrap().alert()),
            (state, alert),
            "{fat_held}"
        );
        assert_eq!(format!("{}: {}", row.label, row.text), effect);
        assert_eq!(
            tab.anatomy.as_ref().unwrap().stomach.state,
            "starving",
            "an empty stomach alone does not count"
        );
    }
}

#[test]
fn effects_slow_her_walk_and_her_work() {
    let times = [1.0, 0.5].map(|rate| {
        let toil = json!({ "score": 999, "workflow": [{ "do": "wait", "at": "depot", "seconds": 10, "pose": "working" }, { "do": "wait" }] });
        let mut run = ward(json!({}), json!({ "actions": { "toil": toil }, "metabolism": { "effects": { "not_hungry": { "speed": rate, "work": rate } } } }));
        run.until("sum(people, pose = \"walking\")");
        let pace = run.village().scene().person(0).unwrap().pace();
        run.until("sum(people, pose = \"working\")");
        (pace, run.until("sum(people, pose = \"standing\")"))
    });
    assert_eq!(times, [(times[0].0, 10 * SECOND), (times[0].0 / 2.0, 20 * SECOND)]);
}

#[test]
fn a_fast_goes_through_each_state_once_and_starves_her_when_her_own_reserves_run_out() {
    for seed in 0..5 {
        let fasting = "set=village.people=4&set=village.actions.eat.score=-1&set=village.actions.eat.unless.fasting=1&set=village.species.lowlander.body.wounds=null";
        let mut village =
            open(&format!("#scenario=famine&seed={seed}&{fasting}")).village().clone();
        let own = |village: &hexfolk_village::Village, id: u32, name: &str| {
            village.evaluate(&format!("sum(people, {name}, id = {id})")).unwrap()
        };
        let allowed = [0, 1, 2, 3].map(|id| {
            own(&village, id, "(body.fat + body.blood) / body.demand") * f64::from(MINUTE)
        });
        let mut stories = [const { Vec::new() }; 4];
        while village.people() > 0 {
            village.advance();
            for event in village
                .take_events()
                .into_iter()
                .filter(|event| ["body", "death"].contains(&event.kind))
            {
                let Subject::Person(id) = event.about[0] else { panic!("{event:?}") };
                stories[id as usize].push((village.tick(), event.text));
            }
        }
        for (story, allowed) in stories.iter().zip(allowed) {
            let told = ["down to the last", "used up all", "began to starve", "died of starvation"];
            assert!(
                story.len() == 4
                    && story.iter().zip(told).all(|((_, text), words)| text.contains(words)),
                "{story:?}"
            );
            assert_near(f64::from(story[2].0) / allowed, 1.0, 0.002);
        }
    }
}

#[test]
fn a_weak_heart_starves_a_fed_body_whatever_else_is_full() {
    let mut run = fat(50.0);
    run.treat("injure", json!({ "part": "heart", "damage": 0.8 }));
    run.set("metabolism.heals", json!(0));
    run.pass(MINUTE);
    // A fifth of a demand in which the heart's 3 parts in 20 count twice.
    assert_near(run.hers("body.burnt"), 0.2 * 1.15, 1e-4);
    assert_eq!(run.state(), "full");
    run.treat("injure", json!({ "part": "heart", "damage": 0.11 }));
    run.treat("feed", json!({}));
    run.pass(2 * SECOND);
    assert_eq!((run.state(), run.hers("hunger")), ("starving", 100.0));
    run.pass(10 * SECOND);
    assert!(run.hers("health") < 97.0);
    run.treat("heal", json!({}));
    run.pass(2 * SECOND);
    assert_eq!(run.state(), "full");
}

#[test]
fn a_damaged_part_demands_double_and_heals_only_while_it_is_fed() {
    for (minutes, healed) in [(30.0, 0.024), (0.0, 0.0)] {
        let mut run = fat(minutes);
        run.pass(2 * MINUTE);
        run.treat("injure", json!({ "part": "brain" }));
        assert_eq!(run.hers("body.demand"), 1.25);
        run.pass(MINUTE);
        assert_near(run.hers("damage.brain"), 0.5 - healed, 1e-6);
        let tabs = run.village().card(Subject::Person(0)).unwrap().tabs;
        let leg = tabs
            .into_iter()
            .find_map(|tab| tab.anatomy)
            .unwrap()
            .organs
            .into_iter()
            .find(|organ| organ.label == "Leg")
            .unwrap();
        assert_eq!(
            (leg.starving, leg.efficiency),
            if healed > 0.0 { (false, 1.0) } else { (true, 0.5) }
        );
    }
}

#[test]
fn parts_come_and_go_and_demand_is_regrouped_by_nutrient() {
    let mut run = ward(
        json!({}),
        json!({ "metabolism": { "nutrients": ["nutriment", "oil"], "parts": { "piston": { "throughput": 4, "nutrient": "oil" } } } }),
    );
    run.treat("remove_part", json!({ "part": "leg" }));
    assert_eq!(run.hers("body.demand"), 0.875);
    run.treat("add_part", json!({ "part": "piston" }));
    run.pass(MINUTE);
    assert_eq!(
        (run.state(), run.hers("body.burnt"), run.hers("body.lasts")),
        ("starving", 0.875, 0.0),
        "there is no oil in her blood"
    );
    run.set("items.bread.nutrients", json!({ "nutriment": 2, "oil": 3 }));
    run.set("actions.eat", json!({ "score": 999, "unless": null }));
    let granary = run.village().scene().building(1).unwrap().cell;
    run.order(json!({ "type": "place_items", "item": "bread", "amount": 5, "at": run.village().scene().grid().col_row(granary) })).unwrap();
    run.until("sum(people, body.state = \"normal\")");
    run.treat("remove_part", json!({ "part": "fat" }));
    assert!(run.hers("body.lost > 28 and body.fat = 0") == 1.0 && run.unaccounted() < 1e-9);
}

#[test]
fn with_her_heart_or_her_stomach_gone_she_starves_and_dies() {
    for (part, days) in [("heart", 3), ("stomach", 21)] {
        let mut run =
            ward(json!({}), json!({ "actions": { "eat": { "unless": { "she is fasting": 0 } } } }));
        run.treat("remove_part", json!({ "part": part }));
        run.pass(days * DAY);
        assert_eq!(run.village().card(Subject::Person(0)).unwrap().sentence, "Died of starvation.");
    }
}

#[test]
fn bad_bodies_and_bad_surgery_are_refused_with_the_cause() {
    let parts =
        |parts: Value| try_ward(json!({ "parts": parts }), json!({})).unwrap_err().to_string();
    assert!(
        parts(json!(["stomach", "fat"]))
            .ends_with("body.parts: none `pumps` blood, so with no heart it would starve at once")
    );
    assert!(parts(json!(["heart"])).ends_with("so with no stomach it could never eat"));
    assert!(parts(json!(["heart", "stomach", "lung"])).ends_with("did you mean `lungs`?"));
    let mut run = fat(30.0);
    let hash = run.hash();
    for (command, cause) in [
        (json!({ "type": "injure", "person": 9 }), "there is no living person 9"),
        (json!({ "type": "injure", "person": 0, "damage": 7 }), "7 is not between 0.001 and 1"),
        (json!({ "type": "add_part", "person": 0, "part": "hart" }), "did you mean `heart`?"),
        (
            json!({ "type": "set", "path": "village.metabolism.parts.leg", "value": null }),
            "there is no part `leg`",
        ),
    ] {
        let fault = run.order(command).unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
    assert_eq!(run.hash(), hash);
    assert!(
        tribe("1")
            .order(json!({ "type": "heal", "person": 0 }))
            .unwrap_err()
            .to_string()
            .contains("has a meter for hunger and no body")
    );
}

#[test]
fn shuffling_the_parts_changes_nothing() {
    let lives = Vec::from_iter((0..4).map(|shuffle| {
        let mut parts = [
            "brain", "heart", "heart", "lungs", "stomach", "stomach", "arm", "leg", "leg", "fat",
            "fat",
        ];
        (1..parts.len()).for_each(|place| {
            parts.swap(place, below(join(shuffle, place as u32), place as u32 + 1) as usize)
        });
        let kinds = Value::from_iter(PARTS.iter().zip(0..).map(|(&part, index)| {
            (part, json!({ "order": below(join(shuffle, 99 + index), 50) }))
        }));
        let mut run = ward(
            json!({ "parts": parts, "minutes_before_starving": 7 }),
            json!({ "metabolism": { "parts": kinds } }),
        );
        Vec::from_iter((0..40).map(|turn| {
            match turn {
                3 | 9 => run.treat("injure", json!({ "part": PARTS[turn / 3], "damage": 0.37 })),
                5 => run.treat("feed", json!({ "amount": 3.3 })),
                12 => run.treat("remove_part", json!({ "part": "fat" })),
                _ => {}
            }
            run.pass(15 * SECOND);
            [
                "body.state = \"starving\"",
                "body.fat",
                "body.blood",
                "body.burnt",
                "hunger",
                "health",
                "x",
            ]
            .map(|name| run.hers(name).to_bits())
        }))
    }));
    assert!(lives.iter().all(|life| *life == lives[0]));
    assert!(lives[0].iter().any(|moment| moment[0] == 1.0_f64.to_bits()), "she is meant to starve");
}

#[test]
fn every_crumb_that_is_eaten_reaches_an_organ_or_stays_in_the_body() {
    let mut run = open("#scenario=famine&seed=5");
    let start = run.value("sum(people, body.taken)");
    run.pass(9 * DAY);
    assert_near(
        run.value("sum(people, body.taken)") - start,
        run.value("5 * eaten.bread + 0.5 * eaten.apple"),
        0.01,
    );
    assert!(run.value("eaten.bread") > 20.0 && run.unaccounted() < 1e-9);
    for turn in 0..600 {
        let (person, part) = (below(join(1, turn), 24), PARTS[below(join(2, turn), 7) as usize]);
        let _ = run.order(match below(join(3, turn), 6) as usize {
            4 => json!({ "type": "feed", "person": person }),
            5 => json!({ "type": "set", "path": "village.species.highlander.hunger", "value": if turn % 4 == 0 { "meter" } else { "body" } }),
            command => json!({ "type": (["injure", "heal", "add_part", "remove_part"][command]), "person": person, "part": part }),
        });
        run.pass(37);
        assert!(run.unaccounted() < 1e-9, "turn {turn}");
    }
    let mut restored = run.village().round_trip();
    (0..2_000).for_each(|_| restored.advance());
    run.pass(2_000);
    assert_eq!(restored.hash(), run.village().hash());
}

#[test]
fn the_model_of_hunger_is_swapped_in_a_run_and_her_hunger_carries_over() {
    let mut run = fat(30.0);
    run.pass(4 * MINUTE);
    assert_near(run.hers("hunger"), 60.0, 0.01);
    run.set("species.lowlander.hunger", json!("meter"));
    run.pass(MINUTE);
    assert_eq!(run.hers("has(body)"), 0.0);
    assert_near(run.hers("hunger"), 50.0, 0.05);
    run.set("species.lowlander.hunger", json!("body"));
    assert_near(run.hers("hunger"), 50.0, 0.05);
    assert_near(run.hers("body.fat"), 25.0, 0.01);
}

#[test]
fn in_a_famine_some_die_and_some_survive_and_the_fat_and_the_unhurt_do_better() {
    let mut alive = [0.0; 4];
    for seed in 101..=120 {
        let mut run = open(&format!("#scenario=famine&seed={seed}"));
        run.pass(30 * DAY);
        assert!(run.value("deaths > 0 and count(people) > 0") == 1.0, "seed {seed}");
        let groups = [
            ("species = \"lowlander\"", 12.0),
            ("species = \"highlander\"", 12.0),
            ("id % 5 > 0", 19.0),
            ("id % 5 = 0", 5.0),
        ];
        alive.iter_mut().zip(groups).for_each(|(share, (who, all))| {
            *share += run.value(&format!("count(people, {who} and id < 24)")) / all / 20.0
        });
    }
    println!(
        "alive after 30 days, of lowlanders, highlanders, the unhurt and the injured: {alive:.2?}"
    );
    assert!(alive[0] > alive[1] && alive[2] > 1.5 * alive[3]);
}
