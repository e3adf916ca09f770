//! A person's place in the town: who she is, her job, her plan and her family.

use hexfolk_terms::{Row, Subject, Tab, counted, figure, heading};

use super::quoted;
use crate::names;
use crate::read::Reader;
use crate::rules::Deed;
use crate::scene::Figure;
use crate::spec::Pose;
use crate::state::{NONE, Place, Task, some};

impl Reader<'_> {
    pub(super) fn city_row(self, label: &str, settlement: u32) -> Row {
        let centre = self.state.settlements[settlement as usize].centre;
        Row::new(label, self.settlement_name(settlement)).link(Subject::Building(centre))
    }

    pub(super) fn kingdom_row(self, settlement: u32) -> Row {
        Row::new("Kingdom", names::kingdom(self.state.keys.names, self.kingdom(settlement)))
    }

    /// Someone by name, with her age or her death.
    fn relative(self, person: u32, what: &str) -> Option<Row> {
        let state = match self.state.people.row(person) {
            Some(row) => format!("{}", Figure { reader: self, row }.age() as u32),
            None => "dead".to_owned(),
        };
        Some(
            Row::new(self.name(person)?.full(), format!("{what}, {state}"))
                .link(Subject::Person(person)),
        )
    }

    /// Her family by generation, for someone who lives or is still in the tree.
    pub(super) fn family_tab(self, person: u32) -> Tab {
        let (families, people) = (&self.state.families, &self.state.people);
        let parents = |id: u32| {
            families
                .tree
                .get(&id)
                .into_iter()
                .flat_map(|kin| kin.parents)
                .filter(|&parent| parent != NONE)
        };
        let children = |id: u32| {
            families.tree.get(&id).into_iter().flat_map(|kin| kin.children.iter().copied())
        };
        let rows = |ids: &mut dyn Iterator<Item = u32>, what: [&str; 2]| {
            Vec::from_iter(ids.filter_map(|id| self.relative(id, what[self.name(id)?.sex()])))
        };
        let mut own = rows(&mut [person].into_iter(), ["herself", "himself"]);
        own.extend(rows(
            &mut people.row(person).and_then(|row| some(people.partner[row])).into_iter(),
            ["wife", "husband"],
        ));
        own.extend(rows(
            &mut parents(person).take(1).flat_map(children).filter(|&id| id != person),
            ["sister", "brother"],
        ));
        let mut young = rows(&mut children(person), ["daughter", "son"]);
        let mothers = families.expecting(person).chain([person]);
        for pregnancy in mothers.filter_map(|id| families.pregnancy(id)) {
            let due = if pregnancy.due < self.state.tick {
                "overdue: no home has room".to_owned()
            } else {
                format!("due {}", self.rules.calendar.tell(pregnancy.due))
            };
            young.push(
                Row::new(
                    counted(pregnancy.children as usize, "child to come", "children to come"),
                    due,
                )
                .icon("icon-heart"),
            );
        }
        let generations = vec![
            (
                "Grandparents".to_owned(),
                rows(&mut parents(person).flat_map(parents), ["grandmother", "grandfather"]),
            ),
            ("Parents".to_owned(), rows(&mut parents(person), ["mother", "father"])),
            ("This generation".to_owned(), own),
            ("Children".to_owned(), young),
            (
                "Grandchildren".to_owned(),
                rows(&mut children(person).flat_map(children), ["granddaughter", "grandson"]),
            ),
        ];
        Tab { tree: true, ..Tab::new("Family", generations) }
    }
}

impl Figure<'_> {
    pub(super) fn information(self) -> Tab {
        let (reader, people, row) = (self.reader, &self.reader.state.people, self.row);
        let home = some(people.home[row]).map_or(Row::new("Home", "no bed is free"), |home| {
            Row::new("Home", &reader.building_kind(home).spec.label).link(Subject::Building(home))
        });
        let born = match people.born[row] {
            born if born > 0.0 => reader.rules.calendar.tell(born as u32),
            born => format!(
                "{} before the start",
                counted((-born / reader.rules.calendar.year) as usize, "year", "years")
            ),
        };
        let rows = vec![
            Row::new("Sex", names::SEXES[self.name().sex()]),
            Row::new("Species", &reader.rules.roster.species[usize::from(people.species[row])]),
            Row::new(
                "Age",
                format!(
                    "{}, {}",
                    self.age() as u32,
                    if reader.is_adult(row) { "an adult" } else { "a child" }
                ),
            )
            .chart(self.formula("age")),
            Row::new("Born", born),
            Row::new("Family", self.name().surname()),
            home,
            reader.city_row("City", self.settlement()),
            reader.kingdom_row(self.settlement()),
            Row::new(
                "Walks",
                format!(
                    "{} hexes a second, on open ground",
                    figure((reader.rules.spec.person.speed * reader.gait(row)).into())
                ),
            )
            .chart(self.formula("walking.speed")),
        ];
        Tab::new("Information", vec![(self.name().full(), rows)])
    }

    pub(super) fn work(self) -> Tab {
        let (reader, state, id) = (self.reader, self.reader.state, self.id());
        let (settlement, jobs) =
            (&state.settlements[self.settlement() as usize], &reader.rules.roster.jobs);
        let role = Row::new(
            "Role",
            self.job().map_or(
                if reader.is_adult(self.row) { "none" } else { "none: children do not work" }
                    .to_owned(),
                heading,
            ),
        );
        let mut rows = vec![if self.job().is_some() {
            role.button("Fire", format!(r#"{{"type":"fire","person":{id}}}"#))
        } else {
            role
        }];
        if let Some(workplace) = some(state.people.workplace[self.row]) {
            let building = &state.buildings[workplace as usize];
            let slot = 1 + building.workers.iter().position(|&worker| worker == id).unwrap_or(0);
            let text = format!("{}, slot {slot}", reader.building_kind(workplace).spec.label);
            rows.extend([
                Row::new("Workplace", text).link(Subject::Building(workplace)),
                reader.city_row("Owning city", building.settlement),
            ]);
        } else if let Some(job) = self.job() {
            rows.push(reader.city_row(&format!("{}'s city", heading(job)), self.settlement()));
        }
        rows.push(reader.kingdom_row(self.settlement()));

        let hire = |more: String| format!(r#"{{"type":"hire","person":{id},{more}}}"#);
        let posts = (0..jobs.len()).filter(|&job| {
            reader.rules.jobs[job].posts.is_some() && self.job() != Some(&jobs[job])
        });
        let mut offers = Vec::from_iter(posts.map(|job| {
            Row::new(heading(&jobs[job]), "for the city")
                .button("Hire", hire(format!(r#""job":{}"#, quoted(&jobs[job]))))
        }));
        for &workplace in &settlement.workplaces {
            let vacant = state.buildings[workplace as usize]
                .workers
                .iter()
                .position(|&worker| worker == NONE);
            let offer = |slot: usize| {
                reader.building_row(
                    workplace,
                    heading(&jobs[reader.building_kind(workplace).slots[slot]]),
                )
            };
            offers.extend(vacant.map(|slot| {
                offer(slot).button("Hire", hire(format!(r#""workplace":{workplace}"#)))
            }));
        }
        offers.retain(|_| reader.is_adult(self.row));
        Tab::new("Work", vec![("Job".to_owned(), rows), ("Vacancies".to_owned(), offers)])
    }

    /// A row whose label follows "Walk to".
    fn destination(self, place: Place) -> Option<Row> {
        let (reader, the) = (self.reader, |row: Row| Row {
            label: format!("the {}", row.label.to_lowercase()),
            ..row
        });
        Some(match place {
            Place::Here | Place::Craft(_) => return None,
            Place::Person(id) => Row::new(
                self.reader.state.people.row(id).map(|row| Figure { reader, row })?.called(),
                "",
            )
            .link(Subject::Person(id)),
            Place::Hex(cell) | Place::Groundwork(cell, _) => {
                Row::new("the spot", "").link(Subject::Hex(cell.0))
            }
            Place::Pile(_, cell) => Row::new("the pile", "").link(Subject::Hex(cell.0)),
            Place::Node(node) => the(reader.node_row(node, "")),
            Place::Building(id) => the(reader.building_row(id, "")),
        })
    }

    pub(super) fn queue(self) -> Vec<Row> {
        let Some(action) = self.action() else { return vec![Row::new("Nothing", "no plan")] };
        let (mut rows, mut there) = (Vec::new(), None);
        for (index, &Task { step, claim, place, item }) in
            self.reader.state.people.queue[self.row].iter().enumerate()
        {
            let (step, cell) =
                (&action.steps[step as usize], self.reader.goal(place).map(|goal| goal.cell));
            let walks = if index == 0 { self.pose() == Pose::Walking } else { cell != there };
            if let Some(row) = self.destination(place).filter(|_| walks) {
                let label = format!("Walk to {}", row.label);
                rows.push(Row { label, text: self.distance(place), ..row });
            }
            there = cell.or(there);
            let item =
                self.reader.rules.items.get(usize::from(item)).map_or("", |item| &item.plural);
            let (label, counts) = match step.deed {
                Deed::Wait if step.pose != Pose::Standing => {
                    (format!("Stay, {}", Pose::NAMES[step.pose as usize]), false)
                }
                Deed::Wait => ("Wait".to_owned(), false),
                Deed::Branch { .. } => ("See what is next".to_owned(), false),
                Deed::Harvest { eat, .. } => (
                    if eat > 0.0 { "Eat, and fill the pack" } else { "Fill the pack" }.to_owned(),
                    false,
                ),
                Deed::Deposit => (format!("Store {item}"), false),
                Deed::Eat { .. } => (format!("Eat {item}"), true),
                Deed::Report => ("Report finds".to_owned(), false),
                Deed::Consult => ("Hear the news".to_owned(), false),
                Deed::Cut { .. } => (format!("Cut {item}"), true),
                Deed::Collect { .. } | Deed::Fetch { .. } => (format!("Pick up {item}"), true),
                Deed::Deliver => (format!("Deliver {item}"), true),
                Deed::Produce => ("Make a batch".to_owned(), false),
                Deed::Terraform => ("Change the ground".to_owned(), false),
                Deed::Demolish => ("Tear it down".to_owned(), false),
                Deed::Clear => ("Clear the ground".to_owned(), false),
                Deed::Install => ("Install materials".to_owned(), false),
                Deed::Build => ("Build".to_owned(), false),
                Deed::Obtain { .. } => (format!("Get {item}"), false),
                Deed::Talk => ("Swap what they know".to_owned(), false),
                Deed::Share { .. } => (format!("Give {item}"), false),
                Deed::Meet => ("Be together".to_owned(), false),
            };
            let now = if rows.is_empty() { "now" } else { "" };
            rows.push(Row::new(
                label,
                if counts && claim > 0 { format!("{claim} reserved") } else { now.to_owned() },
            ));
        }
        rows
    }
}
