//! What stands still on the land: buildings, nodes, trees and mountains.

use hexfolk_village::{BuildingSight, Look, NodeSight, Subject, Vec2};

use crate::climate::Zone;
use crate::colour::{ACCENT, GAUGE, PAPER, PROGRESS, SHADOW};
use crate::hex::{Block, CORNERS, Hex};
use crate::land::{Dice, Land, Luck, is_water, is_wooded};
use crate::sheet::{Dye, Feature, Sprite, Stamp};
use crate::{Area, Detail, Sketch, fields, works};

/// No prop reaches further than this from the centre of its hex.
const REACH: Area = Area { min: Vec2::new(-100.0, -125.0), max: Vec2::new(120.0, 62.0) };

/// A node is three plants, which are spent one by one.
const NODE_SPOTS: [Vec2; 3] = [Vec2::new(7.0, -9.0), Vec2::new(-15.0, 1.0), Vec2::new(9.0, 12.0)];
const TREE_SPOTS: [Vec2; 5] = [
    Vec2::new(-15.0, -10.0),
    Vec2::new(16.0, 13.0),
    Vec2::new(14.0, -13.0),
    Vec2::new(-17.0, 14.0),
    Vec2::new(0.0, 2.0),
];

const YARDS: [(Sprite, Vec2); 3] = [
    (Sprite::YARD_FLOWERS, Vec2::new(27.0, 15.0)),
    (Sprite::YARD_WASHING, Vec2::new(-41.0, -3.0)),
    (Sprite::YARD_BARRELS, Vec2::new(32.0, 8.0)),
];

const ROOFS: [Dye; 4] = [
    Dye::roof([0xb04a38, 0xe2704c, 0xf08f62]),
    Dye::roof([0x9f3d38, 0xd0584a, 0xe67b68]),
    Dye::roof([0xbd6c34, 0xec984e, 0xf7b873]),
    Dye::roof([0xb9853a, 0xe8b955, 0xf6d582]),
];
const SUMMER: [Dye; 3] = [
    Dye::leaves([0x3f8552, 0x5ba555, 0x86c264]),
    Dye::leaves([0x37794f, 0x4f9a55, 0x76b862]),
    Dye::leaves([0x488c4c, 0x69ad52, 0x97ca66]),
];
const AUTUMN: [Dye; 2] =
    [Dye::leaves([0xb85c34, 0xe0823c, 0xf3ab5a]), Dye::leaves([0xa84a36, 0xd4643e, 0xec9058])];
const NEEDLES: [Dye; 2] = [Dye::needles([0x24614f, 0x3a8562]), Dye::needles([0x2b6c50, 0x489463])];

#[derive(Clone, Copy)]
pub(crate) struct Prop {
    pub stamp: Stamp,
    pub at: Vec2,
    /// Props are painted in the order of this, which is the `y` of where they stand.
    pub depth: f32,
    /// The only part of the stage in which it shows.
    pub window: Option<Area>,
    /// Whether people show in front of it wherever they stand, as Builders must at a site.
    pub sheer: bool,
    /// What a click on it selects; decoration has nothing.
    pub subject: Option<Subject>,
}

impl Prop {
    fn new(stamp: Stamp, at: Vec2, subject: Option<Subject>) -> Prop {
        Prop { stamp, at, depth: at.y, window: None, sheer: false, subject }
    }

    pub fn body(&self) -> Area {
        let body = self.stamp.body().placed(1.0, self.at);
        self.window.and_then(|window| window.overlap(body)).unwrap_or(body)
    }

    /// The point over it at which tags and bubbles point.
    pub fn top(&self) -> Vec2 {
        Vec2::new(self.at.x, self.body().min.y)
    }
}

/// The props that show in an area of the stage, from back to front.
pub(crate) fn reaching(land: &Land, area: Area, detail: Detail) -> Vec<Prop> {
    let roots = Area { min: area.min - REACH.max, max: area.max - REACH.min };
    let mut props = Vec::new();
    for hex in Block::over(roots).hexes().filter(|hex| roots.contains(hex.centre())) {
        raise(land, hex, detail, &mut |mut prop| {
            prop.stamp.snowy = land.climate.is_snowy();
            if prop.stamp.bounds().placed(1.0, prop.at).overlap(area).is_some() {
                // They arrive nearly in order, and ties keep the order of their hexes.
                let place = props.partition_point(|other: &Prop| other.depth <= prop.depth);
                props.insert(place, prop);
            }
        });
    }
    props
}

/// How many of a node's three plants still bear.
pub(crate) fn standing(node: &NodeSight) -> u8 {
    (node.level * 3.0 - 0.25).ceil().clamp(0.0, 3.0) as u8
}

/// The level of goods that a building shows.
pub(crate) fn stock(building: &BuildingSight) -> u8 {
    let full = f32::from(Stamp::FULL);
    building.store.map_or(Stamp::FULL, |(_, level)| (level * full - 0.02).ceil().min(full) as u8)
}

pub(crate) fn building(land: &Land, building: &BuildingSight) -> Prop {
    let hex = land.hex(building.cell);
    let mut dice = land.dice(hex, Luck::Props);
    let mut stamp = match Sprite::named(building.sprite) {
        Sprite::HOUSE if !building.centre => {
            let sprite = dice.pick(&[Sprite::HOUSE, Sprite::HOUSE, Sprite::HOUSE_GABLE]);
            Stamp::new(sprite, 1.2).dyed(ROOFS[building.id as usize % ROOFS.len()])
        }
        sprite => Stamp::new(sprite, if building.centre { 1.3 } else { 1.2 }),
    };
    stamp.level = stock(building);
    // The town centre is large, and stands back to leave room on its plaza.
    let at = hex.centre() + Vec2::Y * if building.centre { -8.0 } else { 2.0 };
    Prop::new(stamp, at, Some(Subject::Building(building.id)))
}

/// Where a centre's campfire burns. One with a chimney is a home, and keeps its fire indoors.
pub(crate) fn campfire(land: &Land, building: &BuildingSight) -> Option<Vec2> {
    let hearth = matches!(Sprite::named(building.sprite).feature(), Feature::Chimney(_));
    (building.centre && !hearth).then(|| land.hex(building.door).centre())
}

/// Where a node is drawn: on its hex or, if it floats, on the water beside it.
pub(crate) fn spot(land: &Land, node: &NodeSight) -> Vec2 {
    let hex = land.hex(node.cell);
    let floats =
        Sprite::named(node.sprite).feature() == Feature::Afloat && !is_water(land.look(hex));
    // Water to one side comes first, since figures face only left and right.
    let mut beside = [0, 3, 1, 2, 4, 5].into_iter().map(|side| hex.neighbour(side));
    beside.find(|&next| floats && is_water(land.look(next))).unwrap_or(hex).centre()
}

/// A bar in front of a store or a site, finer than what its sprite shows.
pub(crate) fn gauge(sketch: &mut Sketch, land: &Land, building: &BuildingSight) {
    let (level, colour) = match (building.progress, building.condemned, building.store) {
        // A new site's chunk is painted a moment late, and a bar would lie there alone.
        (Some(0.0), ..) => return,
        (Some(built), ..) => (built, PROGRESS),
        (_, Some(gone), _) => (1.0 - gone, ACCENT),
        (.., Some((_, level))) => (level, GAUGE),
        _ => return,
    };
    let left = land.hex(building.cell).centre() + Vec2::new(-12.0, 21.0);
    let bar = |share: f32| [left, left + Vec2::X * 24.0 * share];
    sketch.begin().line(&bar(1.0)).stroke(SHADOW.alpha(0.18), 7.5).stroke(PAPER, 6.0);
    if level > 0.0 {
        sketch.begin().line(&bar(level.min(1.0))).stroke(colour, 3.4);
    }
}

fn raise(land: &Land, hex: Hex, detail: Detail, add: &mut dyn FnMut(Prop)) {
    if let Some(found) = land.building(hex) {
        if let Some(phase) = works::phase(&found) {
            return works::site(building(land, &found), phase, found.condemned.is_some(), add);
        }
        if found.home && detail >= Detail::Village {
            add(yard(hex, found.id));
        }
        return add(building(land, &found));
    }
    let node = land.node(hex);
    let subject = node.as_ref().map(|node| Subject::Node(node.id));
    let put = &mut |stamp, offset| add(Prop::new(stamp, hex.centre() + offset, subject));
    let dice = &mut land.dice(hex, Luck::Props);
    match node {
        Some(node) if fields::growth(&node).is_some() => {}
        Some(node) if Sprite::named(node.sprite).feature() == Feature::Afloat => {
            let sprite = if standing(&node) > 0 { node.sprite } else { node.spent_sprite };
            put(Stamp::new(Sprite::named(sprite), 1.3), spot(land, &node) - hex.centre());
        }
        Some(node) => plant(&node, dice, put),
        None => decorate(land, hex, detail, dice, put),
    }
}

/// Something homely beside a house.
fn yard(hex: Hex, id: u32) -> Prop {
    let (sprite, offset) = YARDS[id as usize % YARDS.len()];
    Prop::new(Stamp::new(sprite, 1.0), hex.centre() + offset, None)
}

fn plant(node: &NodeSight, dice: &mut Dice, put: &mut dyn FnMut(Stamp, Vec2)) {
    let (bearing, spent) = (Sprite::named(node.sprite), Sprite::named(node.spent_sprite));
    let tall = Stamp::new(bearing, 1.0).body().size().y > 30.0;
    let side = Vec2::new(dice.pick(&[-1.0, 1.0]), 1.0);
    for (index, spot) in (0..).zip(NODE_SPOTS) {
        let (size, at) = (dice.between(0.95, 1.1), spot * side + dice.nudge(2.5));
        let stamp = match index < standing(node) {
            true => Stamp::new(bearing, if tall { size * 0.85 } else { size }).dyed(Dye::TIMBER),
            false => Stamp::new(spent, size),
        };
        put(stamp, at);
    }
    if tall && spent == Sprite::STUMP && bearing != Sprite::APPLE_TREE {
        put(Stamp::new(Sprite::LOGS, 0.9), Vec2::new(-12.0, 18.0) * side);
    }
}

fn decorate(
    land: &Land,
    hex: Hex,
    detail: Detail,
    dice: &mut Dice,
    put: &mut dyn FnMut(Stamp, Vec2),
) {
    let look = land.look(hex);
    let odds = dice.roll();
    // Paths run through the middles of hexes and of their sides, so the corners are free.
    let corner = dice.pick(&CORNERS) * 0.68;
    let (climate, leaves) = (land.climate, land.climate.leaves(odds < 0.06).unwrap_or_default());
    let mut lone = |sprite, low, high| {
        put(Stamp::new(climate.native(sprite, true), dice.between(low, high)).dyed(leaves), corner);
    };
    let palms = match climate.zone {
        Zone::Tropical => 0.5,
        Zone::Temperate if climate.season.is_none() => 0.14,
        _ => 0.0,
    };
    match look {
        Look::Sea => {}
        Look::Forest | Look::Conifers => wood(land, hex, detail, dice, put),
        Look::Mountain => {
            let massif = land.beside(hex, |look| matches!(look, Look::Mountain)) as f32;
            // Fewer and larger peaks inside a range keep it from looking like rows of tents.
            if massif < 5.0 || odds > 0.45 {
                let size = 0.62 + 0.06 * massif + 0.07 * massif * odds * odds;
                put(Stamp::new(Sprite::MOUNTAIN, size), dice.nudge(6.0 + massif) + Vec2::Y * 6.0);
            }
        }
        _ if detail < Detail::Village => {}
        Look::Pond => {
            for side in (0..6).filter(|&side| !is_water(land.look(hex.neighbour(side)))) {
                if dice.chance(0.2) {
                    let bank = (hex.side(side) - hex.centre()) * 0.8 + Vec2::Y * 3.0;
                    put(Stamp::new(Sprite::REEDS, dice.between(0.9, 1.2)), bank);
                }
            }
        }
        Look::Sand if land.settled(hex) && climate.zone != Zone::Temperate => {}
        Look::Sand if climate.zone == Zone::Arid && odds > 0.8 => lone(Sprite::CACTUS, 0.8, 1.5),
        Look::Sand if odds < palms => {
            put(Stamp::new(Sprite::TREE_PALM, dice.between(0.9, 1.2)), corner * 0.5);
        }
        Look::Sand if odds < palms + 0.06 => put(Stamp::new(Sprite::ROCKS, 0.7), corner * 0.5),
        Look::Hill if odds < 0.2 => lone(Sprite::ROCKS, 0.6, 1.0),
        Look::Hill if odds < 0.42 => lone(Sprite::TREE_CONIFER, 0.7, 1.0),
        Look::Meadow if odds > 0.12 && climate.is_snowy() => {}
        Look::Meadow if hex.neighbours().any(|next| land.plaza(next)) => {}
        Look::Meadow if odds > 0.24 || land.beside(hex, is_water) > 0 => {}
        Look::Meadow if odds > 0.17 && !land.plaza(hex) => lone(Sprite::SHRUB, 0.8, 1.1),
        Look::Meadow if land.settled(hex) => {}
        Look::Meadow if odds < 0.03 => lone(Sprite::ROCKS, 0.5, 0.8),
        Look::Meadow if odds < 0.11 || land.beside(hex, is_wooded) > 0 => {
            lone(Sprite::TREE_BROADLEAF, 0.7, 1.05);
        }
        _ => {}
    }
}

fn wood(land: &Land, hex: Hex, detail: Detail, dice: &mut Dice, put: &mut dyn FnMut(Stamp, Vec2)) {
    let climate = land.climate;
    let coniferous = matches!(land.look(hex), Look::Conifers) || climate.zone == Zone::Boreal;
    let turning = climate.season.is_none()
        && climate.zone == Zone::Temperate
        && land.drift(hex.centre(), 420.0) > 0.62;
    // Trees keep low and few in front of a node or a building, so as not to hide it.
    let hides = |behind| land.node(behind).is_some() || land.building(behind).is_some();
    let screening = hides(hex.neighbour(4)) || hides(hex.neighbour(5));
    let spots: &[Vec2] = match land.beside(hex, is_wooded) {
        _ if detail < Detail::Village => &TREE_SPOTS[4..],
        _ if screening => &[TREE_SPOTS[1], TREE_SPOTS[3]],
        0..=3 => &TREE_SPOTS[..4],
        _ => &TREE_SPOTS,
    };
    for &spot in spots {
        let size = match detail {
            Detail::Overview | Detail::Map => dice.between(1.3, 1.6),
            _ if screening => dice.between(0.7, 0.85),
            _ => dice.between(0.72, 1.12),
        };
        let stamp = if matches!(climate.zone, Zone::Tropical | Zone::Arid) && dice.chance(0.6) {
            Stamp::new(Sprite::TREE_PALM, size + 0.1)
        } else if climate.zone != Zone::Tropical
            && dice.chance(if coniferous { 0.93 } else { 0.08 })
        {
            Stamp::new(Sprite::TREE_CONIFER, size).dyed(dice.pick(&NEEDLES))
        } else {
            let leaves: &[Dye] = if turning && dice.chance(0.55) { &AUTUMN } else { &SUMMER };
            let leaves = dice.pick(leaves);
            let (late, plain) = (leaves == SUMMER[0], Sprite::TREE_BROADLEAF);
            let tree =
                if climate.zone == Zone::Temperate { climate.native(plain, late) } else { plain };
            Stamp::new(tree, size).dyed(climate.leaves(late).unwrap_or(leaves))
        };
        put(stamp, spot + dice.nudge(7.0));
    }
}
