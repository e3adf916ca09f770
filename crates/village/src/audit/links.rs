//! What is recorded at both of its ends, so that neither end is left behind when the other goes.

use super::{Audit, ensure};
use crate::read::Reader;
use crate::state::{NONE, Settlement, Stage, some};
use crate::village::Village;

impl Reader<'_> {
    /// Hexes and settlements name just the buildings and nodes that are there.
    pub(super) fn audit_sites(self) -> Audit {
        let (state, land) = (self.state, &self.state.land);
        let there = || (0..).zip(&state.buildings).filter(|(_, it)| it.stage != Stage::Gone);
        let built_on = land.grid.cells().filter(|&cell| land.building[cell] != NONE).count();
        let mut listed =
            Vec::from_iter(state.settlements.iter().flat_map(|it| &it.buildings).copied());
        listed.sort_unstable();
        ensure(
            there().all(|(id, building)| land.building[building.cell] == id)
                && there().count() == built_on
                && there().map(|(id, _)| id).eq(listed),
            "buildings and their hexes",
        )?;

        let mut known = state.settlements.iter().flat_map(|settlement| &settlement.nodes);
        ensure(
            known.all(|&node| land.node[state.nodes.cell[node as usize]] == node)
                && land.grid.cells().all(|cell| {
                    some(land.node[cell]).is_none_or(|node| state.nodes.cell[node as usize] == cell)
                }),
            "nodes and their hexes",
        )
    }

    /// Partners name each other, and only the living expect or try for a child.
    pub(super) fn audit_couples(self) -> Audit {
        let (people, families) = (&self.state.people, &self.state.families);
        let returned = |row: usize| {
            people.partner[row] == NONE
                || self.partner(row).is_some_and(|other| people.partner[other] == people.id[row])
        };
        let mothers = people.living_rows().filter_map(|row| families.pregnancy(people.id[row]));
        ensure(
            people.living_rows().all(returned)
                && mothers.count() == families.pregnancies().count()
                && families.meetings.keys().all(|&wife| people.row(wife).is_some()),
            "couples",
        )
    }
}

impl Village {
    /// Sorts the buildings into their lists anew in `copy`, which must come to the same.
    pub(super) fn audit_lists(&self, copy: &mut Village) -> Audit {
        fn lists(it: &Settlement) -> [&Vec<u32>; 4] {
            [&it.depots, &it.houses, &it.workplaces, &it.works]
        }
        let settlements = &self.state.settlements;
        (0..settlements.len()).for_each(|id| copy.state.index_buildings(id as u32, &self.rules));
        let same = settlements.iter().map(lists).eq(copy.state.settlements.iter().map(lists));
        ensure(same, "lists of buildings")
    }
}
