//! Marks on top of the lit picture: the selection with its route and knowledge, the placing
//! cursor, the brush and the names of settlements.

use std::f32::consts::PI;

use hexfolk_terms::heading;
use hexfolk_village::{Cell, Figure, Subject, Vec2};

use crate::bubbles::Claims;
use crate::colour::{ACCENT, PAPER, SHADOW, THOUGHT};
use crate::hex::CORNERS;
use crate::sketch::{Lettering, Op, Sketch};
use crate::{Area, Detail, Frame, belief, bubbles, showers, stage, works};

const MOST_THREADS: usize = 150;
/// More threads than this are drawn finer and fainter.
const BOLD_THREADS: f32 = 16.0;
const MOST_PLACE_NAMES: usize = 80;
const DOT_SPACING: f32 = 8.0;

impl Frame<'_> {
    /// What is drawn last and never tinted, in CSS pixels.
    pub fn overlay(&self) -> Sketch {
        let mut marks = Sketch::default();
        let sketch = &mut marks;
        showers::fall(sketch, self);
        if let Some(subject) = self.selected {
            threads(sketch, self, subject);
        }
        belief::mark(sketch, self);
        if let Some(subject) = self.selected {
            select(sketch, self, subject);
        }
        if let Some(cell) = self.cursor {
            hexagon(sketch, self, cell).fill(PAPER.alpha(0.35));
            sketch.stroke(SHADOW.alpha(0.35), 4.5).stroke(PAPER, 2.5);
        }
        brush(sketch, self);
        if self.camera.detail() >= Detail::Village {
            counts(sketch, self);
            bubbles::float(sketch, self);
        } else {
            place_names(sketch, self);
        }
        if let Some(person) = self.tagged().and_then(|id| self.scene.person(id)) {
            tag(sketch, self, &person);
        }
        marks
    }

    fn on_screen(&self, cell: Cell) -> Vec2 {
        self.camera.to_screen(self.scene.grid().centre(cell))
    }
}

fn select(sketch: &mut Sketch, frame: &Frame, subject: Subject) {
    let (scene, camera) = (frame.scene, frame.camera);
    let Some(position) = scene.position(subject) else { return };
    let mut at = camera.to_screen(position);
    let (radius, cell) = match subject {
        Subject::Person(id) => {
            let person = scene.person(id);
            let house = person.as_ref().and_then(|person| scene.building(person.indoors()?));
            if let Some(person) = person {
                at = camera.project(frame.feet(&person));
                route(sketch, frame, id, at);
            }
            house.map_or((13.0, None), |house| (42.0, Some(house.cell)))
        }
        Subject::Building(id) => {
            let Some(building) = scene.building(id) else { return };
            (if building.centre { 58.0 } else { 42.0 }, Some(building.cell))
        }
        Subject::Node(_) | Subject::Hex(_) => {
            if let Some(cell) = scene.grid().cell_at(position) {
                highlight(hexagon(sketch, frame, cell));
            }
            return;
        }
        Subject::Population(_) | Subject::Identity(_) => return,
    };
    let at = cell.map_or(at, |cell| frame.on_screen(cell));
    let radius = (radius * camera.scale()).max(8.0);
    // Up close the ring is open at the back, where it would pass behind what stands in it.
    let (squash, gap) = if camera.detail() >= Detail::Village { (0.52, 0.65) } else { (1.0, 0.0) };
    let sweep = [gap - PI / 2.0, 1.5 * PI - gap];
    highlight(sketch.begin().push(Op::Arc(at, Vec2::new(radius, radius * squash), sweep)));
}

/// Only the outline, so that the land under the brush can still be judged.
fn brush(sketch: &mut Sketch, frame: &Frame) {
    if frame.brush.is_empty() {
        return;
    }
    let (land, mut under) = (frame.land(), frame.brush.to_vec());
    under.retain(|&cell| cell < frame.scene.grid().width * frame.scene.grid().height);
    under.sort_unstable();
    sketch.begin();
    for hex in under.iter().map(|&cell| land.hex(Cell(cell))) {
        for (side, next) in hex.neighbours().enumerate() {
            if land.cell(next).is_none_or(|next| under.binary_search(&next.0).is_err()) {
                let corner = |corner: usize| frame.camera.project(hex.corners()[corner % 6]);
                sketch.line(&[corner(side), corner(side + 1)]);
            }
        }
    }
    sketch.stroke(SHADOW.alpha(0.55), 5.0).stroke(PAPER, 2.5);
}

fn highlight(sketch: &mut Sketch) {
    sketch.stroke(PAPER, 5.0).stroke(ACCENT, 2.2);
}

/// Makes a hex's outline the path. From afar it is kept large enough to see.
fn hexagon<'s>(sketch: &'s mut Sketch, frame: &Frame, cell: Cell) -> &'s mut Sketch {
    let scale = frame.camera.scale().max(0.2);
    sketch.begin().polygon(&CORNERS.map(|corner| frame.on_screen(cell) + corner * scale))
}

/// Traced from the goal back to her feet, so that the dots do not slide as she walks.
fn route(sketch: &mut Sketch, frame: &Frame, person: u32, feet: Vec2) {
    let goal = frame.scene.goal(person);
    let route = frame.scene.route(person);
    if route.len() < 2 {
        return;
    }
    let mut points: Vec<_> = route[1..].iter().rev().map(|&p| frame.camera.to_screen(p)).collect();
    let last = points[points.len() - 1];
    points.push(feet.move_towards(last, 13.0 * frame.camera.scale()));
    sketch.begin().push(Op::Move(points[0]));
    for &[before, corner, after] in points.array_windows() {
        // Only the corner is rounded, or a long leg would seem to cross what she walks around.
        let ease = |to: Vec2| corner.move_towards((corner + to) / 2.0, 36.0 * frame.camera.scale());
        sketch.push(Op::Line(ease(before))).push(Op::Curve(corner, ease(after)));
    }
    sketch.push(Op::Line(points[points.len() - 1])).stroke(PAPER.alpha(0.85), 7.0);
    sketch.push(Op::Dots(Some([DOT_SPACING, DOT_SPACING * frame.cycle(0.6, 0.0)])));
    sketch.stroke(ACCENT, 3.4).push(Op::Dots(None));
    if let Some(goal) = goal {
        highlight(hexagon(sketch, frame, goal));
    }
}

/// An arc to each place that the subject knows, fainter as confidence fades.
fn threads(sketch: &mut Sketch, frame: &Frame, subject: Subject) {
    let Some(from) = frame.scene.position(subject) else { return };
    let from = frame.camera.to_screen(from);
    // A person's memories stay in the background of her route.
    let weight = if matches!(subject, Subject::Person(_)) { 0.65 } else { 1.0 };
    let known = frame.scene.belief(subject).map(|belief| belief.nodes()).unwrap_or_default();
    // Many would bury the town that they start from.
    let thin = (BOLD_THREADS / known.len() as f32).clamp(0.45, 1.0);
    for (cell, confidence) in
        known.iter().take(MOST_THREADS).map(|known| (known.node.cell, known.confidence))
    {
        let to = frame.on_screen(cell);
        let crest = (from + to) / 2.0 - Vec2::Y * from.distance(to) * 0.22;
        let start = from.move_towards(crest, 30.0 * frame.camera.scale());
        let (opacity, width) = (weight * weight * (0.4 + 0.6 * confidence), weight * thin.sqrt());
        sketch.push(Op::Opacity(opacity * thin)).begin().curve(start, crest, to);
        sketch.stroke(PAPER.alpha(0.8), 4.4 * width).stroke(THOUGHT, 2.2 * width);
        sketch.push(Op::Opacity(opacity));
        sketch.begin().disc(to, 4.0).fill(THOUGHT).stroke(PAPER, 1.8);
    }
    sketch.push(Op::Opacity(1.0));
}

pub(crate) fn tag(sketch: &mut Sketch, frame: &Frame, person: &Figure) {
    let (icon, words) = match bubbles::spat_out(frame, person) {
        Some(fruit) => (Some(fruit), "Rotten!".to_owned()),
        None => (person.icon().map(bubbles::emblem), heading(&person.called())),
    };
    sketch.label(frame.above(person), &words, Lettering::Tag(icon));
}

/// Tokens stop at twelve, so what is stacked for a site is also counted. Up close, so are piles.
fn counts(sketch: &mut Sketch, frame: &Frame) {
    for heap in works::heaps(frame, &frame.buildings(&frame.land())) {
        if heap.staged || frame.camera.detail() == Detail::Portrait {
            let below = frame.camera.project(heap.at + Vec2::Y * 2.0) + Vec2::Y * 13.0;
            sketch.label(below, &heap.count.to_string(), Lettering::Name);
        }
    }
}

/// Names as many settlements as fit without crowding.
pub(crate) fn place_names(sketch: &mut Sketch, frame: &Frame) {
    let mut claims = Claims::new(MOST_PLACE_NAMES, Vec2::new(190.0, 110.0));
    let Area { min, max } = frame.camera.stage();
    for settlement in frame.scene.settlements_within(stage::to_map(min), stage::to_map(max)) {
        let centre = stage::from_map(frame.scene.grid().centre(settlement.centre));
        let at = frame.camera.project(centre - Vec2::Y * 108.0) - Vec2::Y * 2.0;
        if claims.claim(at) {
            sketch.label(at, &settlement.name, Lettering::Place);
        }
    }
}
