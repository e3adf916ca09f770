//! Facts of hexes that no turn or edit changes, and that are slow to work out.

use std::cell::{Cell, OnceCell};

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use hexfolk_formula::draw;

use crate::column::gather;
use crate::globe::{Globe, Point};

/// A noise's number is part of its key, so their order is fixed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    Relief,
    Ridges,
    Moisture,
    Latitude,
    Longitude,
}

/// Works out a hex's fact when it is first read, and keeps it. A world's copies share one.
#[derive(Debug)]
pub(crate) struct Almanac {
    /// The seed's key for land.
    key: u32,
    /// By fact, then by hex. What is not yet known is not a number.
    known: [OnceCell<Vec<Cell<f64>>>; 5],
}

impl Almanac {
    pub fn new(key: u32) -> Almanac {
        Almanac { key, known: Default::default() }
    }

    pub fn read(&self, fact: Fact, globe: &Globe, cells: &[u32], out: &mut [f64]) {
        let blank = || vec![Cell::new(f64::NAN); globe.count()];
        let known = self.known[fact as usize].get_or_init(blank);
        let work_out: &dyn Fn(Point) -> f64 = match fact {
            Fact::Relief => &self.noise(fact, FractalType::FBm, 0.9, 6),
            Fact::Ridges => &self.noise(fact, FractalType::Ridged, 1.6, 3),
            Fact::Moisture => &self.noise(fact, FractalType::FBm, 2.0, 3),
            Fact::Latitude => &|point| Globe::degrees(point)[0],
            Fact::Longitude => &|point| Globe::degrees(point)[1],
        };
        gather(cells, out, |cell| {
            let value = &known[cell as usize];
            if value.get().is_nan() {
                value.set(work_out(globe.centre(cell)));
            }
            value.get()
        });
    }

    fn noise(
        &self,
        fact: Fact,
        fractal: FractalType,
        frequency: f32,
        octaves: i32,
    ) -> impl Fn(Point) -> f64 {
        let key = draw::join(self.key, fact as u32);
        let mut noise = FastNoiseLite::with_seed(key as i32 >> 1);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_fractal_type(Some(fractal));
        noise.set_fractal_octaves(Some(octaves));
        noise.set_frequency(Some(frequency));
        let [dx, dy, dz] = [1, 2, 3].map(|site| 8.0 * draw::unit(key, site));
        move |[x, y, z]| noise.get_noise_3d(x + dx, y + dy, z + dz).into()
    }
}
