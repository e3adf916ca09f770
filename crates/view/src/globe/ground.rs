//! Each hex's bare colour: its terrain under hill shade, or the sea by its depth.

use std::rc::Rc;

use glam::Vec3;
use hexfolk_world::{Atlas, Globe};
use xxhash_rust::xxh3::xxh3_64;

use crate::colour::{Colour, WATER, WHITE};
use crate::stage::smoothstep;

const DEEP: Colour = Colour::rgb(0x1c5484);
const CRAG: Colour = Colour::rgb(0xb3a08a);
const SUMMIT: Colour = Colour::rgb(0xe6e6f2);
const DUSK: Colour = Colour::rgb(0x39364f);
const SUNLIT: Colour = Colour::rgb(0xfff8e0);

/// It is kept until the terrain, its colours or the elevation change.
#[derive(Default)]
pub(super) struct Ground {
    pub colours: Vec<Colour>,
    /// From -1, facing away from the light, to 1.
    pub shades: Vec<f32>,
    pub water: Vec<bool>,
    terrain: Rc<Vec<u8>>,
    terrains: Vec<(u32, bool)>,
    elevation: Option<Rc<Vec<f32>>>,
}

impl Ground {
    /// Brings it up to date, and says whether that changed anything.
    pub fn survey(&mut self, atlas: Atlas) -> bool {
        let (terrain, elevation) = (atlas.terrain(), atlas.layer("elevation"));
        if Rc::ptr_eq(terrain, &self.terrain)
            && elevation.map(Rc::as_ptr) == self.elevation.as_ref().map(Rc::as_ptr)
            && atlas.terrains().eq(self.terrains.iter().copied())
        {
            return false;
        }
        let (globe, terrains) = (atlas.globe(), Vec::from_iter(atlas.terrains()));
        let water = Vec::from_iter(terrain.iter().map(|&kind| terrains[usize::from(kind)].1));
        let metres = |cell: u32| {
            elevation.map(|all| all[cell as usize]).filter(|m| m.is_finite()).unwrap_or(0.0)
        };
        let own = |cell: u32| Colour::rgb(terrains[usize::from(terrain[cell as usize])].0);
        let height = |cell: u32| if water[cell as usize] { 0.0 } else { metres(cell).max(0.0) };

        let (mut colours, mut shades) = (Vec::new(), Vec::new());
        for cell in 0..globe.count() as u32 {
            let (around, wet) = (globe.neighbours(cell), water[cell as usize]);
            let kindred = || around.iter().filter(|&&next| water[next as usize] == wet);
            let grain = f32::from(xxh3_64(&cell.to_le_bytes()) as u8) / 255.0 - 0.5;
            let (colour, shade) = if wet {
                let depth = -kindred().fold(metres(cell), |sum, &next| sum + metres(next))
                    / (1 + kindred().count()) as f32;
                let shore = (around.len() - kindred().count()).min(3) as f32;
                let open = own(cell).mix(WATER[0], 0.6 * smoothstep(1200.0, 0.0, depth));
                let open = open.mix(DEEP, smoothstep(1200.0, 5200.0, depth));
                (open.mix(WATER[1], shore.sqrt() * 0.42), 0.05 * grain)
            } else {
                // A little of each neighbour softens the steps between kinds of cover.
                let cover = kindred().fold(own(cell), |mixed, &next| mixed.mix(own(next), 0.08));
                let bare = cover.mix(CRAG, 0.55 * smoothstep(1200.0, 3600.0, height(cell)));
                let high = bare.mix(SUMMIT, 0.8 * smoothstep(3400.0, 5400.0, height(cell)));
                let ice = own(cell).bytes()[..3].iter().all(|&channel| channel > 0xe0);
                (if ice { cover } else { high }, slope(globe, cell, &height) + 0.13 * grain)
            };
            colours.push(shaded(colour, shade));
            shades.push(shade);
        }
        let (terrain, elevation) = (terrain.clone(), elevation.cloned());
        *self = Ground { colours, shades, water, terrain, terrains, elevation };
        true
    }
}

/// How much a hex faces a light in the north-west. Real slopes this wide are too slight to see,
/// so they are exaggerated, and the steepest are then reined in.
fn slope(globe: &Globe, cell: u32, height: &dyn Fn(u32) -> f32) -> f32 {
    let up = Vec3::from(globe.centre(cell));
    let east = Vec3::Z.cross(up).normalize_or_zero();
    let light = up.cross(east) - east;
    let fall = globe.neighbours(cell).iter().map(|&next| {
        let way = (Vec3::from(globe.centre(next)) - up).normalize();
        way.dot(light) * (height(cell) - height(next))
    });
    let steepness = fall.sum::<f32>() / (170.0 * (globe.spacing() as f32).sqrt());
    steepness / (1.0 + steepness.abs())
}

pub(super) fn shaded(colour: Colour, shade: f32) -> Colour {
    if shade < 0.0 {
        colour.mix(DUSK, -0.62 * shade)
    } else {
        colour.mix(SUNLIT.mix(WHITE, shade), 0.5 * shade)
    }
}
