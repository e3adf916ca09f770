//! One stroke of the map editor's brush, on any grid.

use crate::property::TERRAIN;
use crate::refusal::{Path, Refusal};

const WIDEST: u32 = 60;

/// What a stroke lays down.
#[derive(Clone, Debug, PartialEq)]
pub enum Ink {
    /// For any property but terrain.
    Number(f64),
    /// For terrain.
    Label(String),
    /// The mean of a hex's neighbours, or for terrain their commonest.
    Smooth,
}

/// A stroke, however long, is one command.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// A hex property's name, or `terrain`.
    pub property: String,
    /// The hexes that the middle of the brush passed over.
    pub along: Vec<u32>,
    /// Rings of hexes round those; 0 is the hexes alone.
    pub radius: u32,
    /// What it lays down.
    pub ink: Ink,
}

impl Stroke {
    /// The index of a property among `names`, or `None` for terrain.
    pub fn target(path: &Path, property: &str, names: &[String]) -> Result<Option<usize>, Refusal> {
        Ok(path
            .find("hex property", property, &[&[TERRAIN.to_owned()], names].concat())?
            .checked_sub(1))
    }

    /// The hexes under the brush, in order. `neighbours` lists those of a hex.
    pub fn cells(
        &self,
        count: usize,
        neighbours: &dyn Fn(u32) -> Vec<u32>,
    ) -> Result<Vec<u32>, Refusal> {
        Path::new("stroke").whole("radius", self.radius, 0..=WIDEST)?;
        if self.along.is_empty() {
            return Err(Refusal("along: a stroke needs at least one hex".to_owned()));
        }
        if let Some(cell) = self.along.iter().find(|&&cell| cell as usize >= count) {
            return Err(Refusal(format!(
                "along: there is no hex {cell}; they run from 0 to {}",
                count - 1
            )));
        }
        let (mut covered, mut cells, mut ring) =
            (vec![false; count], Vec::new(), self.along.clone());
        for rings in (0..=self.radius).rev() {
            ring.retain(|&cell| !std::mem::replace(&mut covered[cell as usize], true));
            cells.extend(&ring);
            ring = ring.iter().filter(|_| rings > 0).flat_map(|&cell| neighbours(cell)).collect();
        }
        cells.sort_unstable();
        Ok(cells)
    }

    /// The new value of each of `cells`, from the old ones that `read` gives. Terrain has `labels`.
    pub fn values(
        &self,
        cells: &[u32],
        neighbours: &dyn Fn(u32) -> Vec<u32>,
        read: &dyn Fn(u32) -> f32,
        labels: Option<&[String]>,
    ) -> Result<Vec<f32>, Refusal> {
        let path = Path::new("value");
        let value = match (&self.ink, labels) {
            (Ink::Number(number), None) => *number as f32 + 0.0,
            (Ink::Label(label), Some(labels)) => path.find(TERRAIN, label, labels)? as f32,
            (Ink::Number(_), Some(labels)) => {
                return Err(
                    path.refuse(format_args!("terrain is a name, such as \"{}\"", labels[0]))
                );
            }
            (Ink::Label(_), None) => {
                return Err(path.refuse(format_args!("`{}` is a number", self.property)));
            }
            (Ink::Smooth, _) => {
                let smooth = |&cell: &u32| {
                    let around: Vec<f32> = neighbours(cell).into_iter().map(read).collect();
                    let share = |kind: &f32| {
                        (around.iter().filter(|other| *other == kind).count(), *kind == read(cell))
                    };
                    match labels {
                        Some(_) => around.iter().copied().max_by_key(share).unwrap_or_default(),
                        None => {
                            (around.iter().map(|&value| f64::from(value)).sum::<f64>()
                                / around.len() as f64) as f32
                        }
                    }
                };
                return Ok(cells.iter().map(smooth).collect());
            }
        };
        if value.is_finite() {
            Ok(vec![value; cells.len()])
        } else {
            Err(path.refuse("it is too large"))
        }
    }
}
