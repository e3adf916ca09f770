//! On entering a hex a person looks around, and what she sees is hers alone until she reports it.

use super::{Scratch, Tick, band};
use crate::clock::TICK;
use crate::grid::Cell;
use crate::read::Reader;
use crate::rules::Candidates;
use crate::state::{MOST_MEMORIES, Memory, NONE, Seen};

/// Ticks between checks of which hex someone is in: about a fifth of a hex at a walk.
const GLANCE: u32 = 8;

pub(super) fn look(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    for row in band(tick.state.people.rows(), tick.state.tick, GLANCE) {
        let (from, cell) =
            (tick.state.people.cell[row], tick.state.land.grid.nearest(tick.state.people.at(row)));
        if cell != from && tick.navigation.cost(cell) > 0 && tick.state.people.alive[row] {
            tick.tread(from, cell);
            tick.enter(row, cell, &mut scratch.nodes);
        }
    }
}

impl Reader<'_> {
    /// Whether she can keep one more node of an item in mind.
    #[inline]
    pub(super) fn has_mind_for(self, row: usize, item: usize) -> bool {
        let people = &self.state.people;
        usize::from(people.knows[item][row]) < self.rules.items[item].remember
            && people.memories[row].len() < MOST_MEMORIES
    }
}

impl Tick<'_> {
    fn tread(&mut self, from: Cell, to: Cell) {
        let land = &mut self.state.land;
        if let Some(direction) = land.grid.direction(from, to) {
            let cell = if direction < 3 { from } else { to };
            let mut crossings = land.trodden[cell];
            crossings[direction % 3] = crossings[direction % 3].saturating_add(1);
            land.trodden.set(cell, crossings);
        }
    }

    /// Takes up the pace of a hex's ground, and sees what is in sight of it. `nodes` is a buffer.
    pub fn enter(&mut self, row: usize, cell: Cell, nodes: &mut Vec<u32>) {
        let (land, people, sight) =
            (&mut self.state.land, &mut self.state.people, &self.rules.sight);
        people.cell[row] = cell;
        if people.knows.iter().any(|known| known[row] > 1) {
            people.pondering.push(row as u32);
        }
        if land.seen[cell] != Seen::Visited {
            for seen in land.grid.disc(cell, sight).flatten().map(Cell) {
                if land.seen[seen] == Seen::Never {
                    land.seen.set(seen, Seen::FromAfar);
                }
            }
            land.seen.set(cell, Seen::Visited);
        }
        let mut found = 0;
        for cells in land.grid.disc(cell, sight) {
            if nodes.len() <= found + cells.len() {
                nodes.resize(found + cells.len() + 1, NONE);
            }
            // Written without a branch, which no processor could predict.
            land.node.scan(cells, |node| {
                (nodes[found], found) = (node, found + usize::from(node != NONE))
            });
        }
        self.set_pace(row);
        nodes[..found].iter().for_each(|&node| self.see(row, node));
    }

    pub fn set_pace(&mut self, row: usize) {
        let people = &mut self.state.people;
        people.pace[row] = self.rules.spec.person.speed * (TICK * 10.0)
            / f32::from(self.navigation.cost(people.cell[row]).max(10));
    }

    pub fn see(&mut self, row: usize, node: u32) {
        let (knowledge, state) = (&self.rules.spec.knowledge, &mut *self.state);
        let amount = state.nodes.amount[node as usize];
        let known = state.people.memories[row].iter_mut().find(|memory| memory.node == node);
        let new = known.map(|memory| *memory = Memory { node, amount, tick: state.tick }).is_none();
        if amount < knowledge.worth
            || !self.navigation.connects(state.people.cell[row], state.nodes.cell[node as usize])
        {
            return;
        }
        let (finds, entries) = (
            &mut state.people.finds[row],
            &state.settlements[state.people.settlement[row] as usize].entries,
        );
        if finds.len() < knowledge.finds as usize
            && !finds.contains(&node)
            && !entries
                .iter()
                .any(|entry| entry.node == node && entry.confidence > knowledge.confirm_under)
        {
            finds.push(node);
        }
        if new && self.reader().has_mind_for(row, self.reader().node_kind(node).item) {
            self.remember(row, node);
        }
    }

    pub(super) fn remember(&mut self, row: usize, node: u32) {
        let (item, state) = (self.reader().node_kind(node).item, &mut *self.state);
        state.people.knows[item][row] += 1;
        state.people.memories[row].push(Memory {
            node,
            amount: state.nodes.amount[node as usize],
            tick: state.tick,
        });
        state.people.pondering.push(row as u32);
    }

    pub(super) fn forget(&mut self, row: usize, node: u32) {
        let (item, people) = (self.reader().node_kind(node).item, &mut self.state.people);
        let Some(memory) = people.memories[row].iter().position(|memory| memory.node == node)
        else {
            return;
        };
        people.memories[row].remove(memory);
        people.knows[item][row] -= 1;
        people.pondering.push(row as u32);
        for (aim, targets) in self.rules.actions.aims.iter().zip(&mut people.targets) {
            if matches!(aim.candidates, Candidates::Memories { .. }) && targets[row] == node {
                targets[row] = NONE;
            }
        }
    }
}
