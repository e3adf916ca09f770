//! What can be seen of a village, for drawing it. Looking changes nothing.

mod belief;
mod figure;
mod weather;

use hexfolk_formula::draw;
use hexx::Vec2;

pub use belief::{Belief, Known};
pub use figure::{Bite, Figure};
pub use weather::Weather;

use crate::grid::{Cell, Grid};
use crate::path::Leg;
use crate::read::Reader;
use crate::spec::Look;
use crate::state::{Seen, Stage, some};
use crate::village::Village;
use hexfolk_terms::Subject;

/// A route is drawn no further than this many legs.
const LONGEST_ROUTE: usize = 64;

/// Rows that are tested for being in sight at once, without a branch. Neighbours in a column are
/// mostly of one settlement, so nearly every band of a large village is passed over whole.
const BAND: usize = 64;

/// A read-only view of one moment.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    village: &'a Village,
}

/// A place where an item grows.
#[derive(Clone, Copy, Debug)]
pub struct NodeSight<'a> {
    /// Its id.
    pub id: u32,
    /// Where it is.
    pub cell: Cell,
    /// How it looks when full.
    pub sprite: &'a str,
    /// How it looks when empty.
    pub spent_sprite: &'a str,
    /// How full it is, from 0 to 1.
    pub level: f32,
}

/// A building.
#[derive(Clone, Copy, Debug)]
pub struct BuildingSight<'a> {
    /// Its id.
    pub id: u32,
    /// Where it is.
    pub cell: Cell,
    /// Where people stand to use it. A centre's door is the plaza.
    pub door: Cell,
    /// How it looks.
    pub sprite: &'a str,
    /// Whether it is its settlement's centre.
    pub centre: bool,
    /// Whether it has beds.
    pub home: bool,
    /// The icon of what it stores, and how full it is.
    pub store: Option<(&'a str, f32)>,
    /// While it is a site, how far it has got, from 0 to 1: half for materials, half for labour.
    pub progress: Option<f32>,
    /// If it is to be torn down, how far that has got.
    pub condemned: Option<f32>,
}

/// Items on the ground.
#[derive(Clone, Copy, Debug)]
pub struct PileSight<'a> {
    /// Where they lie.
    pub cell: Cell,
    /// Their name.
    pub item: &'a str,
    /// Their sprite.
    pub icon: &'a str,
    /// How many.
    pub amount: f32,
}

/// A settlement.
#[derive(Clone, Debug)]
pub struct SettlementSight {
    /// Its id.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Where its centre stands.
    pub centre: Cell,
    /// Where its people meet.
    pub plaza: Cell,
}

impl Village {
    /// What can be seen of it now.
    pub fn scene(&self) -> Scene<'_> {
        Scene { village: self }
    }
}

impl<'a> Scene<'a> {
    fn reader(self) -> Reader<'a> {
        self.village.reader()
    }

    /// The size of the map.
    pub fn grid(self) -> Grid {
        self.village.state.land.grid
    }

    /// A key for scatter, which follows from the seed.
    pub fn key(self) -> u32 {
        draw::mix(self.village.state.keys.land)
    }

    /// Differs between scenes whose terrain or buildings differ.
    pub fn land_stamp(self) -> u64 {
        self.village.navigation.stamp
    }

    /// Ticks so far.
    pub fn tick(self) -> u32 {
        self.village.tick()
    }

    /// From 0 to 24.
    pub fn hour(self) -> f32 {
        self.village.rules.calendar.hour(self.tick()) as f32
    }

    /// The sun's height, from -1 to 1.
    pub fn sun(self) -> f32 {
        self.village.rules.calendar.sun(self.tick()) as f32
    }

    /// From 0 by day to 1 at night.
    pub fn moonlight(self) -> f32 {
        self.village.rules.calendar.moonlight(self.tick()) as f32
    }

    /// From 0 at the first spring's start to 1 at its winter's end, and round again.
    pub fn year(self) -> f32 {
        let calendar = self.village.rules.calendar;
        (f64::from(self.tick() + calendar.start) / calendar.year).fract() as f32
    }

    /// One of a settlement's conditions, by its name.
    pub fn condition(self, settlement: u32, name: &str) -> Option<f32> {
        let index = self.village.rules.roster.conditions.iter().position(|known| known == name)?;
        Some(self.village.state.settlements.get(settlement as usize)?.conditions[index])
    }

    /// How a hex's terrain is drawn.
    pub fn look(self, cell: Cell) -> Look {
        self.village.rules.terrains[self.village.state.land.terrain[cell] as usize].look
    }

    /// In metres; 0 if the scenario has no `elevation`.
    pub fn elevation(self, cell: Cell) -> f32 {
        self.village
            .rules
            .elevation
            .map_or(0.0, |property| self.village.state.land.properties[property][cell])
    }

    /// Whether anyone has seen a hex.
    pub fn explored(self, cell: Cell) -> bool {
        self.village.state.land.seen[cell] != Seen::Never
    }

    /// Recent crossings to the east, south-east and south-west neighbours.
    pub fn trodden(self, cell: Cell) -> [u8; 3] {
        self.village.state.land.trodden[cell]
    }

    /// The node on a hex.
    pub fn node_at(self, cell: Cell) -> Option<NodeSight<'a>> {
        self.node(some(self.village.state.land.node[cell])?)
    }

    /// A node by its id.
    pub fn node(self, id: u32) -> Option<NodeSight<'a>> {
        let nodes = &self.village.state.nodes;
        let (cell, kind) = (*nodes.cell.get(id as usize)?, &self.reader().node_kind(id).spec);
        let level = (nodes.amount[id as usize]
            / Some(nodes.capacity[id as usize]).filter(|&capacity| capacity > 0.0)?)
        .min(1.0);
        Some(NodeSight { id, cell, sprite: &kind.sprite, spent_sprite: &kind.spent_sprite, level })
    }

    /// The building on a hex.
    pub fn building_at(self, cell: Cell) -> Option<BuildingSight<'a>> {
        self.building(some(self.village.state.land.building[cell])?)
    }

    /// A building by its id.
    pub fn building(self, id: u32) -> Option<BuildingSight<'a>> {
        let building = self
            .village
            .state
            .buildings
            .get(id as usize)
            .filter(|building| building.stage != Stage::Gone)?;
        let (kind, items) = (self.reader().building_kind(id), &self.village.rules.items);
        let (laboured, cost) =
            (building.labour as f32 / kind.work as f32, kind.cost.iter().sum::<u32>());
        let installed = if cost == 0 {
            1.0
        } else {
            building.stocks.iter().map(|stock| stock.installed).sum::<u32>() as f32 / cost as f32
        };
        Some(BuildingSight {
            id,
            cell: building.cell,
            door: building.door,
            sprite: &kind.spec.sprite,
            centre: kind.spec.centre,
            home: kind.spec.beds > 0,
            store: kind.stores.iter().find(|store| store.offers).map(|store| {
                (
                    &*items[store.item].icon,
                    (building.stocks[store.item].amount / store.capacity).min(1.0),
                )
            }),
            progress: (building.stage == Stage::Site)
                .then_some(((installed + laboured) / 2.0).min(1.0)),
            condemned: building.condemned.then_some((2.0 * laboured).min(1.0)),
        })
    }

    /// What is stacked beside a site: each item's sprite and exact count.
    pub fn staged(self, building: u32) -> impl Iterator<Item = (&'a str, u32)> {
        let stocks = self
            .village
            .state
            .buildings
            .get(building as usize)
            .into_iter()
            .flat_map(|building| &building.stocks);
        stocks
            .zip(&self.village.rules.items)
            .filter(|(stock, _)| stock.staged > 0)
            .map(|(stock, item)| (&*item.icon, stock.staged))
    }

    /// All that lies on the ground.
    pub fn piles(self) -> impl Iterator<Item = PileSight<'a>> {
        let (rules, piles) = (
            &self.village.rules,
            self.village.state.settlements.iter().flat_map(|settlement| &settlement.piles),
        );
        piles.map(|pile| PileSight {
            cell: pile.cell,
            item: &rules.roster.items[usize::from(pile.item)],
            icon: &rules.items[usize::from(pile.item)].icon,
            amount: pile.amount,
        })
    }

    /// The hexes whose terrain has been ordered changed, each with how it is to look.
    pub fn groundworks(self) -> impl Iterator<Item = (Cell, Look)> + 'a {
        let works =
            self.village.state.settlements.iter().flat_map(|settlement| &settlement.groundworks);
        works.map(|work| (work.cell, self.village.rules.terrains[usize::from(work.terrain)].look))
    }

    /// Every settlement.
    pub fn settlements(self) -> impl Iterator<Item = SettlementSight> + 'a {
        self.settlements_within(Vec2::MIN, Vec2::MAX)
    }

    /// Those whose centres lie between two corners. Only they are given their names.
    pub fn settlements_within(
        self,
        min: Vec2,
        max: Vec2,
    ) -> impl Iterator<Item = SettlementSight> + 'a {
        let state = &self.village.state;
        (0..).zip(&state.settlements).filter_map(move |(id, settlement)| {
            let centre = &state.buildings[settlement.centre as usize];
            let at = self.grid().centre(centre.cell);
            (at.clamp(min, max) == at).then(|| SettlementSight {
                id,
                name: self.village.reader().settlement_name(id),
                centre: centre.cell,
                plaza: centre.door,
            })
        })
    }

    /// The latest dead, each with where she fell.
    pub fn graves(self) -> impl Iterator<Item = (u32, Vec2)> + 'a {
        self.village.state.graves.iter().map(|grave| (grave.person, grave.at))
    }

    /// The living, in id order.
    pub fn people(self) -> impl Iterator<Item = Figure<'a>> {
        self.village
            .state
            .people
            .living_rows()
            .map(move |row| Figure { reader: self.reader(), row })
    }

    /// Those of them who stand between two corners.
    pub fn people_within(self, min: Vec2, max: Vec2) -> Vec<Figure<'a>> {
        let (people, mut found) = (&self.village.state.people, Vec::new());
        let inside =
            |(&x, &y): (&f32, &f32)| (x >= min.x) & (x <= max.x) & (y >= min.y) & (y <= max.y);
        for (band, (xs, ys)) in people.x.chunks(BAND).zip(people.y.chunks(BAND)).enumerate() {
            if xs.iter().zip(ys).fold(false, |any, at| any | inside(at)) {
                let rows = (band * BAND..).zip(xs.iter().zip(ys));
                let rows = rows.filter(|&(row, at)| inside(at) && people.alive[row]);
                found.extend(rows.map(|(row, _)| Figure { reader: self.reader(), row }));
            }
        }
        found
    }

    /// A living person by her id.
    pub fn person(self, id: u32) -> Option<Figure<'a>> {
        Some(Figure { reader: self.reader(), row: self.village.state.people.row(id)? })
    }

    /// The hex of her next task.
    pub fn goal(self, person: u32) -> Option<Cell> {
        Some(self.person(person)?.goal()?.cell)
    }

    /// The corners of her walk, from her feet to her goal; empty unless she is walking.
    pub fn route(self, person: u32) -> Vec<Vec2> {
        let Some((figure, goal)) =
            self.person(person).filter(|f| f.pace() > 0.0).and_then(|f| Some((f, f.goal()?)))
        else {
            return Vec::new();
        };
        let (mut walker, mut route) = (self.reader().walker(figure.row), vec![figure.at()]);
        let mut paths = self.village.drawn_paths.borrow_mut();
        paths.budget = self.village.rules.path_budget;
        let mut leg = Leg::To(figure.heading());
        while let Leg::To(point) = leg
            && route.len() < LONGEST_ROUTE
        {
            route.push(point);
            walker.at = point;
            leg = paths.leg(&self.village.navigation, walker, goal);
        }
        route
    }

    /// Where something is, or a dead person's grave.
    pub fn position(self, subject: Subject) -> Option<Vec2> {
        let cell = match subject {
            Subject::Person(id) => {
                let grave = || self.graves().find(|(person, _)| *person == id).map(|(_, at)| at);
                return self.person(id).map(Figure::at).or_else(grave);
            }
            Subject::Building(id) => self.building(id)?.cell,
            Subject::Node(id) => self.node(id)?.cell,
            Subject::Hex(id) => Some(Cell(id)).filter(|cell| cell.index() < self.grid().area())?,
            Subject::Population(_) | Subject::Identity(_) => return None,
        };
        Some(self.grid().centre(cell))
    }
}
