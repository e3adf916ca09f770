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
        action: &Action,
        index: u8,
        plan: &mut Plan,
    ) -> Result<Task, Obstacle> {
        let (step, people, row) = (&action.steps[index as usize], &self.state.people, plan.row);
        let picker = Picker { reader: self, navigation, row, action, before: &plan.queue };
        let (place, item, claim) = match step.deed {
            Deed::Harvest { eat, pack } => picker.harvest(eat, pack)?,
            Deed::Report if plan.queue.is_empty() && people.finds[row].is_empty() => {
                return Err(Obstacle::NothingToReport);
            }
            Deed::Wait | Deed::Branch { .. } | Deed::Report | Deed::Consult | Deed::Talk
                if !matches!(step.site, Site::Depot | Site::Works | Site::Building) =>
            {
                (picker.own_place(step.site)?, 0, 0)
            }
            _ => self.search(navigation, action, index, plan)?,
        };
        Ok(Task { step: index, item: item as u8, claim: claim.min(u16::MAX.into()) as u16, place })
    }

    /// For a step that has to look through stores, nodes or works. Out of line, it leaves the loop
    /// over the other steps short enough for its values to stay in registers.
    #[inline(never)]
    fn search(self, navigation: &Navigation, action: &Action, index: u8, plan: &mut Plan) -> Pick {
        let step = &action.steps[index as usize];
        let picker =
            Picker { reader: self, navigation, row: plan.row, action, before: &plan.queue };
        match step.deed {
            Deed::Obtain { .. } => picker.obtain(step.deed),
            Deed::Share { .. } => picker.share(picker.own_place(Site::Target)?),
            Deed::Deposit => picker.deposit(),
            Deed::Eat { amount } => picker.meal(step.site, amount),
            Deed::Cut { kind } => picker.cut(kind),
            Deed::Collect { item } => picker.collect(item),
            Deed::Fetch { to, amount } => {
                let (consumer, pick @ (_, item, claim)) = picker.fetch(to, amount)?;
                plan.promised = Some((Place::Building(consumer), item, claim));
                Ok(pick)
            }
            Deed::Deliver => plan.promised.take().map_or_else(|| picker.deliver(step.site), Ok),
            Deed::Produce => picker.produce(),
            Deed::Meet => picker.meet(),
            Deed::Terraform | Deed::Demolish | Deed::Clear | Deed::Install | Deed::Build => {
                picker.works(step.deed)
            }
            _ => Ok((picker.place(step.site, step.building)?, 0, 0)),
        }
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

    #[inline(always)]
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
    fn place(self, site: Site, kind: usize) -> Result<Place, Obstacle> {
        let settlement = self.settlement();
        match site {
            Site::Depot => self.nearest_building(&settlement.depots, None).ok_or(Obstacle::NoDepot),
            Site::Works => self.nearest_building(&settlement.works, None).ok_or(Obstacle::NoWorks),
            Site::Building => self
                .nearest_building(&settlement.buildings, Some(kind))
                .ok_or(Obstacle::NoSuchBuilding),
            _ => self.own_place(site),
        }
    }

    /// A place that she has no need to search for.
    #[inline(always)]
    fn own_place(self, site: Site) -> Result<Place, Obstacle> {
        let people = &self.reader.state.people;
        Ok(match site {
            Site::Home => Place::Building(some(people.home[self.row]).ok_or(Obstacle::NoHome)?),
            Site::Centre => Place::Building(self.settlement().centre),
            Site::Workplace => Place::Building(self.workplace()?),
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
            _ => Place::Here,
        })
    }

    #[inline(always)]
    fn harvest(self, eat: f32, pack: f32) -> Pick {
        let place @ Place::Node(node) = self.own_place(Site::Target)? else {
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
