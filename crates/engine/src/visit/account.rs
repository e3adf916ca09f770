//! A visit in words and figures: what the village was made from, and what leaving would carry back.

use hexfolk_formula::Part;
use hexfolk_terms::{Instalment, Row, Section, figure, heading};
use serde::Serialize;

use super::Visit;
use crate::run::Run;
use crate::scale::Scale;

/// What the page shows of a visit.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Account {
    /// The identity's name.
    pub name: String,
    /// Its colour, as `#rrggbb`.
    pub colour: String,
    /// Where on the globe, and when.
    pub place: String,
    /// Each property that leaving would change, with its ratio.
    pub ratios: Vec<(String, f64)>,
    /// The same in full, and then what the village was made from.
    pub sections: Vec<Section>,
}

impl Run {
    /// The visit that this step lies in, as it stands.
    pub fn account(&self) -> Option<Account> {
        Some(self.now.visit.as_ref()?.account(self.scale()))
    }
}

fn term(label: &str, operator: Option<&str>, value: f64) -> Part {
    let (label, operator) = (Some(label.to_owned()), operator.map(str::to_owned));
    Part {
        label,
        note: None,
        operator,
        source: String::new(),
        value,
        text: None,
        parts: Vec::new(),
    }
}

impl Visit {
    #[inline(never)]
    fn account(&self, village: &Scale) -> Account {
        Instalment::World.enter();
        let (world, hosts) = (self.world(), &self.hosts);
        let changes = self.changes(village).unwrap_or_default();
        let mut carried =
            Vec::from_iter(changes.iter().zip(&self.plan.returns.0).zip(&self.arrival));
        carried.sort_unstable_by_key(|((change, _), _)| change.property);
        let ratios =
            carried.iter().filter_map(|((it, _), _)| Some((it.legend.label.clone(), it.ratio?)));
        let rows = carried.iter().map(|&((change, (_, formula)), &arrival)| {
            let text = format!("{} → {}", figure(change.before), figure(change.after()));
            let now = village.explain(&formula.0).ok().filter(|_| change.ratio.is_some());
            Row::new(&change.legend.label, text).breakdown(now.map(|now| Part {
                label: None,
                parts: vec![
                    term("On the globe", None, change.before),
                    Part {
                        source: now.source,
                        parts: now.parts,
                        ..term("Here now", Some("*"), now.value)
                    },
                    term("On arriving", Some("/"), arrival),
                ],
                ..term("", None, change.after())
            }))
        });
        let given = self.plan.given.0.iter().filter_map(|(name, formula)| {
            let part = world.ask(hosts.id, &formula.0).ok()?;
            Some(Row::new(heading(name), figure(part.value)).breakdown(Some(part)))
        });
        Account {
            name: hosts.name.clone(),
            colour: hosts.colour.clone(),
            place: format!("{} · {}", hosts.place, world.date(world.turn())),
            ratios: ratios.collect(),
            sections: vec![
                Section {
                    heading: "Carried back if you leave now".to_owned(),
                    rows: rows.collect(),
                },
                Section { heading: "Made from the globe".to_owned(), rows: given.collect() },
            ],
        }
    }
}
