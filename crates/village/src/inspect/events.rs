//! What has happened, in sentences.

use hexfolk_terms::{Event, Subject, heading};

use super::one;
use crate::read::Reader;
use crate::state::Nourishment;
use crate::systems::Happening;
use crate::village::Village;

/// With this many people or fewer, each one's story is the run's.
const FEW: u32 = 3;

impl Village {
    /// What has happened since this was last called, oldest first. A copy starts with none.
    pub fn take_events(&mut self) -> Vec<Event> {
        let reader = Reader { state: &self.state, rules: &self.rules };
        self.happenings.0.drain(..).filter_map(|happening| reader.tell(happening)).collect()
    }
}

impl Reader<'_> {
    fn tell(self, happening: Happening) -> Option<Event> {
        use Subject::{Building, Node, Person};
        let (roster, state) = (&self.rules.roster, self.state);
        let full = |person: u32| self.name(person).map(|name| name.full());
        let label = |id: u32| self.building_kind(id).spec.label.to_lowercase();
        let town = |id: u32| self.settlement_name(state.buildings[id as usize].settlement);
        let (kind, importance, about, text) = match happening {
            Happening::Reported { person, node } => {
                let found = self.node_kind(node).spec.label.to_lowercase();
                let she = self.name(person)?.fill("{she}");
                (
                    "find",
                    2,
                    vec![Person(person), Node(node)],
                    format!("{} told of the {found} that {she} had found.", full(person)?),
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
                "demolition",
                2,
                vec![Building(id)],
                format!("{} took down {} that was no longer wanted.", town(id), one(&label(id))),
            ),
            Happening::Planned { building: id } => (
                "plan",
                1,
                vec![Building(id)],
                format!("{} marked out {}, which it had come to need.", town(id), one(&label(id))),
            ),
            Happening::Noticed { settlement, notice } => {
                let (centre, notice) = (
                    state.settlements[settlement as usize].centre,
                    &self.rules.notices.0[usize::from(notice)],
                );
                (
                    "notice",
                    notice.importance as u8,
                    vec![Building(centre)],
                    notice.says.replace("{place}", &town(centre)),
                )
            }
            _ => return self.tell_of_life(happening),
        };
        Some(Event { kind, importance, about, text })
    }

    /// What happens in one mind or body. It matters more to the run's story the fewer people there are.
    fn tell_of_life(self, happening: Happening) -> Option<Event> {
        let (roster, few) = (&self.rules.roster, u8::from(self.state.people.living <= FEW));
        let (kind, importance, person, other, phrase) = match happening {
            Happening::Judged { person, node, shunned } => {
                let (kind, fruit) =
                    (self.node_kind(node), &roster.items[self.node_kind(node).item]);
                let phrase = if shunned {
                    format!(
                        "bit a rotten {fruit}, and turned against that {}",
                        kind.spec.label.to_lowercase()
                    )
                } else {
                    format!(
                        "tried the {} that {{she}} had shunned, found it sweet and forgave it",
                        kind.spec.label.to_lowercase()
                    )
                };
                ("lesson", 1 + few, person, Some(Subject::Node(node)), phrase)
            }
            Happening::Equipped { person, tool, aim } => {
                let [tool, aim] = [tool, aim].map(|item| &roster.items[usize::from(item)]);
                (
                    "craft",
                    1 + few,
                    person,
                    None,
                    format!("made {}, having worked out that {aim} would be worth it", one(tool)),
                )
            }
            Happening::Bonded { people: [person, other], friends } => {
                let what = if friends { "grew close to" } else { "fell out with" };
                (
                    "bond",
                    1,
                    person,
                    Some(Subject::Person(other)),
                    format!("{what} {}, over many meetings", self.name(other)?.full()),
                )
            }
            Happening::Nourished { person, was, state } => {
                let phrase = match (was, state) {
                    (_, Nourishment::Starving) => {
                        "began to starve, as too little reached {her} organs"
                    }
                    (Nourishment::Starving, _) => "was no longer starving",
                    (_, Nourishment::Malnourished) => "had used up all of {her} fat",
                    (Nourishment::Malnourished, Nourishment::Hungry) => {
                        "began to lay fat down again"
                    }
                    (_, Nourishment::Hungry) => "was down to the last of {her} fat",
                    (_, Nourishment::Full) => "had more than {she} needed",
                    (Nourishment::Full, Nourishment::Normal) => "was no longer overfed",
                    (_, Nourishment::Normal) => "was well fed again",
                };
                ("body", 1 + few, person, None, phrase.to_owned())
            }
            Happening::Fattened { person } => {
                ("body", 1, person, None, "was putting on weight".to_owned())
            }
            Happening::Injured { person, part, by } => {
                // A fatal wound is told as a death.
                if self.state.graves.iter().any(|grave| grave.person == person) {
                    return None;
                }
                let kinds = self.rules.metabolism.as_ref().map_or(&[][..], |it| &it.parts);
                let organ = part.filter(|&part| kinds[usize::from(part)].stores == 0);
                let part = organ.map_or(String::new(), |part| {
                    format!(" in the {}", roster.parts[usize::from(part)].replace('_', " "))
                });
                let by = by.map_or("an unseen hand".to_owned(), |species| {
                    one(&roster.species[usize::from(species)])
                });
                ("injury", 2, person, None, format!("was hurt{part} by {by}"))
            }
            _ => return None,
        };
        let (name, about) =
            (self.name(person)?, [Subject::Person(person)].into_iter().chain(other).collect());
        Some(Event {
            kind,
            importance,
            about,
            text: format!("{} {}.", name.full(), name.fill(&phrase)),
        })
    }
}
