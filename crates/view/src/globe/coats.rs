//! What is painted over each hex's ground: a tint or a territory, borders, and the brush.

use hexfolk_terms::Subject;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::GlobeFrame;
use super::ground::{Ground, shaded};
use crate::Tint;
use crate::colour::{ACCENT, Colour, INK, PAPER};

const NOBODY: u32 = u32::MAX;

/// A hex's colours, as pixels.
#[derive(Clone, Copy)]
pub(super) struct Coat {
    pub fill: u32,
    /// That of the line inside its borders.
    pub line: u32,
    /// A bit for each neighbour that lies across a border.
    pub borders: u8,
}

#[derive(Default)]
pub(super) struct Coats {
    pub by_cell: Vec<Coat>,
    ground: Ground,
    tint: Option<Tint>,
    fingerprint: u64,
}

impl Coats {
    /// Brings them up to date, and says whether that changed anything.
    pub fn apply(&mut self, frame: &GlobeFrame) -> bool {
        let (resurveyed, fingerprint) = (self.ground.survey(frame.atlas), fingerprint(frame));
        if !resurveyed && fingerprint == self.fingerprint && frame.tint == self.tint.as_ref() {
            return false;
        }
        (self.fingerprint, self.tint) = (fingerprint, frame.tint.cloned());
        self.lay_ground(frame);
        if frame.peoples {
            self.lay_territories(frame);
        }
        let chosen = frame.selected.filter(|subject| !matches!(subject, Subject::Identity(_)));
        if let Some(cell) = chosen.and_then(|subject| frame.atlas.position(subject)) {
            self.outline(frame, &[cell], ACCENT, 0.0);
        }
        // Territories would hide the terrain that is about to be painted.
        for &cell in frame.brush.iter().filter(|_| frame.tint.is_none()) {
            if let Some(coat) = self.by_cell.get_mut(cell as usize) {
                coat.fill = self.ground.colours[cell as usize].pixel();
            }
        }
        self.outline(frame, frame.brush, INK, 0.15);
        true
    }

    fn lay_ground(&mut self, frame: &GlobeFrame) {
        let Coats { by_cell, ground, .. } = self;
        let plain = |colour: Colour| Coat { fill: colour.pixel(), line: 0, borders: 0 };
        by_cell.clear();
        by_cell.extend(ground.colours.iter().map(|&colour| plain(colour)));
        let Some(tint) = frame.tint else { return };
        for (cell, coat) in by_cell.iter_mut().enumerate() {
            *coat = plain(match tint.colour(cell) {
                Some(colour) => shaded(colour, 0.3 * ground.shades[cell]),
                None => ground.colours[cell].greyed(0.55).mix(INK, 0.3),
            });
            // A tint may cover land and sea alike, which would leave nothing to find one's way by.
            if !ground.water[cell] {
                coat.borders = sides(frame, cell as u32, |next| ground.water[next]);
                coat.line = INK.mix(PAPER, 0.25).pixel();
            }
        }
    }

    /// A hex is in the colour of its largest population, and deeper the more people it has.
    fn lay_territories(&mut self, frame: &GlobeFrame) {
        let (atlas, count) = (frame.atlas, self.by_cell.len());
        let peoples = Vec::from_iter(atlas.peoples(frame.shuffle));
        let (mut owners, mut sizes, mut held) = (vec![NOBODY; count], vec![0.0; count], Vec::new());
        let chosen = peoples.iter().position(|it| frame.selected == Some(Subject::Identity(it.id)));
        for settlers in atlas.populations() {
            let cell = settlers.cell as usize;
            if owners[cell] == NOBODY {
                held.push(cell);
            } else if Some(settlers.people) != chosen
                // A selected identity shows wherever it lives, even as a minority.
                && (settlers.size as f32 <= sizes[cell] || Some(owners[cell] as usize) == chosen)
            {
                continue;
            }
            (owners[cell], sizes[cell]) = (settlers.people as u32, settlers.size as f32);
        }
        let mean = held.iter().map(|&cell| sizes[cell]).sum::<f32>() / held.len() as f32;
        for cell in held {
            let owner = owners[cell] as usize;
            let (colour, coat) = (Colour::rgb(peoples[owner].colour), &mut self.by_cell[cell]);
            if frame.tint.is_none() {
                let depth = match chosen {
                    None => 0.42 + 0.14 * (sizes[cell] / mean).min(2.0),
                    Some(chosen) if chosen == owner => 0.8,
                    Some(_) => 0.22,
                };
                let land = self.ground.colours[cell].greyed(0.85);
                coat.fill = shaded(land.mix(colour, depth), 0.5 * self.ground.shades[cell]).pixel();
            }
            coat.line = if chosen == Some(owner) { PAPER } else { colour.mix(INK, 0.14) }.pixel();
            coat.borders = sides(frame, cell as u32, |next| owners[next] != owners[cell]);
        }
    }

    /// Draws a border round some hexes, and pales them by a share.
    fn outline(&mut self, frame: &GlobeFrame, cells: &[u32], line: Colour, pallor: f32) {
        let mut cells = cells.to_vec();
        cells.retain(|&cell| (cell as usize) < self.by_cell.len());
        cells.sort_unstable();
        cells.dedup();
        for &cell in &cells {
            let coat = &mut self.by_cell[cell as usize];
            *coat = Coat {
                fill: Colour(coat.fill.swap_bytes()).mix(PAPER, pallor).pixel(),
                line: line.pixel(),
                borders: sides(frame, cell, |next| cells.binary_search(&(next as u32)).is_err()),
            };
        }
    }
}

/// A bit for each neighbour that passes a test.
#[inline(always)]
fn sides(frame: &GlobeFrame, cell: u32, test: impl Fn(usize) -> bool) -> u8 {
    let around = frame.atlas.globe().neighbours(cell).iter().rev();
    around.fold(0, |bits, &next| bits << 1 | u8::from(test(next as usize)))
}

/// The turn is not enough to tell that coats are current: commands and branches keep it.
fn fingerprint(frame: &GlobeFrame) -> u64 {
    let mut sum = u64::from(frame.peoples);
    let mut add =
        |word: u64| sum = (sum.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    frame.brush.iter().for_each(|&cell| add(u64::from(cell) + 1));
    frame
        .atlas
        .peoples(frame.shuffle)
        .for_each(|people| add(people.id << 24 | people.colour as u64));
    for settlers in frame.atlas.populations() {
        add(settlers.size.to_bits() ^ (u64::from(settlers.cell) << 20 | settlers.people as u64));
    }
    xxh3_64_with_seed(frame.selected.map(String::from).unwrap_or_default().as_bytes(), sum)
}
