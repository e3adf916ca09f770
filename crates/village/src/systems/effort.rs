//! Works out how an item could be had, from the nodes that she knows and the recipes for the hand.
//!
//! Nothing here names an item. A chain is as long as the recipes make it, and its effort is the
//! seconds of all its walking and work.

use tinyvec::ArrayVec;

use crate::clock::TICK;
use crate::read::Reader;
use crate::rules::Want;
use crate::state::{Memory, Place};

/// The most items in a chain, and the most ways that are weighed in one reckoning.
const DEEPEST: usize = 8;
const MOST_WAYS: u32 = 400;

/// Marks a target that is a recipe and not a node.
const RECIPE: u32 = 1 << 31;

/// Where an item can come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Node(u32),
    /// An index into the rules' `crafts`.
    Recipe(u8),
}

impl Source {
    pub fn of_target(target: u32) -> Source {
        if target & RECIPE == 0 { Source::Node(target) } else { Source::Recipe(target as u8) }
    }

    pub fn target(self) -> u32 {
        match self {
            Source::Node(node) => node,
            Source::Recipe(recipe) => RECIPE | u32::from(recipe),
        }
    }

    pub fn place(self) -> Place {
        match self {
            Source::Node(node) => Place::Node(node),
            Source::Recipe(recipe) => Place::Craft(recipe),
        }
    }
}

/// So many more units of an item, from one source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub source: Source,
    pub item: usize,
    pub units: u32,
}

/// The items that are being sought already, none of which can go into itself.
type Sought = ArrayVec<[u8; DEEPEST]>;

impl<'a> Reader<'a> {
    /// What she expects a node to hold by now.
    pub fn expected(self, memory: &Memory) -> f32 {
        let (nodes, node) = (&self.state.nodes, memory.node as usize);
        (memory.amount + nodes.regrow[node] * (self.state.tick - memory.tick) as f32)
            .min(nodes.capacity[node])
    }

    /// All that there is to be had of the `wanted` items: from the nodes that she expects to have
    /// something, and then from every recipe.
    #[inline]
    pub fn sources(
        self,
        row: usize,
        wanted: impl Fn(usize) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Link> + 'a {
        let memories = self.state.people.memories[row].iter();
        let nodes = memories
            .filter(move |memory| wanted(self.node_kind(memory.node).item))
            .filter_map(move |memory| self.yield_of(memory));
        let recipes = (0..).zip(&self.rules.crafts);
        let recipes = recipes.filter_map(move |(recipe, _)| self.product_of(recipe, wanted));
        nodes.chain(recipes)
    }

    #[inline(always)]
    fn yield_of(self, memory: &Memory) -> Option<Link> {
        let (item, units) = (self.node_kind(memory.node).item, self.expected(memory) as u32);
        (units > 0).then_some(Link { source: Source::Node(memory.node), item, units })
    }

    /// The first of its outputs that is wanted.
    #[inline(always)]
    fn product_of(self, recipe: u8, wanted: impl Fn(usize) -> bool) -> Option<Link> {
        let outputs = &self.rules.crafts[usize::from(recipe)].outputs;
        let &(item, _) = outputs.iter().find(|output| wanted(output.0))?;
        Some(Link { source: Source::Recipe(recipe), item, units: u32::MAX })
    }

    /// Whether an item would meet a want.
    #[inline]
    pub fn meets(self, want: Want, item: usize) -> bool {
        want.item.map_or(self.goodness(item) > 0.0, |only| only == item)
    }

    /// What a source would give her for a want: its item, up to the amount, less what she has.
    pub fn offer(self, row: usize, source: Source, want: Want) -> Option<Link> {
        let wanted = |item| self.meets(want, item);
        let whole = match source {
            Source::Node(node) => {
                let memory = self.state.people.memories[row].iter().find(|it| it.node == node)?;
                self.yield_of(memory).filter(|link| wanted(link.item))
            }
            Source::Recipe(recipe) => self.product_of(recipe, wanted),
        };
        whole.map(|whole| self.enough(row, whole, want))
    }

    /// As much of what there is to be had as she lacks for a want, and one unit at least.
    #[inline]
    pub fn enough(self, row: usize, whole: Link, want: Want) -> Link {
        let held = self.state.people.pack[whole.item][row] as u32;
        let lack = self.portion(whole.item, want).saturating_sub(held);
        Link { units: lack.max(1).min(whole.units), ..whole }
    }

    /// The units of an item that meet a want.
    pub fn portion(self, item: usize, want: Want) -> u32 {
        (want.amount / if want.item.is_some() { 1.0 } else { self.goodness(item) }).ceil() as u32
    }

    /// Seconds for a link and for all that it needs first; none if she knows of no way.
    pub fn effort(self, row: usize, link: Link) -> Option<f32> {
        Reckoner { reader: self, row, ways: MOST_WAYS }.effort(link, Sought::new())
    }

    /// Calls `each` with the links of a chain in the order of doing, until it returns false.
    pub fn unfold(self, row: usize, link: Link, each: &mut dyn FnMut(Link) -> bool) {
        if self.effort(row, link).is_some() {
            self.unfold_within(row, link, Sought::new(), each);
        }
    }

    fn unfold_within(
        self,
        row: usize,
        link: Link,
        mut sought: Sought,
        each: &mut dyn FnMut(Link) -> bool,
    ) -> bool {
        sought.try_push(link.item as u8).is_none()
            && self.lacking(row, link).all(|(item, units)| {
                let way = Reckoner { reader: self, row, ways: MOST_WAYS }.best(item, units, sought);
                way.is_some_and(|(_, link)| self.unfold_within(row, link, sought, each))
            })
            && each(link)
    }

    /// The tool and the inputs that a link takes and that she does not have.
    fn lacking(self, row: usize, link: Link) -> impl Iterator<Item = (usize, u32)> + 'a {
        let (tool, inputs) = match link.source {
            Source::Node(node) => (self.node_kind(node).tool, &[][..]),
            Source::Recipe(recipe) => {
                let recipe = &self.rules.crafts[usize::from(recipe)];
                (recipe.tool, &recipe.inputs[..])
            }
        };
        let batches = self.batches(link);
        let needs = tool
            .map(|tool| (tool, 1))
            .into_iter()
            .chain(inputs.iter().map(move |&(item, units)| (item, units.saturating_mul(batches))));
        needs
            .map(move |(item, units)| {
                (item, units.saturating_sub(self.state.people.pack[item][row] as u32))
            })
            .filter(|lack| lack.1 > 0)
    }

    fn batches(self, link: Link) -> u32 {
        let Source::Recipe(recipe) = link.source else { return link.units };
        let outputs = self.rules.crafts[usize::from(recipe)].outputs.iter();
        link.units
            .div_ceil(outputs.filter(|output| output.0 == link.item).map(|output| output.1).sum())
    }
}

struct Reckoner<'a> {
    reader: Reader<'a>,
    row: usize,
    /// It runs down, so that no tangle of recipes can hold a tick up.
    ways: u32,
}

impl Reckoner<'_> {
    fn effort(&mut self, link: Link, mut sought: Sought) -> Option<f32> {
        self.ways = self.ways.checked_sub(1)?;
        if sought.contains(&(link.item as u8)) || sought.try_push(link.item as u8).is_some() {
            return None;
        }
        let (reader, state) = (self.reader, self.reader.state);
        let (each, walk) = match link.source {
            Source::Node(node) => {
                let (kind, there) = (
                    reader.node_kind(node),
                    state.land.grid.centre(state.nodes.cell[node as usize]),
                );
                (
                    kind.takes as f32 * TICK / kind.chance,
                    state.people.at(self.row).distance(there) / reader.rules.spec.person.speed,
                )
            }
            Source::Recipe(recipe) => {
                (reader.rules.crafts[usize::from(recipe)].ticks as f32 * TICK, 0.0)
            }
        };
        let own = walk + each * reader.batches(link) as f32;
        reader
            .lacking(self.row, link)
            .try_fold(own, |sum, (item, units)| Some(sum + self.best(item, units, sought)?.0))
    }

    /// The quickest way to so many units of an item. A tie goes to the source that is listed first.
    fn best(&mut self, item: usize, units: u32, sought: Sought) -> Option<(f32, Link)> {
        let mut best: Option<(f32, Link)> = None;
        self.reader.sources(self.row, move |other| other == item).for_each(|whole| {
            let link = Link { units, ..whole };
            let quicker = |effort: &f32| best.is_none_or(|(least, _)| *effort < least);
            best = self.effort(link, sought).filter(quicker).map(|effort| (effort, link)).or(best);
        });
        best
    }
}
