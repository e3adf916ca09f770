//! The value behind each of a person's names, a column at a time.

use hexfolk_formula::Real;

use super::{Personal, Reader};
use crate::clock::TICKS_PER_SECOND;
use crate::names::Name;
use crate::scene::Figure;
use crate::state::{IDLE, NONE, some};

#[inline(always)]
pub(super) fn copy<S: Copy, T>(
    column: &[S],
    first: usize,
    out: &mut [T],
    convert: impl Fn(S) -> T,
) {
    let values = &column[first..first + out.len()];
    for (out, &value) in out.iter_mut().zip(values) {
        *out = convert(value);
    }
}

impl Reader<'_> {
    pub(super) fn personal<T: Real>(self, field: Personal, first: usize, out: &mut [T]) {
        let (people, tick) = (&self.state.people, self.state.tick);
        let small = |value: u8| T::from(f32::from(value));
        let (families, person) =
            (&self.state.families, |id: u32| T::of(some(id).map_or(-1.0, f64::from)));
        match field {
            Personal::Stat(stat) => copy(&people.stats[stat], first, out, T::from),
            Personal::Pack(item) => copy(&people.pack[item], first, out, T::from),
            Personal::News(item) => copy(&people.news[item], first, out, T::from),
            Personal::Knows(item) => copy(&people.knows[item], first, out, small),
            Personal::X => copy(&people.x, first, out, T::from),
            Personal::Y => copy(&people.y, first, out, T::from),
            Personal::Id => copy(&people.id, first, out, |id| T::of(id.into())),
            Personal::Alive { wild } => {
                for ((out, &alive), &is) in
                    out.iter_mut().zip(&people.alive[first..]).zip(&people.wild[first..])
                {
                    *out = T::test(alive & (is == wild));
                }
            }
            Personal::Body(vital) => self.vitals(vital, first, out),
            Personal::Indoors => out.iter_mut().zip(first..).for_each(|(out, row)| {
                *out = T::test(Figure { reader: self, row }.indoors().is_some())
            }),
            Personal::Seen => out
                .iter_mut()
                .zip(&people.fog[first..])
                .for_each(|(out, fog)| *out = T::of(fog.count().into())),
            Personal::Friends => out.iter_mut().zip(first..).for_each(|(out, row)| {
                *out = small(people.bonds[row].iter().filter(|it| it.liking > 0.0).count() as u8)
            }),
            Personal::Speed => out.iter_mut().zip(first..).for_each(|(out, row)| {
                *out = T::from(self.rules.spec.person.speed * self.gait(row))
            }),
            Personal::Rations => {
                out.fill(T::ZERO);
                for (pack, item) in people
                    .pack
                    .iter()
                    .zip(&self.rules.items)
                    .filter(|(_, item)| item.goodness > 0.0)
                {
                    out.iter_mut()
                        .zip(&pack[first..])
                        .for_each(|(sum, &amount)| *sum = *sum + T::from(amount * item.goodness));
                }
            }
            Personal::HasTarget(aim) => {
                copy(&people.targets[aim], first, out, |target| T::test(target != NONE))
            }
            Personal::Finds => copy(people.finds.lengths(), first, out, small),
            Personal::Title => copy(&people.title, first, out, small),
            Personal::Pose => copy(&people.pose, first, out, |pose| small(pose as u8)),
            Personal::Action => {
                let nothing = self.rules.actions.all.len() as u8;
                copy(&people.action, first, out, |action| {
                    small(if action == IDLE { nothing } else { action })
                });
            }
            Personal::NewsAge => copy(&people.heard, first, out, |heard| {
                T::from((tick - heard) as i32 as f32) / T::from(TICKS_PER_SECOND as f32)
            }),
            Personal::Age => copy(&people.born, first, out, |born| {
                T::of((f64::from(tick) - born) / self.rules.calendar.year)
            }),
            Personal::Name => copy(&people.name, first, out, |name| T::from(name.into())),
            Personal::Sex => {
                copy(&people.name, first, out, |name| small(Name(name.into()).sex() as u8))
            }
            Personal::Job => copy(&people.job, first, out, small),
            Personal::Species => copy(&people.species, first, out, small),
            Personal::MaxWeight => copy(&people.capacity, first, out, T::from),
            Personal::Family => copy(&people.family, first, out, person),
            Personal::Partner => copy(&people.partner, first, out, person),
            Personal::HasPartner => {
                copy(&people.partner, first, out, |partner| T::test(partner != NONE))
            }
            Personal::Parent(which) => copy(&people.id, first, out, |id| {
                person(families.tree.get(&id).map_or(NONE, |kin| kin.parents[which]))
            }),
            Personal::Pregnant => copy(&people.id, first, out, |id| {
                T::of(families.pregnancy(id).map_or(0, |unborn| unborn.children).into())
            }),
            Personal::Adult => copy(&people.born, first, out, |born| T::test(self.is_of_age(born))),
            Personal::Summoned => out.iter_mut().zip(first..).for_each(|(out, row)| {
                *out = T::test(families.meetings.contains_key(&self.wife(row)))
            }),
            Personal::Weight | Personal::FreeWeight | Personal::Load => {
                out.fill(T::ZERO);
                for (pack, item) in people.pack.iter().zip(&self.rules.items) {
                    out.iter_mut().zip(&pack[first..]).for_each(|(sum, &amount)| {
                        *sum = *sum + T::from(amount) * T::from(item.weight)
                    });
                }
                let both = out.iter_mut().zip(&people.capacity[first..]);
                match field {
                    Personal::Load => {
                        both.for_each(|(weight, &most)| *weight = *weight / T::from(most))
                    }
                    Personal::FreeWeight => {
                        both.for_each(|(weight, &most)| *weight = T::from(most) - *weight)
                    }
                    _ => {}
                }
            }
        }
    }
}
