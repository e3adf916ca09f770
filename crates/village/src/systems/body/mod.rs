//! Bodies in a running village: each lives a second at a time, and its state slows its owner.

mod hunger;
mod metabolism;

use std::mem::replace;
use std::ops::Range;

use hexfolk_formula::draw;

pub(crate) use metabolism::Physique;

use super::{Happening, Scratch, Tick, band};
use crate::clock::TICKS_PER_SECOND;
use crate::read::Reader;
use crate::rules::{Rules, Status};
use crate::spec::Hunger;
use crate::state::{Body, ONE, fixed};

pub(super) fn live(tick: &mut Tick<'_>, _: &mut Scratch) {
    if tick.rules.metabolism.is_none() {
        return;
    }
    for row in band(tick.state.people.rows(), tick.state.tick, TICKS_PER_SECOND) {
        let person = tick.state.people.id[row];
        if tick.state.people.alive[row]
            && tick.tend(row, |physique, body| physique.pass(body).fattened) == Some(true)
        {
            tick.happenings.note(Happening::Fattened { person });
        }
    }
}

impl Rules {
    pub(crate) fn physique(&self, species: u8) -> Option<Physique<'_>> {
        Some(Physique {
            metabolism: self.metabolism.as_ref()?,
            build: self.species.get(usize::from(species))?.build.as_ref()?,
        })
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn has_body(self, row: usize) -> bool {
        self.rules.metabolism.is_some() && self.state.people.embodied[row]
    }

    #[inline]
    pub fn body(self, row: usize) -> Option<(Physique<'a>, &'a Body)> {
        let people = &self.state.people;
        self.has_body(row)
            .then(|| Some((self.rules.physique(people.species[row])?, &people.body[row])))?
    }

    /// The alert and the effect that go with her body's state.
    #[inline]
    pub fn status(self, row: usize) -> Option<&'a Status> {
        let metabolism = self.rules.metabolism.as_ref().filter(|_| self.has_body(row))?;
        Some(&metabolism.states[self.state.people.nourishment[row] as usize])
    }

    /// How fast she walks, as a share of the usual.
    #[inline]
    pub fn gait(self, row: usize) -> f32 {
        if self.rules.species.is_empty() {
            return 1.0;
        }
        let burden = self.body(row).map_or(1.0, |(physique, body)| {
            let heavy = if physique.is_heavy(body) {
                physique.metabolism.spec.fat.heavy_speed
            } else {
                1.0
            };
            heavy * self.status(row).map_or(1.0, |status| status.speed)
        });
        self.rules.species[usize::from(self.state.people.species[row])].speed * burden
    }

    /// How fast she works, as a share of the usual.
    #[inline]
    pub fn zeal(self, row: usize) -> f32 {
        self.status(row).map_or(1.0, |status| status.work)
    }
}

impl Tick<'_> {
    /// Changes her body, if she has one, and then all that follows from it. This is the one place
    /// where a state changes, so its effect and its alert are swapped once.
    pub fn tend<T>(
        &mut self,
        row: usize,
        change: impl FnOnce(Physique<'_>, &mut Body) -> T,
    ) -> Option<T> {
        let (rules, people) = (self.rules, &mut self.state.people);
        let physique = rules.physique(people.species[row]).filter(|_| people.embodied[row])?;
        let (body, need) = (&mut people.body[row], physique.metabolism.need);
        let (heavy, outcome, state) =
            (physique.is_heavy(body), change(physique, body), physique.state(body));
        let was = replace(&mut people.nourishment[row], state);
        let range = rules.stats.all[need].range;
        let points = range.max - range.min;
        people.stats[need][row] = range.add(range.min, points * physique.satiety(body, points));
        if state != was {
            self.happenings.note(Happening::Nourished { person: people.id[row], was, state });
        }
        if state != was || physique.is_heavy(body) != heavy {
            self.set_pace(row);
        }
        Some(outcome)
    }

    /// Gives these rows the model of hunger that their species has. Someone who is `new` starts well
    /// fed and with her species' wounds; anyone else gets a body that is as hungry as she was.
    pub fn embody(&mut self, rows: Range<usize>, new: bool) {
        let rules = self.rules;
        for row in rows {
            let people = &mut self.state.people;
            let (species, had) = (people.species[row], people.embodied[row]);
            let physique = rules
                .physique(species)
                .filter(|_| rules.species[usize::from(species)].hunger == Hunger::Body);
            people.embodied[row] = physique.is_some();
            match physique {
                None => (people.body[row], people.nourishment[row]) = Default::default(),
                Some(_) if had => {}
                Some(physique) => self.grow_body(row, physique, new),
            }
            self.tend(row, |_, _| {});
        }
    }

    fn grow_body(&mut self, row: usize, physique: Physique<'_>, new: bool) {
        let (people, need) = (&self.state.people, physique.metabolism.need);
        let mut body =
            physique.grow(draw::unit(draw::join(self.state.keys.family, people.id[row]), 3));
        if new {
            for (kind, wound) in &physique.build.wounds {
                let damage = fixed(self.values(wound, row..row + 1)[0]).min(ONE) as u32;
                body.parts
                    .iter_mut()
                    .filter(|part| usize::from(part.kind) == *kind)
                    .for_each(|part| part.damage = damage);
            }
        } else {
            let points = self.rules.stats.all[need].range.max - people.stats[need][row];
            let lack = fixed(points * physique.metabolism.spec.per_point).min(body.fat);
            (body.fat, body.taken) = (body.fat - lack, body.taken - lack);
        }
        self.state.people.body[row] = body;
    }

    /// Adds to the damage of the soundest part of a kind, or of any part by luck. `by` is a species.
    pub fn injure(&mut self, row: usize, kind: Option<u8>, damage: f32, by: Option<u8>) {
        let person = self.state.people.id[row];
        let luck = draw::join(draw::join(self.state.keys.family, self.state.tick), person);
        let hurt = self.tend(row, |_, body| {
            let kind = kind.or_else(|| {
                Some(body.parts.get(draw::below(luck, body.parts.len() as u32) as usize)?.kind)
            })?;
            let part = body.parts.iter_mut().filter(|part| part.kind == kind).min()?;
            part.damage = (u64::from(part.damage) + fixed(damage.min(1.0))).min(ONE) as u32;
            Some(kind)
        });
        self.happenings.note(Happening::Injured { person, part: hurt.flatten(), by });
    }
}
