//! The sprite sheet, and the ways in which one sprite can be varied.

use hexfolk_village::{Looks, Vec2};

use crate::colour::{Colour, SNOW, WINDOW};
use crate::stage::Area;

/// The sheet's `currentColor`.
const TUNIC: u32 = 0x0072b2;

/// A symbol of `www/sprites/sprites.svg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sprite(pub(crate) u8);

struct Symbol {
    name: &'static str,
    body: Area,
    shadow: Option<Area>,
    feature: Feature,
    shapes: &'static [Shape],
}

/// What the sheet says of a sprite, beyond its shapes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feature {
    None,
    /// Smoke rises from this point.
    Chimney(Vec2),
    /// Sails turn about this point.
    Hub(Vec2),
    /// A node of it is a whole field.
    Crop,
    /// A node of it lies on the water beside its hex.
    Afloat,
}

/// One filled or stroked path of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// SVG path data.
    pub path: &'static str,
    /// What it is painted with.
    pub colour: Colour,
    /// The width of its round stroke, or 0 if it is filled.
    pub width: f32,
    /// A matrix in the order of SVG and Canvas.
    pub transform: Option<&'static [f32; 6]>,
    /// The lowest level at which it shows.
    from: u8,
}

// Sorted by name.
include!(concat!(env!("OUT_DIR"), "/sheet.rs"));

impl Sprite {
    /// Names come from scenario files, so one that the sheet lacks gives a plain pebble.
    pub fn named(name: &str) -> Sprite {
        let found = SYMBOLS.binary_search_by_key(&name, |symbol| symbol.name);
        found.map_or(Sprite::UNKNOWN, |index| Sprite(index as u8))
    }

    pub(crate) fn feature(self) -> Feature {
        self.symbol().feature
    }

    fn symbol(self) -> &'static Symbol {
        &SYMBOLS[usize::from(self.0)]
    }
}

/// Three colours of the sheet, and what replaces each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Dye {
    from: [u32; 3],
    to: [u32; 3],
}

impl Dye {
    pub const fn roof(to: [u32; 3]) -> Dye {
        Dye { from: [0xb04a38, 0xe2704c, 0xf08f62], to }
    }

    pub const fn leaves(to: [u32; 3]) -> Dye {
        Dye { from: [0x3f8552, 0x5ba555, 0x86c264], to }
    }

    pub const fn needles([dark, light]: [u32; 2]) -> Dye {
        Dye { from: [0x24614f, 0x3a8562, 0], to: [dark, light, 0] }
    }

    /// No decorative tree is golden, so one that can be felled is known at a glance.
    pub const TIMBER: Dye = Dye::leaves([0xb9962f, 0xe3be42, 0xf7df78]);

    /// For ears of corn that are still green.
    pub const UNRIPE: Dye =
        Dye { from: [0xc78f2f, 0xeebb45, 0xffe084], to: [0x6f9f45, 0xa9c455, 0xd6de7c] };

    /// For a fruit that has gone bad.
    pub const ROTTEN: Dye =
        Dye { from: [0xdc4438, 0x5ba555, 0xffb4a0], to: [0x6b4f2a, 0x7d7a45, 0xb5c26a] };

    /// For the sleep icon, to stand out against the night.
    pub const MOONLIT: Dye = Dye { from: [0x5a6fc0, 0, 0], to: [0xf2f5ff, 0, 0] };

    fn apply(self, colour: Colour) -> Colour {
        let swap = self.from.iter().position(|&from| from == colour.0 >> 8);
        swap.map_or(colour, |index| Colour(self.to[index] << 8 | colour.0 & 0xff))
    }
}

/// Which of a sprite's shapes are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Whole,
    /// No shadow, so that it can be drawn over itself without darkening the ground.
    Body,
    /// Only the window panes, or a beast's eyes, lit.
    Windows,
}

/// A sprite in one of its variations. Equal stamps have equal pixels, so it is the atlas's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub(crate) sprite: Sprite,
    percent: u16,
    /// Clockwise, in degrees. It does not change the bounds, so it suits only what is round.
    pub(crate) turn: u8,
    pub(crate) mirrored: bool,
    /// How full a store is, from 0 to [`Stamp::FULL`]; for a person, 1 is long hair and 6 a
    /// hood; for a fire, how high it leaps.
    pub(crate) level: u8,
    pub(crate) part: Part,
    pub(crate) dye: Dye,
    /// Its width, in tenths of the usual.
    pub(crate) breadth: u8,
    /// Whether snow lies on it.
    pub(crate) snowy: bool,
}

impl Stamp {
    pub(crate) const FULL: u8 = 4;
    const PANE: Colour = Colour::rgb(0x4d6478);
    const EYE: Colour = Colour::rgb(0xffd85e);
    /// The sheet's colours for what faces the sky: roofs, canvas, and the tops of trees and rocks.
    const SKYWARD: [u32; 20] = [
        0xe2704c, 0xf08f62, 0x4f86a8, 0x74a7c4, 0xe8b955, 0xf6d582, 0x8c6a52, 0xa98567, 0xa9b4c0,
        0x8e9bad, 0x59b3a2, 0xe3c79a, 0x86c264, 0xa9d672, 0x3a8562, 0xe4e0d6, 0x9a7654, 0x7dbb52,
        0x4f9d60, 0x76a366,
    ];

    /// Sizes are rounded to tenths, which keeps the atlas small.
    pub(crate) fn new(sprite: Sprite, size: f32) -> Stamp {
        let (percent, dye) = ((size * 10.0).round() as u16 * 10, Dye::default());
        let (level, part) = (Stamp::FULL, Part::Whole);
        Stamp {
            sprite,
            percent,
            turn: 0,
            mirrored: false,
            level,
            part,
            dye,
            breadth: 10,
            snowy: false,
        }
    }

    pub(crate) fn scaled(self, factor: f32) -> Stamp {
        Stamp { percent: (f32::from(self.percent) * factor).round() as u16, ..self }
    }

    /// Scaled so that its longer side is `side`.
    pub(crate) fn fitted(self, side: f32) -> Stamp {
        self.scaled(side / self.body().size().max_element())
    }

    /// With the parts that on the map are drawn apart, because they move.
    pub(crate) fn complete(self) -> Stamp {
        Stamp { level: Stamp::FULL + 1, ..self }
    }

    pub(crate) fn dyed(self, dye: Dye) -> Stamp {
        Stamp { dye, ..self }
    }

    pub(crate) fn only(self, part: Part) -> Stamp {
        Stamp { part, ..self }
    }

    /// Leaves skin and hair out of the key, for sprites that show neither.
    pub(crate) fn in_tunic(self, tunic: u32) -> Stamp {
        self.dyed(Dye { from: [TUNIC, 0, 0], to: [tunic, 0, 0] })
    }

    pub(crate) fn dressed(self, looks: &Looks) -> Stamp {
        let [skin, hair] = [looks.skin, looks.hair].map(|text| Colour::parse(text).0 >> 8);
        let dye = Dye { from: [TUNIC, 0xf2c29b, 0x5a3826], to: [looks.tunic, skin, hair] };
        Stamp { dye, level: if looks.hooded { 6 } else { looks.long_hair.into() }, ..self }
    }

    /// A picture for a panel, and the part of it to show: the named sprite or, given someone's
    /// looks, her head and shoulders.
    pub fn picture(name: &str, looks: Option<&Looks>) -> (Stamp, Area) {
        let plain = |sprite| Stamp::new(sprite, 1.0).only(Part::Body);
        match looks {
            Some(looks) => (
                plain(Sprite::PERSON_WALK_2).dressed(looks),
                Area { min: Vec2::new(-9.0, -26.5), max: Vec2::new(9.0, -8.5) },
            ),
            None => {
                let stamp = plain(Sprite::named(name)).complete();
                // A panel shows this tree only as a node.
                let timber = stamp.sprite == Sprite::TREE_BROADLEAF;
                let stamp = if timber { stamp.dyed(Dye::TIMBER) } else { stamp };
                (stamp, stamp.body().grown(0.5))
            }
        }
    }

    /// What it is a variation of.
    pub fn sprite(self) -> Sprite {
        self.sprite
    }

    /// What the sheet's coordinates are multiplied by. A mirrored stamp's x is negative.
    pub fn stretch(self) -> Vec2 {
        let across = f32::from(self.breadth) / if self.mirrored { -10.0 } else { 10.0 };
        Vec2::new(across, 1.0) * f32::from(self.percent) / 100.0
    }

    /// How far the shapes are turned clockwise about the anchor, in radians.
    pub fn angle(self) -> f32 {
        f32::from(self.turn).to_radians()
    }

    /// The shapes to paint, in order, in the sheet's coordinates.
    pub fn shapes(self) -> impl Iterator<Item = Shape> {
        let shapes = self.sprite.symbol().shapes.iter();
        shapes.filter(move |shape| shape.from <= self.level).filter_map(move |&shape| {
            match self.part {
                Part::Windows if ![Stamp::PANE, Stamp::EYE].contains(&shape.colour) => None,
                Part::Windows => Some(Shape { colour: WINDOW, ..shape }),
                _ if self.snowy && Stamp::SKYWARD.contains(&(shape.colour.0 >> 8)) => {
                    Some(Shape { colour: SNOW, ..shape })
                }
                _ => Some(Shape { colour: self.dye.apply(shape.colour), ..shape }),
            }
        })
    }

    /// The soft oval to paint under the shapes, relative to the anchor. It is never mirrored,
    /// because the light does not turn with the figure.
    pub fn shadow(self) -> Option<Area> {
        let shadow = self.sprite.symbol().shadow.filter(|_| self.part == Part::Whole)?;
        Some(shadow.placed(self.stretch().y, Vec2::ZERO))
    }

    /// The room that the shapes take, relative to the anchor.
    pub(crate) fn body(self) -> Area {
        let Area { min, max } = self.sprite.symbol().body;
        let (a, b) = (min * self.stretch(), max * self.stretch());
        Area { min: a.min(b), max: a.max(b) }
    }

    /// The room that shapes and shadow take, relative to the anchor.
    pub fn bounds(self) -> Area {
        self.shadow().map_or(self.body(), |shadow| shadow.union(self.body()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_finds_its_sprite_or_a_pebble() {
        assert_eq!(Sprite::named("town-centre"), Sprite::TOWN_CENTRE);
        assert_eq!(Sprite::named("dragon"), Sprite::UNKNOWN);
    }

    #[test]
    fn each_level_adds_goods_to_a_depot() {
        for sprite in [Sprite::DEPOT_FOOD, Sprite::DEPOT_WOOD] {
            let shapes = |level| Stamp { level, ..Stamp::new(sprite, 1.0) }.shapes().count();
            assert!((0..Stamp::FULL).all(|level| shapes(level) < shapes(level + 1)));
        }
    }

    #[test]
    fn a_person_wears_her_own_colours() {
        let looks = Looks {
            tunic: 0x112233,
            skin: "#445566",
            hair: "#778899",
            long_hair: true,
            hooded: false,
        };
        let stamp = Stamp::new(Sprite::PERSON_WALK_1, 1.0).dressed(&looks);
        for colour in [0x112233, 0x445566, 0x778899] {
            assert!(stamp.shapes().any(|shape| shape.colour == Colour::rgb(colour)));
        }
    }
}
