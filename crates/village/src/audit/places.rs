//! The indexes of land, nodes, buildings and settlements.

use super::{Audit, MOST, ensure, is_below, is_none_or_below};
use crate::read::Reader;
use crate::state::{Building, Nodes, Settlement};

impl Reader<'_> {
    pub(super) fn audit_land(self) -> Audit {
        let (state, rules, land) = (self.state, self.rules, &self.state.land);
        let (grid, Nodes { kind, cell, amount, regrow, capacity, claimed, settlement, sick }) =
            (rules.layout.grid, &state.nodes);
        let area = grid.area();
        let whole = land.grid == grid
            && land.properties.len() == rules.hexes.len()
            && land.properties.iter().all(|layer| layer.covers(area))
            && (land.terrain.covers(area)
                && land.node.ids().covers(area)
                && land.building.covers(area))
            && (land.seen.covers(area) && land.trodden.covers(area));
        ensure(whole, "layers")?;
        let known = grid.cells().all(|cell| {
            is_below(land.terrain[cell], rules.terrains.len())
                && is_none_or_below(land.node[cell], kind.len())
                && is_none_or_below(land.building[cell], state.buildings.len())
        });
        ensure(known, "hexes")?;

        let lengths = [cell.len(), claimed.len(), settlement.len(), sick.len()];
        let sound = lengths == [kind.len(); 4]
            && [amount, regrow, capacity].iter().all(|column| {
                column.len() == kind.len() && column.iter().all(|&value| value >= 0.0)
            })
            && kind.iter().all(|&kind| is_below(kind, rules.nodes.len()))
            && cell.iter().all(|&cell| self.has_cell(cell))
            && settlement.iter().all(|&id| is_below(id, state.settlements.len()));
        ensure(sound, "nodes")
    }

    pub(super) fn audit_buildings(self) -> Audit {
        let (state, rules) = (self.state, self.rules);
        let sound = |building: &Building| {
            let kind = rules.buildings.get(usize::from(building.kind));
            kind.is_some_and(|kind| kind.slots.len() == building.workers.len())
                && (self.has_cell(building.cell) && self.has_cell(building.door))
                && is_below(building.settlement, state.settlements.len())
                && building.labour < MOST
                && building.stocks.len() == rules.items.len()
                && building.stocks.iter().all(|stock| {
                    stock.amount.is_finite() && stock.staged.max(stock.installed) < MOST
                })
                && self.has_lots(&building.lots)
        };
        ensure(state.buildings.iter().all(sound), "buildings")?;
        let accounts = [&state.made, &state.used, &state.eaten, &state.spoiled, &state.rotten];
        ensure(
            accounts.iter().all(|account| account.len() == rules.items.len())
                && [state.births, state.deaths, state.next_pile].iter().all(|&count| count < MOST),
            "totals",
        )
    }

    pub(super) fn audit_settlements(self) -> Audit {
        let (state, rules) = (self.state, self.rules);
        ensure(state.settlements.len() == rules.spec.settlements as usize, "settlements")?;
        let sound = |(id, it): (u32, &Settlement)| {
            let lists = [&it.buildings, &it.depots, &it.houses, &it.workplaces, &it.works];
            let nodes = it.entries.iter().map(|entry| &entry.node).chain(&it.nodes);
            lists.into_iter().flatten().chain([&it.centre]).all(|&building| {
                state.buildings.get(building as usize).is_some_and(|own| own.settlement == id)
            }) && nodes.into_iter().all(|&node| is_below(node, state.nodes.kind.len()))
                && it
                    .piles
                    .iter()
                    .all(|pile| self.has_cell(pile.cell) && is_below(pile.item, rules.items.len()))
                && it.groundworks.iter().all(|work| {
                    self.has_cell(work.cell) && is_below(work.terrain, rules.terrains.len())
                })
                && it.fog.fits(rules.layout.window(id))
                && it.conditions.len() == rules.conditions.len()
                && it.petitions.iter().all(|petition| petition.tick <= state.tick)
        };
        ensure((0..).zip(&state.settlements).all(sound), "settlements")
    }
}
