//! A run at one step: the village or world, its scenario, and how far down the log it has got.

use std::rc::Rc;

use hexfolk_terms::{Digest, Event, Instalment, Task};
use hexfolk_world::Import;

use crate::command::{Command, Stamped, property_for};
use crate::fault::Fault;
use crate::run::Run;
use crate::scale::{Scale, either};
use crate::scenario::{Rules, Scenario};
use crate::visit::Visit;

#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub scale: Scale,
    pub scenario: Rc<Scenario>,
    /// Commands of the log that it includes.
    pub applied: usize,
    /// Steps that its scale's own clock has not counted.
    pub lag: u32,
    /// Those begun so far.
    pub visits: u32,
    /// The one that its village is of, if it is.
    pub visit: Option<Rc<Visit>>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    Applied,
    /// It is at the other scale now, which the event tells.
    Moved(Event),
    /// Nothing has changed: the command alters the set-up, which takes a new run.
    NeedsNewRun,
}

impl Moment {
    /// At step 0.
    pub async fn first(scenario: Rc<Scenario>, seed: &str) -> Result<Moment, Fault> {
        Ok(Moment {
            scale: scenario.found(seed).await?,
            scenario,
            applied: 0,
            lag: 0,
            visits: 0,
            visit: None,
        })
    }

    #[inline]
    pub fn step(&self) -> u32 {
        self.scale.step() + self.lag
    }

    /// Whether it is a village at its tick 0. In the next everyone picks all of her targets, which
    /// takes as long as many other ticks.
    #[inline]
    pub fn has_long_step(&self) -> bool {
        self.scale.village().is_some_and(|village| village.tick() == 0)
    }

    /// Takes that step, a slice at a time.
    pub fn after_long_step(mut self) -> Task<'static, Moment> {
        Task::new(async move {
            if let Scale::Village(village) = &mut self.scale {
                village.advancing().await;
            }
            self
        })
    }

    /// The waiting world during a visit, and otherwise itself.
    pub fn home(&self) -> &Moment {
        self.visit.as_ref().map_or(self, |visit| &visit.home)
    }

    pub fn hash(&self) -> u64 {
        Digest::whole(|digest| self.hash_more(digest))
    }

    /// Adds the state's next part to a digest, and after the last gives the hash.
    pub fn hash_more(&self, digest: &mut Digest) -> Option<u64> {
        let own = either!(&self.scale, it => it.hash_more(digest))?;
        Some(self.visit.as_ref().map_or(own, |visit| visit.hash(own)))
    }

    /// The log's next command, if this step includes it.
    #[inline]
    pub fn due(&self, log: &[Stamped]) -> Option<Result<Command, Fault>> {
        let next = log.get(self.applied).filter(|next| next.step <= self.step())?;
        Some(Command::from_json(&next.command))
    }

    /// Applies what is [due](Self::due), or passes it by if it is refused.
    pub fn follow(&mut self, due: Result<Command, Fault>) -> Result<Effect, Fault> {
        let effect = due.and_then(|command| self.apply(&command));
        self.applied += 1;
        match effect? {
            Effect::NeedsNewRun => Err(Fault("it changes the set-up".to_owned())),
            effect => Ok(effect),
        }
    }

    /// Follows the log up to this step.
    #[inline]
    pub fn catch_up(&mut self, log: &[Stamped]) {
        while let Some(due) = self.due(log) {
            _ = self.follow(due);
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
            (Command::Visit(whom), Scale::World(_)) => {
                return self.begin_visit(whom, Run::open).map(Effect::Moved);
            }
            (Command::Visit(_), _) if self.visit.is_some() => {
                return Err(Fault("visit: one is under way already; `leave` it first".to_owned()));
            }
            (Command::Leave, _) => {
                let visit = self.visit.clone();
                let visit =
                    visit.ok_or_else(|| Fault("leave: no visit is under way".to_owned()))?;
                return self.end_visit(&visit).map(Effect::Moved);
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

    /// The same, where neither a new run can be started nor the scale be left.
    pub fn apply_live(&mut self, command: &Command) -> Result<(), Fault> {
        if command.is_move() {
            return Err(Fault(format!("`{}` must be sent by itself", command.name())));
        }
        match self.apply(command)? {
            Effect::Applied | Effect::Moved(_) => Ok(()),
            Effect::NeedsNewRun => {
                Err(Fault("it changes the set-up, which takes a new run".to_owned()))
            }
        }
    }

    fn amend(&mut self, command: &Command) -> Result<Effect, Fault> {
        let mut json = self.scenario.json.clone();
        command.edit(&mut json)?;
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
            _ if self.visit.is_some() => {
                return Err(Fault(
                    "it changes the set-up, which a visited village takes from its world; leave, and change `visit` there".to_owned(),
                ));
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
