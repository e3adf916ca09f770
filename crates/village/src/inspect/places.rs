//! The cards of buildings, nodes and hexes.

use super::{Card, Row, Tab, counted, heading};
use crate::grid::Cell;
use crate::names;
use crate::read::{Kind, Members, Reader};
use crate::scene::Figure;
use crate::state::Place;
use crate::village::Village;
use hexfolk_terms::Subject;

/// The most people that one list names.
const LISTED: usize = 60;

impl Reader<'_> {
    pub(super) fn node_row(self, node: u32, text: impl Into<String>) -> Row {
        let kind = self.node_kind(node);
        Row::new(&kind.spec.label, text)
            .icon(&self.rules.items[kind.item].icon)
            .link(Subject::Node(node))
    }

    pub(super) fn building_row(self, building: u32, text: impl Into<String>) -> Row {
        let kind = &self.building_kind(building).spec;
        Row::new(&kind.label, text).icon(&kind.sprite).link(Subject::Building(building))
    }
}

impl Village {
    fn people_where(&self, test: &dyn Fn(usize) -> bool) -> Vec<Row> {
        let row = |figure: Figure<'_>| {
            Row::new(figure.name().full(), figure.title()).link(Subject::Person(figure.id()))
        };
        self.scene().people().filter(|figure| test(figure.row)).take(LISTED).map(row).collect()
    }

    fn visitors(&self, place: Place) -> (String, Vec<Row>) {
        let bound =
            |row: usize| self.state.people.queue[row].iter().any(|task| task.place == place);
        ("Here or on the way".to_owned(), self.people_where(&bound))
    }

    pub(super) fn building_card(&self, id: u32) -> Card {
        let (reader, building) = (self.reader(), &self.state.buildings[id as usize]);
        let (kind, settlement) =
            (reader.building_kind(id), &self.state.settlements[building.settlement as usize]);
        let (mut sentences, mut sections, mut tabs) = (Vec::new(), Vec::new(), Vec::new());
        if kind.spec.centre {
            sentences.push(match settlement.entries.len() {
                0 => "Knows of no place, because nobody has reported one lately.".to_owned(),
                count => format!(
                    "Knows of {}, because people came back to report.",
                    counted(count, "place", "places")
                ),
            });
            let entries = settlement.entries.iter().rev();
            let entries = entries.map(|e| {
                reader
                    .node_row(e.node, format!("{:.0}% sure", 100.0 * e.confidence))
                    .level(e.confidence)
            });
            let depots = reader.depots(building.settlement).take(LISTED).map(|(depot, store)| {
                let stock = self.state.buildings[depot as usize].stock;
                reader.building_row(depot, format!("{stock:.0}")).level(stock / store.capacity)
            });
            tabs.push(Tab::new("Knows", vec![("Reported places".into(), entries.collect())]));
            let members =
                self.people_where(&|row| self.state.people.settlement[row] == building.settlement);
            tabs.push(Tab::new(
                "People",
                vec![(counted(settlement.members.len(), "person", "people"), members)],
            ));
            sections.push(("Stores".to_owned(), depots.collect()));
        }
        if let Some(store) = kind.store {
            let (item, stock) = (&self.rules.roster.items[store.item], building.stock);
            sentences.push(format!(
                "Holds {stock:.0} {item}, with room for {:.0} more.",
                (store.capacity - stock).max(0.0)
            ));
            let level = Row::new(heading(item), format!("{stock:.0} of {:.0}", store.capacity))
                .level(stock / store.capacity);
            let spoils = kind.spec.store.as_ref().map_or(0.0, |store| stock * store.decay);
            let rows = vec![
                level.icon(&self.rules.items[store.item].icon),
                Row::new("Reserved", building.claimed.to_string()),
                Row::new("Lost each second", format!("{spoils:.2}")),
            ];
            sections.push(("Store".to_owned(), rows));
        }
        if kind.spec.beds > 0 {
            let (people, beds) = (building.residents as usize, kind.spec.beds as usize);
            sentences.push(format!(
                "Home to {}, with {}.",
                counted(people, "person", "people"),
                counted(beds, "bed", "beds")
            ));
            sections.push((
                "Living here".to_owned(),
                self.people_where(&|row| self.state.people.home[row] == id),
            ));
        }
        if sentences.is_empty() {
            sentences.push("It holds nothing and houses nobody.".to_owned());
        }
        sections.push(self.visitors(Place::Building(id)));
        tabs.push(Tab::new("Details", sections));
        let place = names::settlement(self.state.keys.names, building.settlement);
        Card::new(
            Subject::Building(id),
            [&kind.spec.label, &place, &kind.spec.sprite, &sentences.join(" ")],
            tabs,
        )
    }

    pub(super) fn node_card(&self, id: u32) -> Card {
        let (reader, state) = (self.reader(), &self.state);
        let (kind, amount) = (reader.node_kind(id), state.nodes.amount[id as usize]);
        let (item, capacity) = (&self.rules.roster.items[kind.item], kind.spec.capacity);
        let centres =
            Vec::from_iter((0..).zip(&state.settlements).filter_map(|(index, settlement)| {
                let confidence =
                    settlement.entries.iter().find(|entry| entry.node == id)?.confidence;
                let row = reader
                    .building_row(settlement.centre, format!("{:.0}% sure", 100.0 * confidence))
                    .level(confidence);
                Some(Row { label: names::settlement(state.keys.names, index), ..row })
            }));
        let knowers = self.people_where(&|row| {
            state.people.finds[row].contains(&id)
                || state.people.memories[row].iter().any(|memory| memory.node == id)
        });
        let known = match (centres.is_empty(), knowers.is_empty()) {
            (false, _) => "it has been reported, so anyone can hear of it",
            (true, false) => {
                "only those who have it in mind can come, because it is on no centre's list"
            }
            (true, true) => "nobody comes, because nobody knows of it",
        };
        let level = Row::new(heading(item), format!("{amount:.0} of {capacity:.0}"))
            .level(amount / capacity);
        let rows = vec![
            level.icon(&self.rules.items[kind.item].icon),
            Row::new("Regrows each second", kind.spec.regrow.to_string()),
        ];
        let sections = vec![
            ("Supply".into(), rows),
            ("Reported at".into(), centres),
            self.visitors(Place::Node(id)),
            ("Known to".into(), knowers),
        ];
        let (place, sentence) = (
            self.hex_name(state.nodes.cell[id as usize]),
            format!("Holds {amount:.0} {item}; {known}."),
        );
        Card::new(
            Subject::Node(id),
            [&kind.spec.label, &place, &kind.spec.sprite, &sentence],
            vec![Tab::new("Details", sections)],
        )
    }

    pub(super) fn hex_name(&self, cell: Cell) -> String {
        let [col, row] = self.state.land.grid.col_row(cell);
        format!("Hex {col}, {row}")
    }

    pub(super) fn hex_card(&self, cell: Cell) -> Card {
        let (reader, land) = (self.reader(), &self.state.land);
        let (terrain, name) = (
            &self.rules.terrains[land.terrain[cell] as usize],
            &self.rules.roster.terrains[land.terrain[cell] as usize],
        );
        let going = match terrain.cost {
            0 => "Nobody can cross it".to_owned(),
            10 => "Open ground, crossed at full speed".to_owned(),
            cost => {
                format!("Slow going: it takes {} times as long to cross", f32::from(cost) / 10.0)
            }
        };
        let seen =
            if self.scene().explored(cell) { "it has been seen" } else { "nobody has seen it yet" };
        // A value opens into a formula only if that still gives it, which it need not after an edit.
        let rows =
            Vec::from_iter(self.rules.hexes.iter().zip(&land.properties).map(|(rule, layer)| {
                let (value, formulas) =
                    (f64::from(layer[cell]), rule.formula.iter().chain([&rule.start]));
                let mut parts = formulas.map(|(formula, _)| {
                    formula.explain::<f32>(&reader, &Members::of(reader, Kind::Hexes), cell.index())
                });
                Row::new(&rule.legend.label, rule.legend.tell(value))
                    .level(rule.legend.level(value))
                    .breakdown(parts.find(|part| part.value == value))
            }));
        let sentence = format!("{going}, and {seen}.");
        let sprite = self.scene().look(cell).sprite();
        Card::new(
            Subject::Hex(cell.0),
            [&heading(name), &self.hex_name(cell), sprite, &sentence],
            vec![Tab::new("Details", vec![("Ground".into(), rows)])],
        )
    }
}
