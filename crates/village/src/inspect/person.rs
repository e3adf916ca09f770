//! The cards of people, living and dead.

use super::{Card, Row, Tab, counted, heading};
use crate::clock::TICKS_PER_SECOND;
use crate::names::{self, Name};
use crate::read::{Kind, Members};
use crate::rules::{Deed, Group};
use crate::scene::Figure;
use crate::spec::Pose;
use crate::state::{Place, Task, some};
use crate::village::Village;
use hexfolk_terms::Subject;

impl Figure<'_> {
    pub(super) fn name(self) -> Name {
        self.reader.name(self.id())
    }

    pub(super) fn title(self) -> String {
        self.reader.rules.roster.titles[self.reader.state.people.title[self.row] as usize].clone()
    }

    /// As in "off to pick berries".
    pub(super) fn activity(self) -> String {
        let Some(action) = self.action().map(|action| &action.spec) else {
            return "deciding what to do".to_owned();
        };
        let name = self.reader.rules.roster.actions
            [self.reader.state.people.action[self.row] as usize]
            .replace('_', " ");
        let (phrase, lead) = if self.pose() == Pose::Walking {
            (&action.going, "off to")
        } else {
            (&action.doing, "taking time to")
        };
        self.name().fill(&phrase.clone().unwrap_or_else(|| format!("{lead} {name}")))
    }

    pub(super) fn card(self) -> Card {
        let (state, fill) = (self.reader.state, |phrase| self.name().fill(phrase));
        let place = names::settlement(state.keys.names, self.settlement());
        Card {
            subject: Subject::Person(self.id()),
            title: self.name().full(),
            subtitle: format!("{}, {}, of {place}", self.title(), self.age() as u32),
            sprite: "person-walk-2".to_owned(),
            looks: Some(self.looks()),
            colour: None,
            sentence: heading(&self.activity()) + ".",
            tabs: vec![
                Tab::new(
                    "Needs",
                    vec![
                        ("Needs".into(), self.stats(Group::Needs)),
                        ("Home".into(), vec![self.home()]),
                    ],
                ),
                Tab::new(
                    "Stats",
                    vec![
                        ("Traits".into(), self.stats(Group::Traits)),
                        ("Skills".into(), self.stats(Group::Skills)),
                        (
                            "Standing".into(),
                            [vec![self.standing()], self.stats(Group::Stats)].concat(),
                        ),
                    ],
                ),
                Tab::new("Inventory", vec![(fill("In {her} pack"), self.pack())]),
                Tab::new(
                    "Knows",
                    vec![
                        (fill("What {she} believes the stores lack"), self.news()),
                        (fill("Places {she} has in mind"), self.memories()),
                        (fill("Finds {she} has yet to report"), self.finds()),
                    ],
                ),
                Tab::new("Queue", vec![("The plan".into(), self.queue())]),
            ],
        }
    }

    fn stats(self, group: Group) -> Vec<Row> {
        let (reader, people) = (self.reader, &self.reader.state.people);
        let stats =
            reader.rules.stats.all.iter().enumerate().filter(|(_, stat)| stat.group == group);
        Vec::from_iter(stats.map(|(index, stat)| {
            let value = people.stats[index][self.row];
            let breakdown = stat.change.as_ref().map(|change| {
                change.explain::<f32>(&reader, &Members::of(reader, Kind::People), self.row)
            });
            let mut text = if stat.range.max - stat.range.min <= 10.0 {
                format!("{value:.2}")
            } else {
                format!("{}", value.round() + 0.0)
            };
            if let Some(change) = breakdown.as_ref().filter(|change| change.value != 0.0) {
                text += &format!(" ({:+}/s)", (change.value * 1000.0).round() / 1000.0);
            }
            Row {
                breakdown,
                ..Row::new(heading(&reader.rules.roster.stats[index]), text)
                    .level(stat.range.level(value))
            }
        }))
    }

    fn home(self) -> Row {
        match some(self.reader.state.people.home[self.row]) {
            Some(home) => self.reader.building_row(home, "has a bed here"),
            None => Row::new("None", "no bed is free"),
        }
    }

    /// Her title, with the two levels that decide it.
    fn standing(self) -> Row {
        let mut levels: Vec<_> =
            self.reader.title_levels(self.row).zip(&self.reader.rules.roster.titles[1..]).collect();
        let mut best = Vec::new();
        while let Some(index) = (0..levels.len())
            .max_by(|&a, &b| levels[a].0.total_cmp(&levels[b].0))
            .filter(|_| best.len() < 2)
        {
            let (level, title) = levels.remove(index);
            best.push(format!("{title} {level:.0}"));
        }
        Row::new(self.title(), best.join(" against "))
    }

    fn pack(self) -> Vec<Row> {
        let (rules, packs) = (self.reader.rules, &self.reader.state.people.pack);
        Vec::from_iter(rules.items.iter().zip(&rules.roster.items).zip(packs).map(
            |((item, name), pack)| {
                let share = pack[self.row] * item.weight / rules.spec.person.pack;
                Row::new(heading(name), format!("{:.1}", pack[self.row]))
                    .icon(&item.icon)
                    .level(share)
            },
        ))
    }

    fn news(self) -> Vec<Row> {
        let (rules, people) = (self.reader.rules, &self.reader.state.people);
        let lacks = rules.items.iter().zip(&rules.roster.items).zip(&people.news).map(
            |((item, name), news)| {
                Row::new(heading(name), format!("{:.0}% empty", 100.0 * news[self.row]))
                    .icon(&item.icon)
                    .level(news[self.row])
            },
        );
        lacks
            .chain([Row::new(
                "This news is",
                format!("{} s old", self.seconds_since(people.heard[self.row])),
            )])
            .collect()
    }

    fn seconds_since(self, tick: u32) -> u32 {
        (self.reader.state.tick - tick) / TICKS_PER_SECOND
    }

    fn memories(self) -> Vec<Row> {
        let memories = self.reader.state.people.memories[self.row].iter();
        memories
            .map(|m| {
                self.reader.node_row(
                    m.node,
                    format!("held {:.0}, {} s ago", m.amount, self.seconds_since(m.tick)),
                )
            })
            .collect()
    }

    fn finds(self) -> Vec<Row> {
        self.reader.state.people.finds[self.row]
            .iter()
            .map(|&node| self.reader.node_row(node, self.distance(Place::Node(node))))
            .collect()
    }

    fn distance(self, place: Place) -> String {
        let hexes = self.reader.goal(place).map_or(0.0, |goal| goal.middle.distance(self.at()));
        counted(hexes.round() as usize, "hex away", "hexes away")
    }

    fn queue(self) -> Vec<Row> {
        let Some(action) = self.action() else { return vec![Row::new("Nothing", "no plan")] };
        let (mut rows, mut there) = (Vec::new(), Place::Here);
        for (index, &Task { step, claim, place }) in
            self.reader.state.people.queue[self.row].iter().enumerate()
        {
            let destination = match place {
                Place::Here => None,
                Place::Hex(cell) => Some(Row::new("Spot", "").link(Subject::Hex(cell.0))),
                Place::Node(node) => Some(self.reader.node_row(node, "")),
                Place::Building(id) => Some(self.reader.building_row(id, "")),
            };
            let walks = if index == 0 { self.pose() == Pose::Walking } else { place != there };
            if let Some(row) = destination.filter(|_| walks) {
                rows.push(Row {
                    label: format!("Walk to the {}", row.label.to_lowercase()),
                    text: self.distance(place),
                    ..row
                });
            }
            there = place;
            let step = &action.steps[step as usize];
            let label = match step.deed {
                Deed::Wait if step.pose != Pose::Standing => {
                    format!("Stay, {}", Pose::NAMES[step.pose as usize])
                }
                Deed::Wait => "Look around".to_owned(),
                Deed::Harvest { eat, .. } => {
                    if eat > 0.0 { "Eat, and fill the pack" } else { "Fill the pack" }.to_owned()
                }
                Deed::Deposit => "Store the load".to_owned(),
                Deed::Eat { .. } => "Eat".to_owned(),
                Deed::Report => "Report finds".to_owned(),
                Deed::Consult => "Hear the news".to_owned(),
            };
            let now = if rows.is_empty() { "now" } else { "" };
            rows.push(Row::new(
                label,
                if claim > 0 { format!("{claim} reserved") } else { now.to_owned() },
            ));
        }
        rows
    }
}

impl Village {
    pub(super) fn grave_card(&self, person: u32) -> Option<Card> {
        let (grave, name) = (
            self.state.graves.iter().find(|grave| grave.person == person)?,
            self.reader().name(person),
        );
        let lost = match grave.finds as usize {
            0 => String::new(),
            finds => format!(
                ", with {} that {} never reported",
                counted(finds, "find", "finds"),
                name.fill("{she}")
            ),
        };
        Some(Card {
            subject: Subject::Person(person),
            title: name.full(),
            subtitle: self.rules.calendar.tell(grave.tick),
            sprite: "grave".to_owned(),
            looks: None,
            colour: None,
            sentence: format!("Died of {}{lost}.", grave.cause),
            tabs: Vec::new(),
        })
    }

    /// As in "Mira Alder died of starvation", if someone did in the last tick.
    #[inline]
    pub fn last_death(&self) -> Option<String> {
        let grave = self.state.graves.back().filter(|grave| grave.tick == self.state.tick)?;
        Some(format!("{} died of {}", self.reader().name(grave.person).full(), grave.cause))
    }
}
