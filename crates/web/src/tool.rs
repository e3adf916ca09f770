//! What the pointer holds, and the command that using it makes.

use hexfolk_engine::{Command, Scale};
use hexfolk_terms::{Ink, Stroke};
use hexfolk_village::{Cell, Order};
use hexfolk_world::Newcomers;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, PartialEq, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Inspect,
    Person,
    /// Places a node of this kind.
    Node(String),
    Population {
        name: Option<String>,
        colour: Option<String>,
        size: Option<f64>,
    },
    /// Orders a building of this kind.
    Build(String),
    Demolish,
    /// Orders this terrain.
    Terraform(String),
    /// Lays down a terrain's `label`, or a `number`. With neither, it smooths.
    Brush {
        property: String,
        radius: u32,
        label: Option<String>,
        number: Option<f64>,
    },
}

impl Tool {
    /// The command for using it along some hexes, if it makes one there. Only a brush uses
    /// more than the first.
    pub fn command(&self, scale: &Scale, along: &[u32]) -> Option<Command> {
        let cell = *along.first()?;
        let at = || Some(scale.village()?.scene().grid().col_row(Cell(cell)));
        Some(match self.clone() {
            Self::Inspect => return None,
            Self::Person => Command::PlacePerson { at: at()? },
            Self::Node(kind) => Command::PlaceNode { kind, at: at()? },
            Self::Build(kind) => Command::Order(Order::Build { kind, at: at()? }),
            Self::Terraform(terrain) => Command::Order(Order::Terraform { terrain, at: at()? }),
            Self::Demolish => {
                let building = scale.village()?.scene().building_at(Cell(cell))?.id;
                Command::Order(Order::Demolish { building, now: false })
            }
            Self::Population { name, colour, size } => {
                let at = scale.world()?.atlas().globe().address(cell);
                Command::PlacePopulation(Newcomers { at, size, name, colour })
            }
            Self::Brush { property, radius, label, number } => {
                let ink = label.map(Ink::Label).or(number.map(Ink::Number)).unwrap_or(Ink::Smooth);
                Command::Paint(Stroke { property, along: along.to_vec(), radius, ink })
            }
        })
    }

    /// Whether it is known beforehand that using it here would be refused.
    pub fn is_futile(&self, scale: &Scale, along: &[u32]) -> bool {
        match (self.command(scale, along), scale.village()) {
            (Some(Command::Order(Order::Build { at, .. })), Some(village)) => {
                village.check_site(at).is_err()
            }
            (command, _) => command.is_none(),
        }
    }

    /// The hexes that using it along these would touch.
    pub fn reach(&self, scale: &Scale, along: &[u32]) -> Vec<u32> {
        let Some(Command::Paint(stroke)) = self.command(scale, along) else {
            return along.to_vec();
        };
        let cells = match scale {
            Scale::Village(village) => {
                let grid = village.scene().grid();
                let neighbours = |cell| {
                    (0..6).filter_map(|side| Some(grid.neighbour(Cell(cell), side)?.0)).collect()
                };
                stroke.cells((grid.width * grid.height) as usize, &neighbours)
            }
            Scale::World(world) => {
                let globe = world.atlas().globe();
                stroke.cells(globe.count(), &|cell| globe.neighbours(cell).to_vec())
            }
        };
        // A brush that is too wide shows nothing, and says why when it is used.
        cells.unwrap_or_default()
    }
}
