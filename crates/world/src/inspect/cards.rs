//! The cards of hexes, populations and identities. Each links to the others.

use std::rc::Rc;

use hexfolk_terms::{Card, Instalment, Row, Subject, Tab, counted, figure, heading};

use super::{hex_colour, largest};
use crate::census::{By, Tally};
use crate::read::{Kind, Reader};
use crate::state::Identity;
use crate::world::World;

/// The most populations or identities that one list names.
const LISTED: usize = 40;

#[derive(Clone, Copy)]
struct Clerk<'a> {
    reader: Reader<'a>,
    shuffle: u32,
}

impl World {
    /// Describes something, if the world has it at this moment. Colours are dealt by `shuffle`.
    #[inline(never)]
    pub fn card(&self, subject: Subject, shuffle: u32) -> Option<Card> {
        Instalment::World.enter();
        let clerk = Clerk { reader: self.reader(), shuffle };
        match subject {
            Subject::Hex(_) => Some(clerk.hex(self.atlas().position(subject)?)),
            Subject::Population(id) => Some(clerk.population(self.state.populations.row(id)?)),
            Subject::Identity(id) => match clerk.reader.identity_row(id) {
                Some(row) => Some(clerk.identity(row)),
                None => {
                    Some(clerk.fallen(self.state.fallen.iter().find(|identity| identity.id == id)?))
                }
            },
            _ => None,
        }
    }
}

fn people(size: f64) -> String {
    format!("{} {}", figure(size.round()), if size.round() == 1.0 { "person" } else { "people" })
}

impl Clerk<'_> {
    fn colour(self, identity: &Identity) -> Option<String> {
        Some(hex_colour(identity.shade(self.shuffle)))
    }

    fn size(self, row: usize) -> f64 {
        self.reader.state.populations.values[self.reader.rules.size][row]
    }

    /// The terrain's name and sprite.
    fn ground(self, cell: u32) -> (String, String) {
        let (rules, terrain) =
            (self.reader.rules, self.reader.state.terrain[cell as usize] as usize);
        (
            heading(&rules.roster.terrains[terrain]),
            rules.terrains[terrain].spec.sprite.clone().unwrap_or_else(|| "rocks".to_owned()),
        )
    }

    /// The largest of some populations, with bars against the first.
    fn listed(
        self,
        rows: impl Iterator<Item = usize>,
        label: &dyn Fn(usize) -> String,
    ) -> Vec<Row> {
        let rows = largest(rows.map(|row| (row, self.size(row))), LISTED);
        Vec::from_iter(rows.iter().map(|&row| {
            let line = Row::new(label(row), figure(self.size(row).round()))
                .level((self.size(row) / self.size(rows[0])) as f32)
                .chart_of("populations", self.reader.state.populations.id[row], "size");
            Row {
                colour: self.colour(self.reader.identity_of(row)),
                ..line.link(Subject::Population(self.reader.state.populations.id[row]))
            }
        }))
    }

    fn living_in(self, cell: u32) -> (String, Vec<Row>) {
        (
            "Living here".to_owned(),
            self.listed(self.reader.census.residents.of(cell), &|row| {
                self.reader.identity_of(row).name.to_string()
            }),
        )
    }

    /// The totals, and then the averages.
    fn tallies(self, by: By, index: usize) -> [(String, Vec<Row>); 2] {
        let (collection, id) = match by {
            By::Hex => ("hexes", index as u64),
            By::Identity => ("identities", self.reader.state.identities[index].id),
        };
        let rows = |tally: fn(usize) -> Tally, bars: bool| {
            Vec::from_iter(self.reader.rules.populations.iter().enumerate().map(
                |(property, rule)| {
                    let value = self.reader.census.tally(by, tally(property))[index];
                    let row = Row::new(&rule.legend.label, rule.legend.tell(value)).chart_of(
                        collection,
                        id,
                        &format!("{}.{}", if bars { "mean" } else { "total" }, rule.legend.name),
                    );
                    if bars { row.level(rule.legend.level(value)) } else { row }
                },
            ))
        };
        [
            ("Totals".to_owned(), rows(Tally::Total, false)),
            ("Averages".to_owned(), rows(Tally::Mean, true)),
        ]
    }

    /// A value opens into a formula only if that still gives it, which it need not after an edit.
    fn land(self, cell: u32) -> (String, Vec<Row>) {
        let (reader, cells) = (self.reader, [cell]);
        let rows = reader.rules.hexes.iter().zip(&reader.state.hexes).map(|(rule, column)| {
            let value = column[cell as usize];
            let formulas = rule.formula.iter().chain([&rule.start]);
            let mut parts = formulas
                .map(|(formula, _)| formula.explain(&reader, &reader.some(Kind::Hexes, &cells), 0));
            let row = Row::new(&rule.legend.label, rule.legend.tell(value.into()))
                .level(rule.legend.level(value.into()))
                .chart_of("hexes", cell.into(), &rule.legend.name);
            row.breakdown(parts.find(|part| part.value as f32 == value))
        });
        let shore =
            Row::new("Shore", if reader.coast.inland[cell as usize] == 1 { "yes" } else { "no" });
        (
            "The land".to_owned(),
            rows.chain([
                shore,
                Row::new("H3 cell", format!("{:x}", reader.rules.globe.index(cell))),
            ])
            .collect(),
        )
    }

    fn hex(self, cell: u32) -> Card {
        let (reader, (terrain, sprite)) = (self.reader, self.ground(cell));
        let mut tabs = vec![Tab::new("Hex", vec![self.living_in(cell), self.land(cell)])];
        let sentence = match reader.census.residents.of(cell).count() {
            0 if reader.coast.is_land(cell) => "Nobody lives here.".to_owned(),
            0 => "Nobody can live here, but those who can sail may cross it.".to_owned(),
            count => {
                tabs.push(Tab::new("Totals", self.tallies(By::Hex, cell as usize).to_vec()));
                format!(
                    "Home to {}, from {}.",
                    people(reader.census.people(By::Hex)[cell as usize]),
                    counted(count, "people", "peoples")
                )
            }
        };
        Card::new(
            Subject::Hex(cell),
            [&terrain, &reader.whereabouts(cell), &sprite, &sentence],
            tabs,
        )
    }

    fn population(self, row: usize) -> Card {
        let (reader, populations, identity) =
            (self.reader, &self.reader.state.populations, self.reader.identity_of(row));
        let (cell, capital) =
            (populations.cell[row], reader.census.capitals[populations.identity[row] as usize]);
        let (terrain, sprite) = self.ground(cell);
        let values = reader.rules.populations.iter().zip(&populations.values);
        let values = values.map(|(rule, column)| {
            Row::new(&rule.legend.label, rule.legend.tell(column[row]))
                .level(rule.legend.level(column[row]))
                .chart_of("populations", populations.id[row], &rule.legend.name)
        });
        let away = if populations.capital[row] {
            "this is it".to_owned()
        } else {
            format!("{} km away", figure(reader.rules.globe.distance(cell, capital.1).round()))
        };
        let ties = vec![
            Row {
                colour: self.colour(identity),
                ..Row::new("People", &*identity.name).link(Subject::Identity(identity.id))
            },
            Row::new("Capital", away)
                .chart_of("populations", populations.id[row], "distance")
                .link(Subject::Population(populations.id[capital.0 as usize])),
            Row::new("Hex", &terrain).link(Subject::Hex(cell)),
            Row::new("Here since", reader.date(populations.founded[row])),
        ];
        let tabs = vec![
            Tab::new(
                "Values",
                vec![("Properties".to_owned(), values.collect()), ("Ties".to_owned(), ties)],
            ),
            Tab::new("Hex", vec![self.living_in(cell), self.land(cell)]),
        ];
        let place = format!("{terrain}, {}", reader.whereabouts(cell));
        let sentence =
            format!("{} of the {} live here.", figure(self.size(row).round()), identity.name);
        Card {
            colour: self.colour(identity),
            ..Card::new(
                Subject::Population(populations.id[row]),
                [&identity.name, &place, &sprite, &sentence],
                tabs,
            )
        }
    }

    fn descent(self, identity: &Identity) -> Vec<Row> {
        let named = |label: &str, (id, name): &(u64, Rc<str>)| {
            Row::new(label, &**name).link(Subject::Identity(*id))
        };
        let conqueror = identity.ended.as_ref().and_then(|(_, conqueror)| conqueror.as_ref());
        let mut rows = vec![Row::new("Founded", self.reader.date(identity.founded))];
        rows.extend(
            identity.parent.iter().flat_map(|parent| {
                [named("Split from", parent), named("Lineage", &identity.lineage)]
            }),
        );
        rows.extend(conqueror.map(|conqueror| named("Fell to", conqueror)));
        rows
    }

    /// The largest of the living identities that broke from one.
    fn offshoots(self, identity: &Identity) -> (String, Vec<Row>) {
        let (identities, sizes) =
            (&self.reader.state.identities, self.reader.census.people(By::Identity));
        let is_child = |row: &usize| {
            identities[*row].parent.as_ref().is_some_and(|parent| parent.0 == identity.id)
        };
        let children =
            largest((0..sizes.len()).filter(is_child).map(|row| (row, sizes[row])), LISTED);
        let rows = children.into_iter().map(|row| {
            let child = &identities[row];
            Row {
                colour: self.colour(child),
                ..Row::new(&*child.name, figure(sizes[row].round()))
                    .link(Subject::Identity(child.id))
                    .chart_of("identities", child.id, "size")
            }
        });
        ("Split off from it".to_owned(), rows.collect())
    }

    fn identity(self, index: usize) -> Card {
        let (reader, populations, identity) =
            (self.reader, &self.reader.state.populations, &self.reader.state.identities[index]);
        let (sizes, (capital, seat)) =
            (reader.census.people(By::Identity), reader.census.capitals[index]);
        let members =
            (0..populations.rows()).filter(|&row| populations.identity[row] as usize == index);
        let mut descent = self.descent(identity);
        descent.push(
            Row::new("Capital", reader.whereabouts(seat))
                .link(Subject::Population(populations.id[capital as usize])),
        );
        let tabs = vec![
            Tab::new("Totals", self.tallies(By::Identity, index).to_vec()),
            Tab::new(
                "Populations",
                vec![(
                    "The largest".to_owned(),
                    self.listed(members, &|row| reader.whereabouts(populations.cell[row])),
                )],
            ),
            Tab::new("History", vec![("Descent".to_owned(), descent), self.offshoots(identity)]),
        ];
        let hexes = counted(
            reader.census.tally(By::Identity, Tally::Count)[index] as usize,
            "hex",
            "hexes",
        );
        let origin = identity
            .parent
            .as_ref()
            .map_or("began".to_owned(), |(_, parent)| format!("broke from the {parent}"));
        let sentence = format!(
            "{} in {hexes}, who {origin} in {}.",
            heading(&people(sizes[index])),
            reader.date(identity.founded)
        );
        Card {
            colour: self.colour(identity),
            ..Card::new(
                Subject::Identity(identity.id),
                [&identity.name, "A people", "town-centre", &sentence],
                tabs,
            )
        }
    }

    fn fallen(self, identity: &Identity) -> Card {
        let sentence = match &identity.ended {
            Some((turn, Some((_, conqueror)))) => format!(
                "Ended in {}, when the {conqueror} took its capital.",
                self.reader.date(*turn)
            ),
            ended => format!(
                "Ended in {}, with its last population.",
                self.reader.date(ended.as_ref().map_or(0, |end| end.0))
            ),
        };
        let tabs = vec![Tab::new(
            "History",
            vec![("Descent".to_owned(), self.descent(identity)), self.offshoots(identity)],
        )];
        Card {
            colour: self.colour(identity),
            ..Card::new(
                Subject::Identity(identity.id),
                [&identity.name, "A fallen people", "grave", &sentence],
                tabs,
            )
        }
    }
}
