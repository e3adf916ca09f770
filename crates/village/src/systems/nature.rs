//! What the land does to a settlement: its conditions, how things grow, blight, and wild beasts.

use hexfolk_formula::{Machine, Program, Real, blocks, draw};
use hexx::Vec2;

use super::{Happening, Scratch, Tick};
use crate::clock::TICKS_PER_SECOND;
use crate::grid::Cell;
use crate::read::{Kind, Members, Reader};
use crate::rules::{HUGE, MOST_PEOPLE};

/// One settlement's values, by the index of the formula.
type Outputs<'a> = &'a dyn Fn(usize) -> f32;

pub(super) fn turn(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let (rules, machine) = (tick.rules, &mut scratch.machine);
    for (index, rule) in rules.conditions.iter().enumerate() {
        if let Some((_, program)) = rule.due(tick.state.tick) {
            tick.set_condition(index, program, machine);
        }
    }
    if tick.state.tick.is_multiple_of(TICKS_PER_SECOND) {
        tick.set_growth(machine);
        tick.spread_blight();
        tick.give_notice(machine);
    }
    if rules.has_beasts {
        tick.settlements_due(rules.calendar.day)
            .for_each(|settlement| tick.draw_beasts(settlement as u32, machine));
    }
}

impl Reader<'_> {
    pub fn of_settlement(
        self,
        program: &Program<f32>,
        settlement: u32,
        machine: &mut Machine<f32>,
    ) -> f32 {
        let row = settlement as usize;
        machine.begin(program, &self);
        machine.run(program, &Members::of(self, Kind::Settlements), row..row + 1).get(0)[0]
    }

    /// The hex of a settlement's territory where a formula is highest and positive, of those that `fit`.
    pub fn best_hex(
        self,
        program: &Program<f32>,
        settlement: u32,
        machine: &mut Machine<f32>,
        fits: &dyn Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (layout, mut best) = (&self.rules.layout, (None, 0.0));
        machine.begin(program, &self);
        for row in 0..layout.territory[1] {
            let first = layout.cell(settlement, [0, row]).index();
            for cells in blocks(first..first + layout.territory[0] as usize) {
                let scores = machine.run(program, &Members::of(self, Kind::Hexes), cells.clone());
                for (cell, &score) in cells.map(|cell| Cell(cell as u32)).zip(scores.get(0)) {
                    if score > best.1 && fits(cell) {
                        best = (Some(cell), score);
                    }
                }
            }
        }
        best.0
    }
}

impl Tick<'_> {
    /// Runs a program over the settlements, and hands `each` every one's outputs by their index.
    fn for_settlements(
        &mut self,
        program: &Program<f32>,
        machine: &mut Machine<f32>,
        each: &mut dyn FnMut(&mut Self, usize, Outputs<'_>),
    ) {
        machine.begin(program, &self.reader());
        for rows in blocks(0..self.state.settlements.len()) {
            let outputs =
                machine.run(program, &Members::of(self.reader(), Kind::Settlements), rows.clone());
            rows.enumerate().for_each(|(lane, settlement)| {
                each(self, settlement, &|output| outputs.get(output)[lane])
            });
        }
    }

    pub fn set_condition(
        &mut self,
        index: usize,
        program: &Program<f32>,
        machine: &mut Machine<f32>,
    ) {
        self.for_settlements(program, machine, &mut |tick, settlement, value| {
            tick.state.settlements[settlement].conditions[index] = value(0).normal()
        });
    }

    /// Tells of each notice as it comes true.
    fn give_notice(&mut self, machine: &mut Machine<f32>) {
        let (rules, count) = (self.rules, self.rules.notices.0.len());
        if count == 0 {
            return;
        }
        self.for_settlements(&rules.notices.1, machine, &mut |tick, settlement, test| {
            let (was, mut now) = (tick.state.settlements[settlement].noticed, 0);
            for notice in 0..count {
                // One that has come true stays so until its `until` holds, so that it is told once.
                let old = was >> notice & 1 == 1;
                let holds = if old { test(2 * notice + 1) == 0.0 } else { test(2 * notice) != 0.0 };
                now |= u32::from(holds) << notice;
                if holds && !old {
                    tick.happenings.note(Happening::Noticed {
                        settlement: settlement as u32,
                        notice: notice as u8,
                    });
                }
            }
            tick.state.settlements[settlement].noticed = now;
        });
    }

    pub fn set_growth(&mut self, machine: &mut Machine<f32>) {
        let Some(growth) = &self.rules.growth else { return };
        machine.begin(growth, &self.reader());
        for rows in blocks(0..self.state.nodes.kind.len()) {
            let (rates, nodes) = (
                machine.run(growth, &Members::of(self.reader(), Kind::Nodes), rows.clone()),
                &mut self.state.nodes,
            );
            for (lane, node) in rows.enumerate() {
                let (kind, rate) = (usize::from(nodes.kind[node]), |kind| rates.get(kind)[lane]);
                nodes.regrow[node] = self.rules.nodes[kind].regrow
                    * if rate(kind) > 0.0 { rate(kind).min(HUGE) } else { 0.0 };
            }
        }
    }

    /// Nodes fall sick and recover at the rates that keep the sick at their share.
    fn spread_blight(&mut self) {
        if self.rules.nodes.iter().all(|kind| kind.spec.blight.is_none()) {
            return;
        }
        let (nodes, moment) =
            (&mut self.state.nodes, draw::join(self.state.keys.land, self.state.tick));
        for ((node, &kind), sick) in (0..).zip(&nodes.kind).zip(&mut nodes.sick) {
            let Some(blight) = self.rules.nodes[usize::from(kind)].spec.blight else { continue };
            let recovers = TICKS_PER_SECOND as f32 / (blight.days * self.rules.calendar.day as f32);
            let turns =
                if *sick { recovers } else { recovers * blight.share / (1.0 - blight.share) };
            *sick ^= draw::unit(draw::join(moment, node), 6) < turns;
        }
    }

    /// Once a day, one more of each wild species comes to a settlement that has fewer than its `count`.
    fn draw_beasts(&mut self, settlement: u32, machine: &mut Machine<f32>) {
        for (species, wild) in (0..)
            .zip(&self.rules.species)
            .filter_map(|(index, species)| Some((index, species.wild.as_ref()?)))
        {
            let (reader, people) = (self.reader(), &self.state.people);
            let beasts = self.state.settlements[settlement as usize].beasts.iter();
            let count = beasts.filter(|&&row| people.species[row as usize] == species).count();
            if count as f32 + 1.0
                > reader.of_settlement(&wild.count, settlement, machine).clamp(0.0, 100.0)
                || people.beasts >= MOST_PEOPLE
            {
                continue;
            }
            let reaches = |cell| self.navigation.connects(reader.plaza(settlement), cell);
            if let Some(lair) = reader.best_hex(&wild.place, settlement, machine, &reaches) {
                let row = self.admit(settlement, lair, Vec2::ZERO, true);
                (self.state.people.species[row], self.state.people.born[row]) =
                    (species, self.state.tick.into());
                self.awaken(row..row + 1);
            }
        }
    }
}
