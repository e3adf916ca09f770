//! A run: one timeline, which can be played, rewound and added to.

mod branch;
mod clock;
mod hash;
mod open;
mod send;

use std::mem::take;
use std::rc::Rc;

use hexfolk_formula::Part;
use hexfolk_terms::{Event, Stopped, Task, Watch};
use serde_json::Value;

pub use branch::Offshoot;
pub(crate) use branch::{Branch, MOST_BRANCHES, differences};
use hash::Hash;
pub(crate) use open::check_inputs;
pub use send::Sent;

use crate::command::{Command, Stamped};
use crate::dial::Dial;
use crate::fault::Fault;
use crate::foresight::Foresight;
use crate::future::Course;
use crate::itinerary::Itinerary;
use crate::keyframes::Keyframes;
use crate::link::{Link, Notes, Stamp, View};
use crate::moment::{Effect, Moment};
use crate::scale::Scale;
use crate::scenario::Source;
use crate::seed::DEFAULT_SEED;
use crate::visit::Visit;
use crate::{LAST_STEP, VERSION};

/// Warnings that are kept for the taking.
const MOST_WARNINGS: usize = 20;

/// Opens a link's run at step 0.
pub type Founder = fn(&Link) -> Result<Run, Fault>;

/// Where a timeline begins if it came from another version's save.
#[derive(Debug)]
pub(crate) struct Origin {
    pub version: u32,
    pub moment: Moment,
}

/// A scenario, a seed and a log of commands, and the step that is being looked at.
#[derive(Debug)]
pub struct Run {
    /// Only its scenario, seed, settings, commands and notes are used.
    pub(crate) inputs: Link,
    /// The number of its branch.
    pub(crate) id: u32,
    pub(crate) origin: Option<Rc<Origin>>,
    pub(crate) now: Moment,
    hash: Hash,
    pub(crate) keyframes: Keyframes,
    next_keyframe: u32,
    /// The keyframes of a run or a future that has been left. A step frees one, since a crowd's
    /// would take more than a frame all together.
    spent: Vec<Rc<Moment>>,
    pub(crate) itinerary: Itinerary,
    /// Replaced when the past stops being what it was, so that whoever holds on to some can tell.
    pub(crate) past: Rc<()>,
    /// The timelines that were left by acting in the past or starting anew, latest last.
    pub(crate) branches: Vec<Branch>,
    /// A link's step and stamp, until that step is reached.
    unchecked: Option<(u32, Stamp)>,
    /// The same from then on, until that step's hash has been worked out.
    checking: Option<(Stamp, Task<'static, u64>)>,
    /// Commands before this one have had their warning.
    warned: usize,
    pub(crate) warnings: Vec<String>,
    watch: Watch,
    /// The step at which `watch` last looked.
    watched: Option<u32>,
    /// Commands that have been undone, latest last.
    undone: Vec<Stamped>,
    /// The long step that comes next, if it has been begun, and the course that it was begun on.
    foreseen: Option<(Course, Foresight)>,
    /// Opens the runs that it needs to start anew, to go over to a branch or for a visit. If that is
    /// refused, so is whatever needed it, and nothing has changed.
    pub founder: Founder,
}

impl Run {
    /// The step that is being looked at.
    pub fn step(&self) -> u32 {
        self.now.step()
    }

    /// The furthest step that has been reached.
    pub fn horizon(&self) -> u32 {
        self.itinerary.horizon()
    }

    /// The earliest step that can be looked at: 0, unless it came from another version's save.
    pub fn first_step(&self) -> u32 {
        self.origin.as_ref().map_or(0, |origin| origin.moment.step())
    }

    /// Its title and pinned notes.
    pub fn notes(&self) -> &Notes {
        &self.inputs.notes
    }

    /// The same, to be changed.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.inputs.notes
    }

    /// Its scenario's dials.
    pub fn dials(&self) -> &[Dial] {
        &self.now.scenario.dials
    }

    /// The whole scenario, as it stands at this step. During a visit it is the village's.
    pub fn scenario(&self) -> &Value {
        &self.now.scenario.json
    }

    /// A number that is the same for as long as [`Run::scenario`] is.
    pub fn edition(&self) -> u32 {
        self.now.scenario.edition
    }

    /// Text that changes when its commands, notes or branches do.
    pub fn revision(&self) -> String {
        let (notes, branches) = (self.notes().digest(), self.branches.len());
        format!("{} {} {branches} {notes:x}", self.id, self.log().len())
    }

    /// Whether a link would leave something out that a save holds, or might be too large to open.
    pub fn needs_save(&self) -> bool {
        self.origin.is_some() || !self.branches.is_empty() || !self.inputs.is_sure_to_open()
    }

    /// Its seed.
    pub fn seed(&self) -> &str {
        self.inputs.seed.as_deref().unwrap_or(DEFAULT_SEED)
    }

    /// Its scenario's title, which during a visit is still the world's.
    pub fn title(&self) -> &str {
        &self.now.home().scenario.title
    }

    /// Where its scenario came from.
    pub fn source(&self) -> &Source {
        &self.inputs.scenario
    }

    /// The village or the world at this step.
    pub fn scale(&self) -> &Scale {
        &self.now.scale
    }

    /// If the next step is a long one, works it out for as long as `keep_going` says so. Says whether
    /// taking it would now be quick.
    pub fn foresee(&mut self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        if !self.now.has_long_step() {
            return true;
        }
        let foresight = self.take_foreseen().unwrap_or_else(|| Foresight::of(&self.now));
        let course = self.course();
        self.foreseen.insert((course, foresight)).1.work(keep_going)
    }

    /// None if something has been done since it was begun.
    #[inline]
    fn take_foreseen(&mut self) -> Option<Foresight> {
        let (course, foresight) = self.foreseen.take()?;
        (course == self.course()).then_some(foresight)
    }

    /// Takes one step, unless this is [`LAST_STEP`].
    pub fn advance(&mut self) {
        self.advance_timed(&mut |_| {});
    }

    /// Takes one step, and calls `lap` as each of the scale's systems ends.
    pub fn advance_timed(&mut self, lap: &mut dyn FnMut(usize)) {
        if self.step() == LAST_STEP {
            return;
        }
        self.spent.pop();
        Foresight::advance(self.take_foreseen(), &mut self.now.scale, lap);
        self.arrive();
        self.itinerary.record(&mut self.now);
    }

    /// Takes one step as playing does, and gives the stop point that came true in it, if any did.
    ///
    /// One that already holds does not fire, unless a command has only just been sent.
    pub fn play(&mut self, lap: &mut dyn FnMut(usize)) -> Option<Stopped> {
        if self.watched != Some(self.step()) {
            self.watch = Watch::default();
            let just_edited =
                self.log()[..self.now.applied].last().map_or(0, |last| last.step) == self.step();
            if !just_edited {
                self.now.scale.stopped(&mut self.watch);
            }
        }
        let scenario = Rc::as_ptr(&self.now.scenario);
        let place = (self.now.visits, self.visiting());
        self.advance_timed(lap);
        let step = self.step();
        // A move has set the watch already.
        if scenario != Rc::as_ptr(&self.now.scenario) && place == (self.now.visits, self.visiting())
        {
            self.watch = Watch::default();
        }
        self.watched = Some(step);
        self.now.scale.stopped(&mut self.watch).map(|stopped| Stopped { step, ..stopped })
    }

    /// Jumps as near to `step` as keyframes allow. The caller then advances the rest of the way,
    /// in slices as small as it likes.
    pub fn head_for(&mut self, step: u32) -> Result<(), Fault> {
        if step > LAST_STEP {
            return Err(Fault(format!("step {step} is past the last, which is {LAST_STEP}")));
        }
        if step < self.first_step() {
            return Err(Fault(format!(
                "this run came from another version's save, and begins at step {}",
                self.first_step()
            )));
        }
        if !(self.keyframes.before(step).step()..=step).contains(&self.step()) {
            self.keyframes.mark_approach(step);
            self.restore(step);
        }
        Ok(())
    }

    /// Spares the time and memory of keyframes, for a run that is only played onward. It can still
    /// go back, by replaying from further off.
    pub fn take_no_keyframes(&mut self) {
        self.keyframes.close();
    }

    /// Goes to the latest keyframe at or before `step`.
    fn restore(&mut self, step: u32) {
        (self.now, self.next_keyframe, self.watched) =
            (self.keyframes.before(step).clone(), 0, None);
        self.foreseen = None;
        self.arrive();
    }

    /// Goes to `step` in one go.
    pub fn seek(&mut self, step: u32) -> Result<(), Fault> {
        self.head_for(step)?;
        (self.step()..step).for_each(|_| self.advance());
        Ok(())
    }

    /// The value at this step of a formula that has no subject.
    pub fn evaluate(&self, formula: &str) -> Result<f64, Fault> {
        self.scale().evaluate(formula)
    }

    /// The same value, opened into its parts.
    pub fn explain(&self, formula: &str) -> Result<Part, Fault> {
        self.scale().explain(formula)
    }

    /// The scenario's value at a dotted path, as it stands at this step.
    pub fn setting(&self, path: &str) -> Option<&Value> {
        path.split('.').try_fold(&self.now.scenario.json, |value, key| {
            value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?))
        })
    }

    /// A link to this moment. It carries the commands that lie ahead too.
    pub fn link(&self, view: View, play: bool) -> Link {
        let stamp = Stamp { version: self.version(), hash: self.digest() };
        Link { play, stamp: Some(stamp), ..self.unstamped_link(view) }
    }

    /// The same, a slice at a time. The run can go on meanwhile.
    pub fn linking(&self, view: View, play: bool) -> Task<'static, Link> {
        let (link, version, hash) = (self.unstamped_link(view), self.version(), self.digesting());
        Task::new(
            async move { Link { play, stamp: Some(Stamp { version, hash: hash.await }), ..link } },
        )
    }

    /// That of the engine which began its timeline.
    fn version(&self) -> u32 {
        self.origin.as_ref().map_or(VERSION, |origin| origin.version)
    }

    /// A link to this moment with no version or hash.
    pub fn unstamped_link(&self, view: View) -> Link {
        Link { step: Some(self.step()), play: false, view, ..self.inputs.clone() }
    }

    /// What has not gone as its link said, since this was last called.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.check_stamp(&mut || true);
        take(&mut self.warnings)
    }

    pub(crate) fn log(&self) -> &[Stamped] {
        &self.inputs.commands
    }

    /// Completes a step: its commands, the check of a link that names it, and a keyframe.
    fn arrive(&mut self) {
        self.hash = Hash::default();
        while let Some(due) = self.now.due(&self.inputs.commands) {
            if due.as_ref().is_ok_and(Command::is_move) {
                // This is the last that is seen of the scale that it leaves.
                self.itinerary.note(&mut self.now);
            }
            let (index, left) = (self.now.applied, self.now.visit.clone());
            match self.now.follow(due) {
                Ok(Effect::Moved(event)) => self.settle_in(event, left),
                Err(fault) if index >= self.warned => {
                    self.warned = index + 1;
                    self.warnings.extend((self.warnings.len() < MOST_WARNINGS).then(|| {
                        let step = self.inputs.commands[index].step;
                        format!(
                            "The command at step {step} no longer applies, and was skipped: {fault}"
                        )
                    }));
                }
                _ => {}
            }
        }
        if let Some((_, stamp)) = self.unchecked.take_if(|(step, _)| *step == self.now.step()) {
            self.checking = Some((stamp, self.digesting()));
            self.check_stamp(&mut || false);
        }
        if self.step() >= self.next_keyframe {
            self.next_keyframe = self.keyframes.offer(&self.now);
        }
    }

    /// Follows up a move to the other scale. A world's stop points go on from how the visit `left`
    /// it, so that one fires for what was carried back, and none for what held already.
    fn settle_in(&mut self, event: Event, left: Option<Rc<Visit>>) {
        self.itinerary.tell(&mut self.now, event);
        (self.watch, self.watched, self.next_keyframe) = (Watch::default(), Some(self.step()), 0);
        if let Some(visit) = left {
            visit.home.scale.stopped(&mut self.watch);
        }
    }
}
