//! The cards of nodes and hexes.

use hexfolk_terms::{Card, Row, Subject, Tab, figure, heading};

use super::one;
use crate::clock::TICK;
use crate::grid::Cell;
use crate::read::{Kind, Members, Reader};
use crate::scene::Figure;
use crate::state::Place;
use crate::village::Village;

/// The most people that one list names.
pub(super) const LISTED: usize = 60;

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

/// The formula of something that a person holds of a node, for as long as she has it in mind.
pub(super) fn in_mind(person: u32, node: u32, name: &str) -> String {
    format!("mean(memories, {name}, person = {person} and node = {node})")
}

/// The formula of how sure a settlement's centre is of a node, in percent.
pub(super) fn confidence_in(node: u32, settlement: u32) -> String {
    format!(
        "100 * max(memories, confidence, shared and node = {node} and settlement.id = {settlement})"
    )
}

impl Village {
    pub(super) fn people_where(&self, test: &dyn Fn(usize) -> bool) -> Vec<Row> {
        let row = |figure: Figure<'_>| {
            Row::new(figure.name().full(), figure.title()).link(Subject::Person(figure.id()))
        };
        self.scene()
            .people()
            .filter(|figure| figure.beast().is_none() && test(figure.row))
            .take(LISTED)
            .map(row)
            .collect()
    }

    pub(super) fn visitors(&self, place: Place) -> (String, Vec<Row>) {
        let bound =
            |row: usize| self.state.people.queue[row].iter().any(|task| task.place == place);
        ("Here or on the way".to_owned(), self.people_where(&bound))
    }

    pub(super) fn node_card(&self, id: u32) -> Card {
        let (reader, state) = (self.reader(), &self.state);
        let (kind, amount) = (reader.node_kind(id), state.nodes.amount[id as usize]);
        let (item, capacity) = (&self.rules.items[kind.item].plural, kind.spec.capacity);
        let centres =
            Vec::from_iter((0..).zip(&state.settlements).filter_map(|(index, settlement)| {
                let confidence =
                    settlement.entries.iter().find(|entry| entry.node == id)?.confidence;
                let row = reader
                    .building_row(settlement.centre, format!("{:.0}% sure", 100.0 * confidence))
                    .level(confidence)
                    .chart(confidence_in(id, index));
                Some(Row { label: self.reader().settlement_name(index), ..row })
            }));
        let knowers = self.people_where(&|row| {
            state.people.finds[row].contains(&id)
                || state.people.memories[row].iter().any(|memory| memory.node == id)
        });
        let known = match (centres.is_empty(), knowers.is_empty()) {
            (_, false) if self.rules.spec.knowledge.fog => {
                "only those who have seen it or heard of it can come"
            }
            (true, true) if self.rules.spec.knowledge.fog => {
                "nobody comes, because nobody has it in mind"
            }
            _ if self.rules.spec.knowledge.finds == 0 && amount < capacity => "it is still growing",
            _ if self.rules.spec.knowledge.finds == 0 => "it is full grown",
            (false, _) => "it has been reported, so anyone can hear of it",
            (true, false) => {
                "only those who have it in mind can come, because it is on no centre's list"
            }
            (true, true) => "nobody comes, because nobody knows of it",
        };
        let level = Row::new(heading(item), format!("{} of {capacity:.0}", amount.floor()))
            .level(amount / capacity)
            .chart_of("nodes", id.into(), "amount");
        let mut rows = vec![
            level.icon(&self.rules.items[kind.item].icon),
            Row::new(
                "Regrows each second",
                figure((state.nodes.regrow[id as usize] / TICK).into()),
            )
            .chart_of("nodes", id.into(), "regrowth"),
        ];
        rows.extend(kind.tool.map(|tool| {
            Row::new("Takes", one(&self.rules.roster.items[tool]))
                .icon(&self.rules.items[tool].icon)
        }));
        rows.extend(kind.spec.blight.map(|_| {
            Row::new(
                "Blight, which nobody can see",
                if state.nodes.sick[id as usize] { "sick" } else { "healthy" },
            )
            .chart_of("nodes", id.into(), "sick")
        }));
        let opinions = self.scene().people().filter_map(|figure| {
            let lesson =
                state.people.lessons[figure.row].iter().find(|lesson| lesson.node == id)?;
            Some(
                Row::new(figure.name().full(), format!("{:.2}", lesson.score))
                    .level(lesson.score)
                    .chart(in_mind(figure.id(), id, "score"))
                    .link(Subject::Person(figure.id())),
            )
        });
        let sections = vec![
            ("Supply".into(), rows),
            ("Its score, by those who have tasted it".into(), opinions.take(LISTED).collect()),
            ("Reported at".into(), centres),
            self.visitors(Place::Node(id)),
            ("Known to".into(), knowers),
        ];
        let (place, sentence) = (
            self.hex_name(state.nodes.cell[id as usize]),
            format!("Holds {}; {known}.", reader.units(kind.item, amount)),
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
                    .chart_of("hexes", cell.0.into(), &rule.legend.name)
                    .breakdown(parts.find(|part| part.value == value))
            }));
        let piles = self.scene().piles().filter(|pile| pile.cell == cell);
        let piles = Vec::from_iter(piles.map(|pile| {
            Row::new(heading(pile.item), format!("{:.0}", pile.amount)).icon(pile.icon).chart(
                format!("sum(piles, amount, item = \"{}\" and hex.id = {})", pile.item, cell.0),
            )
        }));
        let order = self
            .state
            .settlements
            .iter()
            .flat_map(|settlement| &settlement.groundworks)
            .find(|work| work.cell == cell);
        let order = order.map_or(String::new(), |work| {
            format!(" It is to become {}.", self.rules.roster.terrains[usize::from(work.terrain)])
        });
        let sentence = format!("{going}, and {seen}.{order}");
        let sprite = self.scene().look(cell).sprite();
        Card::new(
            Subject::Hex(cell.0),
            [&heading(name), &self.hex_name(cell), sprite, &sentence],
            vec![Tab::new("Details", vec![("Lying here".into(), piles), ("Ground".into(), rows)])],
        )
    }
}
