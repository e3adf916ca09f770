//! Proposals, and what comes of them.

use hexfolk_engine::{Command, Link, Run, View};
use hexfolk_god::{God, Wish};
use hexfolk_terms::Subject;

use crate::stage::*;

#[test]
fn help_is_proposed_does_what_was_forecast_and_replays_from_its_link() {
    let mut stage = Stage::open(BARREN);
    stage.pass(2 * DAY);
    let before = stage.run.hash();
    stage.god.command(&stage.run, "help them", None);
    let offer = stage.offer();
    println!("{} {:?}", text(&offer.says), offer.effects);
    assert_eq!(stage.run.hash(), before);
    let deaths = offer.effects.iter().find(|effect| effect.label == "Deaths").unwrap();
    let [without, with] = [&deaths.without, &deaths.with].map(|it| it.parse::<f64>().unwrap());
    assert!(with < without);

    println!("{}", stage.accept());
    stage.pass(2 * DAY);
    stage.think();
    assert!(stage.said().contains("Without it the forecast had"), "{}", stage.said());
    stage.pass(DAY);
    assert_eq!(stage.value("deaths"), with);

    let link = Link::parse(&stage.run.link(View::default(), false).to_string()).unwrap();
    let mut elsewhere = Run::open(&link).unwrap();
    elsewhere.seek(5 * DAY).unwrap();
    assert_eq!(elsewhere.hash(), stage.run.hash());

    let step = stage.run.undo().unwrap();
    stage.run.seek(step).unwrap();
    assert_eq!(stage.run.hash(), before);
    stage.pass(3 * DAY);
    assert_eq!(stage.value("deaths"), without);
}

#[test]
fn declining_changes_nothing() {
    let mut stage = Stage::open("scenario=tribe");
    stage.god.command(&stage.run, "plant 5 apple trees", None);
    assert!(text(&stage.offer().says).starts_with("Plant apple trees on 5 hexes"));
    stage.god.decline(&stage.run);
    assert!(
        stage.god.accept(&stage.run).is_none()
            && stage.run.link(View::default(), false).commands.is_empty()
    );
}

#[test]
fn each_power_shows_in_the_simulation() {
    let town = "scenario=town";
    let cases = [
        (town, wish("food", "bread", "", Some(30.0)), "sum(settlements, bread)", 30.0),
        (town, wish("goods", "stone", "", None), "sum(settlements, stone)", 50.0),
        (town, wish("plant", "timber", "oldest", Some(7.0)), "count(nodes)", 7.0),
        (town, wish("food", "apple", "the Granary", Some(15.0)), "sum(settlements, apple)", 15.0),
        (town, wish("settlers", "", "", Some(9.0)), "count(people)", 9.0),
        (town, wish("build", "house", "", None), "count(buildings)", 1.0),
        (
            "scenario=village",
            wish("reveal", "rocks", "", None),
            "count(memories, shared and kind = \"rocks\") > 0",
            1.0,
        ),
        ("scenario=tribe", wish("rule", "village.noise", "", Some(2.0)), "noise", -10.0),
        (GLOBE, wish("settlers", "", "the Ashur", Some(500.0)), "sum(populations, size)", 500.0),
        (
            GLOBE,
            wish("climate", "temperature", "world", Some(-4.0)),
            "mean(hexes, temperature, land)",
            -4.0,
        ),
    ];
    for (link, wish, formula, change) in cases {
        let mut stage = Stage::open(link);
        let before = stage.value(formula);
        let report = stage.grant(wish);
        println!("{report}");
        assert!((stage.value(formula) - before - change).abs() < 0.05, "{formula}: {report}");
        assert!(stage.last().undoable);
    }
}

#[test]
fn every_power_on_a_palette_can_be_used() {
    for name in hexfolk_engine::built_ins()
        .map(|it| it.name)
        .filter(|it| !["earth", "farmers"].contains(&&**it))
    {
        let mut stage = Stage::open(&format!("scenario={name}"));
        let target = if stage.run.scale().world().is_some() { "largest" } else { "oldest" };
        let powers = God::powers(&stage.run).into_iter();
        for power in powers.filter(|power| !["help", "rule"].contains(&power.name)) {
            let report = stage.grant(wish(power.name, "", target, None));
            assert!(report.starts_with("Done"), "{name}, {}: {report}", power.name);
        }
    }
}

#[test]
fn a_prayer_is_a_petition_and_those_who_see_it_answered_grow_pious() {
    let mut stage =
        Stage::open("scenario=village&set=god.ahead=1&set=village.buildings.shrine.count=1");
    stage.grant(wish("weather", "harvest", "", Some(0.1)));
    let prays = |stage: &Stage| stage.tidings().petitions.into_iter().find(|it| it.wish == "rain");
    while prays(&stage).is_none() && stage.run.step() < 3 * DAY {
        stage.pass(HOUR);
    }
    let petition = prays(&stage).expect("someone has prayed for rain");
    std::assert_matches!(links(&petition.says)[0], Subject::Person(_));
    assert!(stage.ask("What do they pray for?").contains(&text(&petition.says)));

    let (hash, piety) = (stage.run.hash(), stage.value("mean(people, piety)"));
    stage.god.answer(&stage.run, &petition.wish);
    assert!(text(&stage.offer().says).starts_with("Set the rain to 1."));
    assert!(stage.accept().contains("Mean piety: "));
    assert!(stage.value("mean(people, piety)") > piety + 0.03);
    assert_eq!(stage.value("mean(settlements, rain)"), 1.0);
    let step = stage.run.undo().unwrap();
    stage.run.seek(step).unwrap();
    assert_eq!(stage.run.hash(), hash);
}

#[test]
fn plain_words_wound_heal_and_feed_whom_they_name() {
    let mut stage = Stage::open("scenario=village&set=god.ahead=1");
    stage.pass(6 * HOUR);
    let name = stage.name(2);
    let mut hurt_after = |request: &str, report: &str| {
        stage.god.command(&stage.run, &format!("{request} {name}"), None);
        assert!(stage.accept().contains(&format!("{report} {name}.")), "{}", stage.said());
        stage.value("count(people, id = 2 and body.damage > 0)")
    };
    assert_eq!(hurt_after("strike", "Injure"), 1.0);
    assert_eq!(hurt_after("heal the wounds of", "Heal"), 0.0);
    hurt_after("feed", "Fill the stomach of");
}

#[test]
fn a_drought_on_the_globe_is_forecast_to_cost_lives() {
    let mut stage = Stage::open(GLOBE);
    stage.pass(40);
    stage.god.wish(&stage.run, "", wish("climate", "rainfall", "largest", Some(-2500.0)), None);
    let offer = stage.offer();
    let [without, with] = [&offer.effects[0].without, &offer.effects[0].with]
        .map(|it| it.replace(',', "").parse::<f64>().unwrap());
    assert!(with < without && matches!(links(&offer.says)[..], [Subject::Identity(_)]));
    stage.accept();
    stage.pass(100);
    assert_eq!(stage.run.scale().people().round(), with);
}

#[test]
fn it_follows_a_visit_into_a_village_and_back() {
    let mut stage = Stage::open("scenario=earth&set=world.resolution=2");
    let powers = |stage: &Stage| Vec::from_iter(God::powers(&stage.run).iter().map(|it| it.name));
    stage.pass(37);
    assert!(stage.ask("What lies ahead?").contains("years"));

    stage.send(r#"{"type": "visit", "population": 0}"#);
    stage.send(r#"{"type": "set", "path": "god.ahead", "value": 1}"#);
    stage.think();
    assert!(stage.tidings().talk.is_empty() && powers(&stage).contains(&"food"));
    assert_eq!(stage.tidings().sight, "I see 1 day ahead.");
    stage.god.command(&stage.run, "send 3 settlers", None);
    let foreseen = stage.offer().effects.remove(0).with;
    assert!(stage.accept().starts_with("Done, on Day 1"));
    stage.pass(DAY - 37);
    assert_eq!(stage.value("count(people)").to_string(), foreseen);

    stage.send(r#"{"type": "leave"}"#);
    assert!(stage.ask("What has happened?").contains("A visit began"));
    assert!(stage.tidings().sight.contains("years") && powers(&stage).contains(&"climate"));
}

#[test]
fn a_bad_wish_gives_its_cause_and_no_proposal() {
    let cases = [
        (wish("smite", "", "", None), "there is no power `smite`"),
        (wish("food", "cake", "", None), "there is no choice `cake`"),
        (wish("food", "", "", Some(1e9)), "1,000,000,000 is not between 1 and 10,000"),
        (wish("settlers", "", "", Some(-3.0)), "-3 is not between 1 and 100"),
        (wish("settlers", "", "", Some(f64::NAN)), "is not between"),
        (wish("plant", "", "Gandalf", None), "nobody and no place called `Gandalf`"),
        (wish("plant", "", "900, 900", None), "not on the map"),
        (wish("plant", "", "here", None), "nothing is selected"),
        (wish("rule", "village.gravity", "", Some(1.0)), "no rule `village.gravity`"),
        (wish("rule", "village.noise", "", Some(-1.0)), "village.noise"),
        (wish("rule", "village.people", "", Some(5.0)), "takes a new run"),
        (
            Wish { formula: "hungr".to_owned(), ..wish("rule", "actions.rest.score", "", None) },
            "did you mean `hunger`",
        ),
    ];
    let mut stage = Stage::open("scenario=tribe");
    for (wish, cause) in cases {
        stage.god.wish(&stage.run, "", wish, None);
        assert!(stage.said().contains(cause), "{}", stage.said());
        assert!(!stage.god.is_proposing());
    }
}

#[test]
fn a_proposal_knows_when_the_world_has_moved_on() {
    let mut stage = Stage::open("scenario=tribe");
    stage.god.wish(&stage.run, "", wish("food", "", "", Some(10.0)), None);
    stage.pass(HOUR);
    assert!(stage.offer().stale);
    stage.god.renew(&stage.run);
    assert!(!stage.offer().stale);
}

#[test]
fn a_miracle_applies_whole_or_not_at_all() {
    let mut stage = Stage::open("scenario=tribe");
    let hash = stage.run.hash();
    let parts = r#"{"type": "set", "path": "village.noise", "value": 0}, {"type": "place_person", "at": [0, 0]}"#;
    let miracle = format!(r#"{{"type": "miracle", "says": "", "commands": [{parts}]}}"#);
    assert!(stage.run.send(Command::parse(&miracle).unwrap()).is_err());
    assert_eq!((stage.run.hash(), stage.value("noise")), (hash, 12.0));
    assert!(
        Command::parse(&format!(r#"{{"type": "miracle", "says": "", "commands": [{miracle}]}}"#))
            .is_err()
    );
}
