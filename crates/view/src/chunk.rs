//! A piece of the map with everything on it that does not move.

use hexfolk_village::Scene;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::colour::UNEXPLORED;
use crate::hex::{Block, Hex};
use crate::land::Land;
use crate::outline::Outline;
use crate::sheet::Sprite;
use crate::sketch::{Blend, Op, Sketch};
use crate::{Area, Climate, Detail, fields, footpaths, ground, plants, props, water, works};

/// An area of the stage that is painted once and kept.
#[derive(Clone, Copy, Debug)]
pub struct Chunk {
    /// Where it is. Its sketch spills over, and relies on being cut off here.
    pub area: Area,
    /// How much it shows.
    pub detail: Detail,
    /// Whether the unexplored is shaded.
    pub fog: bool,
    /// The look of the land, which is no part of its fingerprint.
    pub climate: Climate,
}

impl Chunk {
    /// What to paint on a clear canvas, which it leaves opaque.
    ///
    /// Grass is painted first, and beach and sea last and underneath, so that blending keeps tints
    /// and shade off them. That is cheaper than clipping, and shaded sand would look like mud.
    pub fn sketch(self, scene: Scene) -> Sketch {
        let (land, block) = (Land::new(scene, self.climate), Block::over(self.area));
        let mut sketch = Sketch::default();
        let coast = water::coast(&land, block);
        if !coast.is_empty() {
            ground::lay(&mut sketch, &land, block, self.detail);
            water::ponds(&mut sketch, &land, block);
            if self.detail >= Detail::Village {
                plants::sow(&mut sketch, &land, block);
            }
            footpaths::tread(&mut sketch, &land, block);
            fields::till(&mut sketch, &land, self.area, self.detail);
            for prop in props::reaching(&land, self.area, self.detail) {
                sketch.push(Op::Stamp(prop.stamp, prop.at, prop.window));
            }
            shade(&mut sketch, &land, block, self.fog);
        }
        water::sea(&mut sketch, &land, block, &coast, self.detail);
        sketch
    }

    /// Changes whenever its picture would, and seldom otherwise. It is far cheaper than a sketch.
    pub fn fingerprint(self, scene: Scene) -> u64 {
        let (land, block) = (Land::new(scene, self.climate), Block::over(self.area));
        let mut seen = footpaths::ranks(&land, block).into_flattened();
        // Shallows, greens and the room round a plaza are felt from further off than anything is seen.
        for hex in block.grown(5).hexes() {
            seen.extend([land.look(hex) as u8, land.building(hex).is_some().into()]);
        }
        for cell in block.grown(3).hexes().filter_map(|hex| land.cell(hex)) {
            seen.extend(scene.node_at(cell).map_or([0; 3], |node| {
                let level = fields::growth(&node).unwrap_or_else(|| props::standing(&node));
                [1 + level, Sprite::named(node.sprite).0, Sprite::named(node.spent_sprite).0]
            }));
            seen.extend(scene.building_at(cell).map_or([0; 4], |building| {
                let phase = works::phase(&building).unwrap_or(u8::MAX);
                let (sprite, condemned) = (Sprite::named(building.sprite), building.condemned);
                [1 + props::stock(&building), sprite.0, phase, condemned.is_some().into()]
            }));
            seen.push((self.fog && !scene.explored(cell)).into());
        }
        xxh3_64_with_seed(&seen, 0)
    }
}

/// Two veils over what lies off the map and, in a `fog`, the unexplored: the
/// second a hex further out, each with a feathered edge.
fn shade(sketch: &mut Sketch, land: &Land, block: Block, fog: bool) {
    let unknown = |hex: Hex| land.is_shaded(hex, fog);
    let remote = |hex: Hex| unknown(hex) && hex.neighbours().all(unknown);
    sketch.blend(Blend::Atop);
    for veil in [&unknown as &dyn Fn(Hex) -> bool, &remote] {
        let outline = Outline::around(land, block.grown(2), veil);
        for swell in [2.0, -10.0] {
            outline.trace(sketch, swell, 0.0).fill(UNEXPLORED.alpha(0.075));
        }
    }
}
