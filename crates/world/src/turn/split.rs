//! Where the split formula is positive, a population founds an identity of its own.

use std::rc::Rc;

use super::Turn;
use crate::names;
use crate::read::Kind;
use crate::state::{Identity, State};

/// The identities that a new one's colour tries to differ from: the latest to be founded.
const RIVALS: usize = 48;

pub(super) fn split(turn: &mut Turn<'_>) {
    let (formula, program) = &turn.rules.split;
    turn.note(|trace, reader, row| {
        trace.split = Some(formula.explain(&reader, &reader.all(Kind::Populations), row))
    });
    let (reader, machine) = turn.split();
    let urges = machine.column(program, &reader, &reader.all(Kind::Populations));
    for row in (0..urges.len()).filter(|&row| urges[row] > 0.0) {
        let identity =
            turn.state.found_identity(None, None, Some(turn.state.populations.identity[row]));
        (turn.state.populations.identity[row], turn.state.populations.capital[row]) =
            (identity, true);
    }
}

impl State {
    /// Adds an identity with no populations yet, and returns its row.
    pub fn found_identity(
        &mut self,
        name: Option<&str>,
        colour: Option<u32>,
        parent: Option<u32>,
    ) -> u32 {
        let (id, parent) = (self.next_identity, parent.map(|row| &self.identities[row as usize]));
        let name: Rc<str> = name.map_or_else(|| names::name(self.keys.names, id).into(), Rc::from);
        let rivals = &self.identities[self.identities.len().saturating_sub(RIVALS)..];
        let taken = |colour: u32| {
            rivals.iter().filter(|rival| rival.colour == colour).count()
                + RIVALS * usize::from(parent.is_some_and(|parent| parent.colour == colour))
        };
        let identity = Identity {
            id,
            colour: colour.unwrap_or_else(|| names::colour(self.keys.names, id, &taken)),
            founded: self.turn,
            parent: parent.map(Identity::handle),
            lineage: parent.map_or((id, name.clone()), |parent| parent.lineage.clone()),
            ended: None,
            name,
        };
        self.identities.push(identity);
        self.next_identity += 1;
        self.identities.len() as u32 - 1
    }
}
