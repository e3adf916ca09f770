//! What a person or a settlement believes of the land, beside what is true.

use hexfolk_terms::Subject;

use super::{NodeSight, Scene};
use crate::grid::Cell;
use crate::state::{Fog, Window};

/// One mind's map.
#[derive(Clone, Copy)]
pub struct Belief<'a> {
    scene: Scene<'a>,
    /// Her row, unless it is a settlement's.
    row: Option<usize>,
    settlement: u32,
}

/// A node that is known.
#[derive(Clone, Copy, Debug)]
pub struct Known<'a> {
    /// The node as it really is.
    pub node: NodeSight<'a>,
    /// How full she expects it to be, from 0 to 1. A centre's entry does not say.
    pub level: Option<f32>,
    /// From 0 to 1.
    pub confidence: f32,
    /// What she thinks of its fruit, from 0 to 1, if its kind can be sick.
    pub score: Option<f32>,
}

impl<'a> Scene<'a> {
    /// That of a living person, or of the settlement whose centre this is.
    pub fn belief(self, subject: Subject) -> Option<Belief<'a>> {
        let state = &self.village.state;
        let (row, settlement) = match subject {
            Subject::Person(id) => state
                .people
                .row(id)
                .filter(|&row| !state.people.wild[row])
                .map(|row| (Some(row), state.people.settlement[row]))?,
            Subject::Building(id) if self.building(id)?.centre => {
                (None, state.buildings[id as usize].settlement)
            }
            _ => return None,
        };
        Some(Belief { scene: self, row, settlement })
    }

    /// Whether a node really is sick, which nobody can see.
    pub fn is_sick(self, node: u32) -> bool {
        self.village.state.nodes.sick[node as usize]
    }

    /// Whether people know only the ground that they have seen or been told of.
    pub fn is_fogged(self) -> bool {
        self.village.rules.spec.knowledge.fog
    }
}

impl<'a> Belief<'a> {
    fn fog(self) -> (&'a Fog, Window) {
        let (state, window) =
            (&self.scene.village.state, self.scene.village.rules.layout.window(self.settlement));
        (
            self.row.map_or(&state.settlements[self.settlement as usize].fog, |row| {
                &state.people.fog[row]
            }),
            window,
        )
    }

    /// Whether a hex has been seen or told of. Without fog, whether anyone has seen it.
    pub fn has_seen(self, cell: Cell) -> bool {
        let (fog, window) = self.fog();
        if self.scene.is_fogged() { fog.has(window, cell) } else { self.scene.explored(cell) }
    }

    /// A person's memories, or a centre's entries.
    pub fn nodes(self) -> Vec<Known<'a>> {
        let (reader, state) = (self.scene.reader(), &self.scene.village.state);
        let known = |id: u32, amount: Option<f32>, confidence: f32| {
            let learnt = self.row.filter(|_| reader.node_kind(id).spec.blight.is_some());
            Some(Known {
                node: self.scene.node(id)?,
                level: amount.map(|amount| amount / state.nodes.capacity[id as usize]),
                confidence,
                score: learnt.map(|row| reader.score(row, id)),
            })
        };
        match self.row {
            Some(row) => state.people.memories[row]
                .iter()
                .filter_map(|memory| known(memory.node, Some(reader.expected(memory)), 1.0))
                .collect(),
            None => state.settlements[self.settlement as usize]
                .entries
                .iter()
                .filter_map(|entry| known(entry.node, None, entry.confidence))
                .collect(),
        }
    }
}
