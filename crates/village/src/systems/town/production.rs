//! A workshop turns inputs and one worker's labour into goods.

use crate::state::{Obstacle, Place};
use crate::systems::Tick;
use crate::systems::pick::{Pick, Picker};

impl Picker<'_> {
    /// Her workshop, if it has the inputs and the room for one more batch than are under way.
    pub fn produce(self) -> Pick {
        let id = self.workplace()?;
        let (building, kind) = (self.building(id), self.reader.building_kind(id));
        let (recipe, batches) =
            (kind.recipe.as_ref().ok_or(Obstacle::NotCalledFor)?, building.hands + 1);
        if recipe
            .inputs
            .iter()
            .any(|&(item, units)| building.stocks[item].amount < (batches * units) as f32)
        {
            return Err(Obstacle::NoInputs);
        }
        let fits = |&(item, units): &(usize, u32)| {
            kind.store(item).is_some_and(|store| {
                building.stocks[item].amount + (batches * units) as f32 <= store.capacity
            })
        };
        if recipe.outputs.iter().all(fits) {
            Ok((Place::Building(id), 0, 1))
        } else {
            Err(Obstacle::StoresFull)
        }
    }
}

impl Tick<'_> {
    /// The inputs are used only as the batch is finished, so breaking off loses nothing but time.
    pub(in crate::systems) fn produce(&mut self, row: usize, workshop: u32) {
        let stocks = &self.state.buildings[workshop as usize].stocks;
        let recipe = self.rules.buildings[self.state.buildings[workshop as usize].kind as usize]
            .recipe
            .as_ref();
        let Some(recipe) = recipe.filter(|recipe| {
            recipe.inputs.iter().all(|&(item, units)| stocks[item].free() >= units)
        }) else {
            return;
        };
        self.change(row, recipe.outputs.iter().map(|(_, units)| *units as f32).sum());
        let state = &mut *self.state;
        for (items, sign, account) in
            [(&recipe.inputs, -1.0, &mut state.used), (&recipe.outputs, 1.0, &mut state.made)]
        {
            for &(item, units) in items {
                state.buildings[workshop as usize].stocks[item].amount += sign * units as f32;
                account[item] += f64::from(units);
            }
        }
    }
}
