//! Settles where each step of a plan is done, and what it claims there.
//!
//! Every search runs over one settlement's own indexes, and ties go to the first listed.

use super::Source;
use super::plan::Plan;
use crate::grid::Cell;
use crate::path::Navigation;
use crate::read::Reader;
use crate::rules::{Action, Candidates, Deed};
use crate::spec::Site;
use crate::state::{Building, Obstacle, Place, Settlement, Stage, Task, some};

/// Less than this is not worth planning for, in units of an item.
pub(super) const CRUMB: f32 = 0.01;

/// One person, part of the way through making a plan.
#[derive(Clone, Copy)]
pub(super) struct Picker<'a> {
    pub reader: Reader<'a>,
    pub navigation: &'a Navigation,
    pub row: usize,
    pub action: &'a Action,
    /// The tasks so far. What she has now says nothing of what she will have after them.
    pub before: &'a [Task],
}

/// A task's place, item and claim.
pub(super) type Pick = Result<(Place, usize, u32), Obstacle>;

impl Reader<'_> {
    /// A step with its place and claim settled.
    #[inline(always)]
    pub(super) fn task(
        self,
        navigation: &Navigation,
        row: usize,
        action: &Action,
        index: u8,
        plan: &mut Plan,
    ) -> Result<Task, Obstacle> {
        let (step, people) = (&action.steps[index as usize], &self.state.people);
        let picker = Picker { reader: self, navigation, row, action, before: &plan.queue };
        let first = plan.queue.is_empty();
        let (place, item, claim) = match step.deed {
            Deed::Harvest { eat, pack } => picker.harvest(eat, pack)?,
            Deed::Report if first && people.finds[row].is_empty() => {
                return Err(Obstacle::NothingToReport);
            }
            Deed::Wait | Deed::Branch { .. } | Deed::Report | Deed::Consult | Deed::Talk => {
                (picker.place(step.site, step.building)?, 0, 0)
            }
            Deed::Obtain { .. } => picker.obtain(step.deed)?,
            Deed::Share { .. } => picker.share(picker.place(Site::Target, 0)?)?,
            Deed::Deposit => picker.deposit()?,
            Deed::Eat { amount } => picker.meal(step.site, amount)?,
            Deed::Cut { kind } => picker.cut(kind)?,
            Deed::Collect { item } => picker.collect(item)?,
            Deed::Fetch { to, amount } => {
                let (consumer, pick @ (_, item, claim)) = picker.fetch(to, amount)?;
                plan.promised = Some(Task {
                    step: index + 1,
                    item: item as u8,
                    claim: claim as u16,
                    place: Place::Building(consumer),
                });
                pick
            }
            Deed::Deliver => match plan.promised.take() {
                Some(promised) => return Ok(promised),
                None => picker.deliver(step.site)?,
            },
            Deed::Produce => picker.produce()?,
            Deed::Meet => picker.meet()?,
            Deed::Terraform | Deed::Demolish | Deed::Clear | Deed::Install | Deed::Build => {
                picker.works(step.deed)?
            }
        };
        Ok(Task { step: index, item: item as u8, claim: claim.min(u16::MAX.into()) as u16, place })
    }
}

impl<'a> Picker<'a> {
    #[inline]
    pub fn settlement(self) -> &'a Settlement {
        &self.reader.state.settlements[self.reader.state.people.settlement[self.row] as usize]
    }

    #[inline]
    pub fn building(self, id: u32) -> &'a Building {
        &self.reader.state.buildings[id as usize]
    }

    pub fn workplace(self) -> Result<u32, Obstacle> {
        some(self.reader.state.people.workplace[self.row]).ok_or(Obstacle::NoWorkplace)
    }

    /// How near a cell is, as a key to take the least of; none if she cannot get there.
    pub fn nearness(self, cell: Cell) -> Option<u32> {
        let (people, grid) = (&self.reader.state.people, self.reader.state.land.grid);
        // Floats that are not negative are in the order of their bits.
        self.navigation
            .connects(people.cell[self.row], cell)
            .then(|| people.at(self.row).distance_squared(grid.centre(cell)).to_bits())
    }

    /// The nearest of some things that she can reach, each with its cell.
    pub fn nearest<T>(self, things: impl Iterator<Item = (Cell, T)>) -> Option<T> {
        things
            .filter_map(|(cell, thing)| Some((self.nearness(cell)?, thing)))
            .min_by_key(|(nearness, _)| *nearness)
            .map(|(_, thing)| thing)
    }

    /// Whether she has seen a cell, or been told of it.
    #[inline]
    pub fn knows(self, cell: Cell) -> bool {
        self.reader.has_seen(self.row, cell)
    }

    /// Whether an earlier task brings her an item.
    pub fn expects(self, item: usize) -> bool {
        let brings = |task: &Task| {
            matches!(
                self.action.steps[task.step as usize].deed,
                Deed::Harvest { .. } | Deed::Collect { .. } | Deed::Obtain { .. }
            )
        };
        self.before.iter().any(|task| usize::from(task.item) == item && brings(task))
    }

    /// Units of an item that her earlier tasks claim at a place.
    pub fn planned(self, place: Place, item: usize) -> u32 {
        self.before
            .iter()
            .filter(|task| task.place == place && usize::from(task.item) == item)
            .map(|task| u32::from(task.claim))
            .sum()
    }

    /// With a `kind`, only a standing one of that kind will do.
    #[inline(never)]
    fn nearest_building(self, among: &[u32], kind: Option<usize>) -> Option<Place> {
        let fits = |building: &Building| {
            kind.is_none_or(|kind| {
                usize::from(building.kind) == kind && building.stage == Stage::Standing
            })
        };
        let buildings =
            among.iter().map(|&id| (id, self.building(id))).filter(|(_, one)| fits(one));
        self.nearest(buildings.map(|(id, building)| (building.door, Place::Building(id))))
    }

    /// `kind` is that of a building.
    #[inline(always)]
    fn place(self, site: Site, kind: usize) -> Result<Place, Obstacle> {
        let (people, settlement) = (&self.reader.state.people, self.settlement());
        Ok(match site {
            Site::Here | Site::Node | Site::Pile => Place::Here,
            Site::Home => Place::Building(some(people.home[self.row]).ok_or(Obstacle::NoHome)?),
            Site::Centre => Place::Building(settlement.centre),
            Site::Workplace => Place::Building(self.workplace()?),
            Site::Depot => {
                self.nearest_building(&settlement.depots, None).ok_or(Obstacle::NoDepot)?
            }
            Site::Works => {
                self.nearest_building(&settlement.works, None).ok_or(Obstacle::NoWorks)?
            }
            Site::Building => self
                .nearest_building(&settlement.buildings, Some(kind))
                .ok_or(Obstacle::NoSuchBuilding)?,
            Site::Target => {
                let aim = self.action.aim.ok_or(Obstacle::NotCalledFor)?;
                // A branch can lead here after her target has gone.
                let target = some(people.targets[aim][self.row]).ok_or(Obstacle::NotCalledFor)?;
                match self.reader.rules.actions.aims[aim].candidates {
                    Candidates::Memories { .. } => Place::Node(target),
                    Candidates::Hexes { .. } => Place::Hex(Cell(target)),
                    Candidates::Sources(_) => Source::of_target(target).place(),
                    Candidates::Company { .. } => Place::Person(target),
                }
            }
        })
    }

    #[inline(always)]
    fn harvest(self, eat: f32, pack: f32) -> Pick {
        let place @ Place::Node(node) = self.place(Site::Target, 0)? else {
            return Err(Obstacle::NotCalledFor);
        };
        let (reader, item) = (self.reader, self.reader.node_kind(node).item);
        let wanted = pack > 0.0 && reader.room_for(self.row, item) >= CRUMB
            || eat > 0.0 && reader.appetite(self.row, item) >= 1.0;
        if wanted || !self.before.is_empty() {
            Ok((place, item, 0))
        } else {
            Err(Obstacle::PackFull)
        }
    }
}
