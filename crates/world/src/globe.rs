//! The globe's geometry. Its hexes are the H3 cells of one resolution, numbered in index order.

use std::cell::OnceCell;
use std::f64::consts::FRAC_PI_2;
use std::hint::select_unpredictable;
use std::rc::Rc;

use h3o::{CellIndex, LatLng, Resolution};
use hexfolk_formula::{LONG_BLOCK, blocks};
use hexfolk_terms::{Instalment, Task, pause};

/// In kilometres, as H3 has it.
const RADIUS: f64 = 6_371.007;

/// A direction from the globe's centre: x to 0° east, y to 90° east, z to the north pole.
pub type Point = [f32; 3];

/// It depends on the resolution alone, and is shared by every world of that resolution.
#[derive(Debug)]
pub struct Globe {
    resolution: Resolution,
    indexes: Vec<CellIndex>,
    centres: Vec<Point>,
    rings: Vec<Ring>,
    /// By [`slot`]: the hex that has it, if any does.
    cells: Vec<u32>,
}

/// What lies round one hex, in one line of the cache.
#[derive(Clone, Debug)]
#[repr(align(32))]
struct Ring {
    /// A pentagon's sixth is itself.
    neighbours: [u32; 6],
    /// For each of those, which of its own sides this hex is.
    backs: [u8; 6],
    sides: u8,
}

impl Ring {
    /// Without its `backs`.
    fn round(cell: u32, index: CellIndex, cell_of: impl Fn(CellIndex) -> u32) -> Ring {
        let mut by_axis = [None; 7];
        for edge in index.edges() {
            by_axis[usize::from(u8::from(edge.edge()))] = Some(cell_of(edge.destination()));
        }
        let mut ring = Ring { neighbours: [cell; 6], backs: [0; 6], sides: 0 };
        // H3 numbers a cell's edges by their axes, and this is their order round it.
        for next in [1, 5, 4, 6, 2, 3].into_iter().filter_map(|axis| by_axis[axis]) {
            ring.neighbours[usize::from(ring.sides)] = next;
            ring.sides += 1;
        }
        ring
    }
}

/// The base cell and the digits of an H3 index, which tell the cells of one resolution apart.
fn slot(index: u64, resolution: Resolution) -> usize {
    let digits = 3 * u8::from(resolution);
    (index >> (45 - digits)) as usize & ((128 << digits) - 1)
}

thread_local! {
    static GLOBES: [OnceCell<Rc<Globe>>; 3] = const { [const { OnceCell::new() }; 3] };
}

#[inline(always)]
fn dot(a: Point, b: Point) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn chord_squared(a: Point, b: Point) -> f32 {
    let between = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    dot(between, between)
}

/// The sine of half the angle between two points.
#[inline(always)]
fn half_chord(chord_squared: f32) -> f32 {
    let half = chord_squared.sqrt() / 2.0;
    if half < 1.0 { half } else { 1.0 }
}

/// `asinf` halves a large angle in this way too, but in WebAssembly its root is software's.
#[inline(always)]
fn reduced(sine: f32) -> f32 {
    let halved = (0.5 - 0.5 * sine).sqrt();
    if sine < halved { sine } else { halved }
}

/// Kilometres, from a [`half_chord`] and the angle whose sine is the [`reduced`] one.
#[inline(always)]
fn arc(half_chord: f32, angle: f32) -> f64 {
    let angle = f64::from(angle);
    2.0 * RADIUS * if half_chord < 0.5 { angle } else { FRAC_PI_2 - 2.0 * angle }
}

impl Globe {
    /// The globe of H3 resolution 2, 3 or 4.
    pub fn of(resolution: u32) -> Option<Rc<Globe>> {
        Task::new(Globe::make(resolution)).finish()
    }

    /// The same, a slice at a time. Each is made once.
    #[inline(never)]
    pub fn making(resolution: u32) -> Task<'static, Option<Rc<Globe>>> {
        Instalment::World.enter();
        Task::new(Globe::make(resolution))
    }

    async fn make(resolution: u32) -> Option<Rc<Globe>> {
        let index = resolution.checked_sub(2)? as usize;
        let resolution = *[Resolution::Two, Resolution::Three, Resolution::Four].get(index)?;
        if GLOBES.with(|globes| globes[index].get().is_none()) {
            let globe = Rc::new(Globe::new(resolution).await);
            GLOBES.with(|globes| _ = globes[index].set(globe));
        }
        GLOBES.with(|globes| globes[index].get().cloned())
    }

    async fn new(resolution: Resolution) -> Globe {
        let indexes: Vec<_> =
            CellIndex::base_cells().flat_map(|base| base.children(resolution)).collect();
        let mut cells = vec![0; slot(u64::MAX, resolution) + 1];
        let slot = |index: CellIndex| slot(index.into(), resolution);
        (0..).zip(&indexes).for_each(|(cell, &index)| cells[slot(index)] = cell);
        let (mut centres, mut rings) =
            (Vec::with_capacity(indexes.len()), Vec::with_capacity(indexes.len()));
        for block in blocks(0..indexes.len()) {
            pause().await;
            for (cell, &index) in (block.start as u32..).zip(&indexes[block]) {
                let at = LatLng::from(index);
                centres.push(Globe::point(at.lat(), at.lng()));
                rings.push(Ring::round(cell, index, |next| cells[slot(next)]));
            }
        }
        for (cell, side) in (0..rings.len()).flat_map(|cell| (0..6).map(move |side| (cell, side))) {
            let theirs = &rings[rings[cell].neighbours[side] as usize].neighbours;
            let back = |back, (side, &next)| select_unpredictable(next == cell as u32, side, back);
            rings[cell].backs[side] = (0..).zip(theirs).fold(0, back);
        }
        Globe { resolution, indexes, centres, rings, cells }
    }

    /// The direction of a latitude and longitude in degrees.
    pub fn point(latitude: f64, longitude: f64) -> Point {
        let ((north, flat), (east, near)) =
            (libm::sincos(latitude.to_radians()), libm::sincos(longitude.to_radians()));
        [flat * near, flat * east, north].map(|along| along as f32)
    }

    /// The latitude and longitude of a direction, in degrees.
    pub fn degrees([x, y, z]: Point) -> [f64; 2] {
        let [x, y, z] = [x, y, z].map(f64::from);
        [libm::atan2(z, (x * x + y * y).sqrt()).to_degrees(), libm::atan2(y, x).to_degrees()]
    }

    /// 2, 3 or 4.
    pub fn resolution(&self) -> u32 {
        u8::from(self.resolution).into()
    }

    /// How many hexes it has, counting its twelve pentagons.
    pub fn count(&self) -> usize {
        self.indexes.len()
    }

    /// About how many kilometres lie between neighbours' centres.
    pub fn spacing(&self) -> f64 {
        RADIUS * (8.0 * std::f64::consts::PI / 3.0_f64.sqrt() / self.count() as f64).sqrt()
    }

    /// A hex's H3 index.
    pub fn index(&self, cell: u32) -> u64 {
        self.indexes[cell as usize].into()
    }

    /// The hex with an H3 index of this resolution.
    pub fn cell_of(&self, index: u64) -> Option<u32> {
        Some(self.cells[slot(index, self.resolution)]).filter(|&cell| self.index(cell) == index)
    }

    /// The hex that holds a latitude and longitude, if they are finite.
    pub fn cell_at(&self, latitude: f64, longitude: f64) -> Option<u32> {
        self.cell_of(LatLng::new(latitude, longitude).ok()?.to_cell(self.resolution).into())
    }

    /// The middle of a hex.
    #[inline]
    pub fn centre(&self, cell: u32) -> Point {
        self.centres[cell as usize]
    }

    /// Six, or five for a pentagon, in their order round it.
    #[inline]
    pub fn neighbours(&self, cell: u32) -> &[u32] {
        let ring = &self.rings[cell as usize];
        &ring.neighbours[..usize::from(ring.sides).min(6)]
    }

    /// Its neighbours, with a pentagon's made up to six by itself.
    #[inline]
    pub(crate) fn ring(&self, cell: u32) -> &[u32; 6] {
        &self.rings[cell as usize].neighbours
    }

    /// The hex across one side, and which of its own sides that is.
    #[inline]
    pub(crate) fn cross(&self, cell: u32, side: u8) -> (u32, u8) {
        let ring = &self.rings[cell as usize];
        (ring.neighbours[side as usize], ring.backs[side as usize])
    }

    /// The latitude and longitude of a hex, to hundredths of a degree, which are far finer than it
    /// is and keep links short.
    pub fn address(&self, cell: u32) -> [f64; 2] {
        Globe::degrees(self.centre(cell)).map(|angle| (angle * 100.0).round() / 100.0)
    }

    /// Whether two hexes share a side.
    #[inline]
    pub fn touches(&self, cell: u32, other: u32) -> bool {
        self.ring(cell).iter().fold(false, |found, &next| found | (next == other)) & (cell != other)
    }

    /// The hex whose centre is nearest to a point, found by walking from any hex; the nearer, the quicker.
    #[inline]
    pub fn nearest(&self, point: Point, mut cell: u32) -> u32 {
        let mut least = chord_squared(point, self.centre(cell));
        loop {
            let from = cell;
            for &next in self.neighbours(from) {
                let gap = chord_squared(point, self.centre(next));
                if gap < least {
                    (cell, least) = (next, gap);
                }
            }
            if cell == from {
                return cell;
            }
        }
    }

    /// Kilometres between two hexes' centres, over the surface.
    #[inline]
    pub fn distance(&self, from: u32, to: u32) -> f64 {
        let half = half_chord(chord_squared(self.centre(from), self.centre(to)));
        arc(half, libm::asinf(reduced(half)))
    }

    /// The same for a block of pairs, a stage at a time so that most of it runs in SIMD.
    #[inline(never)]
    pub(crate) fn distances(&self, from: &[u32], to: &[u32], out: &mut [f64]) {
        let [mut halves, mut angles] = [[0.0; LONG_BLOCK]; 2];
        let (halves, angles) = (&mut halves[..out.len()], &mut angles[..out.len()]);
        let centres = &self.centres[..];
        for (half, (&from, &to)) in halves.iter_mut().zip(from.iter().zip(to)) {
            *half = chord_squared(centres[from as usize], centres[to as usize]);
        }
        for (half, angle) in halves.iter_mut().zip(angles.iter_mut()) {
            *half = half_chord(*half);
            *angle = reduced(*half);
        }
        angles.iter_mut().for_each(|angle| *angle = libm::asinf(*angle));
        for (out, (&half, &angle)) in out.iter_mut().zip(halves.iter().zip(&*angles)) {
            *out = arc(half, angle);
        }
    }

    /// Eighths of a turn clockwise from north.
    pub(crate) fn bearing(&self, from: u32, to: u32) -> usize {
        let (at @ [x, y, z], to) = (self.centre(from), self.centre(to));
        let (east, north) = (dot([-y, x, 0.0], to), to[2] - z * dot(at, to));
        (libm::atan2f(east, north) / std::f32::consts::FRAC_PI_4 + 8.5) as usize % 8
    }

    /// How many cells of resolution 4 each hex holds. They are in the same order.
    pub(crate) fn finest(&self) -> impl Iterator<Item = usize> {
        self.indexes.iter().map(|index| index.children_count(Resolution::Four) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_mutual_and_touch_at_pentagons_poles_and_the_date_line() {
        let globe = Globe::of(3).unwrap();
        let cells = || 0..globe.count() as u32;
        assert_eq!(
            (globe.count(), cells().filter(|&cell| globe.neighbours(cell).len() == 5).count()),
            (41_162, 12)
        );
        for cell in cells() {
            let [latitude, longitude] = Globe::degrees(globe.centre(cell));
            assert_eq!(globe.cell_at(latitude, longitude), Some(cell));
            let ring = globe.neighbours(cell);
            assert!(
                ring.iter()
                    .zip(ring.iter().cycle().skip(1))
                    .all(|(one, other)| globe.neighbours(*one).contains(other))
            );
            for &next in ring {
                assert!(globe.neighbours(next).contains(&cell));
                assert!((0.7..1.2).contains(&(globe.distance(cell, next) / globe.spacing())));
                // The globe is drawn by nearest centre, so the point between two must be in one of them.
                let between = [0, 1, 2]
                    .map(|axis| (globe.centre(cell)[axis] + globe.centre(next)[axis]) / 2.0);
                assert!([cell, next].contains(&globe.nearest(between, globe.neighbours(cell)[0])));
            }
        }
    }

    #[test]
    fn bearings_are_by_the_compass() {
        let globe = Globe::of(2).unwrap();
        let at = |latitude, longitude| globe.cell_at(latitude, longitude).unwrap();
        assert_eq!(
            [at(70.0, 175.0), at(40.0, -160.0), at(10.0, 175.0), at(10.0, 145.0)]
                .map(|to| globe.bearing(at(40.0, 175.0), to)),
            [0, 2, 4, 5]
        );
    }
}
