//! The kinds of item, terrain, node and building, compiled.

use hexfolk_formula::Program;

use super::{Compiler, HUGE, LONG, Path, Refusal, root};
use crate::clock::{TICK, ticks};
use crate::grid::Disc;
use crate::read::Kind;
use crate::spec::{self, Look, Spec, Text};
use crate::state::MOST_MEMORIES;

#[derive(Debug)]
pub(crate) struct Item {
    pub icon: String,
    /// What some of it is called, as in "picking apples".
    pub plural: String,
    pub weight: f32,
    /// How many nodes of it a person keeps in mind.
    pub remember: usize,
    /// Units that she does not unload.
    pub keep: f32,
    /// Ticks that it takes to eat one unit; 0 if any amount goes down at once.
    pub bite: u32,
    /// Stats, and what eating one unit adds to each. Empty if it is not food.
    pub restores: Vec<(usize, f32)>,
    /// What one unit adds to the need that it does most for.
    pub goodness: f32,
    /// Ticks until it goes off, if it does.
    pub life: Option<u32>,
}

pub(super) fn items(spec: &Spec, day: u32, compiler: &Compiler) -> Result<Vec<Item>, Refusal> {
    let (mut items, mut memories) = (Vec::new(), 0);
    for (name, item) in spec.items.ordered(|item| item.order) {
        let path = root().at("items").at(name);
        memories += path.whole("remember", item.remember, 0..=MOST_MEMORIES as u32)? as usize;
        if memories > MOST_MEMORIES {
            let cause = format!(
                "a person can remember {MOST_MEMORIES} nodes over all items, and this makes {memories}"
            );
            return Err(path.at("remember").refuse(cause));
        }
        let restores = compiler.gains(&path.at("restores"), &item.restores, 0.001)?;
        let hours = item
            .lasts_hours
            .map(|hours| path.number("lasts_hours", hours, 0.1..=HUGE))
            .transpose()?;
        let weight = path.number("weight", item.weight, 0.001..=HUGE)?;
        items.push(Item {
            icon: item.icon.clone(),
            plural: item.plural.as_deref().unwrap_or(name).to_owned(),
            keep: path.number("keep", item.keep, 0.0..=HUGE)?,
            bite: ticks(path.number("seconds", item.seconds, 0.0..=LONG)?),
            weight,
            remember: item.remember as usize,
            goodness: restores.iter().map(|(_, gain)| *gain).fold(0.0, f32::max),
            life: hours.map(|hours| (hours / 24.0 * day as f32) as u32),
            restores,
        });
    }
    Ok(items)
}

#[derive(Debug)]
pub(crate) struct Terrain {
    pub look: Look,
    /// Tenths of the time that open ground takes to cross; 0 if nobody can.
    pub cost: u8,
    pub fertility: f32,
    /// How far someone who stands on it sees, and the hexes that that takes in.
    pub sight: f32,
    pub view: Disc,
}

impl Terrain {
    pub fn is_land(&self) -> bool {
        !matches!(self.look, Look::Sea | Look::Pond)
    }
}

/// The terrains, and a program with an output for each one's `where`.
pub(super) fn terrains(
    spec: &Spec,
    compiler: &mut Compiler,
) -> Result<(Vec<Terrain>, Program<f32>), Refusal> {
    let (mut terrains, mut places, all) = (Vec::new(), Vec::new(), root().at("land.terrains"));
    for (name, terrain) in spec.land.terrains.ordered(|terrain| terrain.order) {
        let path = all.at(name);
        let cost = terrain.cost.map(|cost| path.number("cost", cost, 1.0..=25.0)).transpose()?;
        let sight = path.number("sight", terrain.sight.unwrap_or(spec.person.sight), 0.0..=30.0)?;
        terrains.push(Terrain {
            sight,
            view: Disc::new(sight),
            look: terrain.look,
            cost: cost.map_or(0, |cost| (cost * 10.0).round() as u8),
            fertility: path.number("fertility", terrain.fertility, 0.0..=HUGE)?,
        });
        places.push(compiler.formula(&path.at("where"), &terrain.place, Kind::Hexes.scope())?);
    }
    if terrains.iter().all(|terrain| terrain.cost == 0) {
        return Err(all.refuse("nobody can walk on any terrain; give one a `cost`"));
    }
    Ok((terrains, compiler.all_once(&all, &places, Kind::Hexes)?))
}

/// How many of a kind each settlement starts with, and how well each hex suits one.
#[derive(Debug)]
pub(crate) struct Placing {
    pub count: usize,
    pub score: Program<f32>,
}

pub(super) fn placing(
    path: &Path,
    count: &Text,
    place: &Text,
    compiler: &mut Compiler,
) -> Result<Placing, Refusal> {
    Ok(Placing {
        count: compiler.quantity(path, "count", count, 0.0..=HUGE)?.round() as usize,
        score: compiler.once(&path.at("where"), place, Kind::Hexes)?,
    })
}

#[derive(Debug)]
pub(crate) struct NodeKind {
    pub spec: spec::Node,
    pub item: usize,
    /// In a tick.
    pub regrow: f32,
    /// Ticks for one try at a unit, the chance that it succeeds, and an item that it needs.
    pub takes: u32,
    pub chance: f32,
    pub tool: Option<usize>,
    pub placing: Placing,
}

pub(super) fn nodes(spec: &Spec, compiler: &mut Compiler) -> Result<Vec<NodeKind>, Refusal> {
    let mut kinds = Vec::new();
    for (name, node) in spec.nodes.ordered(|node| node.order) {
        let path = root().at("nodes").at(name);
        path.number("capacity", node.capacity, 0.001..=HUGE)?;
        if let Some(blight) = node.blight {
            path.number("blight.share", blight.share, 0.0..=1.0)?;
            path.number("blight.days", blight.days, 0.01..=HUGE)?;
            path.number("blight.rots", blight.rots, 0.0..=1.0)?;
            path.number("blight.otherwise", blight.otherwise, 0.0..=1.0)?;
        }
        let tool = node
            .tool
            .as_ref()
            .map(|tool| path.at("tool").find("item", tool, &compiler.roster.items));
        kinds.push(NodeKind {
            takes: ticks(path.number("takes", node.takes, 0.0..=LONG)?),
            chance: path.number("chance", node.chance.unwrap_or(1.0), 0.001..=1.0)?,
            tool: tool.transpose()?,
            item: path.at("item").find("item", &node.item, &compiler.roster.items)?,
            regrow: path.number("regrow", node.regrow, 0.0..=HUGE)? * TICK,
            placing: placing(&path, &node.count, &node.place, compiler)?,
            spec: node.clone(),
        });
    }
    Ok(kinds)
}
