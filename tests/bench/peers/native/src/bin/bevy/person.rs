//! The yardstick's person, written by hand.

use peers::unit;

use crate::land::*;

#[derive(bevy_ecs::component::Component)]
pub struct Person {
    pub phase: usize,
    pub action: usize,
    pub asleep: bool,
    pub resting: bool,
    pub hunger: f32,
    pub energy: f32,
    pub health: f32,
    pub traits: [f32; 5],
    pub born: [f32; 5],
    pub skills: [f32; 6],
    pub pack: [f32; 2],
    pub pressure: [f32; 2],
    pub age: f32,
    pub at: Point,
    pub roam: Point,
    pub home: Point,
    pub cell: usize,
    pub mind: Mind,
}

impl Person {
    pub fn new(id: usize, land: &Land) -> Self {
        let t = &land.tribes[id / TRIBE];
        let born = std::array::from_fn(|k| 0.3 + 0.4 * unit(id, k));
        let mut skills = [0.0; 6];
        if id % 25 == 0 {
            skills[SOCIALIZE] = 30.0;
        }
        let house = id % 10;
        Person {
            phase: id / 16 % land.think_every,
            action: WANDER,
            asleep: false,
            resting: false,
            hunger: 40.0 + 60.0 * unit(id, 5),
            energy: 40.0 + 60.0 * unit(id, 6),
            health: 100.0,
            traits: born,
            born,
            skills,
            pack: [0.0; 2],
            pressure: t.pressure(),
            age: 0.0,
            at: t.spot(unit(id, 7), unit(id, 8)),
            roam: t.spot(unit(id, 9), unit(id, 10)),
            home: [
                t.centre[0] + (house % 5 * 2) as f32 - 4.0,
                t.centre[1] + (house / 5 * 6) as f32 - 3.0,
            ],
            cell: usize::MAX,
            mind: Mind {
                tribe: (id / TRIBE) as u32,
                node: [NONE; 2],
                finds: [NONE; 4],
                found: 0,
                title: GENERALIST,
                reputation: 0.0,
            },
        }
    }

    #[inline(always)]
    pub fn score(&self, action: usize, night: bool) -> f32 {
        let [curious, busy, social, prudent, _] = self.traits;
        let (s, m) = (&self.skills, &self.mind);
        let load = (self.pack[0] + self.pack[1]) * (1.0 / PACK);
        let tired = (100.0 - self.energy) * (0.5 + prudent);
        match action {
            WANDER => {
                25.0 + 15.0 * curious + 0.1 * s[WANDER] + if m.node[0] == NONE { 15.0 } else { 0.0 }
            }
            FORAGE if m.node[0] != NONE => {
                0.6 * (100.0 - self.hunger) * (0.5 + prudent)
                    + 15.0 * busy
                    + 0.1 * s[FORAGE]
                    + 15.0 * self.pressure[0]
            }
            GATHER if m.node[1] != NONE => {
                10.0 + 20.0 * busy + 0.1 * s[GATHER] + 20.0 * self.pressure[1]
            }
            DEPOSIT => (70.0 + 20.0 * busy) * load * load,
            SOCIALIZE => 15.0 + 25.0 * social + 0.1 * s[SOCIALIZE] + 0.3 * self.age.min(60.0),
            REPORT if m.found > 0 => 25.0 + 8.0 * m.found as f32 + 10.0 * social,
            SLEEP if night => tired,
            REST => 0.6 * tired,
            EAT if self.hunger < 25.0 => 110.0 - 2.0 * self.hunger + 20.0 * prudent,
            _ => 0.0,
        }
    }

    #[inline(always)]
    pub fn decide(&mut self, night: bool, mut random: impl FnMut() -> f32) {
        let mut best = f32::MIN;
        let scores: [f32; 9] = std::array::from_fn(|a| self.score(a, night));
        for (a, s) in scores.into_iter().enumerate() {
            let s = s + 24.0 * random() - 12.0;
            (best, self.action) = if s > best { (s, a) } else { (best, self.action) };
        }
    }

    /// Everything after the choice: learning, moving, working, needs, title and elder calls.
    #[inline(always)]
    pub fn act(&mut self, action: usize, land: &mut Land, mut random: impl FnMut() -> f32) {
        self.action = action;
        if self.phase == land.phase {
            let k = land.think_every as f32;
            let expressed = (self.traits[TRAIT_OF[action]] + 0.0001 * k).min(1.0);
            for (t, born) in self.traits.iter_mut().zip(self.born) {
                *t += (born - *t) * 0.0002 * k;
            }
            self.traits[TRAIT_OF[action]] = expressed;
            if let Some(s) = self.skills.get_mut(action) {
                *s = (*s + 0.5 * DT * k).min(100.0);
            }
        }
        let tribe = &land.tribes[self.mind.tribe as usize];
        let heavier = (self.pack[1] > self.pack[0]) as usize;
        let goal = match action {
            WANDER => self.roam,
            FORAGE | GATHER => {
                *land.node_at.get(self.mind.node[action - FORAGE] as usize).unwrap_or(&self.at)
            }
            DEPOSIT => tribe.depot(heavier),
            SOCIALIZE | REPORT => tribe.centre,
            SLEEP => self.home,
            EAT if self.pack[0] <= 0.0 => tribe.depot(0),
            _ => self.at,
        };
        let d2 = dist2(goal, self.at);
        (self.asleep, self.resting) = (false, false);
        if d2 > 0.25 {
            let f = STEP / d2.sqrt();
            self.at =
                [self.at[0] + (goal[0] - self.at[0]) * f, self.at[1] + (goal[1] - self.at[1]) * f];
            let cell = (self.at[1] + 0.5) as u32 as usize * land.width
                + (self.at[0] + 0.5) as u32 as usize;
            if cell != self.cell {
                self.cell = cell;
                land.discover(&mut self.mind, cell);
            }
        } else {
            let room = PACK - self.pack[0] - self.pack[1];
            match action {
                WANDER => self.roam = tribe.spot(random(), random()),
                FORAGE => {
                    let q = land.harvest(&mut self.mind, 0, 12.0 * DT);
                    self.hunger = (self.hunger + q).min(100.0);
                    self.pack[0] += room.min(0.25 * q);
                }
                GATHER => self.pack[1] += land.harvest(&mut self.mind, 1, room.min(4.0 * DT)),
                DEPOSIT => {
                    self.pack[heavier] -= land.store(&mut self.mind, heavier, self.pack[heavier])
                }
                SOCIALIZE | REPORT => {
                    if action == REPORT {
                        land.report(&mut self.mind);
                    }
                    if self.age >= 1.0 {
                        (self.pressure, self.age) = (land.consult(&mut self.mind), 0.0);
                    }
                }
                SLEEP => self.asleep = true,
                REST => self.resting = true,
                _ if self.hunger >= 25.0 => {}
                _ if self.pack[0] > 0.0 => self.hunger += std::mem::take(&mut self.pack[0]),
                _ => self.hunger += land.draw(&mut self.mind, self.hunger),
            }
        }
        let rate = if self.asleep {
            2.5
        } else if self.resting {
            1.0
        } else {
            -0.5
        };
        self.energy = (self.energy + rate * DT).clamp(0.0, 100.0);
        if !self.asleep {
            self.hunger = (self.hunger - 0.5 * DT).max(0.0);
        }
        if self.hunger <= 15.0 {
            self.health -= 0.8 * DT;
        }
        self.age += DT;
        let tribe = &mut land.tribes[self.mind.tribe as usize];
        if tribe.beat == 0 {
            self.mind.title = title(self.skills);
            if self.mind.title == ELDER {
                tribe.calls.push(Call { at: self.at, pressure: self.pressure, age: self.age + DT });
            }
        } else if tribe.beat == 1 {
            for call in &tribe.calls {
                if call.informs(self.at, self.age) {
                    (self.pressure, self.age) = (call.pressure, call.age);
                }
            }
        }
    }
}
