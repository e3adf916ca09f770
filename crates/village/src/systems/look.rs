//! On entering a hex a person looks around, and what she sees is hers alone until she reports it.

use std::ops::Range;

use hexfolk_formula::{BLOCK, blocks};
use hexx::Vec2;

use super::{Scratch, Tick, band, flagged};
use crate::clock::TICK;
use crate::grid::Cell;
use crate::read::Reader;
use crate::rules::{Candidates, Terrain};
use crate::state::{Entry, MOST_MEMORIES, Memory, NONE, Place, Seen, Window};

/// Ticks between checks of which hex someone is in: about a fifth of a hex at a walk.
pub(crate) const GLANCE: u32 = 8;

pub(super) fn look(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let Scratch { pairs: movers, nodes, .. } = scratch;
    for rows in blocks(band(tick.state.people.rows(), tick.state.tick, GLANCE)) {
        tick.list_movers(rows, movers);
        tick.fetch_surroundings(movers);
        for (row, cell) in movers.iter().map(|&(row, cell)| (row as usize, Cell(cell))) {
            if tick.navigation.cost(cell) > 0 && tick.state.people.alive[row] {
                tick.tread(tick.state.people.cell[row], cell);
                tick.enter(row, cell, nodes);
            }
        }
    }
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn terrain(self, cell: Cell) -> &'a Terrain {
        &self.rules.terrains[usize::from(self.state.land.terrain[cell])]
    }

    /// Whether she knows only the ground that she has seen or been told of. Beasts know their own.
    #[inline]
    pub fn is_fogged(self, row: usize) -> bool {
        self.rules.spec.knowledge.fog && !self.state.people.wild[row]
    }

    #[inline]
    pub fn window(self, row: usize) -> Window {
        self.rules.layout.window(self.state.people.settlement[row])
    }

    #[inline]
    pub fn has_seen(self, row: usize, cell: Cell) -> bool {
        !self.is_fogged(row) || self.state.people.fog[row].has(self.window(row), cell)
    }

    /// How many hexes that she has not seen would be in sight from a cell.
    pub fn unknown(self, row: usize, cell: Cell) -> u32 {
        if !self.is_fogged(row) {
            return 0;
        }
        self.state.people.fog[row].unknown(self.window(row), cell, &self.terrain(cell).view)
    }

    /// A node as it is now.
    #[inline]
    pub(super) fn sighting(self, node: u32) -> Memory {
        Memory { node, amount: self.state.nodes.amount[node as usize], tick: self.state.tick }
    }

    /// How much a memory is worth keeping: the fuller and the nearer home, the more. Her opinion of it
    /// plays no part, so that a shunned tree stays in mind to be tried again.
    #[inline]
    fn worth(self, plaza: Vec2, memory: &Memory) -> f32 {
        let (nodes, node) = (&self.state.nodes, memory.node as usize);
        let walk = self.state.land.grid.centre(nodes.cell[node]).distance(plaza);
        (0.3 + self.expected(memory) / nodes.capacity[node].max(1.0)) / (6.0 + walk)
    }

    /// Whether she can keep one more node of an item in mind.
    #[inline]
    pub(super) fn has_mind_for(self, row: usize, item: usize) -> bool {
        let people = &self.state.people;
        usize::from(people.knows[item][row]) < self.rules.items[item].remember
            && people.memories[row].len() < MOST_MEMORIES
    }
}

impl Tick<'_> {
    /// Those of a block of rows who are no longer in the hex that they last looked from, each with her new one.
    #[inline(always)]
    fn list_movers(&self, rows: Range<usize>, movers: &mut Vec<(u32, u32)>) {
        let (people, grid) = (&self.state.people, self.state.land.grid);
        let (first, count) = (rows.start, rows.len().min(BLOCK));
        let (x, y) = (&people.x[first..][..count], &people.y[first..][..count]);
        let last = &people.cell[first..][..count];
        let (mut cells, mut moved) = ([0; BLOCK], [0; BLOCK]);
        for lane in 0..count {
            cells[lane] = grid.nearest(Vec2::new(x[lane], y[lane])).0;
            moved[lane] = u8::from(cells[lane] != last[lane].0);
        }
        movers.clear();
        flagged(&moved, count, |lane| movers.push(((first + lane) as u32, cells[lane])));
    }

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
        self.state.people.cell[row] = cell;
        self.set_pace(row);
        if self.rules.has_beasts && self.state.people.wild[row] {
            return;
        }
        let (land, people) = (&mut self.state.land, &mut self.state.people);
        let sight = &self.rules.terrains[usize::from(land.terrain[cell])].view;
        if self.rules.spec.knowledge.fog {
            let window = self.rules.layout.window(people.settlement[row]);
            people.fog[row].lift(window, cell, sight);
        }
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
        nodes.clear();
        land.grid.disc(cell, sight).for_each(|cells| land.node.list(cells, nodes));
        nodes.iter().for_each(|&node| self.see(row, node));
    }

    pub fn set_pace(&mut self, row: usize) {
        let (gait, people) = (self.reader().gait(row), &mut self.state.people);
        people.pace[row] = self.rules.spec.person.speed * gait * (TICK * 10.0)
            / f32::from(self.navigation.cost(people.cell[row]).max(10));
    }

    pub fn see(&mut self, row: usize, node: u32) {
        let (knowledge, state) = (&self.rules.spec.knowledge, &mut *self.state);
        let amount = state.nodes.amount[node as usize];
        let known = state.people.memories[row].iter_mut().find(|memory| memory.node == node);
        let new = known.map(|memory| *memory = Memory { node, amount, tick: state.tick }).is_none();
        let (finds, entries) = (
            &state.people.finds[row],
            &state.settlements[state.people.settlement[row] as usize].entries,
        );
        let fresh =
            |entry: &Entry| (entry.node == node) & (entry.confidence > knowledge.confirm_under);
        if amount < knowledge.worth {
            return;
        }
        let found = finds.len() < knowledge.finds as usize
            && !finds.contains(&node)
            && !entries.iter().fold(false, |any, entry| any | fresh(entry));
        let (here, there) = (state.people.cell[row], state.nodes.cell[node as usize]);
        if !(found || new) || !self.navigation.connects(here, there) {
            return;
        }
        if found {
            state.people.finds.push(row, node);
        }
        if new {
            self.take_in(row, self.reader().sighting(node));
        }
    }

    /// Keeps a new node in mind if she has room. Where people learn, it can push out a much poorer one.
    #[inline]
    pub(super) fn take_in(&mut self, row: usize, new: Memory) {
        let (reader, item) = (self.reader(), self.reader().node_kind(new.node).item);
        if reader.has_mind_for(row, item) {
            return self.remember(row, new);
        }
        if self.rules.spec.knowledge.learning.is_none() {
            return;
        }
        let people = &self.state.people;
        let aimed_at = |node| {
            people.queue[row].iter().any(|task| task.place == Place::Node(node))
                || people.targets.iter().any(|targets| targets[row] == node)
        };
        let plaza = self.state.land.grid.centre(reader.plaza(people.settlement[row]));
        let offered = reader.worth(plaza, &new);
        let rivals =
            people.memories[row].iter().filter(|old| reader.node_kind(old.node).item == item);
        // Floats that are not negative are in the order of their bits.
        let poorest = rivals
            .map(|old| (reader.worth(plaza, old), old.node))
            .filter(|&(worth, node)| offered > 1.5 * worth && !aimed_at(node))
            .min_by_key(|(worth, _)| worth.to_bits());
        if let Some((_, node)) = poorest {
            self.forget(row, node);
            self.remember(row, new);
        }
    }

    pub(super) fn remember(&mut self, row: usize, memory: Memory) {
        let (item, people) = (self.reader().node_kind(memory.node).item, &mut self.state.people);
        people.knows[item][row] += 1;
        people.memories.push(row, memory);
        people.pondering.push(row as u32);
    }

    pub(super) fn forget(&mut self, row: usize, node: u32) {
        let (item, people) = (self.reader().node_kind(node).item, &mut self.state.people);
        let Some(memory) = people.memories[row].iter().position(|memory| memory.node == node)
        else {
            return;
        };
        people.memories.remove(row, memory);
        people.knows[item][row] -= 1;
        people.pondering.push(row as u32);
        for (aim, targets) in self.rules.actions.aims.iter().zip(&mut people.targets) {
            if matches!(aim.candidates, Candidates::Memories { .. } | Candidates::Sources(_))
                && targets[row] == node
            {
                targets[row] = NONE;
            }
        }
    }
}
