//! What one mind makes of the nodes, beside the truth, in CSS pixels.

use std::f32::consts::{FRAC_PI_2, TAU};

use hexfolk_village::{Figure, Known, Scene, Subject, Vec2};

use crate::colour::{ACCENT, Colour, GAUGE, MIST, PAPER, PROGRESS, SHADOW, THOUGHT};
use crate::sheet::{Sprite, Stamp};
use crate::sketch::{Lettering, Op, Sketch};
use crate::{Detail, Frame, fields, props};

const MOST_BADGES: usize = 60;
const BAR: f32 = 30.0;

/// The belief overlay's key: what each colour means, as `#rrggbb`.
pub const BELIEF_KEY: [(&str, &str); 6] = [
    ("Believed amount (upper bar)", "#7a5cc6"),
    ("Faith in a report (upper bar)", "#e69f00"),
    ("Real amount (lower bar)", "#277a85"),
    ("Really sick (worm)", "#882255"),
    ("Not in mind (?)", "#6f8088"),
    ("Unseen", "#d5dfe2"),
];

impl<'a> Frame<'a> {
    /// The person who lives alone, wild things aside.
    pub(crate) fn hermit(scene: Scene<'a>) -> Option<Figure<'a>> {
        let mut people = scene.people().filter(|person| person.beast().is_none());
        people.next().filter(|_| people.next().is_none())
    }

    /// The selection if it has a mind, or else the only person.
    fn thinker(&self) -> Option<Subject> {
        let selected = self.selected.filter(|&subject| self.scene.belief(subject).is_some());
        selected.or_else(|| Some(Subject::Person(Frame::hermit(self.scene)?.id())))
    }

    /// Whose belief the overlay shows, if it is on. Failing anyone's, the first settlement's.
    pub(crate) fn believer(&self) -> Option<Subject> {
        let centre = || self.scene.building_at(self.scene.settlements().next()?.centre);
        self.belief.then(|| self.thinker().or_else(|| Some(Subject::Building(centre()?.id))))?
    }
}

pub(crate) fn mark(sketch: &mut Sketch, frame: &Frame) {
    let (camera, believer) = (frame.camera, frame.believer());
    let belief = believer.or_else(|| frame.thinker()).and_then(|who| frame.scene.belief(who));
    let Some(belief) = belief.filter(|_| camera.detail() > Detail::Overview) else { return };
    let (land, known, near) = (frame.land(), belief.nodes(), camera.detail() >= Detail::Village);
    let bite = match believer.or_else(|| frame.thinker()) {
        Some(Subject::Person(id)) => frame.scene.person(id).and_then(|her| frame.fresh_bite(&her)),
        _ => None,
    };
    // Marks go below a node, since her name tag hangs above it while she picks.
    let beneath = |spot: Vec2| camera.project(spot + Vec2::Y * 20.0) + Vec2::Y * 4.0;
    let room = camera.stage().grown(60.0);
    let shown = known.iter().map(|known| (known, props::spot(&land, &known.node)));
    for (known, spot) in shown.filter(|&(_, spot)| room.contains(spot)).take(MOST_BADGES) {
        let mut below = beneath(spot);
        if believer.is_some() {
            levels(sketch, known, below, if near { 1.0 } else { 0.55 });
            below.y += 18.0;
        }
        if let Some(score) = known.score.filter(|_| near) {
            let tasted = bite.filter(|bite| bite.node == known.node.id).map(|bite| bite.sweet);
            badge(sketch, score, tasted, below);
        }
    }
    if believer.is_none() {
        return;
    }
    // What the mind does not know: a node that it has seen and let go, and sickness.
    for node in frame.block().hexes().filter_map(|hex| land.node(hex)) {
        let (at, size) = (beneath(props::spot(&land, &node)), if near { 1.0 } else { 0.55 });
        let in_mind = known.iter().any(|known| known.node.id == node.id);
        if !in_mind && belief.has_seen(node.cell) && fields::growth(&node).is_none() {
            sketch.stamp(Stamp::new(Sprite::ALERT_UNKNOWN, size), at);
        }
        if frame.scene.is_sick(node.id) {
            let aside = Vec2::X * size * if in_mind { 26.0 } else { 17.0 };
            sketch.stamp(Stamp::new(Sprite::ALERT_SICK, size), at - aside);
        }
    }
}

/// Two bars: how full it is thought to be, over how full it is. A centre knows only how sure it is.
fn levels(sketch: &mut Sketch, known: &Known, at: Vec2, size: f32) {
    let bar = |drop: f32, share: f32| {
        [0.0, share.min(1.0)].map(|along| at + Vec2::new(BAR * (along - 0.5), drop) * size)
    };
    sketch.begin().line(&bar(-3.0, 1.0)).line(&bar(3.0, 1.0));
    sketch
        .stroke(SHADOW.alpha(0.25), 11.5 * size)
        .stroke(PAPER, 10.0 * size)
        .stroke(MIST, 4.0 * size);
    let (believed, colour) = known.level.map_or((known.confidence, PROGRESS), |it| (it, THOUGHT));
    for (drop, share, colour) in [(-3.0, believed, colour), (3.0, known.node.level, GAUGE)] {
        if share > 0.02 {
            sketch.begin().line(&bar(drop, share)).stroke(colour, 4.0 * size);
        }
    }
}

/// A tree's score, as a ring and a figure, with an arrow while a bite has just moved it.
fn badge(sketch: &mut Sketch, score: f32, sweet: Option<bool>, at: Vec2) {
    let (ring, neutral) = (at - Vec2::X * 14.0, Colour::rgb(0x7d8b86));
    let colour = neutral.mix(if score < 0.5 { ACCENT } else { GAUGE }, 7.0 * (score - 0.5).abs());
    sketch.begin().line(&[ring, at + Vec2::X * 14.0]).stroke(colour, 19.0).stroke(PAPER, 16.5);
    sketch.begin().disc(ring, 4.2).stroke(MIST, 3.0);
    sketch.begin().push(Op::Arc(ring, Vec2::splat(4.2), [-FRAC_PI_2, TAU * score - FRAC_PI_2]));
    let hundredths = (100.0 * score).round() as u32;
    let figure = format!("{}.{:02}", hundredths / 100, hundredths % 100);
    sketch.stroke(colour, 3.0).label(at + Vec2::new(6.5, 7.0), &figure, Lettering::Name);
    if let Some(sweet) = sweet {
        let (rise, colour) = if sweet { (-5.0, GAUGE) } else { (5.0, ACCENT) };
        let arrow =
            [(28.0, -rise), (40.0, -rise), (34.0, rise)].map(|point| at + Vec2::from(point));
        sketch.begin().polygon(&arrow).stroke(PAPER, 4.0).fill(colour);
    }
}
