//! A run at one step: the village or world, its scenario, and how far down the log it has got.

use std::rc::Rc;

use hexfolk_terms::Instalment;
use hexfolk_world::Import;

use crate::command::{Command, Stamped, property_for};
use crate::fault::Fault;
use crate::scale::{Scale, either};
use crate::scenario::{Rules, Scenario};

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub scale: Scale,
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
        self.scale.step()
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
        match (command, &mut self.scale) {
            (Command::Set { .. } | Command::Patch { .. }, _) => return self.amend(command),
            (Command::Miracle { commands, .. }, _) => {
                let mut after = self.clone();
                commands.iter().try_for_each(|part| after.apply_live(part))?;
                *self = after;
            }
            (Command::Paint(stroke), scale) => either!(scale, it => it.paint(stroke))?,
            (Command::PlaceNode { kind, at }, Scale::Village(village)) => {
                village.place_node(kind, *at)?
            }
            (Command::PlacePerson { at }, Scale::Village(village)) => village.place_person(*at)?,
            (Command::Order(order), Scale::Village(village)) => village.order(order)?,
            (Command::PlacePopulation(newcomers), Scale::World(world)) => world.place(newcomers)?,
            (Command::Import(import), Scale::World(_)) => self.import(import)?,
            (_, scale) => {
                return Err(Fault(format!(
                    "`{}` does not apply to a {}",
                    command.name(),
                    scale.key()
                )));
            }
        }
        Ok(Effect::Applied)
    }

    /// The same, where a new run cannot be started.
    pub fn apply_live(&mut self, command: &Command) -> Result<(), Fault> {
        match self.apply(command)? {
            Effect::Applied => Ok(()),
            Effect::NeedsNewRun => {
                Err(Fault("it changes the set-up, which takes a new run".to_owned()))
            }
        }
    }

    fn amend(&mut self, command: &Command) -> Result<Effect, Fault> {
        let mut json = self.scenario.json.clone();
        command.settings()?.iter().try_for_each(|setting| setting.apply(&mut json))?;
        let scenario = Scenario::new(json)?;
        match (&mut self.scale, &scenario.rules) {
            (Scale::Village(village), Rules::Village(rules))
                if !village.needs_founding_for(rules) =>
            {
                village.amend(rules.clone())?
            }
            (Scale::World(world), Rules::World(rules)) if !world.needs_founding_for(rules) => {
                world.amend(Rc::clone(rules))
            }
            _ => return Ok(Effect::NeedsNewRun),
        }
        self.scenario = scenario;
        Ok(Effect::Applied)
    }

    /// Adds the property first, if it is new.
    #[inline(never)]
    fn import(&mut self, import: &Import) -> Result<(), Fault> {
        Instalment::World.enter();
        let mut after = self.clone();
        if let Some(setting) = property_for(import, &self.scenario.json) {
            after.amend(&Command::Set { path: setting.path, value: setting.value })?;
        }
        if let Scale::World(world) = &mut after.scale {
            world.import(import)?;
        }
        *self = after;
        Ok(())
    }
}
