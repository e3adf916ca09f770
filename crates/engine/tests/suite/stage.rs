//! Small scenes to tell stories in.

use std::rc::Rc;

use hexfolk_engine::{Answer, Command, Fault, Inquiry, Link, Run, Sent, Setting, Source};
use hexfolk_village::{Subject, Village, Why};
use hexfolk_world::Globe;
use serde_json::{Value, json};

pub const SECOND: u32 = 60;
pub const DAY: u32 = 7_200;

/// The plaza of a [`meadow`].
pub const PLAZA: [i32; 2] = [22, 24];

pub fn try_open(village: Value, seed: &str) -> Result<Run, Fault> {
    let scenario = Source::File(json!({ "extends": "tribe", "village": village }));
    Run::open(&Link { scenario, seed: Some(seed.to_owned()), ..Link::default() })
}

pub fn tribe(seed: &str) -> Run {
    try_open(json!({}), seed).unwrap()
}

/// The tribe's rules, with one sated and rested person on the plaza of a bare meadow and no noise.
/// She does only what `scores` give a score to, and `changes` is then merged in.
pub fn meadow(scores: Value, changes: Value) -> Run {
    let mut village = json!({
        "people": 1, "noise": 0, "person": { "scatter": 0 },
        "needs": { "hunger": { "start": 100 }, "energy": { "start": 100 } },
        "nodes": { "berries": { "count": 0 }, "apples": { "count": 0 }, "timber": { "count": 0 } },
        "buildings": { "food_depot": { "stores": { "food": { "decay": 0 } } }, "wood_depot": { "stores": { "wood": { "decay": 0 } } } },
        "hexes": { "elevation": { "start": 100 } },
        "land": { "terrains": { "pond": { "where": 0 }, "forest": { "where": 0 } } },
        "actions": { "idle": { "score": 1, "workflow": [{ "do": "wait" }] } },
        "commitment": 0,
    });
    for action in [
        "wander",
        "forage",
        "gather",
        "deposit",
        "socialize",
        "report",
        "sleep",
        "rest",
        "emergency-eat",
    ] {
        village["actions"][action] = match scores.get(action) {
            Some(Value::Bool(true)) => json!({}),
            score => json!({ "score": score.unwrap_or(&json!(0)) }),
        };
    }
    let scenario = Source::File(json!({ "extends": "tribe", "village": village }));
    let settings = vec![Setting { path: "village".to_owned(), value: changes }];
    Run::open(&Link { scenario, settings, ..Link::default() }).unwrap()
}

pub trait Story {
    fn village(&self) -> &Village;
    fn value(&self, formula: &str) -> f64;
    /// The first person's.
    fn hers(&self, formula: &str) -> f64;
    fn pass(&mut self, steps: u32);
    /// Plays until a formula holds, which it must within two days, and returns the steps taken.
    fn until(&mut self, formula: &str) -> u32;
    fn order(&mut self, command: Value) -> Result<Sent, Fault>;
    fn set(&mut self, path: &str, value: Value);
    /// At an offset from the plaza.
    fn plant(&mut self, kind: &str, offset: [i32; 2]);
    fn add_person(&mut self, offset: [i32; 2]);
    fn why(&self, person: u32) -> Why;
}

impl Story for Run {
    fn village(&self) -> &Village {
        self.scale().village().unwrap()
    }

    fn value(&self, formula: &str) -> f64 {
        self.evaluate(formula).unwrap()
    }

    fn hers(&self, formula: &str) -> f64 {
        self.value(&format!("sum(people, {formula}, id = 0)"))
    }

    fn pass(&mut self, steps: u32) {
        self.seek(self.step() + steps).unwrap();
    }

    fn until(&mut self, formula: &str) -> u32 {
        let start = self.step();
        while self.value(formula) == 0.0 {
            assert!(self.step() < start + 2 * DAY, "`{formula}` never held");
            self.advance();
        }
        self.step() - start
    }

    fn order(&mut self, command: Value) -> Result<Sent, Fault> {
        self.send(Command::from_json(&command)?)
    }

    fn set(&mut self, path: &str, value: Value) {
        let sent =
            self.order(json!({ "type": "set", "path": format!("village.{path}"), "value": value }));
        assert_ne!(sent.unwrap(), Sent::Restarted);
    }

    fn plant(&mut self, kind: &str, [east, south]: [i32; 2]) {
        self.order(json!({ "type": "place_node", "kind": kind, "at": [PLAZA[0] + east, PLAZA[1] + south] })).unwrap();
    }

    fn add_person(&mut self, [east, south]: [i32; 2]) {
        self.order(json!({ "type": "place_person", "at": [PLAZA[0] + east, PLAZA[1] + south] }))
            .unwrap();
    }

    fn why(&self, person: u32) -> Why {
        match Inquiry::default().why(self, Subject::Person(person), &mut || true) {
            Answer::Ready(why) => why.clone(),
            other => panic!("{other:?}"),
        }
    }
}

/// One errand is all that anyone can be at between two decisions, so a decision is progress.
pub fn assert_nobody_is_stuck(run: &Run) {
    assert_eq!(run.village().audit(), Ok(()), "seed {}, step {}", run.seed(), run.step());
    let scene = run.village().scene();
    let arrived = |id: u32| {
        run.value(&format!("sum(people, age, id = {id}) + sum(beasts, age, id = {id})")) > 0.001
    };
    for person in scene.people().filter(|one| run.step() - one.since() >= DAY && arrived(one.id()))
    {
        let reason = run.why(person.id()).sentence;
        assert!(
            reason.contains(", because ") && !reason.contains("no way through"),
            "seed {}, step {}: {reason}",
            run.seed(),
            run.step()
        );
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not within {within} of {expected}");
}

/// A globe of 5,882 hexes where nothing happens until `changes` say so. It is all land unless a
/// terrain's `where` says otherwise, and a population has a `size` and a `faith`.
pub fn plain(changes: Value) -> Run {
    let world = json!({
        "resolution": 2, "start_year": 0, "years_per_turn": 10,
        "terrains": { "sea": { "order": 1, "colour": "#0000ff", "water": true, "where": 0 }, "grass": { "colour": "#00ff00", "where": 1 } },
        "hexes": { "lure": { "start": 0 } },
        "populations": { "size": { "order": 1, "start": 100, "range": [0, 1000] }, "faith": { "start": "10 * id" } },
        "migration": { "score": "target.lure", "share": 0.25 }, "join": { "when": 0 }, "split": { "when": 0 },
        "stops": { "finite": { "finite": true } },
    });
    let settings = vec![Setting { path: "world".to_owned(), value: changes }];
    Run::open(&Link {
        scenario: Source::File(json!({ "world": world })),
        settings,
        ..Link::default()
    })
    .unwrap()
}

pub trait Globetrotter {
    fn globe(&self) -> Rc<Globe>;
    fn settle(&mut self, name: &str, cell: u32, size: f64);
    fn paint(&mut self, property: &str, cell: u32, value: Value);
    /// Each population's identity, hex and size, in id order.
    fn census(&self) -> Vec<(&str, u32, f64)>;
}

impl Globetrotter for Run {
    fn globe(&self) -> Rc<Globe> {
        self.scale().world().unwrap().atlas().globe().clone()
    }

    fn settle(&mut self, name: &str, cell: u32, size: f64) {
        let at = Globe::degrees(self.globe().centre(cell));
        self.order(json!({ "type": "place_population", "name": name, "at": at, "size": size }))
            .unwrap();
    }

    fn paint(&mut self, property: &str, cell: u32, value: Value) {
        self.order(
            json!({ "type": "paint", "property": property, "along": [cell], "value": value }),
        )
        .unwrap();
    }

    fn census(&self) -> Vec<(&str, u32, f64)> {
        let atlas = self.scale().world().unwrap().atlas();
        let names: Vec<_> = atlas.peoples(0).map(|people| people.name).collect();
        atlas
            .populations()
            .map(|settlers| (names[settlers.people], settlers.cell, settlers.size))
            .collect()
    }
}

pub fn open(link: &str) -> Run {
    Run::open(&Link::parse(link).unwrap()).unwrap()
}
