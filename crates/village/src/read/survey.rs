//! What a hex has, down to the noise that its terrain is made from.

use std::f32::consts::TAU;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use hexfolk_formula::{Real, draw};
use hexx::Vec2;

use super::{Ground, Reader};
use crate::grid::{Cell, ROW};
use crate::state::Seen;

impl Reader<'_> {
    pub(super) fn ground(self, cell: Cell, ground: Ground) -> f32 {
        let (land, layout, spec) = (&self.state.land, &self.rules.layout, &self.rules.spec.land);
        let terrain = |cell: Cell| self.terrain(cell);
        let from_middle = || layout.offset(cell);
        match ground {
            Ground::Column => land.grid.col_row(cell)[0] as f32,
            Ground::Row => land.grid.col_row(cell)[1] as f32,
            Ground::Land => f32::test(terrain(cell).is_land()),
            Ground::Terrain => land.terrain[cell].into(),
            Ground::Property(property) => land.properties[property][cell],
            Ground::Fertility => terrain(cell).fertility,
            Ground::Shore => f32::test(
                terrain(cell).is_land()
                    && land.grid.neighbours(cell).any(|next| !terrain(next).is_land()),
            ),
            Ground::Latitude => spec.latitude,
            Ground::Longitude => spec.longitude,
            Ground::Explored => f32::test(land.seen[cell] != Seen::Never),
            Ground::Sight => terrain(cell).sight,
            Ground::Remoteness => from_middle().length(),
            Ground::East => from_middle().x,
            Ground::South => from_middle().y,
            Ground::Inland => self.inland(cell),
            Ground::Slope => self.slope(from_middle()),
            Ground::Relief => self.noise(cell, 1, 15.0),
            Ground::Detail => self.noise(cell, 2, 5.0),
            Ground::Moisture => self.noise(cell, 3, 11.0),
        }
    }

    /// Hexes from the map's edge, with its corners rounded off.
    fn inland(self, cell: Cell) -> f32 {
        let grid = self.state.land.grid;
        let half = Vec2::new(grid.width as f32 - 0.5, (grid.height - 1) as f32 * ROW) / 2.0;
        let radius = half.min_element().min(14.0);
        let out = (grid.centre(cell) - half).abs() - half + radius;
        radius - out.max(Vec2::ZERO).length() - out.max_element().min(0.0)
    }

    /// A wave as long as a territory: 0 at each middle, 1 somewhere to its north and -1 opposite.
    fn slope(self, from_middle: Vec2) -> f32 {
        let [width, height] = self.rules.layout.territory;
        let wave = |along: f32, length: f32| libm::sinf(TAU * along / length);
        let lean = 1.3 * draw::unit(self.state.keys.land, 0) - 0.65;
        lean * wave(from_middle.x, width as f32)
            - (1.0 - lean.abs()) * wave(from_middle.y, height as f32 * ROW)
    }

    /// Smooth, from -1 to 1, with features about `size` hexes across.
    fn noise(self, cell: Cell, field: u32, size: f32) -> f32 {
        let key = draw::join(self.state.keys.land, field);
        let mut noise = FastNoiseLite::with_seed(key as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0 / size));
        // Simplex noise is 0 at its lattice points, so these must not fall alike in every seed.
        let at = self.state.land.grid.centre(cell)
            + Vec2::new(draw::unit(key, 1), draw::unit(key, 2)) * size;
        noise.get_noise_2d(at.x, at.y)
    }
}
