//! The two scales, behind the few things that a timeline asks of either.

use hexfolk_formula::{Column, Part};
use hexfolk_terms::{Card, Event, Legend, Stopped, Subject, Watch};
use hexfolk_village::{SYSTEMS, TICKS_PER_SECOND, Village};
use hexfolk_world::{PHASES, World};

use crate::fault::Fault;

/// Turns in a second at normal speed.
const TURNS_PER_SECOND: u32 = 10;

/// What a run is of.
#[derive(Clone, Debug)]
pub enum Scale {
    /// People on a local map. A step is a tick.
    Village(Box<Village>),
    /// Populations on a globe. A step is a turn.
    World(Box<World>),
}

/// Gives the same expression for either scale.
macro_rules! either {
    ($scale:expr, $it:ident => $body:expr) => {
        match $scale {
            Scale::Village($it) => $body,
            Scale::World($it) => $body,
        }
    };
}
pub(crate) use either;

impl Scale {
    /// The village, if it is one.
    pub fn village(&self) -> Option<&Village> {
        if let Scale::Village(village) = self { Some(village) } else { None }
    }

    /// The world, if it is one.
    pub fn world(&self) -> Option<&World> {
        if let Scale::World(world) = self { Some(world) } else { None }
    }

    /// Steps so far.
    #[inline]
    pub fn step(&self) -> u32 {
        match self {
            Scale::Village(village) => village.tick(),
            Scale::World(world) => world.turn(),
        }
    }

    /// At normal speed.
    pub fn steps_per_second(&self) -> u32 {
        if self.village().is_some() { TICKS_PER_SECOND } else { TURNS_PER_SECOND }
    }

    /// The parts of a step, in order.
    pub fn systems(&self) -> &'static [&'static str] {
        if self.village().is_some() { &SYSTEMS } else { &PHASES }
    }

    /// The key of a scenario that describes it: `village` or `world`.
    pub fn key(&self) -> &'static str {
        if self.village().is_some() { "village" } else { "world" }
    }

    /// The time in words.
    pub fn clock(&self) -> String {
        match self {
            Scale::Village(village) => village.summary().clock,
            Scale::World(world) => world.summary(0).clock,
        }
    }

    /// Everyone alive.
    pub fn people(&self) -> f64 {
        match self {
            Scale::Village(village) => village.people().into(),
            Scale::World(world) => world.people(),
        }
    }

    /// Describes something. `shuffle` deals the colours of identities.
    pub fn card(&self, subject: Subject, shuffle: u32) -> Option<Card> {
        match self {
            Scale::Village(village) => village.card(subject),
            Scale::World(world) => world.card(subject, shuffle),
        }
    }

    /// Terrain, and then each property of hexes.
    pub fn hex_legends(&self) -> Vec<Legend> {
        either!(self, it => it.hex_legends())
    }

    /// A formula's value for each hex.
    pub fn survey(&self, formula: &str) -> Result<Vec<f64>, Fault> {
        Ok(either!(self, it => it.survey(formula))?)
    }

    /// The names of its collections, such as `people`.
    pub fn collections(&self) -> Vec<&str> {
        either!(self, it => it.vocabulary()).collections().map(|(name, _)| name).collect()
    }

    /// The `wanted` names of a collection's members.
    pub fn columns(&self, of: &str, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Column>, Fault> {
        let columns = either!(self, it => it.columns(of, wanted));
        columns.ok_or_else(|| Fault::unknown("collection", of, &self.collections()))
    }

    /// The value of a formula that has no subject.
    pub fn evaluate(&self, formula: &str) -> Result<f64, Fault> {
        Ok(either!(self, it => it.evaluate(formula))?)
    }

    /// The same value, opened into its parts.
    pub fn explain(&self, formula: &str) -> Result<Part, Fault> {
        Ok(either!(self, it => it.explain(formula))?)
    }

    /// About what a step costs, in the person-ticks of a village.
    pub fn work(&self) -> u32 {
        either!(self, it => it.work())
    }

    pub(crate) fn weight(&self) -> usize {
        either!(self, it => it.weight())
    }

    #[inline]
    pub(crate) fn advance(&mut self, lap: &mut dyn FnMut(usize)) {
        either!(self, it => it.advance_timed(lap));
    }

    pub(crate) fn stopped(&self, watch: &mut Watch) -> Option<Stopped> {
        either!(self, it => it.stopped(watch))
    }

    /// What has happened in this step.
    #[inline]
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        match self {
            Scale::Village(village) => village.take_events(),
            Scale::World(world) => world.events(),
        }
    }

    /// The same for a step that the chronicle already has.
    #[inline]
    pub(crate) fn skip_events(&mut self) {
        if let Scale::Village(village) = self {
            village.take_events();
        }
    }

    /// The time of any step, in words.
    pub fn date(&self, step: u32) -> String {
        either!(self, it => it.date(step))
    }

    /// Which day a step lies in, from 0. In a world it is the turn.
    pub(crate) fn period(&self, step: u32) -> u32 {
        self.village().map_or(step, |village| village.day_of(step))
    }

    /// As in "Day 3" or "8,500 BC".
    pub(crate) fn period_name(&self, step: u32) -> String {
        self.village().map_or_else(|| self.date(step), |_| format!("Day {}", self.period(step) + 1))
    }

    pub(crate) fn first_step_of(&self, period: u32) -> u32 {
        self.village().map_or(period, |village| village.midnight_of(period))
    }

    /// Every name that a formula can use here, and how each function is called.
    pub fn words(&self) -> Vec<String> {
        either!(self, it => it.vocabulary()).words()
    }
}
