//! What has happened, in sentences.

use hexfolk_terms::{Event, Subject, heading};

use crate::names;
use crate::read::Reader;
use crate::systems::Happening;
use crate::village::Village;

impl Village {
    /// What has happened since this was last called, oldest first. A copy starts with none.
    pub fn take_events(&mut self) -> Vec<Event> {
        let reader = Reader { state: &self.state, rules: &self.rules };
        self.happenings.0.drain(..).filter_map(|happening| reader.tell(happening)).collect()
    }
}

/// As in "an Elder".
fn one(noun: &str) -> String {
    let vowel = noun.starts_with(|letter: char| "aeiou".contains(letter.to_ascii_lowercase()));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

impl Reader<'_> {
    fn tell(self, happening: Happening) -> Option<Event> {
        use Subject::{Building, Node, Person};
        let (roster, state) = (&self.rules.roster, self.state);
        let full = |person: u32| self.name(person).map(|name| name.full());
        let label = |id: u32| self.building_kind(id).spec.label.to_lowercase();
        let town =
            |id: u32| names::settlement(state.keys.names, state.buildings[id as usize].settlement);
        let (kind, importance, about, text) = match happening {
            Happening::Reported { person, node } => {
                let found = self.node_kind(node).spec.label.to_lowercase();
                (
                    "find",
                    2,
                    vec![Person(person), Node(node)],
                    format!("{} came back with word of {found}.", full(person)?),
                )
            }
            Happening::Titled { person, title } => {
                let title = one(&roster.titles[usize::from(title)]);
                (
                    "title",
                    1,
                    vec![Person(person)],
                    format!("{} came to be known as {title}, through practice.", full(person)?),
                )
            }
            Happening::Hired { person, job } => {
                let job = one(&heading(&roster.jobs[usize::from(job)]));
                ("job", 1, vec![Person(person)], format!("{} became {job}.", full(person)?))
            }
            Happening::Wed { bride, groom } => {
                let text = format!("{} married {}.", self.name(bride)?.given(), full(groom)?);
                ("marriage", 2, vec![Person(bride), Person(groom)], text)
            }
            Happening::Born { child, mother, father } => {
                let [her, him] =
                    [mother, father].map(|parent| self.name(parent).map(|name| name.given()));
                let text = format!("{} was born to {} and {}.", full(child)?, her?, him?);
                ("birth", 2, vec![Person(child), Person(mother), Person(father)], text)
            }
            Happening::Died { person, age } => {
                let cause = &state.graves.iter().rfind(|grave| grave.person == person)?.cause;
                (
                    "death",
                    2,
                    vec![Person(person)],
                    format!("{} died of {cause}, aged {}.", full(person)?, age as u32),
                )
            }
            Happening::Built { building: id } => (
                "building",
                2,
                vec![Building(id)],
                format!("{} finished {}.", town(id), one(&label(id))),
            ),
            Happening::Razed { building: id } => (
                "building",
                2,
                vec![Building(id)],
                format!("The {} in {} came down, by order.", label(id), town(id)),
            ),
        };
        Some(Event { kind, importance, about, text })
    }
}
