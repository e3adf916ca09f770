//! Every built-in scenario under random commands, rewinds, branches, reloads and links. Its accounts
//! must hold throughout, and a step must have one hash however it is reached.
//!
//! With `HEXFOLK_SOAK=SEED` each goes on for 10 million person-ticks or 10,000 turns.

mod commands;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use hexfolk_engine::{Backfill, Command, Inquiry, Link, Run, Sent, View, patch_between};
use hexfolk_terms::Subject;
use serde_json::{Value, json};

use self::commands::{Whim, types};
use crate::accounts::{check_village, check_world};
use crate::dice::Dice;
use crate::saves::{load, save};
use crate::stage::*;

/// Hashes by their steps.
type Marks = BTreeMap<u32, String>;

struct Soak {
    run: Run,
    dice: Dice,
    /// By branch.
    marks: BTreeMap<u32, Marks>,
    /// The step of the latest reload. Going back past it would replay everything.
    floor: u32,
    /// The scenario as it began.
    rules: String,
    /// Person-ticks, and turns, that were played for the first time.
    played: [u64; 2],
    /// By the command's type.
    obeyed: BTreeMap<String, u32>,
}

fn check(run: &Run) {
    if run.scale().world().is_some() { check_world(run) } else { check_village(run) }
}

/// Only placing someone changes it.
fn head_count(run: &Run) -> Option<f64> {
    run.evaluate("count(people) + deaths - births").ok()
}

fn link_of(run: &Run) -> Link {
    run.link(View::default(), false)
}

/// Opens a run's link, and passes every mark on the way.
fn replay(run: &Run, marks: &Marks) {
    let mut other = open(&format!("#{}", link_of(run)));
    for (&step, hash) in marks {
        other.seek(step).unwrap();
        assert_eq!(&other.hash(), hash, "its link, at step {step}");
    }
    other.seek(run.step()).unwrap();
    assert_eq!((other.hash(), other.take_warnings()), (run.hash(), Vec::new()));
}

impl Soak {
    fn note(&mut self, what: impl std::fmt::Display) {
        self.dice.log += &format!("{}: {:.400}\n", self.run.step(), what.to_string());
    }

    fn marks(&mut self) -> &mut Marks {
        self.marks.entry(self.run.branch()).or_default()
    }

    /// Checks the accounts, and the hash if this step has been seen before.
    fn mark(&mut self) {
        check(&self.run);
        let (step, hash) = (self.run.step(), self.run.hash());
        assert_eq!(self.marks().entry(step).or_insert(hash.clone()), &hash, "step {step}");
    }

    /// After a change at this step, to the timeline that was `branch`.
    fn diverge(&mut self, branch: u32) {
        let kept = self.marks[&branch].range(..self.run.step());
        *self.marks() = kept.map(|(&step, hash)| (step, hash.clone())).collect();
        self.mark();
    }

    fn play(&mut self) {
        let in_world = self.run.scale().world().is_some();
        let (fresh, heads) = (self.run.step() == self.run.horizon(), head_count(&self.run));
        for _ in 0..=self.dice.roll(if in_world { 24 } else { 800 }) {
            match self.run.scale().village().filter(|_| fresh) {
                Some(village) => self.played[0] += u64::from(village.people()),
                None => self.played[1] += u64::from(fresh),
            }
            self.run.play(&mut |_| {});
        }
        assert!(!fresh || head_count(&self.run) == heads, "people came or went unrecorded");
        self.mark();
    }

    fn send(&mut self, json: Value) {
        self.note(&json);
        let Ok(command) = Command::from_json(&json) else { return };
        let foreseen = self.run.check(&command);
        if foreseen == Ok(Sent::Restarted) {
            return self.restart(Some(command));
        }
        let (branch, heads) = (self.run.branch(), head_count(&self.run));
        let sent = self.run.send(command);
        assert_eq!(sent, foreseen);
        if sent.is_err() {
            return self.mark();
        }
        if let Some((before, after)) = heads.zip(head_count(&self.run)) {
            assert_eq!(after - before, json.to_string().matches("place_person").count() as f64);
        }
        *self.obeyed.entry(json["type"].as_str().unwrap().to_owned()).or_default() += 1;
        self.diverge(branch);
    }

    /// In a copy, since coming back would replay everything.
    fn restart(&mut self, command: Option<Command>) {
        self.note("restart");
        let mut copy = load(&save(&self.run));
        match command {
            // It may ask for a village that cannot be founded.
            Some(command) => drop(copy.send(command)),
            None => {
                copy.run_again().unwrap();
                assert_eq!(
                    patch_between(copy.scenario(), self.run.scenario().to_string().as_bytes()),
                    Ok(None)
                );
            }
        }
        check(&copy);
        if copy.step() == 0 {
            replay(&copy, &Marks::new());
        }
    }

    fn rewind(&mut self) {
        let (from, floor, back) = (self.run.step(), self.floor, self.dice.roll(5));
        let Some((&step, _)) = self.marks().range(floor..=from).nth_back(back) else { return };
        self.note(format_args!("rewind to {step}"));
        self.run.seek(step).unwrap();
        self.mark();
        if self.dice.roll(2) == 0 {
            return self.command();
        }
        self.run.seek(from).unwrap();
        self.mark();
    }

    fn undo(&mut self) {
        let (now, log) = (self.run.step(), link_of(&self.run).commands);
        let Some(last) = log.iter().rfind(|it| it.step <= now).filter(|it| it.step > self.floor)
        else {
            return;
        };
        self.note("undo");
        let (branch, hash) = (self.run.branch(), self.marks()[&last.step].clone());
        assert_eq!(self.run.undo(), Some(last.step));
        self.run.seek(last.step).unwrap();
        self.diverge(branch);
        if self.dice.roll(2) == 0 {
            self.note("redo");
            self.run.redo().unwrap();
            self.diverge(self.run.branch());
            assert_eq!(self.run.hash(), hash);
        }
    }

    /// Goes over to the branch that was last left, and perhaps comes back.
    fn switch(&mut self) {
        for _ in 0..=self.dice.roll(2) {
            let last = self.run.offshoots().first().map(|branch| branch.id);
            let Some(id) = last.filter(|id| self.marks.contains_key(id)) else { return };
            self.note(format_args!("switch to {id}"));
            let horizon = self.run.switch_to(id).unwrap();
            self.run.seek(horizon).unwrap();
            self.mark();
        }
    }

    fn reload(&mut self) {
        self.note("reload");
        // Each holds all of its commands, so they would come to be most of the work.
        self.run.offshoots().iter().skip(2).for_each(|branch| self.run.forget_branch(branch.id));
        let loaded = load(&save(&self.run));
        assert_eq!(link_of(&loaded), link_of(&self.run));
        assert_eq!(loaded.chronicle(), self.run.chronicle());
        (self.floor, self.run) = (loaded.step(), loaded);
        self.marks.retain(|&branch, _| branch == self.run.branch());
        self.mark();
    }

    /// As the panels do, which must change nothing.
    fn look(&mut self) {
        self.note("look");
        let (id, run) = (self.dice.roll(40) as u32, &mut self.run);
        let wide = u64::from(id);
        for subject in [Subject::Person(id), Subject::Building(id), Subject::Population(wide)] {
            drop((run.scale().card(subject, 0), run.story(Some(subject))));
            let mut steps = 0..50;
            Inquiry::default().why(run, subject, &mut || steps.next().is_some());
        }
        drop((run.story(None), run.history(), run.account(), run.offshoots()));
        let mut steps = 0..5;
        run.track(&["step"]).unwrap();
        Backfill::default().fill(run, &mut || steps.next().is_some());
        self.mark();
    }

    /// With no growth, a turn's migrations, joins and splits must keep everyone.
    fn take_a_barren_turn(&mut self) {
        let mut future = self.run.future();
        let value = json!({ "formula": "size", "merge": null });
        future.apply(&Command::Set { path: "world.populations.size".to_owned(), value }).unwrap();
        let before = future.scale().people();
        future.advance();
        assert_near(future.scale().people(), before, before / 1e9);
    }

    /// Takes back the edits so far, and brings people to a place that has few.
    fn mend(&mut self) {
        let patch = patch_between(self.run.scenario(), self.rules.as_bytes()).unwrap();
        if let Some(patch) = patch.filter(|_| self.run.visiting().is_none()) {
            self.send(json!({ "type": "patch", "patch": patch }));
        }
        let kind = self.run.scale().world().map_or("place_person", |_| "place_population");
        for _ in self.run.scale().people() as usize..20 {
            let command = Whim { run: &self.run, dice: &mut self.dice }.of(kind);
            self.send(command);
        }
    }

    fn command(&mut self) {
        let command = Whim { run: &self.run, dice: &mut self.dice }.any();
        self.send(command);
    }

    fn round(&mut self) {
        match self.dice.roll(40) {
            0..=2 => self.rewind(),
            3..=4 => self.undo(),
            5 => self.switch(),
            6 => self.reload(),
            7 => self.look(),
            8 => self.mend(),
            9 => self.restart(None),
            10 if self.run.scale().world().is_some() => self.take_a_barren_turn(),
            10..=14 if self.run.visiting().is_some() => self.send(json!({ "type": "leave" })),
            15..=29 => self.command(),
            _ => self.play(),
        }
    }
}

fn soak(scenario: &str) {
    let seed = std::env::var("HEXFOLK_SOAK").ok().map(|seed| seed.parse::<u32>().unwrap());
    let mut run = open(&format!("#scenario={scenario}&seed={}", seed.unwrap_or(0)));
    let scale = usize::from(run.scale().world().is_some());
    if seed.is_none() && scale == 1 {
        run.order(json!({ "type": "set", "path": "world.resolution", "value": 2 })).unwrap();
    }
    let luck = scenario.bytes().map(u32::from).fold(seed.unwrap_or(0), hexfolk_formula::draw::join);
    let mut soak = Soak {
        rules: run.scenario().to_string(),
        run,
        dice: Dice { luck, log: String::new() },
        marks: BTreeMap::new(),
        floor: 0,
        played: [0; 2],
        obeyed: BTreeMap::new(),
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        soak.mark();
        (0..100).for_each(|_| soak.round());
        while seed.is_some() && soak.played[scale] < [10_000_000, 10_000][scale] {
            soak.round();
        }
        let marks = soak.marks().clone();
        replay(&soak.run, &marks);
    }));
    if let Err(panic) = outcome {
        let latest = Vec::from_iter(soak.dice.log.lines().rev().take(12));
        println!("Latest first:\n{}\n#{}", latest.join("\n"), link_of(&soak.run));
        resume_unwind(panic);
    }
    let (step, [ticks, turns]) = (soak.run.step(), soak.played);
    println!("{scenario}: step {step}, {ticks} person-ticks, {turns} turns, {:?}", soak.obeyed);
    assert!(soak.obeyed.len() > 3, "too few types of command were obeyed");
}

#[test]
fn every_type_of_command_is_sent() {
    let (run, mut dice) = (open("#scenario=tribe"), Dice { luck: 0, log: String::new() });
    let sound = |kind: &String| {
        let mut whim = Whim { run: &run, dice: &mut dice };
        (0..9).any(|_| Command::from_json(&whim.of(kind)).is_ok())
    };
    assert!(types().len() >= 25 && types().iter().all(sound));
}

macro_rules! soaks {
    ($($scenario:ident)*) => {$(
        #[test]
        fn $scenario() {
            soak(stringify!($scenario));
        }
    )*};
}

soaks!(village tribe orchard famine town earth planet farmers);
