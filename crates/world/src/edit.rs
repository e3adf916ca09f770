//! Changing the map and adding people from outside. A refusal changes nothing.

use hexfolk_formula::Real;
use hexfolk_terms::{Instalment, Path, Refusal, Stroke, TERRAIN, Task};

use crate::import::Import;
use crate::read::Kind;
use crate::rules::MOST_POPULATIONS;
use crate::world::World;

const LONGEST_NAME: usize = 60;

/// A population to be placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Newcomers {
    /// A latitude and a longitude.
    pub at: [f64; 2],
    /// With none, it is the `start` of `size`.
    pub size: Option<f64>,
    /// A living identity's name to belong to it, another to found one, or none for a new name.
    pub name: Option<String>,
    /// A new identity's, as `#rrggbb`.
    pub colour: Option<String>,
}

impl World {
    /// Adds a population. It merges with any of its identity in that hex.
    #[inline(never)]
    pub fn place(&mut self, newcomers: &Newcomers) -> Result<(), Refusal> {
        Instalment::World.enter();
        self.settle(&Path::new("place_population"), newcomers)
    }

    /// Applies a stroke of the brush.
    #[inline(never)]
    pub fn paint(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        Instalment::World.enter();
        let (globe, state, roster) = (&self.rules.globe, &self.state, &self.rules.roster);
        let (target, neighbours) =
            (Stroke::target(&Path::new("property"), &stroke.property, &roster.hexes)?, |cell| {
                globe.neighbours(cell).to_vec()
            });
        let read = |cell: u32| {
            target.map_or(state.terrain[cell as usize].into(), |property| {
                state.hexes[property][cell as usize]
            })
        };
        let cells = stroke.cells(globe.count(), &neighbours)?;
        let values = stroke.values(
            &cells,
            &neighbours,
            &read,
            target.is_none().then_some(&roster.terrains),
        )?;
        self.change(&Path::new("paint"), target, &cells, values, false)
    }

    /// Applies a layer from a file to a property that the scenario has.
    #[inline(never)]
    pub fn import(&mut self, import: &Import) -> Result<(), Refusal> {
        Instalment::World.enter();
        self.import_at(&Path::new("import"), import)
    }

    pub(crate) fn import_at(&mut self, path: &Path, import: &Import) -> Result<(), Refusal> {
        let roster = &self.rules.roster;
        let target = Stroke::target(&path.at("property"), &import.property, &roster.hexes)?;
        let (cells, mut values) = import.unpack(path, &self.rules.globe)?;
        if target.is_none() {
            let labels = path.at("labels");
            let terrains = import
                .labels
                .iter()
                .map(|label| labels.find(TERRAIN, label, &roster.terrains))
                .collect::<Result<Vec<_>, _>>()?;
            for value in &mut values {
                let terrain =
                    terrains.get(*value as usize).filter(|_| *value >= 0.0 && value.fract() == 0.0);
                *value = *terrain.ok_or_else(|| {
                    labels.refuse(format_args!("none is given for the value {value}"))
                })? as f32;
            }
        }
        self.change(path, target, &cells, values, import.derive && target.is_some())
    }

    /// Sets a property, or with none the terrain, and lets whatever follows from it follow.
    fn change(
        &mut self,
        path: &Path,
        target: Option<usize>,
        cells: &[u32],
        values: Vec<f32>,
        derive: bool,
    ) -> Result<(), Refusal> {
        let mut edited = self.clone();
        match target {
            Some(property) => edited.set_property(property, cells, values),
            None => edited.set_terrain(cells, values.into_iter().map(|terrain| terrain as u8)),
        }
        if derive {
            Task::new(edited.generate(cells, target)).finish();
        }
        for property in (target.map_or(0, |property| property + 1)..self.rules.hexes.len())
            .filter(|&later| self.rules.hexes[later].spec.follows)
        {
            edited.start_property(property, cells);
        }
        edited.check_land(path)?;
        edited.bring_ashore();
        *self = edited;
        Ok(())
    }

    pub(crate) fn check_land(&self, path: &Path) -> Result<(), Refusal> {
        if self.coast.inland.iter().any(|&steps| steps > 0) {
            Ok(())
        } else {
            Err(path.refuse("the whole globe would be sea"))
        }
    }

    /// Those whose land has gone move to the nearest that is left.
    fn bring_ashore(&mut self) {
        if self.state.populations.cell.iter().all(|&cell| self.coast.is_land(cell)) {
            return;
        }
        let landfalls = self.coast.landfalls(&self.rules.globe);
        self.state.populations.cell.iter_mut().for_each(|cell| *cell = landfalls[*cell as usize]);
        let mut turn = self.changing(None);
        turn.merge_kin();
        turn.recount();
    }

    pub(crate) fn cell_at(
        &self,
        path: &Path,
        [latitude, longitude]: [f64; 2],
    ) -> Result<u32, Refusal> {
        let cell = self
            .rules
            .globe
            .cell_at(latitude, longitude)
            .filter(|_| latitude.abs() <= 90.0 && longitude.abs() <= 360.0);
        cell.ok_or_else(|| {
            path.at("at")
                .refuse(format_args!("{latitude}, {longitude} is not a latitude and a longitude"))
        })
    }

    pub(crate) fn settle(&mut self, path: &Path, newcomers: &Newcomers) -> Result<(), Refusal> {
        let cell = self.cell_at(path, newcomers.at)?;
        let colour =
            newcomers.colour.as_ref().map(|colour| path.at("colour").colour(colour)).transpose()?;
        let name = newcomers.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        newcomers.size.map(|size| path.number("size", size as f32, 1.0..=1e12)).transpose()?;
        if name.is_some_and(|name| name.chars().count() > LONGEST_NAME) {
            return Err(path.refuse(format_args!("a name may have {LONGEST_NAME} characters")));
        }
        if !self.coast.is_land(cell) {
            return Err(path.refuse(format_args!(
                "{} is at sea, where nobody can live",
                self.reader().whereabouts(cell)
            )));
        }
        path.at_most(self.state.populations.rows() + 1, MOST_POPULATIONS)?;

        let mut turn = self.changing(None);
        let (state, size) = (&mut *turn.state, turn.rules.size);
        let known = state.identities.iter().position(|identity| {
            name.is_some_and(|name| name.to_lowercase() == identity.name.to_lowercase())
        });
        let identity = known
            .map_or_else(|| state.found_identity(name, colour, None, Vec::new()), |row| row as u32);
        let row = [state.populations.add(cell, identity, state.turn) as u32];
        state.origin.get_or_insert(cell);
        turn.recount();
        for (property, rule) in turn.rules.populations.iter().enumerate() {
            let (reader, machine) = turn.split();
            let start =
                machine.column(&rule.start.1, &reader, &reader.some(Kind::Populations, &row))[0];
            turn.state.populations.values[property][row[0] as usize] =
                newcomers.size.filter(|_| property == size).unwrap_or(start).normal();
        }
        turn.merge_kin();
        turn.recount();
        Ok(())
    }
}
