//! Recipes, compiled. One that no building names is made by hand, anywhere.

use super::{LONG, NodeKind, Path, Refusal, root};
use crate::clock::{TICK, ticks};
use crate::spec::{Building, Named, Spec};

/// Items with their units.
#[derive(Debug, PartialEq)]
pub(crate) struct Recipe {
    pub name: String,
    pub inputs: Vec<(usize, u32)>,
    pub outputs: Vec<(usize, u32)>,
    /// An item that it takes and does not use up.
    pub tool: Option<usize>,
    pub ticks: u32,
}

pub(super) fn counts(
    path: &Path,
    what: &str,
    counts: &Named<u32>,
    names: &[String],
) -> Result<Vec<(usize, u32)>, Refusal> {
    let mut all: Vec<(usize, u32)> = Vec::new();
    for (name, &count) in counts.ordered(|_| None) {
        let index = path.find(what, name, names)?;
        if all.iter().any(|(known, _)| *known == index) {
            return Err(
                path.refuse(format_args!("`{name}` is named twice; names ignore letter case"))
            );
        }
        all.push((index, path.whole(name, count, 1..=10_000)?));
    }
    Ok(all)
}

pub(super) fn recipe(
    path: &Path,
    name: &str,
    spec: &Spec,
    items: &[String],
) -> Result<Recipe, Refusal> {
    let names = Vec::from_iter(spec.recipes.0.iter().map(|(name, _)| name.clone()));
    let (name, recipe) = &spec.recipes.0[path.find("recipe", name, &names)?];
    let path = root().at("recipes").at(name);
    Ok(Recipe {
        name: name.clone(),
        inputs: counts(&path.at("inputs"), "item", &recipe.inputs, items)?,
        outputs: counts(&path.at("outputs"), "item", &recipe.outputs, items)?,
        tool: recipe
            .tool
            .as_ref()
            .map(|tool| path.at("tool").find("item", tool, items))
            .transpose()?,
        ticks: ticks(path.number("seconds", recipe.seconds, TICK..=LONG)?),
    })
}

/// The recipes for the hand. One is refused if it can never be made, because it needs itself.
pub(super) fn crafts(
    spec: &Spec,
    items: &[String],
    nodes: &[NodeKind],
) -> Result<Vec<Recipe>, Refusal> {
    let (path, mut crafts) = (root().at("recipes"), Vec::new());
    for name in spec.recipes.names(&path, |_| None)? {
        let named = |building: &(String, Building)| {
            building.1.recipe.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
        };
        match (recipe(&path, &name, spec, items)?, spec.buildings.0.iter().any(named)) {
            (Recipe { tool: Some(_), .. }, true) => {
                return Err(path.at(&name).at("tool").refuse("a workshop's recipe takes none"));
            }
            (recipe, false) => crafts.push(recipe),
            _ => {}
        }
    }
    // What no such recipe makes is taken to come from elsewhere.
    let makes = |recipe: &Recipe, item: usize| recipe.outputs.iter().any(|output| output.0 == item);
    let mut had = Vec::from_iter((0..items.len()).map(|item| {
        nodes.iter().any(|node| node.item == item)
            || !crafts.iter().any(|recipe| makes(recipe, item))
    }));
    let lack = |recipe: &Recipe, had: &[bool]| {
        recipe.inputs.iter().map(|input| input.0).chain(recipe.tool).find(|&item| !had[item])
    };
    let mut waiting = Vec::from_iter(&crafts);
    while let Some(ready) = waiting.iter().position(|recipe| lack(recipe, &had).is_none()) {
        waiting.remove(ready).outputs.iter().for_each(|output| had[output.0] = true);
    }
    match waiting.first().and_then(|recipe| Some((recipe, lack(recipe, &had)?))) {
        Some((recipe, item)) => Err(path.at(&recipe.name).refuse(format_args!(
            "it can never be made: it takes `{}`, and every way to make that needs itself",
            items[item]
        ))),
        None => Ok(crafts),
    }
}

impl super::Rules {
    pub(crate) fn is_tool(&self, item: usize) -> bool {
        let tools = self
            .nodes
            .iter()
            .map(|node| node.tool)
            .chain(self.crafts.iter().map(|recipe| recipe.tool));
        tools.flatten().any(|tool| tool == item)
    }
}
