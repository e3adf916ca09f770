//! The yardstick's nodes, depots and tribal memory, written by hand.

use peers::unit;

pub const DT: f32 = 1.0 / 60.0;
pub const STEP: f32 = 2.0 * DT;
pub const TRIBE: usize = 50;
pub const PACK: f32 = 10.0;
pub const DEPOT: f32 = 1000.0;
pub const NONE: u32 = u32::MAX;

pub const WANDER: usize = 0;
pub const FORAGE: usize = 1;
pub const GATHER: usize = 2;
pub const DEPOSIT: usize = 3;
pub const SOCIALIZE: usize = 4;
pub const REPORT: usize = 5;
pub const SLEEP: usize = 6;
pub const REST: usize = 7;
pub const EAT: usize = 8;
/// Curiosity, industriousness, sociability, prudence; no action expresses piety (4).
pub const TRAIT_OF: [usize; 9] = [0, 1, 1, 1, 2, 2, 3, 3, 3];
pub const ELDER: u8 = 3;
pub const GENERALIST: u8 = 4;

pub type Point = [f32; 2];

pub fn dist2(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

#[derive(Clone, Copy)]
pub struct Call {
    pub at: Point,
    pub pressure: [f32; 2],
    pub age: f32,
}

impl Call {
    pub fn informs(&self, at: Point, age: f32) -> bool {
        age > self.age && dist2(self.at, at) <= 25.0
    }
}

pub struct Tribe {
    pub origin: Point,
    pub centre: Point,
    pub stock: [f32; 2],
    pub memory: Vec<u32>,
    pub confidence: Vec<f32>,
    pub calls: Vec<Call>,
    /// (tick + tribe) % 60: titles and calls at 0, listening at 1.
    pub beat: u8,
}

impl Tribe {
    pub fn depot(&self, kind: usize) -> Point {
        [self.centre[0] + [-2.0, 2.0][kind], self.centre[1]]
    }
    pub fn spot(&self, u: f32, v: f32) -> Point {
        [self.origin[0] + 31.0 * u, self.origin[1] + 24.0 * v]
    }
    pub fn pressure(&self) -> [f32; 2] {
        self.stock.map(|s| 1.0 - s / DEPOT)
    }
}

/// What a person knows: one food node, one wood node, and unreported finds.
#[derive(Clone, Copy)]
pub struct Mind {
    pub tribe: u32,
    pub node: [u32; 2],
    pub finds: [u32; 4],
    pub found: u8,
    pub title: u8,
    pub reputation: f32,
}

#[derive(bevy_ecs::resource::Resource)]
pub struct Land {
    pub width: usize,
    pub node_at: Vec<Point>,
    pub amount: Vec<f32>,
    near_start: Vec<u32>,
    near: Vec<u32>,
    pub tribes: Vec<Tribe>,
    pub tick: usize,
    pub think_every: usize,
    pub phase: usize,
    pub night: bool,
}

fn kind(node: u32) -> usize {
    (node % 8 >= 5) as usize
}

impl Land {
    pub fn new(people: usize, think_every: usize) -> Self {
        let count = people / TRIBE;
        let cols = (1..=count).filter(|c| count % c == 0 && c * c <= count).max().unwrap();
        let (width, height) = (cols * 32, count / cols * 25);
        let (mut tribes, mut node_at) = (vec![], vec![]);
        let mut lists = vec![vec![]; width * height];
        for t in 0..count {
            let (ox, oy) = (t % cols * 32, t / cols * 25);
            for k in 0..32 {
                let c = k * 25 + (unit(t, 32 + k) * 25.0) as usize;
                let (x, y) = (ox + c % 32, oy + c / 32);
                for ny in y.saturating_sub(2)..(y + 3).min(height) {
                    for nx in x.saturating_sub(2)..(x + 3).min(width) {
                        lists[ny * width + nx].push(node_at.len() as u32);
                    }
                }
                node_at.push([x as f32, y as f32]);
            }
            tribes.push(Tribe {
                origin: [ox as f32, oy as f32],
                centre: [ox as f32 + 16.0, oy as f32 + 12.0],
                stock: [200.0; 2],
                memory: vec![],
                confidence: vec![],
                calls: vec![],
                beat: (t % 60) as u8,
            });
        }
        let (mut near_start, mut near) = (vec![0], vec![]);
        for list in lists {
            near.extend(list);
            near_start.push(near.len() as u32);
        }
        let amount = vec![100.0; node_at.len()];
        Land {
            width,
            node_at,
            amount,
            near_start,
            near,
            tribes,
            tick: 0,
            think_every,
            phase: 0,
            night: false,
        }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        self.phase = self.tick % self.think_every;
        let hour = 15.0 + self.tick as f64 / 150.0;
        self.night = ((hour - 6.0) / 24.0 * std::f64::consts::TAU).sin() < 0.0;
        for a in &mut self.amount {
            let grown = *a + 2.0 * DT;
            *a = if grown < 100.0 { grown } else { 100.0 };
        }
        for t in &mut self.tribes {
            t.stock = t.stock.map(|s| s * (1.0 - 0.02 * DT));
            t.beat = if t.beat == 59 { 0 } else { t.beat + 1 };
            if t.beat == 0 {
                t.calls.clear();
            }
            let mut faded = false;
            for c in &mut t.confidence {
                *c -= DT / 60.0;
                faded |= *c <= 0.0;
            }
            if faded {
                let mut kept = t.confidence.iter();
                t.memory.retain(|_| *kept.next().unwrap() > 0.0);
                t.confidence.retain(|c| *c > 0.0);
            }
        }
    }

    #[inline]
    pub fn discover(&self, m: &mut Mind, cell: usize) {
        let t = &self.tribes[m.tribe as usize];
        for &n in &self.near[self.near_start[cell] as usize..self.near_start[cell + 1] as usize] {
            if self.amount[n as usize] < 10.0 {
                continue;
            }
            if m.node[kind(n)] == NONE {
                m.node[kind(n)] = n;
            }
            if m.found < 4 && !m.finds.contains(&n) {
                let fresh = t
                    .memory
                    .iter()
                    .zip(&t.confidence)
                    .fold(false, |f, (&e, &c)| f | ((e == n) & (c > 0.5)));
                if !fresh {
                    m.finds[m.found as usize] = n;
                    m.found += 1;
                }
            }
        }
    }

    /// Takes up to `want` from the person's node of that kind; a spent node is forgotten.
    #[inline]
    pub fn harvest(&mut self, m: &mut Mind, kind: usize, want: f32) -> f32 {
        let Some(a) = self.amount.get_mut(m.node[kind] as usize) else { return 0.0 };
        let q = want.min(*a);
        *a -= q;
        if *a < 1.0 {
            m.node[kind] = NONE;
        }
        q
    }

    pub fn store(&mut self, m: &mut Mind, kind: usize, carried: f32) -> f32 {
        let stock = &mut self.tribes[m.tribe as usize].stock[kind];
        let q = carried.min(DEPOT - *stock);
        *stock += q;
        m.reputation += 0.1 * q;
        q
    }

    pub fn draw(&mut self, m: &mut Mind, hunger: f32) -> f32 {
        let stock = &mut self.tribes[m.tribe as usize].stock[0];
        let q = stock.min(30.0);
        *stock -= q;
        if hunger > 15.0 {
            m.reputation -= 1.0;
        }
        q
    }

    pub fn report(&mut self, m: &mut Mind) {
        let t = &mut self.tribes[m.tribe as usize];
        for &n in &m.finds[..m.found as usize] {
            match t.memory.iter().position(|&e| e == n) {
                Some(i) => t.confidence[i] = 1.0,
                None => {
                    t.memory.push(n);
                    t.confidence.push(1.0);
                }
            }
        }
        (m.found, m.finds) = (0, [NONE; 4]);
    }

    /// At the centre: learn the nearest stocked nodes one lacks; returns the tribe's pressures.
    pub fn consult(&self, m: &mut Mind) -> [f32; 2] {
        let t = &self.tribes[m.tribe as usize];
        for k in 0..2 {
            if m.node[k] == NONE {
                let far = |n: u32| dist2(self.node_at[n as usize], t.centre);
                let stocked = t
                    .memory
                    .iter()
                    .copied()
                    .filter(|&n| kind(n) == k && self.amount[n as usize] >= 10.0);
                m.node[k] = stocked.min_by(|&a, &b| far(a).total_cmp(&far(b))).unwrap_or(NONE);
            }
        }
        t.pressure()
    }
}

pub fn title(s: [f32; 6]) -> u8 {
    let groups = [s[FORAGE].max(s[DEPOSIT]), s[GATHER], s[WANDER].max(s[REPORT]), s[SOCIALIZE]];
    let (mut best, mut second, mut title) = (0.0f32, 0.0f32, GENERALIST);
    for (i, &g) in groups.iter().enumerate() {
        second = second.max(g.min(best));
        if g > best {
            (best, title) = (g, i as u8);
        }
    }
    if best < 15.0 || best < 1.5 * second { GENERALIST } else { title }
}
