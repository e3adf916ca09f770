//! The cards of buildings and sites.

use hexfolk_terms::{Card, Row, Subject, Tab, counted, figure, heading};

use super::places::{LISTED, confidence_in};
use crate::state::{Place, Stage};
use crate::village::Village;

type Sections = Vec<(String, Vec<Row>)>;

impl Village {
    pub(super) fn building_card(&self, id: u32) -> Card {
        let (reader, building, kind) =
            (self.reader(), &self.state.buildings[id as usize], self.reader().building_kind(id));
        let (mut sentences, mut sections, mut tabs) = (Vec::new(), Vec::new(), Vec::new());
        if building.stage == Stage::Site {
            sentences.push(self.describe_site(id, &mut sections));
        } else {
            sentences.extend(building.condemned.then(|| "It is to be torn down.".to_owned()));
            sentences.extend(
                kind.spec.centre.then(|| self.describe_centre(id, &mut tabs, &mut sections)),
            );
            sentences.extend(
                (!kind.slots.is_empty()).then(|| self.describe_workplace(id, &mut sections)),
            );
            sentences
                .extend((!kind.stores.is_empty()).then(|| self.describe_stores(id, &mut sections)));
            if kind.spec.beds > 0 {
                let (people, beds) = (
                    counted(building.residents as usize, "person", "people"),
                    counted(kind.spec.beds as usize, "bed", "beds"),
                );
                let held = if building.reserved > 0 {
                    format!(", {} held for a birth", building.reserved)
                } else {
                    String::new()
                };
                sentences.push(format!("Home to {people}, with {beds}{held}."));
                sections.push((
                    "Living here".to_owned(),
                    self.people_where(&|row| self.state.people.home[row] == id),
                ));
            }
        }
        if sentences.is_empty() {
            sentences.push("It holds nothing and houses nobody.".to_owned());
        }
        sections.push(self.visitors(Place::Building(id)));
        let owners =
            [reader.city_row("City", building.settlement), reader.kingdom_row(building.settlement)];
        sections.push(("Owner".to_owned(), owners.into()));
        if !kind.spec.centre && !building.condemned && !self.rules.jobs.is_empty() {
            let order = Row::new(&kind.spec.label, "").button(
                if building.stage == Stage::Site { "Cancel the site" } else { "Demolish" },
                format!(r#"{{"type":"demolish","building":{id}}}"#),
            );
            sections.push(("Orders".to_owned(), vec![order]));
        }
        tabs.push(Tab::new("Details", sections));
        let place = reader.settlement_name(building.settlement);
        let place =
            if building.stage == Stage::Site { format!("A site in {place}") } else { place };
        Card::new(
            Subject::Building(id),
            [&kind.spec.label, &place, &kind.spec.sprite, &sentences.join(" ")],
            tabs,
        )
    }

    fn item_row(&self, item: usize, text: String) -> Row {
        Row::new(heading(&self.rules.items[item].plural), text).icon(&self.rules.items[item].icon)
    }

    fn describe_site(&self, id: u32, sections: &mut Sections) -> String {
        let (building, kind) =
            (&self.state.buildings[id as usize], self.reader().building_kind(id));
        let (mut rows, mut lacking) = (Vec::new(), Vec::new());
        for (item, (stock, &cost)) in building
            .stocks
            .iter()
            .zip(&kind.cost)
            .enumerate()
            .filter(|(_, (stock, cost))| **cost + stock.staged > 0)
        {
            let text = format!(
                "{} of {cost} in, {} stacked, {} on the way",
                stock.installed, stock.staged, stock.incoming
            );
            let installed = format!("installed.{}", self.rules.roster.items[item]);
            rows.push(
                self.item_row(item, text)
                    .level(stock.installed as f32 / cost.max(1) as f32)
                    .chart_of("buildings", id.into(), &installed),
            );
            lacking.extend(
                (stock.installed < cost)
                    .then(|| self.reader().units(item, (cost - stock.installed) as f32)),
            );
        }
        let built = building.labour as f32 / kind.work as f32;
        rows.push(
            Row::new("Built", format!("{:.0}%", 100.0 * built))
                .icon("icon-hammer")
                .level(built)
                .chart_of("buildings", id.into(), "100 * progress"),
        );
        sections.push(("Materials".to_owned(), rows));
        match (
            self.scene().node_at(building.cell),
            self.state.settlements[building.settlement as usize].staff.len(),
        ) {
            (_, 0) => "Waiting, because the city has no Builder.".to_owned(),
            (Some(_), _) => "Waiting for the ground to be cleared.".to_owned(),
            _ if !lacking.is_empty() => format!("Waiting for {}.", lacking.join(" and ")),
            _ => "Going up, now that all of its materials are in.".to_owned(),
        }
    }

    fn describe_centre(&self, id: u32, tabs: &mut Vec<Tab>, sections: &mut Sections) -> String {
        let (reader, city) = (self.reader(), self.state.buildings[id as usize].settlement);
        let settlement = &self.state.settlements[city as usize];
        let (people, reports) = (
            counted(settlement.members.len(), "person", "people"),
            self.rules.spec.knowledge.finds > 0,
        );
        let entries = settlement.entries.iter().rev().map(|e| {
            reader
                .node_row(e.node, format!("{:.0}% sure", 100.0 * e.confidence))
                .level(e.confidence)
                .chart(confidence_in(e.node, city))
        });
        tabs.extend(
            reports.then(|| Tab::new("Knows", vec![("Reported places".into(), entries.collect())])),
        );
        tabs.push(Tab::new(
            "People",
            vec![(
                people.clone(),
                self.people_where(&|row| self.state.people.settlement[row] == city),
            )],
        ));
        let stocks = (0..self.rules.items.len())
            .map(|item| (item, reader.stock(city, item)))
            .filter(|(_, (_, room))| *room > 0.0);
        sections.push((
            "In all of its stores".to_owned(),
            stocks
                .map(|(item, (held, room))| {
                    self.item_row(item, held.floor().to_string()).level(held / room).chart_of(
                        "settlements",
                        city.into(),
                        &self.rules.roster.items[item],
                    )
                })
                .collect(),
        ));
        let conditions =
            self.rules.conditions.iter().zip(&settlement.conditions).map(|(rule, &value)| {
                Row::new(&rule.legend.label, rule.legend.tell(value.into()))
                    .level(rule.legend.level(value.into()))
                    .chart_of("settlements", city.into(), &rule.legend.name)
            });
        sections.push(("Conditions".to_owned(), conditions.collect()));
        let works = settlement.works.iter().take(LISTED);
        sections.push((
            "Works".to_owned(),
            works
                .map(|&work| {
                    reader.building_row(
                        work,
                        if self.state.buildings[work as usize].condemned {
                            "to come down"
                        } else {
                            "to be built"
                        },
                    )
                })
                .collect(),
        ));
        match settlement.entries.len() {
            _ if !reports => format!("The heart of a town of {people}."),
            0 => "Knows of no place, because nobody has reported one lately.".to_owned(),
            count => format!(
                "Knows of {}, because people came back to report.",
                counted(count, "place", "places")
            ),
        }
    }

    fn describe_workplace(&self, id: u32, sections: &mut Sections) -> String {
        let (building, kind, roster) = (
            &self.state.buildings[id as usize],
            self.reader().building_kind(id),
            &self.rules.roster,
        );
        let slots = building.workers.iter().zip(&kind.slots).map(|(&worker, &job)| {
            match self.scene().person(worker) {
                Some(figure) => {
                    let row = Row::new(figure.name().full(), heading(&roster.jobs[job]))
                        .link(Subject::Person(worker));
                    row.button("Fire", format!(r#"{{"type":"fire","person":{worker}}}"#))
                }
                None => Row::new("Vacant", heading(&roster.jobs[job])),
            }
        });
        sections.push(("Workers".to_owned(), slots.collect()));
        let list = |items: &[(usize, u32)]| {
            Vec::from_iter(
                items.iter().map(|&(item, units)| self.reader().units(item, units as f32)),
            )
            .join(" and ")
        };
        match (&kind.recipe, kind.harvests) {
            (Some(recipe), _) if recipe.inputs.is_empty() => {
                format!("Makes {}.", list(&recipe.outputs))
            }
            (Some(recipe), _) => {
                format!("Turns {} into {}.", list(&recipe.inputs), list(&recipe.outputs))
            }
            (None, Some(node)) => {
                format!(
                    "Its workers bring in {}.",
                    self.rules.items[self.rules.nodes[node].item].plural
                )
            }
            (None, None) => format!("It has {}.", counted(kind.slots.len(), "job", "jobs")),
        }
    }

    fn describe_stores(&self, id: u32, sections: &mut Sections) -> String {
        let (stocks, kind) =
            (&self.state.buildings[id as usize].stocks, self.reader().building_kind(id));
        let mut rows = Vec::from_iter(kind.stores.iter().map(|store| {
            let amount = stocks[store.item].amount;
            self.item_row(store.item, format!("{} of {:.0}", amount.floor(), store.capacity))
                .level(amount / store.capacity)
                .chart_of(
                    "buildings",
                    id.into(),
                    &format!("stock.{}", self.rules.roster.items[store.item]),
                )
        }));
        rows.push(
            Row::new("Reserved", stocks.iter().map(|stock| stock.claimed).sum::<u32>().to_string())
                .chart_of("buildings", id.into(), "claimed"),
        );
        let spoils = self.reader().spoiling(id);
        rows.extend((spoils > 0.0).then(|| {
            Row::new("Lost each second", figure(spoils.into())).chart_of(
                "buildings",
                id.into(),
                "spoiling",
            )
        }));
        sections.push(("Store".to_owned(), rows));
        let held = kind.stores.iter().map(|store| (store.item, stocks[store.item].amount));
        let held = held.filter(|&(_, amount)| amount >= 1.0);
        match Vec::from_iter(held.map(|(item, amount)| self.reader().units(item, amount))) {
            none if none.is_empty() => "Its store is empty.".to_owned(),
            some => format!("Holds {}.", some.join(", ")),
        }
    }
}
