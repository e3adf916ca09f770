//! The counts and lists that are kept up as a run goes, against what they count and list.

use std::mem::take;

use super::{Audit, ensure};
use crate::read::Reader;
use crate::rules::{CLAIMANTS, Deed};
use crate::state::{NONE, Place, State, Task, some};
use crate::village::Village;

impl Reader<'_> {
    pub(super) fn audit_rolls(self) -> Audit {
        let (state, people) = (self.state, &self.state.people);
        let mut rolls = vec![[Vec::new(), Vec::new()]; state.settlements.len()];
        for row in people.living_rows() {
            rolls[people.settlement[row] as usize][usize::from(people.wild[row])].push(row as u32);
        }
        let count = |wild: usize| rolls.iter().map(|rolls| rolls[wild].len() as u32).sum::<u32>();
        let listed = rolls.iter().zip(&state.settlements);
        ensure(
            [people.living, people.beasts] == [count(0), count(1)]
                && listed
                    .into_iter()
                    .all(|([tame, wild], it)| (tame, wild) == (&it.members, &it.beasts)),
            "rolls",
        )?;

        let works_at = |id: u32, worker: u32| {
            worker == NONE || people.row(worker).is_some_and(|row| people.workplace[row] == id)
        };
        let has_slot = |row: usize| {
            some(people.workplace[row])
                .is_none_or(|id| state.buildings[id as usize].workers.contains(&people.id[row]))
        };
        let mut staff = state.settlements.iter().flat_map(|settlement| &settlement.staff);
        ensure(
            (0..)
                .zip(&state.buildings)
                .all(|(id, it)| it.workers.iter().all(|&one| works_at(id, one)))
                && people.living_rows().all(has_slot)
                && staff.all(|&id| people.row(id).is_some_and(|row| people.job[row] > 0)),
            "jobs",
        )
    }

    pub(super) fn audit_beds(self) -> Audit {
        let (state, people, families) = (self.state, &self.state.people, &self.state.families);
        let mut beds = vec![[0_u64; 2]; state.buildings.len()];
        let residents = people.living_rows().map(|row| (people.home[row], 0, 1));
        let tries = families.meetings.values().map(|meeting| (meeting.home, 1, meeting.beds));
        let unborn = families.pregnancies().map(|unborn| (unborn.home, 1, unborn.children));
        for (home, kind, count) in residents.chain(tries).chain(unborn).filter(|bed| bed.0 != NONE)
        {
            beds[home as usize][kind] += u64::from(count);
        }
        let kept = state.buildings.iter().map(|it| [it.residents, it.reserved].map(u64::from));
        ensure(kept.eq(beds), "beds")
    }
}

/// Takes every count of claims out of a state.
fn take_claims(state: &mut State) -> Vec<u32> {
    let of_buildings = state.buildings.iter_mut().flat_map(|building| {
        let stocks = building.stocks.iter_mut();
        stocks
            .flat_map(|stock| [&mut stock.claimed, &mut stock.incoming])
            .chain([&mut building.hands])
    });
    let piles = state.settlements.iter_mut().flat_map(|settlement| &mut settlement.piles);
    let all =
        of_buildings.chain(&mut state.nodes.claimed).chain(piles.map(|pile| &mut pile.claimed));
    let mut claims = Vec::from_iter(all.map(take));
    let works = state.settlements.iter_mut().flat_map(|settlement| &mut settlement.groundworks);
    claims.extend(works.map(|work| u32::from(take(&mut work.claimed))));
    claims
}

impl Village {
    /// Books every plan anew in `copy`, which must come to the same claims.
    pub(super) fn audit_claims(&self, copy: &mut Village) -> Audit {
        let (held, people) = (take_claims(&mut copy.state), &self.state.people);
        for row in people.living_rows() {
            let (action, settlement) = (usize::from(people.action[row]), people.settlement[row]);
            let piles = &self.state.settlements[settlement as usize].piles;
            for &task in people.queue[row].iter().filter(|task| task.claim > 0) {
                let Task { place, item, step, .. } = task;
                let meets = matches!(
                    self.rules.actions.all[action].steps[usize::from(step)].deed,
                    Deed::Meet
                );
                let exists = match place {
                    Place::Pile(id, cell) => {
                        let mut here = piles.iter().filter(|it| (it.cell, it.item) == (cell, item));
                        here.next().is_some_and(|pile| pile.id == id)
                    }
                    Place::Building(_) | Place::Node(_) | Place::Groundwork(..) => true,
                    Place::Here | Place::Hex(_) | Place::Person(_) | Place::Craft(_) => false,
                };
                ensure(exists && self.rules.actions.groups[action] == CLAIMANTS, "claims")?;
                if !meets {
                    copy.split().0.book(row, task, true);
                }
            }
        }
        ensure(take_claims(&mut copy.state) == held, "claims")
    }
}
