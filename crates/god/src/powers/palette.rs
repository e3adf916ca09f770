//! The powers that a run's rules allow.

use hexfolk_engine::{Run, Scale};
use serde::Serialize;
use serde_json::Value;

use crate::sight::{Condition, Lore, entries, homes, names, rules};

/// Rules that are offered by name. Any other can still be changed by its path.
const MOST_RULES: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Help,
    Food,
    Goods,
    Plant,
    Weather,
    Heal,
    Injure,
    Settlers,
    Build,
    Reveal,
    Climate,
    Rule,
}

impl Kind {
    /// Its name, its label, its sprite, and what it does.
    fn words(self) -> [&'static str; 4] {
        match self {
            Kind::Help => {
                ["help", "Help", "icon-pray", "Try several remedies ahead, and offer the best"]
            }
            Kind::Food => ["food", "Food", "item-bread", "Give food"],
            Kind::Goods => ["goods", "Goods", "item-wood", "Give things that are not food"],
            Kind::Plant => {
                ["plant", "Plant", "apple-tree", "Make trees, bushes or the like appear"]
            }
            Kind::Weather => [
                "weather",
                "Weather",
                "item-wheat",
                "Set the weather or the harvest: most run from 0, none, to 1, full",
            ],
            Kind::Heal => ["heal", "Heal", "icon-heart", "Heal someone's wounds"],
            Kind::Injure => ["injure", "Injure", "alert-injured", "Wound someone"],
            Kind::Settlers => ["settlers", "Settlers", "person-walk-2", "Add new people"],
            Kind::Build => ["build", "Build", "construction-site", "Have a building put up"],
            Kind::Reveal => {
                ["reveal", "Reveal", "icon-eye", "Show them where something is to be found"]
            }
            Kind::Climate => [
                "climate",
                "Climate",
                "cactus",
                "Raise or lower a property of a region by an amount",
            ],
            Kind::Rule => ["rule", "Rule", "icon-hammer", "Set a number in the rules"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }
}

/// The range of a power's amount.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Amount {
    /// The least.
    pub min: f64,
    /// The most.
    pub max: f64,
    /// With none, it depends on the rest of the wish.
    pub usual: Option<f64>,
}

/// Something that the God can do here.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct GodPower {
    #[serde(skip)]
    pub(crate) kind: Kind,
    /// Its name in a wish.
    pub name: &'static str,
    /// Its name on the page.
    pub label: &'static str,
    /// A sprite.
    pub icon: &'static str,
    /// What it does.
    pub about: &'static str,
    /// What it can be used with. The first is the usual one.
    pub options: Vec<String>,
    /// Whether it is aimed at someone or somewhere.
    pub aimed: bool,
    /// Whether it takes an amount.
    pub amount: Option<Amount>,
}

fn power(kind: Kind, options: Vec<String>, amount: Option<(f64, f64, Option<f64>)>) -> GodPower {
    let [name, label, icon, about] = kind.words();
    let aimed = !matches!(kind, Kind::Help | Kind::Weather | Kind::Rule);
    let amount = amount.map(|(min, max, usual)| Amount { min, max, usual });
    GodPower { kind, name, label, icon, about, options, aimed, amount }
}

/// The same options, with those that pass a test first.
fn favouring(options: Vec<String>, test: &dyn Fn(&str) -> bool) -> Vec<String> {
    let (first, others): (Vec<_>, Vec<_>) = options.into_iter().partition(|option| test(option));
    [first, others].concat()
}

pub(crate) fn palette(run: &Run, lore: &Lore) -> Vec<GodPower> {
    let mut powers = vec![power(Kind::Help, Vec::new(), None)];
    let mut offer = |kind, options: Option<Vec<String>>, amount| {
        if options.as_ref().is_none_or(|options| !options.is_empty()) {
            powers.push(power(kind, options.unwrap_or_default(), amount));
        }
    };
    match run.scale() {
        Scale::Village(village) => {
            // The usual food is the richest that the stores have a place for.
            let foods = lore.diet.iter().flat_map(|diet| &diet.foods).map(|it| it.0.clone());
            let foods = favouring(foods.collect(), &|food| {
                run.evaluate(&format!("sum(settlements, room.{food})")).is_ok_and(|room| room > 0.0)
            });
            let mut goods = names(run, "items");
            goods.retain(|item| !foods.contains(item));
            let nodes = favouring(names(run, "nodes"), &|node| {
                foods.iter().any(|food| rules(run)["nodes"][node]["item"] == **food)
            });
            let buildable = village.summary().buildable.into_iter().map(|it| it.kind);
            let buildable = favouring(buildable.collect(), &|kind| homes(run).contains(&kind));
            let all = Condition::all(run);
            let conditions = favouring(all.iter().map(|it| it.name.clone()).collect(), &|name| {
                all.iter().any(|it| it.name == name && it.is_share())
            });

            offer(Kind::Food, Some(foods), Some((1.0, 10_000.0, None)));
            offer(Kind::Goods, Some(goods), Some((1.0, 10_000.0, Some(50.0))));
            offer(Kind::Plant, Some(nodes.clone()), Some((1.0, 40.0, Some(6.0))));
            offer(Kind::Weather, Some(conditions), Some((-1e6, 1e6, None)));
            if entries(run, "species").iter().any(|(_, species)| species["hunger"] == "body") {
                offer(Kind::Heal, None, None);
                offer(Kind::Injure, None, None);
            }
            offer(Kind::Settlers, None, Some((1.0, 100.0, Some(4.0))));
            offer(Kind::Build, Some(buildable), None);
            offer(Kind::Reveal, Some(nodes), None);
        }
        Scale::World(_) => {
            offer(Kind::Climate, Some(climates(run)), Some((-1e6, 1e6, None)));
            offer(Kind::Settlers, None, Some((1.0, 1e6, Some(1_000.0))));
        }
    }
    offer(Kind::Rule, Some(paths(run)), Some((-1e9, 1e9, None)));
    powers
}

/// The properties of hexes that stay as they are set, but for those that say where the sea is.
pub(super) fn climates(run: &Run) -> Vec<String> {
    let waters = entries(run, "terrains").into_iter().filter(|(_, it)| it["water"] == true);
    let coast: String = waters.map(|(_, terrain)| terrain["where"].to_string()).collect();
    let free = |(name, it): &(&str, &Value)| {
        it["follows"] != true
            && it["formula"].is_null()
            && it["range"].is_array()
            && !coast.contains(name)
    };
    entries(run, "hexes").into_iter().filter(free).map(|(name, _)| name.to_owned()).collect()
}

/// The scenario's dials, and then the numbers that most often matter.
fn paths(run: &Run) -> Vec<String> {
    let mut paths: Vec<_> = run.dials().iter().map(|dial| dial.path.clone()).collect();
    let usual =
        ["village.noise", "village.person.speed", "village.person.sight", "village.person.pack"];
    let usual = usual.into_iter().chain(["village.family.conception", "world.years_per_turn"]);
    let growth = names(run, "nodes").into_iter().map(|node| format!("village.nodes.{node}.regrow"));
    let formulas = ["world.migration.share", "world.join.when", "world.split.when"];
    for path in usual.map(str::to_owned).chain(growth).chain(formulas.map(str::to_owned)) {
        if run.setting(&path).is_some() && !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths.truncate(MOST_RULES);
    paths
}
