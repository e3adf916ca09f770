//! What the user asks of a town. An order that cannot be carried out is refused with the reason.

use hexfolk_terms::{Path, Refusal};
use serde::Serialize;

use crate::grid::Cell;
use crate::state::{Groundwork, NONE, Place, Stage};
use crate::systems::{MOST_WORKS, Unfit};
use crate::village::Village;

/// An order, as a command carries it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "`at` is a column and a row, and the rest are names and ids")]
pub enum Order {
    /// Marks out a site for the Builders.
    Build { kind: String, at: [i32; 2] },
    /// Has the Builders tear a building down. A site goes at once, and so does anything with `now`.
    Demolish { building: u32, now: bool },
    /// Has the Builders change a hex's terrain. Ordering what is there cancels that.
    Terraform { terrain: String, at: [i32; 2] },
    /// Gives a person a vacant slot of a workplace, or with none a job of her city.
    Hire { person: u32, workplace: Option<u32>, job: Option<String> },
    /// Ends a person's job.
    Fire { person: u32 },
    /// Adds items to a site, a store or the ground.
    PlaceItems { item: String, amount: u32, at: [i32; 2] },
    /// Damages the soundest part of a kind, or any one, by a share.
    Injure { person: u32, part: Option<String>, damage: Option<f64> },
    /// Mends every part of a kind, or all of them.
    Heal { person: u32, part: Option<String> },
    /// Gives a body one more part.
    AddPart { person: u32, part: String },
    /// Takes away the most damaged part of a kind.
    RemovePart { person: u32, part: String },
    /// Fills a stomach, or puts so much nutrient in it.
    Feed { person: u32, amount: Option<f64> },
    /// Sets a condition of every settlement, until its formula next runs.
    SetCondition { name: String, value: f64 },
    /// Tells the nearest settlement of the ground and the nodes round a hex.
    Reveal { at: [i32; 2], radius: Option<u32> },
    /// Those who can see a hex, or with none everyone, take the scenario's `witness` changes.
    Omen { at: Option<[i32; 2]> },
}

fn refuse<T>(cause: String) -> Result<T, Refusal> {
    Err(Refusal(cause))
}

impl Village {
    /// Carries out an order, or refuses it and changes nothing.
    pub fn order(&mut self, order: &Order) -> Result<(), Refusal> {
        match order {
            Order::Build { kind, at } => self.mark_out(kind, *at),
            Order::Demolish { building, now } => self.condemn(*building, *now),
            Order::Terraform { terrain, at } => self.order_groundwork(terrain, *at),
            Order::Hire { person, workplace, job } => {
                self.hire(*person, *workplace, job.as_deref())
            }
            Order::Fire { person } => self.fire(*person),
            Order::Injure { person, part, damage } => {
                self.injure(*person, part.as_deref(), *damage)
            }
            Order::Heal { person, part } => self.heal(*person, part.as_deref()),
            Order::AddPart { person, part } => self.add_part(*person, part),
            Order::RemovePart { person, part } => self.remove_part(*person, part),
            Order::Feed { person, amount } => self.feed(*person, *amount),
            Order::SetCondition { name, value } => self.set_condition(name, *value),
            Order::Reveal { at, radius } => self.reveal(*at, radius.unwrap_or(5)),
            Order::Omen { at } => self.omen(*at),
            Order::PlaceItems { item, amount, at } => self.place_items(item, *amount, *at),
        }
    }

    /// Checks that a building could be ordered at a column and row, and gives its settlement and hex.
    pub fn check_site(&self, at @ [col, row]: [i32; 2]) -> Result<(u32, Cell), Refusal> {
        let (cell, land) = (self.open_ground(at)?, &self.state.land);
        let settlement = self.nearest_settlement(cell);
        let cause = match self.reader().unfit(&self.navigation, settlement, cell) {
            None => return Ok((settlement, cell)),
            Some(Unfit::Touching) => "it would touch another building".to_owned(),
            Some(Unfit::Beside(next)) => format!(
                "a building needs open ground all round it, and there is {} beside it",
                self.rules.roster.terrains[land.terrain[next] as usize]
            ),
            Some(Unfit::Crowding) => "it would crowd the plaza".to_owned(),
            Some(Unfit::OutOfReach) => "no Builder could walk there".to_owned(),
            Some(Unfit::TooManyWorks) => format!("{MOST_WORKS} works are waiting already"),
        };
        refuse(format!("nothing can be built on hex {col}, {row}: {cause}"))
    }

    fn mark_out(&mut self, kind: &str, at: [i32; 2]) -> Result<(), Refusal> {
        let index =
            Path::new("kind").find("kind of building", kind, &self.rules.roster.buildings)?;
        if self.rules.buildings[index].spec.work.is_none()
            || self.rules.buildings[index].spec.centre
        {
            return refuse(format!(
                "a `{kind}` cannot be ordered: only a building with `work` can, and never a centre"
            ));
        }
        let (settlement, cell) = self.check_site(at)?;
        self.split().0.mark_out(settlement, index, cell);
        Ok(())
    }

    fn check_building(&self, id: u32) -> Result<(), Refusal> {
        self.scene()
            .building(id)
            .map(drop)
            .ok_or_else(|| Refusal(format!("there is no building {id}")))
    }

    fn condemn(&mut self, id: u32, now: bool) -> Result<(), Refusal> {
        self.check_building(id)?;
        if self.reader().building_kind(id).spec.centre {
            return refuse("a settlement cannot do without its centre".to_owned());
        }
        let (mut tick, _) = self.split();
        if now || tick.state.buildings[id as usize].stage == Stage::Site {
            tick.raze(id);
        } else {
            tick.condemn(id);
        }
        Ok(())
    }

    fn order_groundwork(
        &mut self,
        terrain: &str,
        at @ [col, row]: [i32; 2],
    ) -> Result<(), Refusal> {
        let (index, cell) = (
            Path::new("terrain").find("terrain", terrain, &self.rules.roster.terrains)?,
            self.inner_cell(at)?,
        );
        let settlements = &self.state.settlements;
        let ordered = (0..)
            .zip(settlements)
            .find(|(_, settlement)| settlement.groundworks.iter().any(|work| work.cell == cell))
            .map(|(id, _)| id);
        let (settlement, same) = (
            ordered.unwrap_or_else(|| self.nearest_settlement(cell)),
            usize::from(self.state.land.terrain[cell]) == index,
        );
        if same && ordered.is_none() {
            return refuse(format!("hex {col}, {row} is {terrain} already"));
        }
        if self.rules.terrains[index].cost == 0 && self.reader().is_needed(cell) {
            return refuse(format!(
                "hex {col}, {row} cannot become {terrain}: a building, its door or a node stands there"
            ));
        }
        let works = &settlements[settlement as usize].groundworks;
        let plaza = self.reader().plaza(settlement);
        let in_reach = |next: Cell| {
            self.navigation.connects(plaza, next) || works.iter().any(|work| work.cell == next)
        };
        if !same
            && (works.len() >= MOST_WORKS || !self.state.land.grid.neighbours(cell).any(in_reach))
        {
            return refuse(format!("no Builder could get to hex {col}, {row}"));
        }
        let (mut tick, _) = self.split();
        tick.call_off(settlement, &|place| matches!(place, Place::Groundwork(at, _) if at == cell));
        let works = &mut tick.state.settlements[settlement as usize].groundworks;
        works.retain(|work| work.cell != cell);
        works.extend((!same).then_some(Groundwork { cell, terrain: index as u8, claimed: false }));
        Ok(())
    }

    pub(crate) fn living(&self, person: u32) -> Result<(usize, &'static str), Refusal> {
        let row = self
            .state
            .people
            .row(person)
            .filter(|&row| !self.state.people.wild[row])
            .ok_or_else(|| Refusal(format!("there is no living person {person}")))?;
        Ok((row, self.reader().name_at(row).given()))
    }

    fn hire(
        &mut self,
        person: u32,
        workplace: Option<u32>,
        job: Option<&str>,
    ) -> Result<(), Refusal> {
        let ((row, name), jobs) = (self.living(person)?, &self.rules.roster.jobs);
        let wanted = job.map(|job| Path::new("job").find("job", job, jobs)).transpose()?;
        if !self.reader().is_adult(row) {
            return refuse(format!("{name} is a child, and children do not work"));
        }
        let (job, slot) = match workplace {
            None => {
                let job = (0..jobs.len()).find(|&job| {
                    self.rules.jobs[job].posts.is_some()
                        && wanted.is_none_or(|wanted| wanted == job)
                });
                (
                    job.ok_or_else(|| {
                        Refusal("the city has no such job; name a `workplace`".to_owned())
                    })?,
                    None,
                )
            }
            Some(id) => {
                self.check_building(id)?;
                let (building, kind) =
                    (&self.state.buildings[id as usize], self.reader().building_kind(id));
                let vacant = |&slot: &usize| {
                    building.workers[slot] == NONE
                        && wanted.is_none_or(|wanted| wanted == kind.slots[slot])
                };
                let cause = match (0..kind.slots.len()).find(vacant) {
                    _ if building.settlement != self.state.people.settlement[row] => {
                        "belongs to another city"
                    }
                    _ if building.stage != Stage::Standing => "is not built yet",
                    None => "has no vacant slot; fire someone first",
                    Some(slot) => return self.employ(row, kind.slots[slot], Some((id, slot))),
                };
                return refuse(format!(
                    "{name} cannot work there: the {} {cause}",
                    kind.spec.label.to_lowercase()
                ));
            }
        };
        self.employ(row, job, slot)
    }

    fn employ(
        &mut self,
        row: usize,
        job: usize,
        slot: Option<(u32, usize)>,
    ) -> Result<(), Refusal> {
        self.split().0.employ(row, job, slot);
        Ok(())
    }

    fn fire(&mut self, person: u32) -> Result<(), Refusal> {
        let (row, name) = self.living(person)?;
        let job = self.state.people.job[row];
        if job == 0 {
            return refuse(format!("{name} has no job to be fired from"));
        }
        self.split().0.dismiss(row);
        self.state.people.fired[row] = job;
        Ok(())
    }
}
