//! Where a building can go, and the sites that a settlement marks out for itself.

use crate::grid::{Cell, SOUTH_WEST};
use crate::path::Navigation;
use crate::read::Reader;
use crate::state::{NONE, Seen, Stage};
use crate::systems::{Happening, Scratch, Tick};

/// Sites and groundworks that one settlement can have waiting.
pub(crate) const MOST_WORKS: usize = 500;

/// Why nothing can be built on open ground.
#[derive(Clone, Copy)]
pub(crate) enum Unfit {
    Touching,
    Beside(Cell),
    Crowding,
    OutOfReach,
    TooManyWorks,
}

impl Reader<'_> {
    pub fn plaza(self, settlement: u32) -> Cell {
        self.state.buildings[self.state.settlements[settlement as usize].centre as usize].door
    }

    /// Of the buildings of a kind that stand and are to stay.
    fn oldest(self, settlement: u32, kind: usize) -> Option<u32> {
        self.state.settlements[settlement as usize].buildings.iter().copied().find(|&id| {
            let building = &self.state.buildings[id as usize];
            (usize::from(building.kind), building.stage, building.condemned)
                == (kind, Stage::Standing, false)
        })
    }

    pub fn unfit(self, navigation: &Navigation, settlement: u32, cell: Cell) -> Option<Unfit> {
        let (land, plaza) = (&self.state.land, self.plaza(settlement));
        Some(
            match land
                .grid
                .neighbours(cell)
                .find(|&next| land.building[next] != NONE || navigation.cost(next) == 0)
            {
                Some(next) if land.building[next] != NONE => Unfit::Touching,
                Some(next) => Unfit::Beside(next),
                None if land.grid.neighbours(plaza).any(|edge| edge == cell) => Unfit::Crowding,
                None if !navigation.connects(plaza, cell) => Unfit::OutOfReach,
                None if self.state.settlements[settlement as usize].works.len() >= MOST_WORKS => {
                    Unfit::TooManyWorks
                }
                None => return None,
            },
        )
    }
}

impl Tick<'_> {
    /// Marks out the most `wanted` kind of building, on the best ground that anyone has seen. With
    /// none wanted, it condemns one of a kind that is wanted less than not at all.
    pub(super) fn zone(&mut self, settlement: u32, scratch: &mut Scratch) {
        let (reader, machine, mut best) = (self.reader(), &mut scratch.machine, (None, 0.0));
        let mut unwanted = None;
        for (index, kind) in self.rules.buildings.iter().enumerate() {
            let (Some(wanted), Some(placing)) = (&kind.wanted, &kind.placing) else { continue };
            let want = reader.of_settlement(wanted, settlement, machine);
            if want > best.1 {
                best = (Some((index, &placing.score)), want);
            }
            if want < 0.0 {
                unwanted = unwanted.or(reader.oldest(settlement, index));
            }
        }
        let Some((kind, score)) = best.0 else {
            return unwanted.into_iter().for_each(|building| self.condemn(building));
        };
        let fits = |cell: Cell| {
            self.state.land.seen[cell] != Seen::Never
                && !reader.is_needed(cell)
                && reader.unfit(self.navigation, settlement, cell).is_none()
        };
        if let Some(cell) = reader.best_hex(score, settlement, machine, &fits) {
            let building = self.mark_out(settlement, kind, cell);
            self.happenings.note(Happening::Planned { building });
        }
    }

    pub fn condemn(&mut self, id: u32) {
        let building = &mut self.state.buildings[id as usize];
        building.condemned = true;
        let settlement = building.settlement;
        self.state.index_buildings(settlement, self.rules);
    }

    pub fn mark_out(&mut self, settlement: u32, kind: usize, cell: Cell) -> u32 {
        let door = self.state.land.grid.neighbour(cell, SOUTH_WEST).unwrap_or(cell);
        let id = self.state.add_building(self.rules, settlement, kind, [cell, door], Stage::Site);
        self.state.index_buildings(settlement, self.rules);
        self.ground_changed(cell);
        id
    }
}
