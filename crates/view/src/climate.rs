//! How the land looks in its climate and its season.

use hexfolk_village::Scene;

use crate::colour::{CLIFF, Colour, DRIFT, PATH};
use crate::hex::Hex;
use crate::land::Land;
use crate::sheet::{Dye, Sprite};

/// Snow deepens in this many steps, each of which repaints the chunks.
const DEPTHS: f32 = 5.0;
/// The eighth of the year whose colours are the sheet's own.
const SUMMER: u8 = 2;
const STRAW: Colour = Colour::rgb(0xe2bd6e);
const WITHERED: Dye = Dye::leaves([0x7c7a45, 0xa39c52, 0xc6b96c]);

/// Leaves and a wash for the ground, through the year from the start of spring.
const YEAR: [([u32; 3], Colour); 8] = [
    ([0x55a055, 0x80c260, 0xb0de7c], Colour::rgb(0x9fe070).alpha(0.2)),
    ([0x4a9150, 0x72b858, 0xa5d670], Colour::rgb(0x9fe070).alpha(0.12)),
    ([0x3f8552, 0x5ba555, 0x86c264], Colour(0)),
    ([0x4c8449, 0x72a34c, 0xa2bf5c], Colour::rgb(0xe0c860).alpha(0.14)),
    ([0xb85c34, 0xe0823c, 0xf3ab5a], Colour::rgb(0xe0b458).alpha(0.28)),
    ([0x98402f, 0xc45a38, 0xe08450], Colour::rgb(0xe0ac5c).alpha(0.36)),
    ([0x7a6650, 0x9a8262, 0xb0a79c], Colour::rgb(0xb9b8a0).alpha(0.42)),
    ([0x68706a, 0x88907c, 0xa8b094], Colour::rgb(0xb9c4a8).alpha(0.36)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Zone {
    Temperate,
    Arid,
    Boreal,
    Tropical,
}

/// How the land looks, rounded to what the picture can show. A change means new chunks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climate {
    pub(crate) zone: Zone,
    /// Eighths of the year, where seasons show.
    pub(crate) season: Option<u8>,
    /// From 0 to 1.
    pub(crate) snow: f32,
    /// Whether drought or blight has withered the grass.
    parched: bool,
}

impl Climate {
    /// As it is now.
    pub fn of(scene: Scene) -> Climate {
        let weather = scene.weather();
        let mean = weather.temperature.unwrap_or(12.0);
        let zone = match weather.rainfall {
            _ if mean < 4.0 => Zone::Boreal,
            Some(rain) if rain < 160.0 + 12.0 * mean => Zone::Arid,
            _ if mean > 20.0 => Zone::Tropical,
            _ => Zone::Temperate,
        };
        let turns = weather.warmth.is_some() && matches!(zone, Zone::Temperate | Zone::Boreal);
        Climate {
            zone,
            season: turns.then(|| (scene.year() * 8.0) as u8 % 8),
            snow: (weather.snow * DEPTHS).round() / DEPTHS,
            parched: weather.barren,
        }
    }

    /// In early summer, for when years pass so fast that their winters would make the screen flash.
    pub fn steadied(self) -> Climate {
        let parched = self.parched && self.season.is_none();
        Climate { season: self.season.map(|_| SUMMER), snow: 0.0, parched, ..self }
    }

    /// Whether snow lies on roofs and trees.
    pub(crate) fn is_snowy(self) -> bool {
        self.snow > 0.3
    }

    /// Bare ground, under whatever snow lies on it.
    pub(crate) fn frosted(self, ground: Colour) -> Colour {
        ground.mix(DRIFT, 0.8 * self.snow)
    }

    /// The colour of paths, which has to differ from that of sand and of snow.
    pub(crate) fn trodden(self) -> Colour {
        let earth = if self.zone == Zone::Arid { PATH.mix(CLIFF, 0.36) } else { PATH };
        earth.mix(Colour::rgb(0xd3c8bd), self.snow)
    }

    /// What stands in this place and season for a temperate plant in summer.
    pub(crate) fn native(self, plant: Sprite, late: bool) -> Sprite {
        match (self.zone, plant, self.season) {
            (Zone::Arid, Sprite::TREE_BROADLEAF | Sprite::TREE_CONIFER, _) => Sprite::CACTUS,
            (Zone::Tropical, Sprite::TREE_BROADLEAF | Sprite::TREE_CONIFER, _) => Sprite::TREE_PALM,
            (Zone::Boreal, Sprite::TREE_BROADLEAF, _) => Sprite::TREE_CONIFER,
            (_, Sprite::TREE_BROADLEAF, Some(0)) if late => Sprite::TREE_BLOSSOM,
            (_, Sprite::TREE_BROADLEAF, Some(6..)) => Sprite::TREE_BARE,
            _ => plant,
        }
    }

    pub(crate) fn has_flowers(self) -> bool {
        matches!(self.zone, Zone::Temperate | Zone::Tropical)
            && self.snow == 0.0
            && !self.parched
            && self.season.is_none_or(|season| season < 4)
    }

    /// What broad leaves turn, unless they are summer's. A tree that is `late` is a step behind.
    pub(crate) fn leaves(self, late: bool) -> Option<Dye> {
        match self
            .season
            .map_or(SUMMER, |season| season - u8::from(late && (1..6).contains(&season)))
        {
            ..4 if self.parched && !late => Some(WITHERED),
            SUMMER => None,
            season => Some(Dye::leaves(YEAR[usize::from(season)].0)),
        }
    }

    /// Translucent colours to lay over grass, in order.
    pub(crate) fn washes(self) -> impl Iterator<Item = Colour> {
        let zone = match self.zone {
            Zone::Temperate => Colour(0),
            Zone::Arid => Colour::rgb(0xe6c47e).alpha(0.72),
            Zone::Boreal => Colour::rgb(0x7fa398).alpha(0.48),
            Zone::Tropical => Colour::rgb(0x2fbf5a).alpha(0.3),
        };
        let season = self.season.map_or(Colour(0), |season| YEAR[usize::from(season)].1);
        let drought = STRAW.alpha(if self.parched { 0.5 } else { 0.0 });
        [zone, drought, season, DRIFT.alpha(0.4 * self.snow)]
            .into_iter()
            .filter(|wash| wash.bytes()[3] > 0)
    }
}

impl Land<'_> {
    /// Snow settles in patches, which grow until they meet.
    pub(crate) fn under_snow(&self, hex: Hex) -> bool {
        let snow = self.climate.snow;
        snow > 0.0 && self.drift(hex.centre(), 300.0) < 2.6 * snow - 1.0
    }
}
