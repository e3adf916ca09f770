//! Marks on single hexes: the populations that share one, the selection with its choices, and
//! what a visit has done.

use std::f32::consts::TAU;

use glam::Vec2;
use hexfolk_terms::Subject;
use hexfolk_world::Settlers;

use super::{GlobeFrame, voyages};
use crate::colour::{ACCENT, Colour, PAPER, SHADOW};
use crate::sheet::{Sprite, Stamp};
use crate::{Lettering, Op, Sketch};

/// Hexes narrower than this show only their largest population.
const COUNTED_WIDTH: f32 = 26.0;
const MOST_COUNTERS: usize = 600;

/// The turns for which a visit's outcome is shown.
const AFTERMATH: u32 = 30;

/// A disc for one of the populations in a shared hex, with an area that follows its share.
pub(super) struct Counter {
    pub settlers: Settlers,
    pub at: Vec2,
    pub radius: f32,
}

/// None unless the hex is shared, in view and large enough.
pub(super) fn counters(frame: &GlobeFrame, cell: u32) -> Vec<Counter> {
    let (width, residents) = (frame.camera.hex_width(), || frame.atlas.residents(cell));
    let shown = width >= COUNTED_WIDTH
        && residents().nth(1).is_some()
        && frame.camera.sees(frame.atlas.globe().centre(cell));
    let Some(middle) = shown.then(|| frame.on_screen(cell)).flatten() else { return Vec::new() };
    let (count, total) = (residents().count() as f32, residents().map(|it| it.size).sum::<f64>());
    let counter = |(place, settlers): (usize, Settlers)| {
        let (down, across) = libm::sincosf(TAU * place as f32 / count);
        let radius = width * (0.19 * (settlers.size / total).sqrt() as f32).max(0.07);
        Counter { settlers, at: middle - Vec2::new(across, down) * 0.19 * width, radius }
    };
    residents().enumerate().map(counter).collect()
}

pub(super) fn shared_hexes(sketch: &mut Sketch, frame: &GlobeFrame) {
    if frame.camera.hex_width() < COUNTED_WIDTH {
        return;
    }
    let atlas = frame.atlas;
    let peoples = Vec::from_iter(atlas.peoples(frame.shuffle));
    let second = |it: &Settlers| atlas.residents(it.cell).nth(1).is_some_and(|b| b.id == it.id);
    let all = atlas.populations().filter(second).flat_map(|it| counters(frame, it.cell));
    for Counter { settlers, at, radius } in all.take(MOST_COUNTERS) {
        sketch.begin().disc(at, radius);
        if frame.selected == Some(Subject::Population(settlers.id)) {
            sketch.stroke(ACCENT, 7.0);
        }
        sketch.stroke(PAPER, 2.6).fill(Colour::rgb(peoples[settlers.people].colour));
    }
}

/// A ring that can be found from afar, and an arrow toward each hex that a population weighed.
pub(super) fn selection(sketch: &mut Sketch, frame: &GlobeFrame) {
    let chosen = frame.selected.filter(|subject| !matches!(subject, Subject::Identity(_)));
    let Some(cell) = chosen.and_then(|subject| frame.atlas.position(subject)) else { return };
    let Some(at) = frame.on_screen(cell) else { return };
    let width = frame.camera.hex_width();
    // Up close the hex's own outline is enough, and arrows end in the hexes that they mean.
    let (start, length) = if width < 30.0 { (17.0, 22.0) } else { (0.36 * width, 0.64 * width) };
    if width < 30.0 {
        sketch.begin().disc(at, (0.62 * width).max(12.0));
        sketch.stroke(SHADOW.alpha(0.5), 5.0).stroke(PAPER, 2.2);
    }

    let options = frame.why.iter().flat_map(|why| &why.options);
    // Newcomers are explained by the choices of those they left, which were made in another hex.
    if options.clone().any(|choice| choice.link == Some(Subject::Hex(cell))) {
        return;
    }
    let best = options.clone().map(|choice| choice.total).fold(f32::MIN_POSITIVE, f32::max);
    for choice in options.rev() {
        let Some(target) = choice.link.and_then(|link| frame.atlas.position(link)) else {
            continue;
        };
        let weight = (choice.total.max(0.0) / best).min(1.0);
        sketch.push(Op::Opacity(if choice.chosen { 1.0 } else { 0.4 + 0.45 * weight }));
        if frame.atlas.globe().neighbours(cell).contains(&target) {
            let way = frame.on_screen(target).and_then(|to| (to - at).try_normalize());
            if let Some(way) = way {
                let tip = at + way * (start + length * (0.4 + 0.6 * weight));
                arrow(sketch, at + way * start, tip, choice.chosen);
            }
        } else if choice.icon == voyages::BOAT {
            voyages::draw(sketch, frame, &voyages::track(frame.atlas, [cell, target]), ACCENT);
        }
    }
    sketch.push(Op::Opacity(1.0));
}

/// One hex's change of shade cannot be seen from afar, so a tag says what a visit did to its people.
pub(super) fn aftermaths(sketch: &mut Sketch, frame: &GlobeFrame) {
    for (_, cell, ratio) in frame.atlas.aftermaths().filter(|&(turns, ..)| turns < AFTERMATH) {
        let Some(at) = frame.on_screen(cell) else { continue };
        let (icon, text) = match (100.0 * (ratio - 1.0)).round() {
            _ if ratio == 0.0 => ("icon-grave", "All died".to_owned()),
            percent if percent < 0.0 => ("icon-grave", format!("{}% fewer", -percent)),
            percent if percent > 0.0 => ("icon-heart", format!("{percent}% more")),
            _ => continue,
        };
        let radius = (0.62 * frame.camera.hex_width()).max(12.0);
        sketch.begin().disc(at, radius).stroke(SHADOW.alpha(0.5), 6.0).stroke(ACCENT, 3.0);
        let style = Lettering::Tag(Some(Stamp::new(Sprite::named(icon), 0.7)));
        sketch.label(at - Vec2::Y * (radius + 2.0), &text, style);
    }
}

fn arrow(sketch: &mut Sketch, from: Vec2, tip: Vec2, bold: bool) {
    let (width, barb) = if bold { (3.6, 7.5) } else { (1.8, 4.5) };
    let back = (from - tip).normalize_or_zero() * barb;
    sketch.begin().line(&[from, tip]);
    sketch.line(&[tip + back + back.perp() * 0.8, tip, tip + back - back.perp() * 0.8]);
    sketch.stroke(SHADOW.alpha(0.6), width + 2.6).stroke(PAPER, width);
}
