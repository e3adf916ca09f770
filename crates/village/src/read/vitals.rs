//! What formulas can read of a body. All of it is 0 for someone who has none.

use hexfolk_formula::Real;

use super::Reader;
use super::person::copy;
use crate::state::{Nourishment, Organ, real};

#[derive(Clone, Copy, Debug)]
pub(super) enum Vital {
    Exists,
    State,
    Stomach,
    Blood,
    Fat,
    Demand,
    Lasts,
    Damage,
    Gaining,
    Taken,
    Burnt,
    Lost,
    Digesting,
    Storing,
    Burning,
    Work,
    /// Of one kind of part: how many, and then their means.
    Parts(usize),
    DamageOf(usize),
    DemandOf(usize),
    EfficiencyOf(usize),
}

pub(super) const VITALS: [(&str, Vital); 15] = [
    ("has(body)", Vital::Exists),
    ("body.stomach", Vital::Stomach),
    ("body.blood", Vital::Blood),
    ("body.fat", Vital::Fat),
    ("body.demand", Vital::Demand),
    ("body.lasts", Vital::Lasts),
    ("body.damage", Vital::Damage),
    ("body.gaining", Vital::Gaining),
    ("body.taken", Vital::Taken),
    ("body.burnt", Vital::Burnt),
    ("body.lost", Vital::Lost),
    ("body.digesting", Vital::Digesting),
    ("body.storing", Vital::Storing),
    ("body.burning", Vital::Burning),
    ("body.work", Vital::Work),
];

impl Reader<'_> {
    pub(super) fn vitals<T: Real>(self, vital: Vital, first: usize, out: &mut [T]) {
        let people = &self.state.people;
        match vital {
            // Needs read these two in every tick, so they have columns of their own.
            Vital::Exists => copy(&people.embodied, first, out, T::test),
            Vital::State => copy(&people.nourishment, first, out, |state: Nourishment| {
                T::from(f32::from(state as u8))
            }),
            _ => out
                .iter_mut()
                .zip(first..)
                .for_each(|(out, row)| *out = T::of(self.vital(row, vital))),
        }
    }

    fn vital(self, row: usize, vital: Vital) -> f64 {
        let Some((physique, body)) = self.body(row) else { return 0.0 };
        let of_kind =
            |kind: usize| body.parts.iter().filter(move |part| usize::from(part.kind) == kind);
        let mean = |kind: usize, value: &dyn Fn(&Organ) -> u64| {
            real(of_kind(kind).map(value).sum()) / of_kind(kind).count().max(1) as f64
        };
        let flows = || physique.pass(&mut { *body });
        match vital {
            Vital::Exists | Vital::State => unreachable!("these have columns"),
            Vital::Stomach => real(body.stomach.iter().sum()),
            Vital::Blood => real(body.blood.iter().sum()),
            Vital::Fat => real(body.fat),
            Vital::Demand => real(60 * physique.demands(body).iter().sum::<u64>()),
            Vital::Lasts => physique.lasts(body),
            Vital::Damage => {
                real(body.parts.iter().map(|part| part.damage).max().unwrap_or(0).into())
            }
            Vital::Gaining => f64::test(body.gaining),
            Vital::Taken => real(body.taken),
            Vital::Burnt => real(body.burnt),
            Vital::Lost => real(body.lost),
            Vital::Digesting => 60.0 * real(flows().digested),
            Vital::Storing => {
                let flows = flows();
                60.0 * (real(flows.absorbed) - real(flows.released))
            }
            Vital::Burning => 60.0 * real(flows().burnt),
            Vital::Work => self.status(row).map_or(0.0, |status| status.work.into()),
            Vital::Parts(kind) => of_kind(kind).count() as f64,
            Vital::DamageOf(kind) => mean(kind, &|part| part.damage.into()),
            Vital::DemandOf(kind) => mean(kind, &|part| 60 * physique.demand(part)),
            Vital::EfficiencyOf(kind) => mean(kind, &|part| physique.efficiency(part)),
        }
    }
}
