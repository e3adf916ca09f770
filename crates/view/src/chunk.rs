//! A piece of the map with everything on it that does not move.

use hexfolk_village::Scene;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::colour::UNEXPLORED;
use crate::hex::{Block, Hex};
use crate::land::Land;
use crate::outline::Outline;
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

/// Changes whenever a chunk's sketch would, and seldom otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fingerprint {
    /// Of what is in and beside the chunk. A change of this is plain to see.
    pub near: u64,
    /// Of all terrain and buildings, which from afar can at most move a lane or a shallow.
    pub far: u64,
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
            if self.fog {
                shade(&mut sketch, &land, block);
            }
        }
        water::sea(&mut sketch, &land, block, &coast, self.detail);
        sketch
    }

    /// It is far cheaper than a sketch.
    pub fn fingerprint(self, scene: Scene) -> Fingerprint {
        let land = Land::new(scene, self.climate);
        let block = Block::over(self.area).grown(3);
        let mut seen = Vec::with_capacity(block.len() * 9);
        for cell in block.hexes().filter_map(|hex| land.cell(hex)) {
            let node = scene.node_at(cell).map_or(0, |node| {
                1 + fields::growth(&node).unwrap_or_else(|| props::standing(&node))
            });
            seen.extend(scene.building_at(cell).map_or([0; 3], |building| {
                let phase = works::phase(&building).unwrap_or(u8::MAX);
                [1 + props::stock(&building), phase, building.condemned.is_some().into()]
            }));
            seen.extend([scene.look(cell) as u8, node, (self.fog && !scene.explored(cell)).into()]);
            seen.extend(scene.trodden(cell).map(footpaths::wear));
        }
        Fingerprint { near: xxh3_64_with_seed(&seen, 0), far: scene.land_stamp() }
    }
}

/// Two veils over the unexplored, the second a hex further out, each with a feathered edge.
fn shade(sketch: &mut Sketch, land: &Land, block: Block) {
    let unknown = |hex: Hex| !land.explored(hex);
    let remote = |hex: Hex| unknown(hex) && hex.neighbours().all(unknown);
    sketch.blend(Blend::Atop);
    for veil in [&unknown as &dyn Fn(Hex) -> bool, &remote] {
        let outline = Outline::around(land, block.grown(2), veil);
        for swell in [2.0, -10.0] {
            outline.trace(sketch, swell, 0.0).fill(UNEXPLORED.alpha(0.075));
        }
    }
}
