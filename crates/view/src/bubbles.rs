//! What hovers over people: action bubbles, names and need rings, in CSS pixels.

use std::f32::consts::{FRAC_PI_2, TAU};

use hexfolk_village::{Figure, Pose, Subject, Vec2};

use crate::colour::{ACCENT, GAUGE, PAPER};

use crate::sheet::{Sprite, Stamp};
use crate::sketch::{Lettering, Op, Sketch};
use crate::{Detail, Frame, folk};

const MOST_BUBBLES: usize = 12;
const MOST_NAMES: usize = 60;
const POP_SECONDS: f32 = 0.16;
const STAY_SECONDS: f32 = 2.0;
/// Someone who stays at one thing shows it again this often.
const REPEAT_SECONDS: f32 = 7.0;

pub(crate) fn float(sketch: &mut Sketch, frame: &Frame) {
    let camera = frame.camera;

    let outdoors = || frame.people().filter(|person| person.indoors().is_none());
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
    if frame.hurried() {
        return;
    }

    let tagged = frame.tagged().and_then(|id| frame.scene.person(id));
    let head = |person: &Figure| camera.project(frame.feet(person) - Vec2::Y * folk::HEIGHT);
    let tag = tagged.as_ref().map(head);
    let mut claims = Claims::new(MOST_BUBBLES, Vec2::splat(28.0));
    for person in outdoors() {
        let (Some(icon), Some(size)) = (person.icon(), size(frame, &person)) else { continue };
        let at = head(&person);
        let under_tag = tag.is_some_and(|tag| (tag - at).abs().cmplt(Vec2::new(56.0, 28.0)).all());
        if !under_tag && claims.claim(at) {
            sketch.stamp(Stamp::new(Sprite::BUBBLE, size), at);
            sketch.stamp(Stamp::new(Sprite::named(icon), size * 0.9), at - Vec2::Y * 15.0 * size);
        }
    }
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
    /// The person who wears a name tag.
    pub(crate) fn tagged(&self) -> Option<u32> {
        match self.selected {
            Some(Subject::Person(id)) => Some(id),
            _ => self.captioned,
        }
    }
}

/// The size of a person's bubble, if she shows one now.
fn size(frame: &Frame, person: &Figure) -> Option<f32> {
    let ticks = frame.scene.tick().saturating_sub(person.since());
    let mut age = (ticks as f32 + frame.between) / 60.0 / frame.speed.max(1.0);
    if !matches!(person.pose(), Pose::Walking | Pose::Standing) {
        age %= REPEAT_SECONDS;
    }
    let still = frame.reduced_motion || frame.speed == 0.0;
    let grown = if still { 1.0 } else { (0.5 + 0.5 * age / POP_SECONDS).min(1.0) };
    (age < STAY_SECONDS).then(|| grown * (frame.camera.scale() * 1.05).clamp(0.9, 1.3))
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
