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
        let mut value = [0.0];
        self.grounds(ground, cell, &mut value);
        value[0]
    }

    /// The same for a run of cells.
    #[inline(never)]
    pub(super) fn grounds(self, ground: Ground, first: Cell, out: &mut [f32]) {
        let (land, layout, spec) = (&self.state.land, &self.rules.layout, &self.rules.spec.land);
        let (grid, terrain) = (land.grid, |cell: Cell| self.terrain(cell));
        let mut each = |value: &dyn Fn(Cell) -> f32| {
            out.iter_mut().zip(first.0..).for_each(|(out, cell)| *out = value(Cell(cell)))
        };
        let mut noise = |field: u32, size: f32| {
            let noise = self.noise(field, size);
            each(&|cell| noise(grid.centre(cell)))
        };
        match ground {
            Ground::Relief => noise(1, 15.0),
            Ground::Detail => noise(2, 5.0),
            Ground::Moisture => noise(3, 11.0),
            Ground::Column => each(&|cell| grid.col_row(cell)[0] as f32),
            Ground::Row => each(&|cell| grid.col_row(cell)[1] as f32),
            Ground::Land => each(&|cell| f32::test(terrain(cell).is_land())),
            Ground::Terrain => each(&|cell| land.terrain[cell].into()),
            Ground::Property(property) => each(&|cell| land.properties[property][cell]),
            Ground::Fertility => each(&|cell| terrain(cell).fertility),
            Ground::Shore => each(&|cell| {
                let wet = |cell| !terrain(cell).is_land();
                f32::test(!wet(cell) && grid.neighbours(cell).any(wet))
            }),
            Ground::Latitude => out.fill(spec.latitude),
            Ground::Longitude => out.fill(spec.longitude),
            Ground::Explored => each(&|cell| f32::test(land.seen[cell] != Seen::Never)),
            Ground::Sight => each(&|cell| terrain(cell).sight),
            Ground::Inland => each(&|cell| self.inland(cell)),
            Ground::Remoteness => layout.offsets(first, out, |offset| offset.length()),
            Ground::East => layout.offsets(first, out, |offset| offset.x),
            Ground::South => layout.offsets(first, out, |offset| offset.y),
            Ground::Slope => layout.offsets(first, out, |offset| self.slope(offset)),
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
    fn noise(self, field: u32, size: f32) -> impl Fn(Vec2) -> f32 {
        let key = draw::join(self.state.keys.land, field);
        let mut noise = FastNoiseLite::with_seed(key as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0 / size));
        // Simplex noise is 0 at its lattice points, so these must not fall alike in every seed.
        let shift = Vec2::new(draw::unit(key, 1), draw::unit(key, 2)) * size;
        move |point| noise.get_noise_2d(point.x + shift.x, point.y + shift.y)
    }
}
