//! Moves every index and column of a state to where the new rules have its name.

use std::mem::take;

use hexfolk_terms::{moves, rearrange};

use super::Amendment;
use crate::rules::Rules;
use crate::state::{Layer, Organ, State, Stock};

pub(super) fn renumber(index: &mut u8, moves: &[Option<usize>]) {
    *index = moves[usize::from(*index)].unwrap_or(0) as u8;
}

impl Amendment<'_> {
    /// Of the land, nodes, buildings and settlements, and of items wherever they are.
    pub(super) fn renumber_places(&self, state: &mut State) {
        let Amendment { old, new, items, nodes, buildings, .. } = self;
        let (was, now) = (&old.roster, &new.roster);
        state.nodes.kind.iter_mut().for_each(|kind| renumber(kind, nodes));
        for building in &mut state.buildings {
            renumber(&mut building.kind, buildings);
            rearrange(&mut building.stocks, items, now.items.len(), Stock::default());
        }
        let nodes = &mut state.nodes;
        for ((&kind, regrow), capacity) in nodes
            .kind
            .iter()
            .zip(&mut nodes.regrow)
            .zip(&mut nodes.capacity)
            .filter(|(_, capacity)| **capacity > 0.0)
        {
            (*regrow, *capacity) =
                (new.nodes[usize::from(kind)].regrow, new.nodes[usize::from(kind)].spec.capacity);
        }
        for settlement in 0..state.settlements.len() {
            state.settlements[settlement]
                .piles
                .iter_mut()
                .for_each(|pile| renumber(&mut pile.item, items));
            state.index_buildings(settlement as u32, new);
        }
        for account in [
            &mut state.made,
            &mut state.used,
            &mut state.eaten,
            &mut state.spoiled,
            &mut state.rotten,
        ] {
            rearrange(account, items, now.items.len(), 0.0);
        }
        for lots in state
            .people
            .lots
            .iter_mut()
            .chain(state.buildings.iter_mut().map(|building| &mut building.lots))
        {
            lots.retain(|lot| {
                items[usize::from(lot.item)].is_some_and(|item| new.items[item].life.is_some())
            });
            lots.iter_mut().for_each(|lot| renumber(&mut lot.item, items));
        }
        let (conditions, notices) = (moves(&was.conditions, &now.conditions), |rules: &Rules| {
            Vec::from_iter(
                rules.spec.notices.ordered(|_| None).into_iter().map(|(name, _)| name.to_owned()),
            )
        });
        let notices = moves(&notices(old), &notices(new));
        for settlement in &mut state.settlements {
            rearrange(&mut settlement.conditions, &conditions, now.conditions.len(), 0.0);
            let given =
                notices.iter().enumerate().filter(|(old, _)| settlement.noticed >> old & 1 == 1);
            settlement.noticed = given.filter_map(|(_, new)| Some(1 << (*new)?)).sum();
        }
        let blank = Layer::filled(state.land.grid.area(), 0.0);
        rearrange(
            &mut state.land.properties,
            &moves(&was.hexes, &now.hexes),
            now.hexes.len(),
            blank,
        );
    }

    pub(super) fn renumber_people(&self, state: &mut State) {
        let Amendment { old, new, items, jobs, parts, stats, .. } = self;
        let (was, now) = (&old.roster, &new.roster);
        for body in &mut state.people.body {
            body.parts.retain(|part| parts[usize::from(part.kind)].is_some());
            for part in take(&mut body.parts) {
                let kind = parts[usize::from(part.kind)].unwrap_or(0) as u8;
                body.add(Organ { kind, ..part });
            }
        }
        for job in
            state.people.job.iter_mut().chain(&mut state.people.fired).filter(|job| **job > 0)
        {
            *job = jobs[usize::from(*job) - 1].map_or(0, |place| place as u8 + 1);
        }
        let tasks = state.people.queue.items_mut(0..state.people.id.len());
        tasks.for_each(|task| {
            task.item = items.get(usize::from(task.item)).copied().flatten().unwrap_or(0) as u8
        });
        let (people, titles) = (&mut state.people, moves(&was.titles, &now.titles));
        people.title.iter_mut().for_each(|title| renumber(title, &titles));
        let (rows, zeros) = (people.rows(), vec![0.0; people.rows()]);
        rearrange(&mut people.pack, items, now.items.len(), zeros.clone());
        rearrange(&mut people.news, items, now.items.len(), zeros.clone());
        rearrange(&mut people.knows, items, now.items.len(), vec![0; rows]);
        rearrange(&mut people.stats, stats, now.stats.len(), zeros.clone());
        rearrange(&mut people.innate, stats, now.stats.len(), zeros);
    }
}
