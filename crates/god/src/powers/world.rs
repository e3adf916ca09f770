//! Each power on the globe, as ordinary commands.

use hexfolk_engine::Run;
use hexfolk_terms::{Subject, figure};
use hexfolk_world::{Globe, Import, World};
use serde_json::json;

use super::palette::climates;
use super::target::Target;
use super::{Checked, Draft, Kind, Wish};
use crate::Outcome;
use crate::sight::rules;
use crate::words::mention;

/// How far a change of climate reaches round a place, in km. It fades over the outer third.
const REGION: f64 = 2_000.0;

/// The usual change, as a share of a property's range.
const USUAL: f64 = 0.15;

fn range(run: &Run, property: &str) -> [f64; 2] {
    let range = &rules(run)["hexes"][property]["range"];
    [0, 1].map(|end| range[end].as_f64().unwrap_or(0.0))
}

fn usual_change(run: &Run, property: &str) -> f64 {
    let [low, high] = range(run, property);
    USUAL * (high - low)
}

/// What `help` tries.
pub(super) fn remedies(run: &Run) -> Vec<Vec<Wish>> {
    let changes = climates(run).into_iter().take(2).flat_map(|property| {
        let by = usual_change(run, &property);
        [by, -by].map(|by| vec![Wish::of(Kind::Climate, &property, "", Some(by))])
    });
    changes.chain([vec![Wish::of(Kind::Settlers, "", "smallest", None)]]).collect()
}

impl Draft<'_> {
    pub(super) fn in_world(&mut self, world: &World, kind: Kind, wish: &Checked) -> Outcome<()> {
        let (atlas, target) = (world.atlas(), self.target(wish.target)?);
        let (cell, place) = match target {
            Target::All => (None, "the whole globe".to_owned()),
            Target::Point([north, east]) => {
                let cell = atlas
                    .globe()
                    .cell_at(north, east)
                    .filter(|_| north.abs() <= 90.0 && east.abs() <= 360.0);
                let cell = cell
                    .ok_or_else(|| format!("{north}, {east} is not a latitude and a longitude"))?;
                let place = format!("{north}, {east}");
                (Some(cell), self.miracle.says.name(&(place, Subject::Hex(cell))))
            }
            Target::One(subject) => {
                let found = atlas.position(subject).zip(mention(self.run.scale(), subject));
                let (cell, named) = found.ok_or("that is no longer on the globe")?;
                (Some(cell), format!("the {}", self.miracle.says.name(&named)))
            }
        };
        let line = match kind {
            Kind::Climate => self.climate(world, wish, cell, &place)?,
            Kind::Settlers => {
                let cell =
                    cell.ok_or("settlers: name a people, or give a latitude and a longitude")?;
                let kin = atlas
                    .peoples(0)
                    .find(|it| matches!(target, Target::One(Subject::Identity(id)) if id == it.id));
                let (at, size) = (Globe::degrees(atlas.globe().centre(cell)), wish.count.round());
                self.push(json!({ "type": "place_population", "at": at, "size": size, "name": kin.map(|it| it.name) }))?;
                self.check("people", "sum(populations, size)");
                self.check("peoples", "count(identities)");
                match kin {
                    Some(_) => format!("Add {} people to the capital of {place}.", figure(size)),
                    None => format!("Found a new people of {} at {place}.", figure(size)),
                }
            }
            _ => return Err(format!("`{}` must be the only wish", kind.name())),
        };
        self.miracle.says.say(line);
        Ok(())
    }

    /// It is a layer, since each hex changes from its own value.
    fn climate(
        &mut self,
        world: &World,
        wish: &Checked,
        around: Option<u32>,
        place: &str,
    ) -> Outcome<String> {
        let (property, globe) = (&wish.what, world.atlas().globe());
        let ([low, high], by) =
            (range(self.run, property), wish.amount.unwrap_or(usual_change(self.run, property)));
        if by.abs() > high - low {
            return Err(format!(
                "climate: {} is more than the whole range of {property}, which is {}",
                figure(by),
                figure(high - low)
            ));
        }
        let old = self.trial.scale().survey(property).map_err(|fault| fault.to_string())?;
        let land = self.trial.scale().survey("land").map_err(|fault| fault.to_string())?;
        let values: Vec<_> = (0..old.len())
            .map(|cell| {
                let km = around.map_or(0.0, |centre| globe.distance(centre, cell as u32));
                let new = old[cell] + by * (3.0 * (1.0 - km / REGION)).min(1.0);
                // What is never negative, such as rainfall, stays so.
                let new = if low >= 0.0 { new.max(0.0) } else { new };
                (km < REGION && land[cell] > 0.0).then_some(if high - low >= 50.0 {
                    new.round()
                } else {
                    new
                })
            })
            .collect();
        if values.iter().all(Option::is_none) {
            return Err(format!("there is no land within {} km of {place}", figure(REGION)));
        }
        self.push(json!({ "type": "import", "layer": Import::new(property, globe, &values) }))?;
        self.check(format!("mean {property} on land"), format!("mean(hexes, {property}, land)"));
        if let Some(cell) = around {
            self.check(
                format!("{property} there"),
                format!("mean(hexes, {property}, id = {cell})"),
            );
        }
        let unit = rules(self.run)["hexes"][property]["unit"].as_str().unwrap_or_default();
        let (verb, by) =
            (if by < 0.0 { "Lower" } else { "Raise" }, format!("{} {unit}", figure(by.abs())));
        let reach =
            around.map_or("over".to_owned(), |_| format!("within {} km of", figure(REGION)));
        Ok(format!("{verb} the {property} by {} {reach} {place}.", by.trim_end()))
    }
}
