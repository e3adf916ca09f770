//! Picks each action's target, for those whose knowledge or whereabouts have changed.
//!
//! Targets are kept between decisions, so a score can read its target without ranking anew.

use std::mem::swap;
use std::ops::Range;

use hexfolk_formula::{blocks, draw};
use hexfolk_terms::pause;

use super::{Purpose, Scratch, Tick};
use crate::read::{Candidacies, Reader};
use crate::rules::{Action, Aim, Candidates};
use crate::state::NONE;

/// Rows that have all of their targets picked together, while what they know is in the processor's cache.
const BATCH: usize = 24;

/// What is being weighed for one aim.
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    /// Rows and candidates.
    pub pairs: Vec<(u32, u32)>,
    /// For each pair, if the candidates are sources: the units to be had, and the effort.
    pub offers: Vec<[f32; 2]>,
}

pub(super) fn aim(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    if !tick.state.people.pondering.is_empty() {
        let count = gather(tick, &mut scratch.rows);
        pick_targets(tick, scratch, 0..count);
    }
}

/// The same, a slice at a time.
pub(super) async fn aiming(tick: &mut Tick<'_>, scratch: &mut Scratch) {
    let count = gather(tick, &mut scratch.rows);
    for first in (0..count).step_by(BATCH) {
        pick_targets(tick, scratch, first..count.min(first + BATCH));
        pause().await;
    }
}

/// Takes those who are pondering into `rows`, in order, and counts them.
fn gather(tick: &mut Tick<'_>, rows: &mut Vec<u32>) -> usize {
    rows.clear();
    swap(rows, &mut tick.state.people.pondering);
    rows.retain(|&row| tick.state.people.alive[row as usize]);
    rows.sort_unstable();
    rows.dedup();
    rows.len()
}

fn pick_targets(tick: &mut Tick<'_>, scratch: &mut Scratch, gathered: Range<usize>) {
    let (Scratch { rows, shortlist, values, .. }, rules) = (scratch, tick.rules);
    for rows in rows[gathered].chunks(BATCH) {
        tick.fetch_knowledge(rows);
        for (index, aim) in rules.actions.aims.iter().enumerate() {
            shortlist.pairs.clear();
            shortlist.offers.clear();
            for &row in rows {
                tick.list_candidates(row, index, aim, shortlist);
            }
            if !shortlist.pairs.is_empty() {
                tick.rank(aim, shortlist, values);
                keep_best(&shortlist.pairs, values, &mut tick.state.people.targets[index]);
            }
        }
    }
}

/// A tie goes to the candidate that was listed first.
fn keep_best(pairs: &[(u32, u32)], values: &[f32], targets: &mut [u32]) {
    let mut best = (NONE, 0.0_f32);
    for (&(row, candidate), &value) in pairs.iter().zip(values) {
        if row != best.0 || value > best.1 || best.1.is_nan() {
            best = (row, value);
            targets[row as usize] = candidate;
        }
    }
}

impl Reader<'_> {
    /// Whether an action is one that her species has.
    #[inline]
    pub fn is_for(self, row: usize, action: &Action) -> bool {
        action
            .species
            .as_ref()
            .is_none_or(|allowed| allowed[usize::from(self.state.people.species[row])])
    }
}

impl Tick<'_> {
    /// Lets go of her fleeting targets, but for that of the action that she is at.
    #[inline(always)]
    pub(super) fn reconsider(&mut self, row: usize) {
        let people = &mut self.state.people;
        for &(aim, action) in &self.rules.actions.fleeting {
            if action != people.action[row] {
                people.targets[aim][row] = NONE;
                if people.pondering.last() != Some(&(row as u32)) {
                    people.pondering.push(row as u32);
                }
            }
        }
    }

    /// Gives each candidate its value.
    fn rank(&mut self, aim: &Aim, shortlist: &Shortlist, values: &mut Vec<f32>) {
        values.clear();
        if let Some(rank) = &aim.rank {
            let (reader, machine) = self.machine(Purpose::Rank(aim.action), rank);
            for block in blocks(0..shortlist.pairs.len()) {
                values.extend(machine.run(rank, &Candidacies { reader, shortlist }, block).get(0));
            }
        }
        values.resize(shortlist.pairs.len(), 0.0);
    }

    #[inline(always)]
    fn list_candidates(&mut self, row: u32, index: usize, aim: &Aim, shortlist: &mut Shortlist) {
        let Shortlist { pairs, offers } = shortlist;
        let (people, person) = (&self.state.people, row as usize);
        let (reader, action) = (
            Reader { state: self.state, rules: self.rules },
            &self.rules.actions.all[aim.action as usize],
        );
        // She keeps the target that she is on her way to, and a hex until she has been there.
        let settled = people.action[person] == aim.action
            || aim.fleeting
            || matches!(aim.candidates, Candidates::Hexes { .. });
        if settled && people.targets[index][person] != NONE || !reader.is_for(person, action) {
            return;
        }
        let reachable = |cell| self.navigation.connects(people.cell[person], cell);
        let luck = || {
            draw::join(
                draw::join(self.state.keys.roaming ^ action.key, self.state.tick),
                people.id[person],
            )
        };
        match aim.candidates {
            Candidates::Memories { item } => {
                let nodes = people.memories[person].iter().map(|memory| memory.node);
                pairs.extend(
                    nodes
                        .filter(|&node| {
                            reader.node_kind(node).item == item
                                && reachable(self.state.nodes.cell[node as usize])
                        })
                        .map(|node| (row, node)),
                );
            }
            Candidates::Sources(want) => {
                let sources = reader.sources(person, move |item| reader.meets(want, item));
                sources.for_each(|whole| {
                    let link = reader.enough(person, whole, want);
                    if let Some(effort) = reader.effort(person, link) {
                        pairs.push((row, link.source.target()));
                        offers.push([link.units as f32, effort]);
                    }
                });
            }
            Candidates::Company { wild, tries, within } => {
                let settlement = &self.state.settlements[people.settlement[person] as usize];
                let roll = if wild { &settlement.beasts } else { &settlement.members };
                // A run of the roll from a random place, so that nobody is drawn twice.
                let first = draw::below(luck(), roll.len() as u32) as usize;
                let drawn = roll[first..].iter().chain(&roll[..first]);
                let drawn = drawn.take(tries as usize).map(|&other| other as usize);
                let known = people.bonds[person]
                    .iter()
                    .filter_map(|bond| people.row(bond.person))
                    .filter(|&other| people.wild[other] == wild);
                let range = within.unwrap_or(reader.terrain(people.cell[person]).sight);
                let near = |&other: &usize| {
                    other != person
                        && people.at(other).distance(people.at(person)) <= range
                        && reachable(people.cell[other])
                };
                pairs.extend(known.chain(drawn).filter(near).map(|other| (row, people.id[other])));
            }
            Candidates::Hexes { tries } if reader.is_fogged(person) => {
                let luck = luck();
                let draws = (0..tries).map(|attempt| draw::join(luck, attempt));
                let cells = people.fog[person].pick(reader.window(person), draws);
                pairs.extend(cells.filter(|&cell| reachable(cell)).map(|cell| (row, cell.0)));
            }
            Candidates::Hexes { tries } => {
                let (layout, listed, luck) = (&self.rules.layout, pairs.len(), luck());
                let cells = (0..tries).map(|attempt| {
                    let place = [0, 1].map(|axis| {
                        draw::below(
                            draw::join(luck, 2 * attempt + axis),
                            layout.territory[axis as usize],
                        )
                    });
                    layout.cell(people.settlement[person], place)
                });
                pairs.extend(cells.filter(|&cell| reachable(cell)).map(|cell| (row, cell.0)));
                if pairs.len() == listed {
                    self.state.people.pondering.push(row);
                }
            }
        }
    }
}
