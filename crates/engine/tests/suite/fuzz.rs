//! Good inputs are damaged at random, and each must be refused or else run. A failure prints its case.
//!
//! With `HEXFOLK_FUZZ_SECONDS=600` each test goes on for that long, on cases that it has not seen.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Instant, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hexfolk_engine::{Command, Link, Run, Source, View, built_ins};
use hexfolk_terms::Subject::{Building, Hex, Identity, Node, Person, Population};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::saves::{load, rewritten, save};
use crate::stage::*;

impl Dice {
    /// Cuts, repeats and splices, on character boundaries.
    fn garble(&mut self, text: &str, pieces: &[&str]) -> String {
        let mut letters = Vec::from_iter(text.chars());
        for _ in 0..=self.roll(3) {
            let start = self.roll(letters.len() + 1);
            let end = letters.len().min(start + self.roll(9));
            let new = match self.roll(4) {
                0 => Vec::new(),
                1 => letters[start..end].repeat(*self.pick(&[2, 3, 200])),
                _ => self.pick(pieces).chars().collect(),
            };
            letters.splice(start..if self.roll(2) == 0 { start } else { end }, new);
        }
        let text = String::from_iter(letters);
        self.log += &format!(" {text:.300}");
        text
    }

    /// Changes one thing somewhere under `json`.
    fn mangle(&mut self, json: &mut Value) {
        let deeper = self.roll(16) > 0;
        match json {
            Value::Object(entries) if deeper && !entries.is_empty() => {
                let index = self.roll(entries.len());
                let (key, value) = entries.iter_mut().nth(index).unwrap();
                self.log += &format!("/{key}");
                match value.as_str().and_then(|text| STANDARD.decode(text).ok()) {
                    Some(column) if key.starts_with('$') => *value = self.scratch(column).into(),
                    _ => self.mangle(value),
                }
                return;
            }
            Value::Array(items) if !items.is_empty() => {
                let index = self.roll(items.len());
                self.log += &format!("/{index}");
                match self.roll(8) {
                    0 => drop(items.remove(index)),
                    1 => items.push(items[index].clone()),
                    2 => items.swap(0, index),
                    _ => self.mangle(&mut items[index]),
                }
                return;
            }
            Value::Number(number) if deeper => {
                let near = number.as_i64().unwrap_or(0).saturating_add(self.roll(5) as i64 - 2);
                let far = json!([
                    0,
                    1,
                    7,
                    254,
                    255,
                    65_535,
                    1 << 20,
                    u32::MAX - 1,
                    u32::MAX,
                    -1,
                    0.001,
                    1e30
                ]);
                *json = if self.roll(2) == 0 { near.into() } else { far[self.roll(12)].clone() };
            }
            Value::Bool(holds) if deeper => *holds ^= true,
            Value::String(text) if deeper => *text = self.garble(text, &FORMULA_PIECES),
            _ => *json = json!([null, 0, "", "NaN", [], {}, true])[self.roll(7)].clone(),
        }
        self.log += &format!(" = {:.60};", json.to_string());
    }

    fn scratch(&mut self, mut column: Vec<u8>) -> String {
        let place = self.roll(column.len());
        column[place] = *self.pick(&[0, 1, 2, 5, 127, 255, column[place] ^ 1]);
        self.log += &format!(" byte {place} = {};", column[place]);
        column.truncate(if self.roll(10) == 0 { place } else { usize::MAX });
        STANDARD.encode(column)
    }
}

const FORMULA_PIECES: [&str; 30] = [
    "(",
    ")",
    ",",
    "^",
    "-",
    "/ 0",
    "%",
    "*",
    "=",
    "\"",
    "#",
    "\n",
    ";",
    "let a = ",
    "a",
    "1e99",
    ".",
    "0",
    "é",
    "\u{0}",
    " not ",
    " and ",
    "count(people)",
    "sum(hexes, ",
    "target.",
    "has(",
    "random()",
    "if(",
    "step",
    "min(",
];

const LINK_PIECES: [&str; 24] = [
    "&",
    "=",
    "#",
    "?",
    "%",
    "%ff",
    "%00",
    ",",
    ":",
    "-1",
    "1e99",
    "NaN",
    "99999999999",
    "A",
    "é",
    "&set=",
    "&step=",
    "&select=person:",
    "&camera=",
    "&note=",
    "&dial=",
    "&with=",
    "&v=1",
    "&hash=",
];

fn fuzz(cases: u32, mut case: impl FnMut(&mut Dice) -> bool) {
    let seconds = std::env::var("HEXFOLK_FUZZ_SECONDS").ok().map(|text| text.parse().unwrap());
    let first = seconds.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().subsec_nanos());
    let (start, mut failures, mut counts) = (Instant::now(), Vec::new(), [0; 2]);
    for luck in (first..).take_while(|&luck| {
        seconds.map_or(luck < cases, |seconds| start.elapsed().as_secs() < seconds)
    }) {
        let mut dice = Dice { luck, log: format!("case {luck}: ") };
        match catch_unwind(AssertUnwindSafe(|| case(&mut dice))) {
            Ok(ran) => counts[usize::from(ran)] += 1,
            Err(_) => {
                println!("{}", dice.log);
                failures.push(luck)
            }
        }
    }
    println!("{} refused, {} ran", counts[0], counts[1]);
    assert_eq!(failures, [0_u32; 0]);
    assert!(counts.iter().all(|&count| count > cases / 20), "{counts:?}");
}

/// Plays a little, and looks at it as the panels do.
fn exercise(run: &mut Run) {
    let steps = if run.scale().world().is_some() { 3 } else { 20_000 / run.village().work() };
    for _ in 0..2 {
        for id in [0, 1, 5] {
            let wide = u64::from(id);
            let subjects =
                [Person(id), Building(id), Node(id), Hex(id), Population(wide), Identity(wide)];
            subjects.into_iter().for_each(|subject| drop(run.scale().card(subject, 0)));
        }
        drop((run.story(None), run.history(), run.link(View::default(), false)));
        drop(run.seek(run.step() + steps));
    }
}

/// Each built-in scenario, small, with much under way in it.
fn samples() -> Vec<Run> {
    Vec::from_iter(built_ins().map(|scenario| {
        let small = |set: &str| Link::parse(&format!("#scenario={}&set={set}", scenario.name));
        let open = |set| Run::open(&small(set).unwrap());
        let mut run = open("world.resolution=2").or_else(|_| open("village.people=9")).unwrap();
        run.pass(if run.scale().world().is_some() { 250 } else { 2 * DAY + 700 });
        run
    }))
}

#[test]
fn saves_with_a_good_checksum() {
    let saves = Vec::from_iter(samples().iter().map(save));
    fuzz(120, |dice| {
        let file = rewritten(&dice.pick(&saves)[..], |json| {
            let places = [
                "/now/state",
                "/now/state",
                "/now/state/people",
                "/now/state/people",
                "/history",
                "",
            ];
            let place = Some(*dice.pick(&places)).filter(|place| json.pointer(place).is_some());
            dice.log += &format!("{} {place:?}", json["now"]["scenario"]["title"]);
            dice.mangle(json.pointer_mut(place.unwrap_or("/now/state")).unwrap());
        });
        Run::load(&file).map(|(mut run, _)| exercise(&mut run)).is_ok()
    });
}

#[test]
fn scenarios_as_files_and_as_live_edits() {
    let saves = Vec::from_iter(samples().iter().map(save));
    fuzz(120, |dice| {
        let mut run = Run::load(&dice.pick(&saves)[..]).unwrap().0;
        let (mut scenario, part) =
            (run.scenario().clone(), run.scale().world().map_or("village", |_| "world"));
        dice.log += run.title();
        let place = if dice.roll(8) > 0 { &mut scenario[part] } else { &mut scenario };
        dice.mangle(place);
        let opened = if dice.roll(2) == 0 {
            Run::open(&Link { scenario: Source::File(scenario), ..Link::default() })
        } else {
            let edit = json!({ "type": "set", "path": part, "value": scenario.get(part) });
            Command::from_json(&edit).and_then(|edit| run.send(edit)).map(|_| run)
        };
        let check = |mut run: Run| {
            exercise(&mut run);
            match run.save(View::default()) {
                Ok(file) => assert_eq!(load(&file).hash(), run.hash()),
                Err(fault) => {
                    assert!(fault.to_string().contains("too large for a save"), "{fault}")
                }
            }
        };
        opened.map(check).is_ok()
    });
}

#[test]
fn links() {
    let links = [
        include_str!("../../../../tests/golden/town.link"),
        include_str!("../../../../tests/golden/famine.link"),
        "#scenario=tribe&seed=42&step=60&set=village.noise=0&select=person:3&camera=20,18,64",
        "#scenario=planet&set=world.resolution=2&step=2&title=A&note=1:B&dial=world.years_per_turn,Pace,1,9",
    ];
    fuzz(400, |dice| {
        let text = *dice.pick(&links);
        let opened =
            Link::parse(&dice.garble(text, &LINK_PIECES)).and_then(|link| Run::open(&link));
        opened.map(|mut run| exercise(&mut run)).is_ok()
    });
}

#[test]
fn formulas() {
    let formulas = [
        "let usual = mean(people, hunger);\n# Share\ncount(people, hunger < usual and title = \"Scout\") / count(people)",
        "sum(hexes, smoothstep(0, 9, elevation) ^ 2 % 3, land xor not shore) + root(step, 3)",
        "# One\nwavg(1, 2, day, hour)\n# Two\n- clamp(plusminus(3), -1, max(nodes, amount))",
    ];
    let run = tribe("formulas");
    fuzz(5_000, |dice| {
        let text = *dice.pick(&formulas);
        let text = dice.garble(text, &FORMULA_PIECES);
        let (value, parts) = (run.village().evaluate(&text), run.village().explain(&text));
        let bits = |value: f64| if value.is_nan() { 0 } else { value.to_bits() };
        assert_eq!(value.clone().map(bits), parts.map(|part| bits(part.value)));
        value.is_ok()
    });
}
