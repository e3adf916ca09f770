//! Colours, and the palette of the map.

use std::fmt;

use hexfolk_village::Look;

/// `0xRRGGBBAA`, not premultiplied. It displays as a CSS colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const fn rgb(rgb: u32) -> Colour {
        Colour(rgb << 8 | 0xff)
    }

    /// Reads `#rrggbb` without checking it: looks come from fixed lists.
    pub(crate) fn parse(text: &str) -> Colour {
        let digits = text.bytes().skip(1).map(|digit| u32::from((digit & 0xf) + 9 * (digit >> 6)));
        Colour::rgb(digits.fold(0, |rgb, digit| rgb << 4 | digit))
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Colour {
        Colour(self.0 & !0xff | (opacity * 255.0) as u8 as u32)
    }

    pub(crate) fn faded(self, share: f32) -> Colour {
        self.alpha(f32::from(self.0 as u8) / 255.0 * share)
    }

    pub(crate) fn bytes(self) -> [u8; 4] {
        self.0.to_be_bytes()
    }

    /// As `0xaabbggrr`, which in memory is a canvas's pixel.
    pub(crate) fn pixel(self) -> u32 {
        self.0.swap_bytes()
    }

    /// Works on two channels at a time, since a globe mixes every hex on every turn.
    pub(crate) fn mix(self, other: Colour, share: f32) -> Colour {
        let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
        let pair = |a: u32, b: u32| (a & 0xff_00ff) * (256 - share) + (b & 0xff_00ff) * share;
        let (high, low) = (pair(self.0 >> 8, other.0 >> 8), pair(self.0, other.0));
        Colour(high & 0xff00_ff00 | low >> 8 & 0xff_00ff)
    }

    /// With a translucent colour laid over it.
    pub(crate) fn under(self, wash: Colour) -> Colour {
        self.mix(wash.alpha(1.0), f32::from(wash.0 as u8) / 255.0)
    }

    /// From 0 to 255, as the eye weighs the channels.
    pub(crate) fn lightness(self) -> u32 {
        let [red, green, blue, _] = self.bytes();
        (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8
    }

    pub(crate) fn greyed(self, share: f32) -> Colour {
        self.mix(Colour::rgb(self.lightness() * 0x01_0101), share)
    }

    /// How this colour looks in a light.
    pub(crate) fn lit(self, light: Colour) -> Colour {
        let (a, b) = (self.bytes(), light.bytes());
        let channels = std::array::from_fn(|i| (u32::from(a[i]) * u32::from(b[i]) / 255) as u8);
        Colour(u32::from_be_bytes(channels))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:08x}", self.0)
    }
}

/// A terrain as one flat colour.
pub(crate) fn of(look: Look) -> Colour {
    match look {
        Look::Sea => WATER[0],
        Look::Pond => WATER[2],
        Look::Sand => SAND,
        Look::Meadow => MEADOW,
        Look::Forest => FOREST.mix(CONIFERS, 0.6),
        Look::Conifers => CONIFERS.mix(SHADOW, 0.25),
        Look::Hill => HILL,
        Look::Mountain => ROCK,
    }
}

pub(crate) const MEADOW: Colour = Colour::rgb(0xa2c96e);
pub(crate) const GREEN: Colour = Colour::rgb(0xb2d077);
pub(crate) const FOREST: Colour = Colour::rgb(0x75b257);
pub(crate) const CONIFERS: Colour = Colour::rgb(0x5ca257);
pub(crate) const HILL: Colour = Colour::rgb(0xc2ce82);
pub(crate) const CLIFF: Colour = Colour::rgb(0xb99a66);
pub(crate) const SAND: Colour = Colour::rgb(0xf5e2ad);
pub(crate) const PATH: Colour = Colour::rgb(0xeedaa6);
pub(crate) const ROCK: Colour = Colour::rgb(0xb9b5b8);
/// From the deep to the shore.
pub(crate) const WATER: [Colour; 5] = [
    Colour::rgb(0x3c9db5),
    Colour::rgb(0x47abbd),
    Colour::rgb(0x5cbdc4),
    Colour::rgb(0x80d2cb),
    Colour::rgb(0xa9e4d5),
];
pub(crate) const FOAM: Colour = Colour::rgb(0xfffdf2);
pub(crate) const UNEXPLORED: Colour = Colour::rgb(0x1f4f6b);
pub(crate) const MIST: Colour = Colour::rgb(0xcbd7db);
pub(crate) const SNOW: Colour = Colour::rgb(0xfcfdff);
/// Snow on the ground is bluer than on roofs, which would otherwise be lost against it.
pub(crate) const DRIFT: Colour = Colour::rgb(0xe2ecf7);
pub(crate) const THOUGHT: Colour = Colour::rgb(0x7a5cc6);
pub(crate) const WHITE: Colour = Colour::rgb(0xffffff);
pub(crate) const ACCENT: Colour = Colour::rgb(0xd9481c);
pub(crate) const GAUGE: Colour = Colour::rgb(0x277a85);
pub(crate) const PROGRESS: Colour = Colour::rgb(0xe69f00);
pub(crate) const WINDOW: Colour = Colour::rgb(0xffd675);
/// The colour of shadows, which are never black.
pub const SHADOW: Colour = Colour::rgb(0x1d3b38);
/// The pale side of labels and outlines.
pub const PAPER: Colour = Colour::rgb(0xfffdf7);
/// The dark side of labels.
pub const INK: Colour = Colour::rgb(0x26332f);
/// The light of lamps and fires.
pub const LAMP: Colour = Colour::rgb(0xffd08f);
