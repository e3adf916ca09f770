//! What hovers over people, and over the buildings that hide them: bubbles, alerts, names and need
//! rings, in CSS pixels.

use std::f32::consts::{FRAC_PI_2, TAU};

use hexfolk_village::{Bite, Figure, Pose, Subject, Vec2};

use crate::colour::{ACCENT, GAUGE, PAPER};
use crate::sheet::{Dye, Sprite, Stamp};
use crate::sketch::{Lettering, Op, Sketch};
use crate::{Detail, Frame, folk, props};

const MOST_BUBBLES: usize = 12;
const MOST_OVER_A_BUILDING: usize = 3;
const MOST_ALERTS: usize = 40;
const MOST_NAMES: usize = 60;
/// How far a name tag reaches from its point.
const TAG_ROOM: Vec2 = Vec2::new(56.0, 28.0);
const POP_SECONDS: f32 = 0.16;
const STAY_SECONDS: f32 = 2.0;
/// Someone who stays at one thing shows it again this often.
const REPEAT_SECONDS: f32 = 7.0;

pub(crate) fn float(sketch: &mut Sketch, frame: &Frame) {
    let camera = frame.camera;

    let outdoors =
        || frame.people().filter(|person| person.indoors().is_none() && person.beast().is_none());
    if camera.detail() == Detail::Portrait {
        let mut claims = Claims::new(MOST_NAMES, Vec2::new(42.0, 26.0));
        for person in outdoors() {
            let feet = camera.project(frame.feet(&person));
            if claims.claim(feet) {
                sketch.label(feet + Vec2::Y * 24.0, person.first_name(), Lettering::Name);
                need_rings(sketch, &person, feet + Vec2::Y * 32.0);
            }
        }
    }
    let mut claims = Claims::new(MOST_ALERTS, Vec2::splat(16.0));
    for person in outdoors() {
        let alerts = [
            person.alert().map(Sprite::named),
            person.is_injured().then_some(Sprite::ALERT_INJURED),
        ];
        // Beside her head, which leaves the room above it to her bubble.
        let at = frame.above(&person) + Vec2::new(6.0 + 8.0 * camera.scale(), 6.0 * camera.scale());
        if alerts != [None; 2] && claims.claim(at) {
            for (below, alert) in [0.0, 13.0].into_iter().zip(alerts.into_iter().flatten()) {
                sketch.begin().disc(at + Vec2::Y * below, 7.3).fill(PAPER);
                sketch.stamp(Stamp::new(alert, 0.8), at + Vec2::Y * below);
            }
        }
    }
    if frame.hurried() {
        return;
    }

    let tag = frame.tagged().and_then(|id| frame.scene.person(id)).map(|her| frame.above(&her));
    let under_tag = |at: Vec2| tag.is_some_and(|tag| (tag - at).abs().cmplt(TAG_ROOM).all());
    let full = (camera.scale() * 1.05).clamp(0.9, 1.3);
    // A bubble rises from its point, so one from just below her would cover her.
    let her_room = Vec2::new(26.0 * full, 34.0 * camera.scale() + 36.0 * full);
    let hides_her = |at: Vec2| {
        tag.is_some_and(|tag| {
            (at.x - tag.x).abs() < her_room.x && (0.0..her_room.y).contains(&(at.y - tag.y))
        })
    };
    for (at, icons) in occupied(frame) {
        let at = at - Vec2::Y * if under_tag(at) { 32.0 } else { 0.0 };
        for (index, &icon) in icons.iter().enumerate() {
            let aside = index as f32 - (icons.len() - 1) as f32 / 2.0;
            bubble(sketch, emblem(icon), full, at + Vec2::X * 24.0 * full * aside);
        }
    }
    let mut claims = Claims::new(MOST_BUBBLES, Vec2::splat(28.0));
    // A meal's bubble is all that shows what is eaten, so those come first.
    for eating in [true, false] {
        for person in outdoors().filter(|person| (person.pose() == Pose::Eating) == eating) {
            let rotten = spat_out(frame, &person);
            let usual = || Some((emblem(person.icon()?), grown(frame, &person)?));
            let Some((icon, grown)) = rotten.map(|fruit| (fruit, 1.2)).or_else(usual) else {
                continue;
            };
            let at = frame.above(&person);
            if !under_tag(at) && !hides_her(at) && claims.claim(at) {
                bubble(sketch, icon, full * grown, at);
            }
        }
    }
}

/// An icon at the size that suits a bubble or a name tag.
pub(crate) fn emblem(icon: &str) -> Stamp {
    Stamp::new(Sprite::named(icon), 0.9)
}

/// The rotten fruit that she has just bitten.
pub(crate) fn spat_out(frame: &Frame, person: &Figure) -> Option<Stamp> {
    let bite = frame.fresh_bite(person).filter(|bite| !bite.sweet)?;
    Some(emblem(bite.icon).dyed(Dye::ROTTEN))
}

fn bubble(sketch: &mut Sketch, icon: Stamp, size: f32, at: Vec2) {
    let bubble = Stamp::new(Sprite::BUBBLE, size);
    sketch.stamp(bubble, at).stamp(icon.scaled(bubble.stretch().y), at - Vec2::Y * 15.0 * size);
}

/// The top of each building that hides someone, with an icon for each of them. Sleepers share
/// one, and by lamplight have none, since the lighting shows them.
fn occupied<'a>(frame: &Frame<'a>) -> Vec<(Vec2, Vec<&'a str>)> {
    let mut buildings: Vec<(Vec2, Vec<&str>)> = Vec::new();
    for person in frame.people().filter(|person| Some(person.id()) != frame.tagged()) {
        let asleep = person.pose() == Pose::Sleeping;
        let shown = person.indoors().is_some() && !(asleep && frame.lamplight() > 0.0);
        let Some(icon) = person.icon().filter(|_| shown) else { continue };
        let top = frame.above(&person);
        match buildings.iter_mut().find(|(at, _)| *at == top) {
            Some((_, icons)) if icons.len() == MOST_OVER_A_BUILDING => {}
            Some((_, icons)) if asleep && icons.contains(&icon) => {}
            Some((_, icons)) => icons.push(icon),
            None => buildings.push((top, vec![icon])),
        }
    }
    buildings
}

/// Shares out room on screen, first come first served.
pub(crate) struct Claims {
    most: usize,
    room: Vec2,
    taken: Vec<Vec2>,
}

impl Claims {
    pub fn new(most: usize, room: Vec2) -> Claims {
        Claims { most, room, taken: Vec::new() }
    }

    /// Takes the room around a point, if it is free.
    pub fn claim(&mut self, at: Vec2) -> bool {
        let clear = |&other: &Vec2| (other - at).abs().cmpgt(self.room).any();
        let free = self.taken.len() < self.most && self.taken.iter().all(clear);
        self.taken.extend(free.then_some(at));
        free
    }
}

impl Frame<'_> {
    /// Her latest bite, for as long as a bubble would stay.
    pub(crate) fn fresh_bite<'a>(&self, person: &Figure<'a>) -> Option<Bite<'a>> {
        person.bite().filter(|bite| (bite.age as f32) < 60.0 * STAY_SECONDS * self.speed.max(1.0))
    }

    /// The person who wears a name tag.
    pub(crate) fn tagged(&self) -> Option<u32> {
        match self.selected {
            Some(Subject::Person(id)) => Some(id),
            _ => self.captioned,
        }
    }

    /// The point on screen over a person, or over the building that she is in.
    pub(crate) fn above(&self, person: &Figure) -> Vec2 {
        let camera = self.camera;
        match person.indoors().and_then(|id| self.scene.building(id)) {
            Some(house) => camera.project(props::building(&self.land(), &house).top()),
            None if camera.detail() < Detail::Village => {
                camera.project(self.feet(person)) - Vec2::Y * 10.0
            }
            None => camera.project(folk::crown(self, person)),
        }
    }
}

/// How far a person's bubble has popped up, if she shows one now.
fn grown(frame: &Frame, person: &Figure) -> Option<f32> {
    let ticks = frame.scene.tick().saturating_sub(person.since());
    let mut age = (ticks as f32 + frame.between) / 60.0 / frame.speed.max(1.0);
    if !matches!(person.pose(), Pose::Walking | Pose::Standing | Pose::Eating) {
        age %= REPEAT_SECONDS;
    }
    let still = frame.reduced_motion || frame.speed == 0.0;
    let grown = if still { 1.0 } else { (0.5 + 0.5 * age / POP_SECONDS).min(1.0) };
    (age < STAY_SECONDS || person.pose() == Pose::Eating).then_some(grown)
}

fn need_rings(sketch: &mut Sketch, person: &Figure, below: Vec2) {
    let first = below - Vec2::X * 6.5 * (person.needs().count() as f32 - 1.0);
    for (index, level) in person.needs().enumerate() {
        let at = first + Vec2::X * 13.0 * index as f32;
        let sweep = [-FRAC_PI_2, -FRAC_PI_2 + TAU * level];
        sketch.begin().disc(at, 6.0).fill(PAPER);
        sketch.begin().push(Op::Arc(at, Vec2::splat(3.6), sweep));
        sketch.stroke(if level < 0.25 { ACCENT } else { GAUGE }, 2.2);
    }
}
