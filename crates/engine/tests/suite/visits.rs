//! Visits: from the globe into a population's village, and back.

use hexfolk_engine::{Answer, Backfill, Inquiry, Link, Run, Sent, VERSION, View};
use hexfolk_terms::{Refusal, Subject};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::saves::{load, refusal, rewritten, save};
use crate::stage::*;

/// Where the Earth's first people live.
const CRADLE: [f64; 2] = [2.0, 36.5];

fn earth(turns: u32) -> Run {
    let mut run = open("#scenario=earth&seed=guest&set=world.resolution=2");
    run.pass(turns);
    run
}

trait Guest {
    fn visit(&mut self);
    fn leave(&mut self);
    /// Of the Earth's first population.
    fn theirs(&self, formula: &str) -> f64;
    /// Kills everyone for whom a formula holds.
    fn strike(&mut self, whom: &str);
    fn refuses(&mut self, command: Value, cause: &str);
}

impl Guest for Run {
    fn visit(&mut self) {
        self.order(json!({ "type": "visit", "at": CRADLE })).unwrap();
    }

    fn leave(&mut self) {
        self.order(json!({ "type": "leave" })).unwrap();
    }

    fn theirs(&self, formula: &str) -> f64 {
        self.value(&format!("sum(populations, {formula}, id = 0)"))
    }

    fn strike(&mut self, whom: &str) {
        let plague =
            json!({ "start": 1, "max": 1, "fatal": "plague", "change": format!("-9 * ({whom})") });
        self.set("stats.spared", plague);
        self.pass(2 * SECOND);
    }

    #[track_caller]
    fn refuses(&mut self, command: Value, cause: &str) {
        let before = self.hash();
        let message = self.order(command).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(self.hash(), before);
    }
}

/// Turns 0 to 30, a visit with a plague over steps 30 to 750, turns up to 50, a second visit over
/// steps 770 to 1,170, and turns up to 60. With the hash at each step.
fn journey() -> (Run, Vec<String>) {
    let (mut run, mut hashes) = (earth(0), Vec::new());
    for step in 0..=1_180 {
        run.seek(step).unwrap();
        match step {
            30 | 770 => run.visit(),
            400 => run.set(
                "stats.spared",
                json!({ "start": 1, "max": 1, "fatal": "plague", "change": "-9 * (id % 2)" }),
            ),
            750 | 1_170 => run.leave(),
            _ => {}
        }
        hashes.push(if step % 10 == 0 || step % 10 == 9 { run.hash() } else { String::new() });
    }
    (run, hashes)
}

#[test]
fn a_population_opens_as_a_village_of_its_name_colour_climate_and_temper() {
    let mut run = earth(30);
    let [size, warmth, rain, zeal] =
        ["size", "temperature", "rainfall", "zeal"].map(|it| run.theirs(it));
    run.visit();
    assert_eq!((run.step(), run.village().tick(), run.title()), (30, 0, "Peoples of the Earth"));
    assert_eq!(run.value("count(people)"), (0.8 * size.sqrt()).round());
    assert_near(run.value("mean(hexes, temperature)"), warmth, 0.01);
    assert_near(run.value("mean(hexes, rainfall)"), rain, 0.01);
    assert_near(run.value("mean(people, piety)"), 0.2 + 0.4 * zeal, 0.05);
    let scene = run.village().scene();
    assert_eq!(scene.settlements().next().unwrap().name, "Oru");
    assert!(scene.people().any(|person| person.looks().tunic == 0xd55e00));

    for (size, people) in [(3.0, 3.0), (1e9, 200.0)] {
        run.leave();
        let at = [10.0 + people / 10.0, 20.0];
        run.order(json!({ "type": "place_population", "at": at, "size": size })).unwrap();
        run.order(json!({ "type": "visit", "at": at })).unwrap();
        assert_eq!(run.value("count(people)"), people);
    }
}

#[test]
fn the_world_waits_and_a_visit_that_carries_nothing_back_leaves_no_trace() {
    let [mut visited, mut alone] =
        [0, 0].map(|_| open("#scenario=earth&set=world.resolution=2&set=visit.returns=null"));
    visited.pass(30);
    visited.visit();
    visited.pass(600);
    visited.leave();
    assert_eq!((visited.step(), visited.value("turn")), (630, 30.0));
    visited.pass(20);
    alone.pass(50);
    assert_eq!(visited.hash(), alone.hash());
}

#[test]
fn a_disaster_is_carried_back_as_the_ratios_that_were_shown() {
    let mut run = earth(30);
    let before = ["size", "stores", "zeal"].map(|it| run.theirs(it));
    let others = run.value("sum(populations, size, id > 0)");
    run.visit();
    let (founders, piety) = (run.value("count(people)"), run.value("mean(people, piety)"));
    run.strike("piety < mean(people, piety) and id % 4 > 0");
    let (survival, fervour) =
        (run.value("count(people)") / founders, run.value("mean(people, piety)") / piety);
    assert!(survival < 0.7 && fervour > 1.03, "{survival}, {fervour}");
    let shown = run.account().unwrap().ratios;
    assert_eq!(shown[..2], [("Size".to_owned(), survival), ("Zeal".to_owned(), fervour)]);
    assert!(shown[2].1 > 1.0, "the same stores feed fewer");

    run.leave();
    let after = [before[0] * survival, before[1] * shown[2].1, before[2] * fervour];
    assert_eq!(["size", "stores", "zeal"].map(|it| run.theirs(it)), after);
    assert_eq!(run.value("sum(populations, size, id > 0)"), others);
    let told = &run.chronicle().last().unwrap().text;
    assert!(
        told.starts_with("The visit to the Oru ended on Day 1") && told.contains("size went from"),
        "{told}"
    );
    // Neither the trait nor the stores are simply worked out anew.
    let alone = earth(31);
    run.pass(1);
    assert!(["zeal", "stores"].iter().all(|it| run.theirs(it) > alone.theirs(it)));
}

#[test]
fn a_visit_whose_village_cannot_be_had_yet_changes_nothing() {
    let (mut run, mut other) = (earth(20), earth(20));
    run.founder = |_| Err(Refusal("not yet".to_owned()).into());
    run.refuses(json!({ "type": "visit", "at": CRADLE }), "not yet");
    assert_eq!((run.hash(), run.undoable()), (other.hash(), [false; 2]));

    run.founder = |link| Run::opening(link).finish();
    for run in [&mut run, &mut other] {
        run.visit();
        run.pass(10);
    }
    assert_eq!(run.hash(), other.hash());
}

#[test]
fn a_visits_patch_cannot_extend_a_scenario() {
    let mut run = earth(0);
    run.order(json!({ "type": "set", "path": "visit.patch.extends", "value": "town" })).unwrap();
    run.refuses(json!({ "type": "visit", "at": CRADLE }), "only a scenario file");
}

#[test]
fn a_village_that_dies_out_takes_its_population_with_it() {
    let mut run = earth(0);
    run.visit();
    run.strike("1");
    run.leave();
    assert_eq!(run.value("count(populations) + count(identities)"), 0.0);
    let kinds = Vec::from_iter(run.chronicle().iter().map(|entry| &*entry.kind));
    assert_eq!(kinds, ["founding", "visit", "return", "extinction"]);
}

#[test]
fn rewinding_links_and_saves_cross_both_moves() {
    let (mut run, hashes) = journey();
    let chronicle = run.chronicle().to_vec();
    for step in [29, 750, 30, 749, 1_180, 769, 770, 400, 1_169, 0, 1_170] {
        run.seek(step).unwrap();
        let inside = (30..750).contains(&step) || (770..1_170).contains(&step);
        assert_eq!(
            (&run.hash(), run.visiting().is_some()),
            (&hashes[step as usize], inside),
            "{step}"
        );
    }
    assert_eq!(run.chronicle(), chronicle);

    run.seek(500).unwrap();
    let deaths = run.chronicle().to_vec();
    assert!(deaths.iter().any(|entry| entry.text.contains("died of plague")));
    let mut linked =
        Run::open(&Link::parse(&run.link(View::default(), false).to_string()).unwrap()).unwrap();
    linked.seek(500).unwrap();
    let other_version = rewritten(&save(&run), |json| json["version"] = json!(VERSION + 1));
    let mut rooted = load(&other_version);
    rooted.take_warnings();
    for mut copy in [linked, load(&save(&run)), rooted.replay(), rooted] {
        assert_eq!((copy.step(), &copy.hash()), (500, &hashes[500]));
        assert_eq!(copy.account().unwrap().ratios, run.account().unwrap().ratios);
        copy.seek(1_180).unwrap();
        assert_eq!((&copy.hash(), copy.take_warnings()), (&hashes[1_180], vec![]));
        assert_eq!((copy.horizon(), copy.latest_time(), copy.step_at(40)), (1_180, 60, 760));
        if copy.first_step() == 0 {
            assert_eq!(copy.chronicle(), chronicle);
            let mut again = load(&save(&copy));
            again.seek(500).unwrap();
            assert_eq!((&again.hash(), again.chronicle()), (&hashes[500], &deaths[..]));
        }
    }

    for (pointer, value, cause) in [
        ("/now/visit/population", json!(123_456), "no population 123456"),
        ("/now/visit/world/lag", json!(1), "does not fit its world"),
        ("/now/visit/arrival", json!("none"), "`arrival`"),
        ("/visits", json!([]), "out of order"),
    ] {
        let message =
            refusal(&rewritten(&save(&run), |json| *json.pointer_mut(pointer).unwrap() = value));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn both_moves_can_be_undone_and_acting_before_either_makes_a_branch() {
    let mut run = earth(30);
    let globe = run.hash();
    run.visit();
    run.pass(400);
    let village = run.hash();
    run.leave();
    let undo = |run: &mut Run| {
        let step = run.undo().unwrap();
        run.seek(step).unwrap();
    };
    undo(&mut run);
    assert_eq!((run.hash(), run.horizon(), run.latest_time()), (village.clone(), 430, 400));
    undo(&mut run);
    assert_eq!((run.hash(), run.horizon(), run.has_visits()), (globe, 30, false));
    assert!(run.chronicle().iter().all(|entry| entry.kind != "visit" && entry.kind != "return"));

    let end = run.return_to_old_future().unwrap();
    run.seek(end).unwrap();
    assert_eq!(run.hash(), village);
    run.leave();
    run.pass(10);
    let (long, kept) = (run.hash(), run.branch());
    run.seek(130).unwrap();
    assert_eq!(run.order(json!({ "type": "leave" })), Ok(Sent::Branched));
    run.pass(5);
    assert_eq!((run.horizon(), run.value("turn"), run.step_at(32)), (135, 35.0, 132));
    assert_eq!(run.date_in(kept, 440), run.scale().date(40));
    let mut beside = run.open_branch(kept).unwrap();
    beside.seek(440).unwrap();
    assert_eq!((beside.hash(), beside.step_at(32)), (long, 432));
}

#[test]
fn each_scale_has_its_own_timeline_charts_story_and_reasons() {
    let (mut run, _) = journey();
    let chart = |run: &mut Run, formula: &str| {
        run.track(&[formula]).unwrap();
        assert_eq!(Backfill::default().fill(run, &mut || true), 1.0);
        Vec::from_iter(run.samples(formula).map(Option::unwrap))
    };
    assert_eq!(chart(&mut run, "turn"), Vec::from_iter((0..=60).map(f64::from)));
    let sizes = chart(&mut run, "sum(populations, size, id = 0)");
    assert!(sizes[30] < 0.7 * sizes[29] && sizes[40] > sizes[30], "{sizes:?}");
    let history = run.history();
    assert!(history.people.iter().all(|&(time, people)| time <= 60 && people >= 400.0));
    let visits = history.marks.iter().filter(|mark| mark.text == "Visited a village");
    assert_eq!(Vec::from_iter(visits.map(|mark| (mark.time, mark.step))), [(50, 770), (30, 30)]);
    assert!(history.marks.iter().all(|mark| !mark.text.contains("spared")));
    assert_eq!([29, 30, 50, 60].map(|time| run.step_at(time)), [29, 750, 1_170, 1_180]);
    assert_eq!(run.date(400), run.scale().date(30));
    assert!(run.story_as_markdown(None, None).contains("The visit to the Oru ended"));

    let why = |run: &Run, subject| match Inquiry::default().why(run, subject, &mut || true) {
        Answer::Ready(why) => why.sentence.clone(),
        other => panic!("{other:?}"),
    };
    run.seek(750).unwrap();
    assert_eq!(why(&run, Subject::Population(0)), why(&earth(30), Subject::Population(0)));

    run.seek(600).unwrap();
    let ticks = chart(&mut run, "step");
    assert_eq!(ticks, Vec::from_iter((0..720).step_by(2).map(f64::from)));
    assert_eq!([0, 100, 9_999].map(|time| run.step_at(time)), [30, 130, 749]);
    assert_eq!((run.date(600), run.date(760)), (run.scale().clock(), earth(0).date(40)));
    let marks = run.history().marks;
    assert_eq!(
        Vec::from_iter(marks[..3].iter().map(|it| (it.time, it.step))),
        [(0, 29), (720, 750), (370, 400)]
    );
    let story = run.story(None);
    assert_eq!((&*story.title, &*story.chapters[0].heading), ("A visit to the Oru", "Day 1"));
    assert!(!why(&run, Subject::Person(0)).is_empty());
}

#[test]
fn each_scale_keeps_its_stop_points_and_the_worlds_fire_only_for_what_is_new() {
    let mut run = earth(30);
    let half = run.theirs("size") * 0.8;
    let stops = json!({
        "holding": { "value": "count(populations)", "above": 0 },
        "ruin": { "value": "sum(populations, size, id = 0)", "below": half },
    });
    run.order(json!({ "type": "set", "path": "world.stops", "value": stops })).unwrap();
    run.visit();
    run.set("stops.soon", json!({ "step": 20 }));
    let fired = |run: &mut Run, steps| {
        Vec::from_iter(
            (0..steps).filter_map(|_| run.play(&mut |_| {})).map(|it| (it.name, it.step)),
        )
    };
    assert_eq!(fired(&mut run, 50), [("soon".to_owned(), 50)]);
    run.strike("id % 4 > 0");
    run.leave();
    assert_eq!(fired(&mut run, 5), [("ruin".to_owned(), 201)]);
    run.seek(190).unwrap();
    assert_eq!(fired(&mut run, 15), [("ruin".to_owned(), 200)]);
}

#[test]
fn a_rule_changed_in_a_visit_goes_with_the_village() {
    let mut run = earth(5);
    run.visit();
    run.set("noise", json!(30));
    run.refuses(
        json!({ "type": "set", "path": "village.people", "value": 5 }),
        "leave, and change `visit`",
    );
    run.pass(100);
    let played = run.hash();
    run.run_again().unwrap();
    assert_eq!((run.step(), run.horizon(), run.value("noise")), (5, 5, 30.0));
    run.pass(100);
    assert_eq!((run.hash(), run.offshoots().len()), (played, 1));
    run.leave();
    run.visit();
    assert_ne!(run.value("noise"), 30.0);
    run.leave();
    run.run_again().unwrap();
    assert_eq!((run.step(), run.hash()), (0, earth(0).hash()));
}

#[test]
fn a_visit_that_cannot_be_is_refused_with_its_cause() {
    let (mut run, visit) = (earth(5), json!({ "type": "visit", "population": 0 }));
    let set = |path: &str, value: Value| json!({ "type": "set", "path": path, "value": value });
    for (command, cause) in [
        (json!({ "type": "leave" }), "no visit is under way"),
        (json!({ "type": "visit" }), "either a `population` or an `at`"),
        (json!({ "type": "visit", "population": 9_999 }), "no population 9999"),
        (json!({ "type": "visit", "population": -1 }), "a whole number, 0 or more"),
        (json!({ "type": "visit", "at": [50, 10] }), "nobody lives at"),
        (json!({ "type": "visit", "at": [500, 10] }), "not a latitude and a longitude"),
        (json!({ "type": "miracle", "says": "Go", "commands": [visit] }), "by itself"),
        (set("visit.scenario", json!("vilage")), "did you mean `village`?"),
        (set("visit.retruns", json!({})), "did you mean `returns`?"),
        (set("visit.given.people", json!("sise")), "did you mean `size`?"),
        (set("visit.returns.zael", json!(1)), "did you mean `zeal`?"),
        (set("visit.patch.village.people", json!("$poeple")), "did you mean `people`?"),
    ] {
        run.refuses(command, cause);
    }
    for (path, value, cause) in [
        ("visit.given.people", json!(201), "the limit is 200"),
        ("visit.given.people", json!("1 / 0"), "visit.given.people: it is inf"),
        ("visit.scenario", json!("planet"), "is a world"),
        ("visit.patch.village.nois", json!(1), "did you mean `noise`?"),
        ("visit.returns.size", json!("count(poeple)"), "visit.returns.size"),
        ("visit", json!(null), "has no `visit`"),
    ] {
        let mut run = earth(0);
        run.order(set(path, value)).unwrap();
        run.refuses(visit.clone(), cause);
    }
    run.visit();
    run.refuses(visit.clone(), "`leave` it first");
    tribe("alone").refuses(visit, "does not apply to a village");
}

/// A small globe whose visits are to a small tribe, so that a move costs little.
fn playground() -> Run {
    let mut run = plain(json!({ "populations": { "size": { "formula": "size + 1" } } }));
    let visit = json!({
        "scenario": "tribe", "patch": { "village": { "people": 2, "land": { "territory": [16, 16] } } },
        "returns": { "size": "100 + step" },
    });
    run.order(json!({ "type": "set", "path": "visit", "value": visit })).unwrap();
    run.order(json!({ "type": "place_population", "at": CRADLE })).unwrap();
    run.pass(1);
    run
}

fn agrees_with_a_replay(deeds: &[(u32, u32)]) -> Result<(), TestCaseError> {
    let mut run = playground();
    for &(deed, amount) in deeds {
        match deed {
            0..3 => run.pass(amount),
            3..7 if run.visiting().is_some() => run.leave(),
            3..7 => run.visit(),
            7 => run.seek((run.horizon() * amount / 24).max(1)).unwrap(),
            8 if run
                .link(View::default(), false)
                .commands
                .get(2)
                .is_some_and(|it| it.step <= run.step()) =>
            {
                let step = run.undo().unwrap();
                run.seek(step).unwrap();
            }
            9 => _ = run.redo(),
            10 => run.return_to_old_future().into_iter().for_each(|end| run.seek(end).unwrap()),
            11 => run = load(&save(&run)),
            12 if run.visiting().is_some() => run.run_again().unwrap(),
            _ => {
                _ = run
                    .order(json!({ "type": "set", "path": "title", "value": amount.to_string() }))
            }
        }
        let time = run.scale().step();
        prop_assert_eq!((run.time_at(run.step()), run.step_at(time)), (Some(time), run.step()));
        run.track(&["step"]).unwrap();
        Backfill::default().fill(&mut run, &mut || true);
        let times = (0..).step_by(run.sampling() as usize).map(f64::from);
        prop_assert!(run.samples("step").zip(times).all(|(sample, time)| sample == Some(time)));
    }
    let (end, mut replay) = (run.horizon(), run.replay());
    run.seek(end).unwrap();
    replay.seek(end).unwrap();
    let told =
        |run: &Run| Vec::from_iter(run.chronicle().iter().map(|it| (it.step, it.text.clone())));
    prop_assert_eq!((run.hash(), run.latest_time()), (replay.hash(), replay.latest_time()));
    prop_assert_eq!(told(&run), told(&replay));
    prop_assert!((0..=end).all(|step| run.time_at(step) == replay.time_at(step)));
    Ok(())
}

#[test]
fn a_visit_that_began_where_a_branch_parts_is_not_kept_in_the_other() {
    #[rustfmt::skip]
let deeds = [
        (6, 14), (0, 24), (12, 3), (8, 7), (3, 24), (1, 17), (9, 18), (11, 14), (6, 13), (3, 23), (9, 0), (3, 4),
        (6, 20), (13, 23), (5, 17), (3, 12), (10, 0), (1, 4), (6, 20), (0, 12), (8, 13), (0, 14), (11, 15),
    ];
    agrees_with_a_replay(&deeds).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_clocks_and_records_agree_with_a_replay_whatever_is_done(
        deeds in proptest::collection::vec((0..14_u32, 0..25_u32), 40),
    ) {
        agrees_with_a_replay(&deeds)?;
    }
}

#[test]
fn every_built_in_world_can_be_visited() {
    for name in ["planet", "farmers"] {
        let mut run = open(&format!("#scenario={name}&set=world.resolution=2"));
        run.order(json!({ "type": "visit", "population": 0 })).unwrap();
        run.pass(SECOND);
        run.leave();
        assert!(run.theirs("size") > 100.0, "{name}");
    }
}
