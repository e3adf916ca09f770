//! The scene read by hex, with the luck that scatters things over it. All luck is a hash of the
//! seed and the place, so a hex looks the same in every chunk, frame and browser.

use fastnoise_lite::FastNoiseLite;
use hexfolk_village::{BuildingSight, Cell, Look, NodeSight, Scene, Vec2};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::climate::Climate;
use crate::hex::Hex;

/// Land that is less than twice this many hexes wide at the map's edge does not go on beyond it.
const WIDENING: i32 = 4;

pub(crate) struct Land<'a> {
    pub scene: Scene<'a>,
    pub climate: Climate,
    noise: FastNoiseLite,
}

/// What luck is wanted for. Each purpose draws its own numbers.
#[derive(Clone, Copy)]
pub(crate) enum Luck {
    Tint,
    Plants,
    Props,
    Bend,
    Life,
}

impl<'a> Land<'a> {
    pub fn new(scene: Scene<'a>, climate: Climate) -> Self {
        let mut noise = FastNoiseLite::with_seed(scene.key() as i32);
        noise.set_frequency(Some(1.0));
        Land { scene, climate, noise }
    }

    pub fn cell(&self, hex: Hex) -> Option<Cell> {
        self.scene.grid().cell(hex.col, hex.row)
    }

    pub fn hex(&self, cell: Cell) -> Hex {
        let [col, row] = self.scene.grid().col_row(cell);
        Hex { col, row }
    }

    pub fn look(&self, hex: Hex) -> Look {
        self.cell(hex).map_or_else(|| self.beyond(hex), |cell| self.scene.look(cell))
    }

    /// Off the map, the sea goes on where it reaches the edge, and elsewhere the land is mirrored.
    fn beyond(&self, hex: Hex) -> Look {
        let grid = self.scene.grid();
        let look = |col: i32, row: i32| {
            let [col, row] = [(col, grid.width), (row, grid.height)]
                .map(|(place, count)| place.clamp(0, count as i32 - 1));
            grid.cell(col, row).map_or(Look::Sea, |cell| self.scene.look(cell))
        };
        let mirrored = |place: i32, count: u32| {
            let along = place.rem_euclid(2 * count as i32);
            along.min(2 * count as i32 - 1 - along)
        };
        // The sea widens as it leaves the map, so that a headland ends in a point.
        let across = (-hex.col).max(hex.col + 1 - grid.width as i32).clamp(0, WIDENING);
        let down = (-hex.row).max(hex.row + 1 - grid.height as i32).clamp(0, WIDENING);
        let beside = (-across..=across).map(|by| look(hex.col, hex.row + by));
        let mut edge = beside.chain((-down..=down).map(|by| look(hex.col + by, hex.row)));
        if edge.any(|look| matches!(look, Look::Sea)) {
            return Look::Sea;
        }
        match look(mirrored(hex.col, grid.width), mirrored(hex.row, grid.height)) {
            Look::Sea => Look::Forest,
            look => look,
        }
    }

    /// How many of a hex's six neighbours pass a test.
    pub fn beside(&self, hex: Hex, test: fn(Look) -> bool) -> usize {
        hex.neighbours().filter(|&next| test(self.look(next))).count()
    }

    pub fn explored(&self, hex: Hex) -> bool {
        self.cell(hex).is_some_and(|cell| self.scene.explored(cell))
    }

    /// Land off the map always is, and in a `fog` so is all that is unexplored.
    pub fn is_shaded(&self, hex: Hex, fog: bool) -> bool {
        match self.cell(hex) {
            Some(cell) => fog && !self.scene.explored(cell),
            None => fog || !matches!(self.beyond(hex), Look::Sea),
        }
    }

    pub fn node(&self, hex: Hex) -> Option<NodeSight<'a>> {
        self.scene.node_at(self.cell(hex)?)
    }

    pub fn building(&self, hex: Hex) -> Option<BuildingSight<'a>> {
        self.scene.building_at(self.cell(hex)?)
    }

    /// Whether a building stands on the hex or next to it.
    pub fn settled(&self, hex: Hex) -> bool {
        hex.neighbours().chain([hex]).any(|near| self.building(near).is_some())
    }

    pub fn plaza(&self, hex: Hex) -> bool {
        let mut beside = hex.neighbours().filter_map(|next| self.building(next));
        beside.any(|building| building.centre && self.hex(building.door) == hex)
    }

    pub fn dice(&self, hex: Hex, luck: Luck) -> Dice {
        let place = i64::from(hex.col) << 32 ^ i64::from(hex.row);
        let seed = u64::from(self.scene.key()) << 8 | luck as u64;
        Dice(xxh3_64_with_seed(&place.to_le_bytes(), seed))
    }

    /// Smooth noise from -1 to 1 whose hills are about `span` stage units wide.
    pub fn drift(&self, at: Vec2, span: f32) -> f32 {
        self.noise.get_noise_2d(at.x / span, at.y / span)
    }
}

/// A repeatable run of random numbers.
pub(crate) struct Dice(u64);

impl Dice {
    /// From 0 up to, but never, 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = xxh3_64_with_seed(&self.0.to_le_bytes(), 0);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.roll()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.roll() < probability
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[(self.roll() * from.len() as f32) as usize]
    }

    /// An offset on the ground of at most `reach` to either side.
    pub fn nudge(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach) * 0.7)
    }
}

pub(crate) fn is_water(look: Look) -> bool {
    matches!(look, Look::Sea | Look::Pond)
}

pub(crate) fn is_wooded(look: Look) -> bool {
    matches!(look, Look::Forest | Look::Conifers)
}
