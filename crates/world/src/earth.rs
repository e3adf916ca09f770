//! The real Earth's layers. `data/earth/README.md` gives their sources and format.
//!
//! Natively they are part of the program. A page fetches them, and only for a world that needs them.

use std::cell::OnceCell;
use std::rc::Rc;

use hexfolk_terms::{Instalment, Refusal};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::globe::Globe;

/// The refusal of a world that needs the layers before [`supply`] has been called.
pub const NEEDED: &str = "the Earth's layers have not been loaded";

const CELLS: usize = 288_122;

/// The planes after terrain's, each with what its bytes mean.
type Plane = (&'static str, fn(f32) -> f32);
const PLANES: [Plane; 4] = [
    ("elevation", |b| 0.55 * (b - 128.0) * (b - 128.0).abs()),
    ("temperature", |b| b / 2.5 - 60.0),
    ("rainfall", |b| 0.16 * b * b),
    ("sunshine", |b| 1.4 * b),
];

pub(crate) struct Earth {
    /// The first is the sea.
    pub terrains: Vec<String>,
    planes: Vec<u8>,
}

thread_local! {
    static EARTH: OnceCell<Rc<Earth>> = const { OnceCell::new() };
}

/// Takes the contents of `earth.bin`.
#[inline(never)]
pub fn supply(file: &[u8]) -> Result<(), Refusal> {
    Instalment::World.enter();
    let damaged = || Refusal("the file of the Earth's layers is damaged".to_owned());
    let mut names = decompress_to_vec_zlib_with_limit(file, 6 * CELLS).map_err(|_| damaged())?;
    let mut planes = names.split_off(names.len().checked_sub(5 * CELLS).ok_or_else(damaged)?);
    for plane in planes.chunks_mut(CELLS) {
        (1..CELLS).for_each(|cell| plane[cell] = plane[cell].wrapping_add(plane[cell - 1]));
    }
    let terrains: Vec<_> =
        String::from_utf8_lossy(&names).split_whitespace().map(str::to_owned).collect();
    if planes[..CELLS].iter().any(|&terrain| usize::from(terrain) >= terrains.len()) {
        return Err(damaged());
    }
    EARTH.with(|earth| _ = earth.set(Rc::new(Earth { terrains, planes })));
    Ok(())
}

impl Earth {
    pub fn get() -> Result<Rc<Earth>, Refusal> {
        #[cfg(not(target_family = "wasm"))]
        if EARTH.with(|earth| earth.get().is_none()) {
            supply(include_bytes!("../data/earth.bin"))?;
        }
        EARTH.with(|earth| earth.get().cloned()).ok_or_else(|| Refusal(NEEDED.to_owned()))
    }

    /// For each hex, the finest cells in it that are of its own kind: land if two fifths are, else sea.
    fn samples(&self, globe: &Globe) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        globe.finest().scan(0, move |next, count| {
            let cells = *next..*next + count;
            *next += count;
            let land = 5 * cells.clone().filter(|&cell| self.planes[cell] > 0).count() >= 2 * count;
            Some(cells.filter(move |&cell| (self.planes[cell] > 0) == land))
        })
    }

    /// Each hex's commonest, as an index into `terrains`.
    pub fn terrain(&self, globe: &Globe) -> Vec<usize> {
        Vec::from_iter(self.samples(globe).map(|cells| {
            let mut counts = [0_u8; 32];
            cells.for_each(|cell| counts[usize::from(self.planes[cell]) % 32] += 1);
            (0..counts.len()).max_by_key(|&terrain| counts[terrain]).unwrap_or_default()
        }))
    }

    /// Each hex's mean, if a property of this name was measured.
    pub fn layer(&self, name: &str, globe: &Globe) -> Option<Vec<f32>> {
        let plane = PLANES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?;
        let value = |cell: usize| PLANES[plane].1(self.planes[(plane + 1) * CELLS + cell].into());
        Some(
            self.samples(globe)
                .map(|cells| cells.clone().map(value).sum::<f32>() / cells.count() as f32 + 0.0)
                .collect(),
        )
    }
}
