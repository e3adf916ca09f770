//! A village as stop points see it.

use hexfolk_formula::{Scope, Source};
use hexfolk_terms::{Stopped, Subject, Watch, Watched};

use crate::read::{Kind, Members, Reader};
use crate::systems::Flaw;
use crate::village::Village;

struct Lookout<'a> {
    village: &'a Village,
    reader: Reader<'a>,
}

impl Village {
    /// The first stop point to have come true since `watch` last looked.
    pub fn stopped(&self, watch: &mut Watch) -> Option<Stopped> {
        watch.look(&self.rules.stops, &Lookout { village: self, reader: self.reader() })
    }
}

impl Watched for Lookout<'_> {
    fn source(&self) -> &dyn Source<f64> {
        &self.reader
    }

    fn step(&self) -> u32 {
        self.reader.state.tick
    }

    fn whom(&self, scope: Scope, row: usize) -> Option<(Subject, String)> {
        let (reader, state, id) = (self.reader, self.reader.state, row as u32);
        let node = |node: u32| {
            (
                Subject::Node(node),
                format!("the {}", reader.node_kind(node).spec.label.to_lowercase()),
            )
        };
        Some(match Kind::of(scope) {
            Kind::People | Kind::Beasts => {
                let id = state.people.alive[row].then_some(state.people.id[row])?;
                (Subject::Person(id), reader.name_at(row).full())
            }
            Kind::Hexes | Kind::Memories | Kind::Piles | Kind::Bonds => {
                let cell = Members::of(reader, Kind::of(scope)).cell(row);
                (Subject::Hex(cell.0), self.village.hex_name(cell).to_lowercase())
            }
            Kind::Nodes => node(id),
            Kind::Buildings => (
                Subject::Building(id),
                format!("the {}", reader.building_kind(id).spec.label.to_lowercase()),
            ),
            Kind::Settlements => {
                (Subject::Building(state.settlements[row].centre), self.reader.settlement_name(id))
            }
        })
    }

    fn broken(&self) -> Vec<(u32, String, Scope, usize)> {
        let roster = &self.reader.rules.roster;
        Vec::from_iter(self.village.scratch.flaws.iter().map(|&(flaw, row)| {
            let (key, what, kind) = match flaw {
                Flaw::Score(action) => {
                    (3 * action, format!("the score of `{}`", roster.actions[action]), Kind::People)
                }
                Flaw::Change(stat) => {
                    (3 * stat + 1, format!("the change in `{}`", roster.stats[stat]), Kind::People)
                }
                Flaw::Property(property) => {
                    (3 * property + 2, format!("`{}`", roster.hexes[property]), Kind::Hexes)
                }
            };
            (key as u32, what, kind.scope(), row)
        }))
    }
}
