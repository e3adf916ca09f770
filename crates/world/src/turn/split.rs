//! Where the split formula is positive, a population founds an identity of its own.

use std::rc::Rc;

use super::Turn;
use crate::census::Residents;
use crate::column::seldom;
use crate::names;
use crate::read::{Kind, Reader};
use crate::state::{Identity, State};

/// The latest identities to be founded, which may not have grown to where they will reach.
const RIVALS: usize = 48;

/// How far off, in kilometres, another people may come to be a new one's neighbour.
const REACH: f64 = 4000.0;

pub(super) fn split(turn: &mut Turn<'_>) {
    let (formula, program) = &turn.rules.split;
    turn.note(|trace, reader, row| {
        trace.split = Some(formula.explain(&reader, &reader.all(Kind::Populations), row))
    });
    let (reader, machine) = turn.split();
    let urges = machine.column(program, &reader, &reader.all(Kind::Populations));
    turn.locate();
    let residents = turn.residents.clone();
    for row in seldom(&urges, |urge| urge > 0.0) {
        let (reader, _) = turn.split();
        let (near, parent) =
            (reader.colours_near(row, &residents), reader.state.populations.identity[row]);
        let identity = turn.state.found_identity(None, None, Some(parent), near);
        (turn.state.populations.identity[row], turn.state.populations.capital[row]) =
            (identity, true);
    }
}

impl Reader<'_> {
    /// The colours of the peoples round a population, each weighted by its nearness: those met in
    /// six directions, and the young ones' capitals.
    fn colours_near(self, row: usize, residents: &Residents) -> Vec<(u32, f32)> {
        let (globe, populations) = (&*self.rules.globe, &self.state.populations);
        let (home, mut met) = (populations.cell[row], Vec::new());
        let mut meet = |identity: usize, kilometres: f64| {
            let nearness = (1.0 - kilometres / REACH) as f32;
            match met.iter_mut().find(|(known, _)| *known == identity) {
                Some((_, most)) => *most = nearness.max(*most),
                None => met.push((identity, nearness.max(0.0))),
            }
        };
        for side in 0..globe.neighbours(home).len() as u8 {
            let (mut cell, mut astern) = globe.cross(home, side);
            for step in 0..(REACH / globe.spacing()) as u32 {
                if let Some(other) = residents.of(cell).next() {
                    meet(populations.identity[other] as usize, f64::from(step) * globe.spacing());
                }
                (cell, astern) =
                    globe.cross(cell, (astern + 3) % globe.neighbours(cell).len() as u8);
            }
        }
        for (identity, &(_, capital)) in self.census.capitals.iter().enumerate().rev().take(RIVALS)
        {
            meet(identity, globe.distance(home, capital));
        }
        met.into_iter().map(|(it, nearness)| (self.state.identities[it].colour, nearness)).collect()
    }
}

impl State {
    /// Adds an identity with no populations yet, and returns its row. Unless it is given a colour, it
    /// avoids its parent's and those `near`.
    pub fn found_identity(
        &mut self,
        name: Option<&str>,
        colour: Option<u32>,
        parent: Option<u32>,
        mut near: Vec<(u32, f32)>,
    ) -> u32 {
        let (id, parent) = (self.next_identity, parent.map(|row| &self.identities[row as usize]));
        let name: Rc<str> = name.map_or_else(|| names::name(self.keys.names, id).into(), Rc::from);
        let latest = self.identities.iter().rev().take(RIVALS);
        near.extend(latest.map(|rival| (rival.colour, 0.02)));
        near.extend(parent.map(|parent| (parent.colour, 3.0)));
        let identity = Identity {
            id,
            colour: colour.unwrap_or_else(|| names::colour(self.keys.names, id, &near)),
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
