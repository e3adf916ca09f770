//! Work in hand: buildings going up or coming down, heaps of goods, and ground to be changed.

use hexfolk_village::{BuildingSight, Cell, Scene, Vec2};

use crate::colour::{self, PAPER, SHADOW};
use crate::hex::CORNERS;
use crate::props::Prop;
use crate::sheet::{Part, Sprite, Stamp};
use crate::sketch::{Op, Sketch};
use crate::{Frame, stage};

/// A site is drawn in this many phases, so that its chunks are seldom repainted. In the first half
/// its frame goes up, and in the second the building.
const PHASES: u8 = 16;
/// Further heaps on screen are left out.
const MOST_HEAPS: usize = 200;
/// Where the heaps of one hex lie, clear of what stands in its middle.
const HEAP_SPOTS: [Vec2; 6] = [
    Vec2::new(-31.0, 21.0),
    Vec2::new(33.0, 21.0),
    Vec2::new(-47.0, -2.0),
    Vec2::new(50.0, -2.0),
    Vec2::new(-16.0, 44.0),
    Vec2::new(20.0, 44.0),
];
/// The places of a heap's tokens, in half tokens across and in rows. Any first few make a mound.
const TOKENS: [[i8; 2]; 12] = [
    [0, 0],
    [2, 0],
    [1, 1],
    [-2, 0],
    [-1, 1],
    [0, 2],
    [4, 0],
    [3, 1],
    [2, 2],
    [-4, 0],
    [-3, 1],
    [-2, 2],
];

/// How much of a building stands, from 0 to `PHASES`, unless it is finished and is to stay.
pub(crate) fn phase(building: &BuildingSight) -> Option<u8> {
    let share = building.progress.or(building.condemned.map(|gone| 1.0 - gone / 2.0))?;
    Some((share * f32::from(PHASES)).ceil() as u8)
}

/// A site, or a condemned building, from back to front. `whole` is the finished building.
pub(crate) fn site(whole: Prop, phase: u8, condemned: bool, add: &mut dyn FnMut(Prop)) {
    let part = |stamp, offset| Prop { stamp, at: whole.at + offset, sheer: true, ..whole };
    if phase < PHASES || !condemned {
        let mut frame = Stamp::new(Sprite::CONSTRUCTION_SITE, 1.2);
        frame.level = if phase > PHASES / 2 { 2 } else { phase.div_ceil(2) };
        add(part(frame, Vec2::ZERO));
    }
    if phase > PHASES / 2 {
        let risen = f32::from(2 * phase - PHASES) / f32::from(PHASES);
        let mut window = whole.stamp.bounds().placed(1.0, whole.at);
        window.min.y += (1.0 - risen) * (whole.at.y - 6.0 - window.min.y);
        add(Prop { window: Some(window), sheer: true, ..whole });
        add(part(Stamp::new(Sprite::SCAFFOLD, 1.2), Vec2::ZERO));
    }
    // A sign shows what is to come.
    let post = Vec2::new(35.0, -2.0);
    let picture = match condemned {
        true => Stamp::new(Sprite::ICON_CROSS, 0.9),
        false => whole.stamp.only(Part::Body).complete().fitted(15.0),
    };
    add(part(Stamp::new(Sprite::SIGN, 1.0), post));
    let board = post - Vec2::Y * 16.0 - picture.body().centre();
    add(part(picture, board));
}

/// Units of one item, lying together.
pub(crate) struct Heap {
    pub at: Vec2,
    pub count: u32,
    /// Whether it is stacked for a site.
    pub staged: bool,
    cell: Cell,
    sprite: Sprite,
}

impl Heap {
    /// One for each unit, up to twelve.
    pub fn tokens(&self) -> Vec<(Stamp, Vec2)> {
        let place = |[across, row]: [i8; 2]| {
            self.at + Vec2::new(2.9 * f32::from(across), -3.0 - 4.6 * f32::from(row))
        };
        let tokens = TOKENS.into_iter().take(self.count as usize);
        tokens.map(|token| (Stamp::new(self.sprite, 0.6), place(token))).collect()
    }
}

/// The heaps on screen.
pub(crate) fn heaps(frame: &Frame, buildings: &[BuildingSight]) -> Vec<Heap> {
    let (scene, near) = (frame.scene, frame.camera.stage().grown(70.0));
    let mut heaps: Vec<Heap> = Vec::new();
    let mut add = |cell, icon, count, staged| {
        let middle = stage::from_map(scene.grid().centre(cell));
        if near.contains(middle) && heaps.len() < MOST_HEAPS {
            let earlier = heaps.iter().filter(|heap| heap.cell == cell).count();
            let at = middle + spot(scene, cell, earlier);
            heaps.push(Heap { at, count, staged, cell, sprite: Sprite::named(icon) });
        }
    };
    for building in buildings {
        scene.staged(building.id).for_each(|(icon, count)| add(building.cell, icon, count, true));
    }
    scene.piles().for_each(|pile| add(pile.cell, pile.icon, pile.amount.ceil() as u32, false));
    heaps
}

/// Where a hex's next heap lies. Beside a building it keeps clear of those who stand at the door.
fn spot(scene: Scene, cell: Cell, earlier: usize) -> Vec2 {
    let Some(building) = scene.building_at(cell) else { return HEAP_SPOTS[earlier % 6] / 2.0 };
    let door = stage::from_map(scene.grid().centre(building.door) - scene.grid().centre(cell));
    let clear = HEAP_SPOTS.into_iter().filter(|spot| spot.distance(door * 0.7) > 24.0);
    clear.cycle().nth(earlier).unwrap_or_default()
}

/// Pegs out each hex that is to be changed, in the colour that it is to have.
pub(crate) fn groundworks(sketch: &mut Sketch, frame: &Frame) {
    let near = frame.camera.stage().grown(40.0);
    for (cell, look) in frame.scene.groundworks() {
        let middle = stage::from_map(frame.scene.grid().centre(cell));
        if near.contains(middle) {
            sketch.begin().polygon(&CORNERS.map(|corner| middle + corner * 0.88));
            sketch.fill(colour::of(look).alpha(0.6)).stroke(SHADOW.alpha(0.25), 1.2);
            sketch.push(Op::Dots(Some([6.7, 0.0]))).stroke(PAPER, 3.0).push(Op::Dots(None));
            sketch.stamp(Stamp::new(Sprite::SPADE, 1.1), middle + Vec2::new(10.0, 2.0));
        }
    }
}
