//! Reading the rules of the scale that a run is at.

use hexfolk_engine::Run;
use serde_json::Value;

use crate::words::amount;

/// The `village` or the `world` that is being played.
pub(crate) fn rules(run: &Run) -> &Value {
    &run.scenario()[run.scale().key()]
}

/// The members of one of its named collections, in their order.
pub(crate) fn entries<'a>(run: &'a Run, key: &str) -> Vec<(&'a str, &'a Value)> {
    let order = |value: &Value| value["order"].as_i64().unwrap_or(i64::MAX);
    let mut sorted: Vec<(&str, &Value)> = Vec::new();
    for (name, value) in rules(run)[key].as_object().into_iter().flatten() {
        sorted.insert(sorted.partition_point(|it| order(it.1) <= order(value)), (name, value));
    }
    sorted
}

pub(crate) fn names(run: &Run, key: &str) -> Vec<String> {
    entries(run, key).into_iter().map(|(name, _)| name.to_owned()).collect()
}

/// An item's name as it is said of several.
pub(crate) fn plural(run: &Run, item: &str) -> String {
    rules(run)["items"][item]["plural"].as_str().unwrap_or(item).replace('_', " ")
}

/// The kinds of building that have beds and can be ordered.
pub(crate) fn homes(run: &Run) -> Vec<&str> {
    let home = |it: &Value| it["beds"].as_u64() > Some(0) && it["work"].is_number();
    entries(run, "buildings").into_iter().filter(|(_, it)| home(it)).map(|it| it.0).collect()
}

/// The need that items fill, and those items.
pub(crate) struct Diet {
    pub need: String,
    pub full: f64,
    /// Each with the points that one unit restores, the richest first.
    pub foods: Vec<(String, f64)>,
}

impl Diet {
    /// Someone is starving below this share of the need.
    const STARVING: f64 = 0.2;

    pub fn of(run: &Run) -> Option<Diet> {
        let items = entries(run, "items");
        let fills = |need: &str| items.iter().any(|(_, item)| item["restores"][need].is_number());
        let (need, spec) = entries(run, "needs").into_iter().find(|(need, _)| fills(need))?;
        let mut foods: Vec<(String, f64)> = Vec::new();
        for (name, item) in &items {
            if let Some(points) = item["restores"][need].as_f64().filter(|&points| points > 0.0) {
                foods.insert(foods.partition_point(|it| it.1 >= points), ((*name).into(), points));
            }
        }
        let full = spec["max"].as_f64().unwrap_or(100.0);
        (!foods.is_empty()).then(|| Diet { need: need.to_owned(), full, foods })
    }

    /// True of someone who is starving.
    pub fn starving(&self) -> String {
        format!("{} < {}", self.need, Diet::STARVING * self.full)
    }

    /// Highest for the hungriest.
    pub fn emptiness(&self) -> String {
        format!("{} - {}", self.full, self.need)
    }

    /// A formula for the meals in all foods, where `{}` in `each` stands for one. A meal fills the
    /// need from empty.
    pub fn meals(&self, each: &str) -> String {
        let term =
            |(food, points): &(String, f64)| format!("{points} * {}", each.replace("{}", food));
        format!("({}) / {}", Vec::from_iter(self.foods.iter().map(term)).join(" + "), self.full)
    }
}

/// One of a village's `conditions`.
pub(crate) struct Condition {
    pub name: String,
    pub range: [f64; 2],
    unit: Option<String>,
    /// Steps between runs of its formula, if it has one.
    pub every: Option<u32>,
}

impl Condition {
    /// Those that stay longest as they are set come first.
    pub fn all(run: &Run) -> Vec<Condition> {
        let mut all: Vec<Condition> = Vec::new();
        for (name, spec) in entries(run, "conditions") {
            let range = [0, 1].map(|end| spec["range"][end].as_f64().unwrap_or(end as f64));
            let every = (!spec["formula"].is_null())
                .then(|| spec["every"].as_u64().map_or(1, |steps| steps as u32));
            let place = all.partition_point(|it| it.lasts(every.unwrap_or(u32::MAX)));
            let unit = spec["unit"].as_str().map(str::to_owned);
            all.insert(place, Condition { name: name.to_owned(), range, unit, every });
        }
        all
    }

    pub fn lasts(&self, steps: u32) -> bool {
        self.every.is_none_or(|every| every >= steps)
    }

    /// Whether it runs from none to full, as a harvest does and a temperature does not.
    pub fn is_share(&self) -> bool {
        self.range == [0.0, 1.0] && self.unit.is_none()
    }

    pub fn label(&self) -> String {
        self.name.replace('_', " ")
    }

    /// As in "warmth 11 °C" and "harvest 82%". One with nothing to show, as snow in summer, has none.
    pub fn tell(&self, value: f64, day: u32) -> Option<String> {
        let text = match &self.unit {
            Some(unit) => format!("{} {unit}", amount(value)),
            None if value == 0.0 && !self.lasts(day) => return None,
            None if self.is_share() => format!("{:.0}%", 100.0 * value),
            None => amount(value),
        };
        Some(format!("{} {text}", self.label()))
    }

    pub fn formula(&self) -> String {
        format!("mean(settlements, {})", self.name)
    }
}
