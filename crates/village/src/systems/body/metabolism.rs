//! One second in a body: stomach to blood, blood to the parts, and fat as the buffer.

use crate::rules::{Build, Metabolism, PartKind};
use crate::state::{Body, MOST_NUTRIENTS, MOST_PARTS, Nourishment, ONE, Organ, fixed, real};

/// The hunger of someone whose reserves are well down, from which it falls to 0 as they run out.
const GNAWING: f32 = 0.25;

/// The rules that one species' bodies work by.
#[derive(Clone, Copy)]
pub(crate) struct Physique<'a> {
    pub metabolism: &'a Metabolism,
    pub build: &'a Build,
}

/// What moved in a second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Flows {
    pub digested: u64,
    pub burnt: u64,
    pub released: u64,
    pub absorbed: u64,
    /// By nutrient: the share of demand that was met.
    pub delivery: [u64; MOST_NUTRIENTS],
    /// Whether a fat store had to be added.
    pub fattened: bool,
}

impl Physique<'_> {
    pub fn kind(self, part: &Organ) -> PartKind {
        self.metabolism.parts[usize::from(part.kind)]
    }

    pub fn nutrient(self, part: &Organ) -> usize {
        self.kind(part).nutrient.unwrap_or(self.build.nutrient)
    }

    /// A share.
    pub fn efficiency(self, part: &Organ) -> u64 {
        let fed = if part.starving { fixed(self.metabolism.spec.starving_efficiency) } else { ONE };
        (ONE - u64::from(part.damage)) * fed / ONE
    }

    /// In a second.
    pub fn demand(self, part: &Organ) -> u64 {
        let usual = self.build.demands[usize::from(part.kind)];
        if part.damage > 0 {
            usual * fixed(self.metabolism.spec.damaged_demand) / ONE
        } else {
            usual
        }
    }

    /// By nutrient.
    pub fn demands(self, body: &Body) -> [u64; MOST_NUTRIENTS] {
        let mut demands = [0; MOST_NUTRIENTS];
        body.parts.iter().for_each(|part| demands[self.nutrient(part)] += self.demand(part));
        demands
    }

    pub fn total(self, body: &Body, of: fn(PartKind) -> u64) -> u64 {
        body.parts.iter().map(|part| of(self.kind(part))).sum()
    }

    /// What the parts do between them, as well as each can.
    pub fn output(self, body: &Body, of: fn(PartKind) -> u64) -> u64 {
        body.parts.iter().map(|part| of(self.kind(part)) * self.efficiency(part) / ONE).sum()
    }

    /// All that it holds of one nutrient.
    pub fn reserves(self, body: &Body, nutrient: usize) -> u64 {
        body.stomach[nutrient]
            + body.blood[nutrient]
            + if nutrient == self.build.nutrient { body.fat } else { 0 }
    }

    /// The share of demand that the hearts can carry.
    pub fn pumped(self, body: &Body) -> f64 {
        real(self.output(body, |kind| kind.pumps).min(ONE))
    }

    /// Seconds until some nutrient runs out, at the rate that it is being used.
    pub fn lasts(self, body: &Body) -> f64 {
        let pumped = self.pumped(body);
        if pumped <= self.metabolism.spec.starving_at.into() {
            return 0.0;
        }
        let demands = self.demands(body).into_iter().enumerate().filter(|(_, demand)| *demand > 0);
        let spans = demands.map(|(nutrient, demand)| {
            self.reserves(body, nutrient) as f64 / (demand as f64 * pumped)
        });
        spans.reduce(f64::min).unwrap_or(0.0)
    }

    /// How fed she feels, from 0 to 1, for a need that spans `points`. Near her usual reserves a
    /// point is `per_point` of nutrient, so food does for her what it does for a meter.
    pub fn satiety(self, body: &Body, points: f32) -> f32 {
        let (held, usual) =
            (real(self.reserves(body, self.build.nutrient)) as f32, real(body.usual.max(1)) as f32);
        let near = 1.0 - (usual - held) / (self.metabolism.spec.per_point * points);
        near.min(held / usual).max(GNAWING * held / usual).min(1.0)
    }

    /// A new body, whose fat is `luck` of the way from the leanest to the fattest.
    pub fn grow(self, luck: f32) -> Body {
        let (mut body, spec) = (Body::default(), &self.build.spec);
        self.build.parts.iter().for_each(|&kind| body.add_part(kind));
        for (blood, demand) in self.demands(&body).into_iter().enumerate() {
            body.blood[blood] =
                if demand > 0 || blood == self.build.nutrient { self.metabolism.start } else { 0 };
        }
        let fat = fixed(
            spec.uses_per_minute
                * spec.minutes_before_starving
                * (1.0 + spec.varies * (2.0 * luck - 1.0)),
        );
        while self.total(&body, |kind| kind.stores) < fat && self.add_store(&mut body) {}
        body.fat = fat.min(self.total(&body, |kind| kind.stores));
        body.usual = self.reserves(&body, self.build.nutrient);
        body.taken = body.fat + body.blood.iter().sum::<u64>();
        body
    }

    /// Adds one of the species' largest kind of store, if it has any and there is room.
    fn add_store(self, body: &mut Body) -> bool {
        let stores = self
            .build
            .parts
            .iter()
            .map(|&kind| (self.metabolism.parts[usize::from(kind)].stores, kind));
        let store = stores.max().filter(|&(stores, _)| stores > 0 && body.parts.len() < MOST_PARTS);
        store.map(|(_, kind)| body.add_part(kind)).is_some()
    }

    /// Takes a part out, with its share of what is pooled.
    pub fn remove(self, body: &mut Body, index: usize) {
        let (holds, stores) =
            (self.total(body, |kind| kind.holds), self.total(body, |kind| kind.stores));
        let kind = self.kind(&body.parts.remove(index));
        let pools = body.stomach.iter_mut().map(|pool| (pool, kind.holds, holds));
        for (pool, part, whole) in pools.chain([(&mut body.fat, kind.stores, stores)]) {
            let gone = (u128::from(*pool) * u128::from(part) / u128::from(whole.max(1))) as u64;
            (*pool, body.lost) = (*pool - gone, body.lost + gone);
        }
    }

    /// Lives for a second.
    pub fn pass(self, body: &mut Body) -> Flows {
        let mut flows = Flows::default();
        self.digest(body, &mut flows);
        self.deliver(body, &mut flows);
        self.buffer(body, &mut flows);
        flows
    }

    fn digest(self, body: &mut Body, flows: &mut Flows) {
        let held: u64 = body.stomach.iter().sum();
        if held == 0 {
            return;
        }
        let room = self.metabolism.volume.saturating_sub(body.blood.iter().sum());
        let rate = self.output(body, |kind| kind.digests).min(room).min(held);
        for (stomach, blood) in body.stomach.iter_mut().zip(&mut body.blood) {
            let moved = (u128::from(*stomach) * u128::from(rate) / u128::from(held)) as u64;
            (*stomach, *blood, flows.digested) =
                (*stomach - moved, *blood + moved, flows.digested + moved);
        }
    }

    fn deliver(self, body: &mut Body, flows: &mut Flows) {
        let (spec, pumped) = (&self.metabolism.spec, self.output(body, |kind| kind.pumps).min(ONE));
        for ((demand, blood), delivery) in
            self.demands(body).into_iter().zip(&mut body.blood).zip(&mut flows.delivery)
        {
            *delivery = (*blood * ONE).checked_div(demand).map_or(pumped, |held| held.min(pumped));
            let used = demand * *delivery / ONE;
            (*blood, flows.burnt) = (*blood - used, flows.burnt + used);
        }
        body.burnt += flows.burnt;
        let (fails, heals) = (fixed(spec.starving_at), fixed(spec.heals) as u32);
        for part in &mut body.parts {
            part.starving = flows.delivery[self.nutrient(part)] <= fails;
            part.damage = part.damage.saturating_sub(if part.starving { 0 } else { heals });
        }
    }

    fn buffer(self, body: &mut Body, flows: &mut Flows) {
        let (own, rules) = (self.build.nutrient, self.metabolism);
        let surplus = body.blood[own].saturating_sub(rules.high);
        if surplus > 0 {
            let room = |body: &Body| self.total(body, |kind| kind.stores).saturating_sub(body.fat);
            flows.fattened = room(body) < surplus && self.add_store(body);
            flows.absorbed = surplus.min(room(body));
        }
        flows.released = rules.low.saturating_sub(body.blood[own]).min(body.fat);
        body.blood[own] = body.blood[own] + flows.released - flows.absorbed;
        body.fat = body.fat + flows.absorbed - flows.released;
        body.gaining = flows.fattened || body.gaining && flows.released == 0;
    }

    pub fn stomach_state(self, body: &Body) -> Nourishment {
        match body.stomach.iter().sum::<u64>() {
            0 => Nourishment::Starving,
            held if held
                >= self.total(body, |kind| kind.holds)
                    * fixed(self.metabolism.spec.stomach_full)
                    / ONE =>
            {
                Nourishment::Full
            }
            _ => Nourishment::Normal,
        }
    }

    /// Normal in a body with nowhere to keep fat.
    pub fn fat_state(self, body: &Body) -> Nourishment {
        let spec = self.metabolism.spec.fat;
        match body.fat {
            0 if self.total(body, |kind| kind.stores) == 0 => Nourishment::Normal,
            0 => Nourishment::Malnourished,
            fat if fat < fixed(spec.hungry) => Nourishment::Hungry,
            fat if fat > fixed(spec.full) => Nourishment::Full,
            _ => Nourishment::Normal,
        }
    }

    /// The whole creature's state. An empty stomach alone counts for nothing.
    pub fn state(self, body: &Body) -> Nourishment {
        if body.parts.is_empty() || body.parts.iter().any(|part| part.starving) {
            Nourishment::Starving
        } else if self.stomach_state(body) == Nourishment::Full {
            Nourishment::Full
        } else {
            self.fat_state(body)
        }
    }

    /// Whether her fat slows her.
    pub fn is_heavy(self, body: &Body) -> bool {
        body.fat > fixed(self.metabolism.spec.fat.heavy)
    }
}
