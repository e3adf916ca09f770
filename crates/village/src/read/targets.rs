//! What `target.` reaches: a candidate as she believes it to be, which is not always as it is.

use super::facts::Thing;
use super::{Fact, Reader};
use crate::clock::{TICK, TICKS_PER_SECOND};
use crate::grid::Cell;
use crate::rules::{Candidates, HUGE, Want};
use crate::systems::Source;

impl Reader<'_> {
    pub(super) fn of_target(self, row: usize, aim: usize, target: u32, fact: Fact) -> f64 {
        let people = &self.state.people;
        let thing = match self.rules.actions.aims[aim].candidates {
            Candidates::Memories { .. } => Thing::Node(target),
            Candidates::Hexes { .. } => Thing::Hex(Cell(target)),
            Candidates::Sources(want) => {
                return self.of_source(row, Source::of_target(target), want, fact).into();
            }
            Candidates::Company { .. } => match people.row(target) {
                Some(other) => Thing::Person(other),
                None => return 0.0,
            },
        };
        let memory = || people.memories[row].iter().find(|memory| memory.node == target);
        match (fact, thing) {
            (Fact::Distance, Thing::Person(other)) => {
                people.at(row).distance(people.at(other)).into()
            }
            (Fact::Distance, _) => self.distance(row, self.cell(thing)).into(),
            (Fact::Amount, _) => memory().map_or(0.0, |memory| memory.amount.into()),
            (Fact::Age, _) => memory().map_or(0.0, |memory| {
                f64::from(self.state.tick - memory.tick) / f64::from(TICKS_PER_SECOND)
            }),
            (Fact::Score, _) => self.score(row, target).into(),
            (Fact::Unknown, _) => self.unknown(row, self.cell(thing)).into(),
            (Fact::Liking, _) => self.liking(row, target).into(),
            (Fact::Personal(field), Thing::Person(other)) => {
                let mut value = [0.0];
                self.personal(field, other, &mut value);
                value[0]
            }
            (Fact::Ground(ground), Thing::Hex(cell)) => self.ground(cell, ground).into(),
            _ => self.fact(thing, fact),
        }
    }

    fn distance(self, row: usize, cell: Cell) -> f32 {
        self.state.people.at(row).distance(self.state.land.grid.centre(cell))
    }

    /// One that has come to offer nothing reads as no units, for an effort beyond all others.
    fn of_source(self, row: usize, source: Source, want: Want, fact: Fact) -> f32 {
        let (link, node) = (
            || self.offer(row, source, want),
            if let Source::Node(node) = source { Some(node) } else { None },
        );
        let item = || {
            node.map_or_else(
                || link().map(|link| link.item),
                |node| Some(self.node_kind(node).item),
            )
        };
        let rules = || item().map(|item| &self.rules.items[item]);
        match fact {
            Fact::Exists => 1.0,
            Fact::Id => node.map_or(-1.0, |node| node as f32),
            Fact::Item => item().unwrap_or(self.rules.items.len()) as f32,
            Fact::Distance => {
                node.map_or(0.0, |node| self.distance(row, self.state.nodes.cell[node as usize]))
            }
            Fact::Score => node.map_or(self.untried(), |node| self.score(row, node)),
            Fact::Amount => link().map_or(0.0, |link| link.units as f32),
            Fact::Effort => link().and_then(|link| self.effort(row, link)).unwrap_or(HUGE),
            Fact::Gain => rules().map_or(0.0, |item| item.goodness),
            Fact::Lasts => {
                rules().and_then(|item| item.life).map_or(HUGE, |life| life as f32 * TICK)
            }
            _ => unreachable!("the lexicon has no name for that fact of a source"),
        }
    }
}
