//! What a person knows and whom she likes, and the chain that she has worked out.

use hexfolk_terms::{Row, Subject, Tab, counted, heading};

use super::places::in_mind;
use crate::clock::TICKS_PER_SECOND;
use crate::scene::Figure;
use crate::state::Place;
use crate::systems::{Link, Source};

impl Figure<'_> {
    pub(super) fn knows_tab(self) -> Option<Tab> {
        let (knowledge, fill) =
            (&self.reader.rules.spec.knowledge, |phrase| self.name().fill(phrase));
        let sections = vec![
            (fill("What {she} has learnt by tasting"), self.lessons()),
            (fill("Places {she} has in mind"), self.memories()),
            (fill("Finds {she} has yet to report"), self.finds()),
            (fill("People {she} has feelings for"), self.bonds()),
            (
                fill("What {she} believes the stores lack"),
                if knowledge.finds > 0 { self.news() } else { Vec::new() },
            ),
            ("The land".to_owned(), self.fog()),
        ];
        (knowledge.finds > 0 || knowledge.fog).then(|| Tab::new("Knows", sections))
    }

    fn lessons(self) -> Vec<Row> {
        let (reader, mut lessons) =
            (self.reader, self.reader.state.people.lessons[self.row].to_vec());
        // Floats that are not negative are in the order of their bits.
        lessons.sort_unstable_by_key(|lesson| (lesson.score.to_bits(), lesson.node));
        Vec::from_iter(lessons.iter().map(|lesson| {
            let verdict = match lesson.score - reader.untried() {
                ..-0.2 => "shunned",
                ..-0.05 => "doubted",
                ..0.05 => "half forgotten",
                _ => "trusted",
            };
            reader
                .node_row(lesson.node, format!("{:.2}, {verdict}", lesson.score))
                .level(lesson.score)
                .chart(in_mind(self.id(), lesson.node, "score"))
        }))
    }

    fn bonds(self) -> Vec<Row> {
        let people = &self.reader.state.people;
        Vec::from_iter(people.bonds[self.row].iter().filter_map(|bond| {
            let feeling = match bond.liking {
                ..-0.5 => "cannot abide",
                ..0.0 => "dislikes",
                ..0.5 => "likes",
                _ => "is close to",
            };
            let row = Row::new(
                self.reader.name_at(people.row(bond.person)?).full(),
                format!("{feeling}, {:+.2}", bond.liking),
            );
            let formula =
                format!("mean(bonds, liking, person = {} and other = {})", self.id(), bond.person);
            let row = self.unless_taken("bonds", row, formula);
            Some(row.level((bond.liking + 1.0) / 2.0).link(Subject::Person(bond.person)))
        }))
    }

    fn fog(self) -> Vec<Row> {
        let (seen, [width, height]) =
            (self.reader.state.people.fog[self.row].count(), self.reader.window(self.row).size);
        let row = Row::new("Seen or heard of", counted(seen as usize, "hex", "hexes"))
            .level(seen as f32 / (width * height) as f32);
        let row = self.unless_taken("seen", row, self.formula("seen"));
        Vec::from_iter(self.reader.is_fogged(self.row).then_some(row))
    }

    /// Charts a row by a formula with `name` in it, unless the scenario means something else by that.
    fn unless_taken(self, name: &str, row: Row, formula: String) -> Row {
        if self.reader.rules.roster.has_own(name) { row } else { row.chart(formula) }
    }

    fn news(self) -> Vec<Row> {
        let (rules, people) = (self.reader.rules, &self.reader.state.people);
        let lacks = rules.items.iter().zip(&rules.roster.items).zip(&people.news).map(
            |((item, name), news)| {
                Row::new(heading(name), format!("{:.0}% empty", 100.0 * news[self.row]))
                    .icon(&item.icon)
                    .level(news[self.row])
                    .chart(self.formula(&format!("100 * news.{name}")))
            },
        );
        lacks
            .chain([Row::new(
                "This news is",
                format!("{} s old", self.seconds_since(people.heard[self.row])),
            )
            .chart(self.formula("news.age"))])
            .collect()
    }

    fn seconds_since(self, tick: u32) -> u32 {
        (self.reader.state.tick - tick) / TICKS_PER_SECOND
    }

    fn memories(self) -> Vec<Row> {
        let memories = self.reader.state.people.memories[self.row].iter();
        memories
            .map(|m| {
                self.reader
                    .node_row(
                        m.node,
                        format!("had {:.0} · {} s ago", m.amount, self.seconds_since(m.tick)),
                    )
                    .chart(in_mind(self.id(), m.node, "amount"))
            })
            .collect()
    }

    fn finds(self) -> Vec<Row> {
        let finds = self.reader.state.people.finds[self.row].iter();
        finds.map(|&node| self.reader.node_row(node, self.distance(Place::Node(node)))).collect()
    }

    /// The links that are left of the chain that she is on, in the order of doing.
    pub(crate) fn chain(self) -> Vec<Link> {
        let mut links = Vec::new();
        if let Some((quest, _)) = self
            .action()
            .zip(self.step())
            .and_then(|(action, step)| self.reader.quest(self.row, action, step.deed))
        {
            self.reader.unfold(self.row, quest, &mut |link| {
                links.push(link);
                true
            });
        }
        links
    }

    pub(super) fn chain_rows(self) -> Vec<Row> {
        let reader = self.reader;
        Vec::from_iter(self.chain().into_iter().map(|link| {
            let (what, row) = (
                format!("{} × {}", link.units, reader.rules.roster.items[link.item]),
                Row::default(),
            );
            let text = reader
                .effort(self.row, link)
                .map_or(String::new(), |seconds| format!("{seconds:.0} s from now"));
            let row = match link.source {
                Source::Node(node) => {
                    Row { label: format!("Get {what}"), ..row.link(Subject::Node(node)) }
                }
                Source::Recipe(_) => Row { label: format!("Make {what}"), ..row },
            };
            Row { text, ..row.icon(&reader.rules.items[link.item].icon) }
        }))
    }
}
