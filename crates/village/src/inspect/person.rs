//! The cards of people, living and dead.

use hexfolk_terms::{Card, Row, Subject, Tab, counted, heading};

use super::one;
use crate::names::Name;
use crate::read::{Kind, Members};
use crate::rules::{Deed, Group};
use crate::scene::Figure;
use crate::spec::Pose;
use crate::state::{NEVER, Place};
use crate::systems::Source;
use crate::village::Village;

/// With more kinds of item than this, a pack lists only those that are in it.
const FEW_ITEMS: usize = 3;

impl Figure<'_> {
    pub(super) fn name(self) -> Name {
        self.reader.name_at(self.row)
    }

    /// The formula, with no subject, of one of her own values.
    pub(super) fn formula(self, value: &str) -> String {
        let kin = if self.reader.state.people.wild[self.row] { "beasts" } else { "people" };
        format!("mean({kin}, {value}, id = {})", self.id())
    }

    /// Her job if she has one, and otherwise her title.
    pub(super) fn title(self) -> String {
        let title =
            &self.reader.rules.roster.titles[self.reader.state.people.title[self.row] as usize];
        heading(self.job().unwrap_or(if self.reader.is_adult(self.row) { title } else { "child" }))
    }

    /// As in "off to pick berries".
    pub(super) fn activity(self) -> String {
        let Some(action) = self.action().map(|action| &action.spec) else {
            return "deciding what to do".to_owned();
        };
        let (reader, task) = (self.reader, self.reader.state.people.queue[self.row][0]);
        let name = reader.rules.roster.actions[reader.state.people.action[self.row] as usize]
            .replace('_', " ");
        let (phrase, lead) = if self.pose() == Pose::Walking {
            (&action.going, "off to")
        } else {
            (&action.doing, "taking time to")
        };
        let own = self.step().and_then(|step| Some((step.says.as_ref()?, step.deed)));
        // A step's words are for when she has got there, unless the walk is the work.
        let early = |deed| {
            self.pose() == Pose::Walking
                && !matches!(deed, Deed::Deposit | Deed::Deliver | Deed::Fetch { .. })
        };
        let phrase = match (own, phrase) {
            (Some((says, deed)), _) if !early(deed) => says.clone(),
            (Some((says, _)), None) => format!("on {{her}} way, and will soon be {says}"),
            (_, Some(phrase)) => phrase.clone(),
            (None, None) => format!("{lead} {name}"),
        };
        let place = match task.place {
            Place::Building(id) => reader.building_kind(id).spec.label.to_lowercase(),
            Place::Node(id) => reader.node_kind(id).spec.label.to_lowercase(),
            Place::Person(id) => reader
                .state
                .people
                .row(id)
                .map_or("someone".to_owned(), |row| Figure { reader, row }.called()),
            _ => "ground".to_owned(),
        };
        let item = reader.rules.items.get(usize::from(task.item)).map_or("", |item| &item.plural);
        let stuck = if self.pose() == Pose::Walking && reader.state.people.until[self.row] != NEVER
        {
            ", with no way through"
        } else {
            ""
        };
        let phrase = self.detour().unwrap_or(phrase);
        self.name().fill(&phrase).replace("{item}", item).replace("{place}", &place) + stuck
    }

    /// What she is at, if it is only a link in the chain toward what she is after.
    fn detour(self) -> Option<String> {
        let (chain, items) = (self.chain(), &self.reader.rules.roster.items);
        let [first, next, rest @ ..] = &chain[..] else { return None };
        let verb = match (first.source, self.pose()) {
            (Source::Recipe(_), _) => format!("making {}", one(&items[first.item])),
            (_, Pose::Walking) => format!("off to find {}", one(&items[first.item])),
            _ => format!("looking for {}", one(&items[first.item])),
        };
        let middle = if rest.is_empty() {
            String::new()
        } else {
            format!(" for {}", one(&items[next.item]))
        };
        Some(format!("{verb}{middle}, to get {{item}}"))
    }

    fn beast_card(self, sprite: &str) -> Card {
        let tabs = vec![
            Tab::new("Needs", vec![("Needs".into(), self.stats(Group::Needs))]),
            Tab::new("Queue", vec![("The plan".into(), self.queue())]),
        ];
        let place = format!("Wild, near {}", self.reader.settlement_name(self.settlement()));
        Card::new(
            Subject::Person(self.id()),
            [&heading(&self.called()), &place, sprite, &(heading(&self.activity()) + ".")],
            tabs,
        )
    }

    pub(super) fn card(self) -> Card {
        if let Some(sprite) = self.beast() {
            return self.beast_card(sprite);
        }
        let (rules, people, fill) =
            (self.reader.rules, &self.reader.state.people, |phrase| self.name().fill(phrase));
        let standing = Vec::from_iter(
            (!rules.titles.is_empty())
                .then(|| self.standing())
                .into_iter()
                .chain(self.stats(Group::Stats)),
        );
        let weight = fill("In {her} pack")
            + &format!(
                ": {:.1} of {} by weight",
                self.reader.weight(self.row),
                people.capacity[self.row]
            );
        let tabs = [
            Some(self.information()),
            Some(Tab::new("Needs", vec![("Needs".into(), self.stats(Group::Needs))])),
            self.body_tab(),
            Some(Tab::new(
                "Stats",
                vec![
                    ("Traits".into(), self.stats(Group::Traits)),
                    ("Skills".into(), self.stats(Group::Skills)),
                    ("Other".into(), standing),
                ],
            )),
            (!rules.jobs.is_empty()).then(|| self.work()),
            Some(Tab::new("Inventory", vec![(weight, self.pack())])),
            self.knows_tab(),
            Some(Tab::new(
                "Queue",
                vec![
                    ("The plan".into(), self.queue()),
                    ("Worked out from the recipes".into(), self.chain_rows()),
                ],
            )),
            rules.family.as_ref().map(|_| self.reader.family_tab(self.id())),
        ];
        let place = self.reader.settlement_name(self.settlement());
        let (subtitle, sentence) = (
            format!("{}, {}, of {place}", self.title(), self.age() as u32),
            heading(&self.activity()) + ".",
        );
        let words = [&self.name().full(), &subtitle, "person-walk-2", &sentence];
        Card {
            looks: Some(self.looks()),
            ..Card::new(Subject::Person(self.id()), words, tabs.into_iter().flatten().collect())
        }
    }

    fn stats(self, group: Group) -> Vec<Row> {
        let (reader, people) = (self.reader, &self.reader.state.people);
        let stats =
            reader.rules.stats.all.iter().enumerate().filter(|(_, stat)| stat.group == group);
        Vec::from_iter(stats.map(|(index, stat)| {
            let value = people.stats[index][self.row];
            let by_body = reader.has_body(self.row)
                && reader
                    .rules
                    .metabolism
                    .as_ref()
                    .is_some_and(|metabolism| metabolism.need == index);
            let breakdown = stat.change.as_ref().filter(|_| !by_body).map(|change| {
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
                    .chart(self.formula(&reader.rules.roster.stats[index]))
            }
        }))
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
        Row::new("Best titles", best.join(", "))
    }

    fn pack(self) -> Vec<Row> {
        let (rules, packs) = (self.reader.rules, &self.reader.state.people.pack);
        let capacity = self.reader.state.people.capacity[self.row];
        let listed = (0..packs.len()).map(|item| (item, packs[item][self.row]));
        let listed = listed.filter(|&(_, amount)| amount > 0.0 || packs.len() <= FEW_ITEMS);
        let rows = Vec::from_iter(listed.map(|(item, amount)| {
            let (name, item) = (&rules.roster.items[item], &rules.items[item]);
            Row::new(heading(&item.plural), format!("{amount:.1}").trim_end_matches(".0"))
                .icon(&item.icon)
                .level(amount * item.weight / capacity)
                .chart(self.formula(&format!("pack.{name}")))
        }));
        if rows.is_empty() { vec![Row::new("Nothing", "")] } else { rows }
    }

    pub(super) fn distance(self, place: Place) -> String {
        let hexes = self.reader.goal(place).map_or(0.0, |goal| goal.middle.distance(self.at()));
        counted(hexes.round() as usize, "hex away", "hexes away")
    }
}

impl Village {
    pub(super) fn grave_card(&self, person: u32) -> Option<Card> {
        let (grave, name) = (
            self.state.graves.iter().find(|grave| grave.person == person),
            self.reader().name(person)?,
        );
        let lost = match grave.map_or(0, |grave| grave.finds as usize) {
            0 => String::new(),
            finds => format!(
                ", with {} that {} never reported",
                counted(finds, "find", "finds"),
                name.fill("{she}")
            ),
        };
        let sentence = grave
            .map_or("Died long ago.".to_owned(), |grave| format!("Died of {}{lost}.", grave.cause));
        let when = grave.map(|grave| self.rules.calendar.tell(grave.tick)).unwrap_or_default();
        let tabs = Vec::from_iter(
            self.state.families.tree.get(&person).map(|_| self.reader().family_tab(person)),
        );
        Some(Card::new(Subject::Person(person), [&name.full(), &when, "grave", &sentence], tabs))
    }
}
