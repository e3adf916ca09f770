//! From a link to a run at step 0.

use std::rc::Rc;

use hexfolk_terms::{Task, Watch, pause};

use super::{Hash, MOST_WARNINGS, Origin, Run};
use crate::VERSION;
use crate::command::Stamped;
use crate::fault::Fault;
use crate::itinerary::Itinerary;
use crate::keyframes::Keyframes;
use crate::link::Link;
use crate::moment::Moment;
use crate::scenario::Scenario;
use crate::seed::DEFAULT_SEED;
use crate::setting::Setting;
use crate::size::Size;

const LONGEST_SEED: usize = 1_000;
const MOST_SETTINGS: usize = 1_000;
const MOST_COMMANDS: usize = 100_000;

/// A step cannot be sliced across frames, so this bounds how long one can take.
const MOST_COMMANDS_IN_A_STEP: usize = 1_000;

fn check_count(commands: usize) -> Result<(), Fault> {
    match commands {
        ..=MOST_COMMANDS => Ok(()),
        _ => Err(Fault(format!("a run can hold {MOST_COMMANDS} commands, and no more"))),
    }
}

/// Each part of a miracle counts as a command.
fn check_step<'a>(step: u32, commands: impl Iterator<Item = &'a Stamped>) -> Result<(), Fault> {
    let parts = |it: &Stamped| it.command["commands"].as_array().map_or(0, Vec::len).max(1);
    match commands.map(parts).sum() {
        ..=MOST_COMMANDS_IN_A_STEP => Ok(()),
        _ => Err(Fault(format!(
            "step {step} can hold {MOST_COMMANDS_IN_A_STEP} commands, and no more; play on a little"
        ))),
    }
}

/// Checks that `log` with one more command at its end is within the limits.
pub(super) fn check_room(log: &[Stamped], next: &Stamped) -> Result<(), Fault> {
    check_count(log.len() + 1)?;
    Size::of(&next.command).check_depth("the command")?;
    check_step(next.step, log.iter().rev().take_while(|it| it.step == next.step).chain([next]))
}

pub(crate) fn check_inputs(link: &Link) -> Result<(), Fault> {
    if link.seed.as_ref().is_some_and(|seed| seed.chars().count() > LONGEST_SEED) {
        return Err(Fault(format!("the seed is longer than {LONGEST_SEED} characters")));
    }
    if link.settings.len() > MOST_SETTINGS {
        return Err(Fault(format!("there are more than {MOST_SETTINGS} settings")));
    }
    if !link.commands.is_sorted_by_key(|stamped| stamped.step) {
        return Err(Fault("the link's commands are not in the order of their steps".to_owned()));
    }
    link.rules_size().check()?;
    link.commands_size().check_depth("a command")?;
    check_count(link.commands.len())?;
    let mut steps = link.commands.chunk_by(|a, b| a.step == b.step);
    steps.try_for_each(|commands| check_step(commands[0].step, commands.iter()))
}

/// The link's scenario with its settings. Another version's are tried one by one, since some may
/// mean nothing here.
async fn scenario(link: &Link, warnings: &mut Vec<String>) -> Result<Rc<Scenario>, Fault> {
    let base = link.scenario.resolve()?;
    let with = async |mut json, settings: &[Setting]| {
        settings.iter().try_for_each(|setting| setting.apply(&mut json))?;
        Scenario::compiling(json).await
    };
    let whole = with(base.clone(), &link.settings).await;
    if whole.is_ok() || link.stamp.is_none_or(|stamp| stamp.version == VERSION) {
        return whole;
    }
    let mut scenario = Scenario::compiling(base).await?;
    for setting in link.settings.chunks(1) {
        match with(scenario.json.clone(), setting).await {
            Ok(changed) => scenario = changed,
            Err(fault) => {
                warnings.push(format!("A setting no longer applies, and was skipped: {fault}"))
            }
        }
    }
    warnings.truncate(MOST_WARNINGS);
    Ok(scenario)
}

impl Run {
    /// The link's run at step 0, with its commands ahead of it.
    pub fn open(link: &Link) -> Result<Run, Fault> {
        Run::start(link, None).finish()
    }

    /// The same, a slice at a time. If its first step is a long one, that is worked out too.
    pub fn opening(link: &Link) -> Task<'_, Result<Run, Fault>> {
        Task::new(async move {
            let mut run = Run::start(link, None).await?;
            while !run.foresee(&mut || false) {
                pause().await;
            }
            Ok(run)
        })
    }

    /// At `origin`, if there is one.
    pub(crate) fn start(link: &Link, origin: Option<Rc<Origin>>) -> Task<'_, Result<Run, Fault>> {
        Task::new(async move {
            check_inputs(link)?;
            let mut warnings = Vec::new();
            let first = match &origin {
                Some(origin) => origin.moment.clone(),
                None => {
                    let scenario = scenario(link, &mut warnings).await?;
                    Moment::first(scenario, link.seed.as_deref().unwrap_or(DEFAULT_SEED)).await?
                }
            };
            pause().await;
            let itinerary = Itinerary::new(&first);
            let mut run = Run::assemble(link, Keyframes::new(first), itinerary, origin);
            run.warnings.splice(..0, warnings);
            pause().await;
            Ok(run)
        })
    }

    /// A copy of this branch at its first step, with its commands ahead of it.
    pub fn replay(&self) -> Run {
        let mut keyframes = self.keyframes.clone();
        keyframes.fork(self.fixed(), self.first_step());
        let itinerary = Itinerary::new(keyframes.before(0));
        Run::assemble(&self.inputs, keyframes, itinerary, self.origin.clone())
    }

    /// At its first keyframe.
    pub(super) fn assemble(
        link: &Link,
        keyframes: Keyframes,
        itinerary: Itinerary,
        origin: Option<Rc<Origin>>,
    ) -> Run {
        let seed = link.seed.as_deref().unwrap_or(DEFAULT_SEED).to_owned();
        let mut run = Run {
            inputs: Link { seed: Some(seed), step: None, stamp: None, ..link.clone() },
            id: 1,
            origin,
            now: keyframes.before(0).clone(),
            keyframes,
            next_keyframe: 0,
            itinerary,
            past: Rc::new(()),
            branches: Vec::new(),
            unchecked: link.stamp.map(|stamp| (link.step.unwrap_or(0), stamp)),
            checking: None,
            warned: 0,
            watch: Watch::default(),
            watched: None,
            undone: Vec::new(),
            foreseen: None,
            spent: Vec::new(),
            hash: Hash::default(),
            founder: Run::open,
            warnings: Vec::new(),
        };
        run.arrive();
        run.itinerary.record(&mut run.now);
        run
    }

    /// Goes straight to a saved moment of this timeline.
    pub(crate) fn resume(&mut self, now: Moment, itinerary: Itinerary) {
        (self.now, self.itinerary, self.next_keyframe) = (now, itinerary, 0);
        self.arrive();
    }
}
