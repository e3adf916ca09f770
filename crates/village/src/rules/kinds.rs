//! The kinds of item, terrain, node and building, compiled.

use crate::rules::root;
use hexfolk_formula::Program;

use super::{Compiler, HUGE, LONG, Path, Refusal};
use crate::clock::{TICK, ticks};
use crate::read::Kind;
use crate::spec::{self, Look, Spec, Text};
use crate::state::MOST_MEMORIES;

#[derive(Debug)]
pub(crate) struct Item {
    pub icon: String,
    pub weight: f32,
    /// How many nodes of it a person keeps in mind.
    pub remember: usize,
    /// Units that she does not unload.
    pub keep: f32,
    /// Ticks that it takes to eat one unit; 0 if any amount goes down at once.
    pub bite: u32,
    /// Stats, and what eating one unit adds to each. Empty if it is not food.
    pub restores: Vec<(usize, f32)>,
}

pub(super) fn items(spec: &Spec, compiler: &Compiler) -> Result<Vec<Item>, Refusal> {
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
        let (mut restores, restored) = (Vec::new(), path.at("restores"));
        for (need, gain) in &item.restores.0 {
            restores.push((
                restored.find("need", need, &compiler.roster.stats)?,
                restored.number(need, *gain, 0.001..=HUGE)?,
            ));
        }
        let weight = path.number("weight", item.weight, 0.001..=HUGE)?;
        items.push(Item {
            icon: item.icon.clone(),
            keep: path.number("keep", item.keep, 0.0..=HUGE)?,
            bite: ticks(path.number("seconds", item.seconds, 0.0..=LONG)?),
            weight,
            remember: item.remember as usize,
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
    pub place: Program<f32>,
}

impl Terrain {
    pub fn is_land(&self) -> bool {
        !matches!(self.look, Look::Sea | Look::Pond)
    }
}

pub(super) fn terrains(spec: &Spec, compiler: &mut Compiler) -> Result<Vec<Terrain>, Refusal> {
    let (mut terrains, all) = (Vec::new(), root().at("land.terrains"));
    for (name, terrain) in spec.land.terrains.ordered(|terrain| terrain.order) {
        let path = all.at(name);
        let cost = terrain.cost.map(|cost| path.number("cost", cost, 1.0..=25.0)).transpose()?;
        terrains.push(Terrain {
            look: terrain.look,
            cost: cost.map_or(0, |cost| (cost * 10.0).round() as u8),
            fertility: path.number("fertility", terrain.fertility, 0.0..=HUGE)?,
            place: compiler.once(&path.at("where"), &terrain.place, Kind::Hexes)?,
        });
    }
    if terrains.iter().all(|terrain| terrain.cost == 0) {
        return Err(all.refuse("nobody can walk on any terrain; give one a `cost`"));
    }
    Ok(terrains)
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
    pub placing: Placing,
}

pub(super) fn nodes(spec: &Spec, compiler: &mut Compiler) -> Result<Vec<NodeKind>, Refusal> {
    let mut kinds = Vec::new();
    for (name, node) in spec.nodes.ordered(|node| node.order) {
        let path = root().at("nodes").at(name);
        path.number("capacity", node.capacity, 0.001..=HUGE)?;
        kinds.push(NodeKind {
            item: path.at("item").find("item", &node.item, &compiler.roster.items)?,
            regrow: path.number("regrow", node.regrow, 0.0..=HUGE)? * TICK,
            placing: placing(&path, &node.count, &node.place, compiler)?,
            spec: node.clone(),
        });
    }
    Ok(kinds)
}
