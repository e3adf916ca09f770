//! A run at one step: the village, its scenario, and how far down the log it has got.

use std::rc::Rc;

use hexfolk_village::Village;

use crate::command::{Command, Stamped};
use crate::fault::Fault;
use crate::scenario::Scenario;

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub village: Village,
    pub scenario: Rc<Scenario>,
    /// Commands of the log that it includes.
    pub applied: usize,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Applied,
    /// Nothing has changed: the command alters the set-up, which takes a new run.
    NeedsNewRun,
}

impl Moment {
    pub fn step(&self) -> u32 {
        self.village.tick()
    }

    /// Applies the log's commands up to this step, and hands `refused` those that do not apply.
    #[inline]
    pub fn catch_up(&mut self, log: &[Stamped], refused: &mut dyn FnMut(usize, Fault)) {
        while let Some(Stamped { command, .. }) =
            log.get(self.applied).filter(|next| next.step <= self.step())
        {
            match Command::from_json(command).and_then(|command| self.apply(&command)) {
                Ok(Effect::Applied) => {}
                Ok(Effect::NeedsNewRun) => {
                    refused(self.applied, Fault("it changes the set-up".to_owned()))
                }
                Err(fault) => refused(self.applied, fault),
            }
            self.applied += 1;
        }
    }

    pub fn apply(&mut self, command: &Command) -> Result<Effect, Fault> {
        match command {
            Command::PlaceNode { kind, at } => self.village.place_node(kind, *at)?,
            Command::PlacePerson { at } => self.village.place_person(*at)?,
            Command::Set { .. } | Command::Patch { .. } => {
                let mut json = self.scenario.json.clone();
                command.settings()?.iter().try_for_each(|setting| setting.apply(&mut json))?;
                let scenario = Scenario::new(json)?;
                if self.village.needs_founding_for(&scenario.rules) {
                    return Ok(Effect::NeedsNewRun);
                }
                self.village.amend(scenario.rules.clone())?;
                self.scenario = scenario;
            }
        }
        Ok(Effect::Applied)
    }
}
