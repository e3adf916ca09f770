//! Text on the map. It is laid out here because only the browser can measure it.

use hexfolk_view::{INK, Label, Lettering, PAPER, SHADOW};
use hexfolk_village::Vec2;

use super::atlas::Atlas;
use super::surface::Surface;
use super::{Lens, Painted};

const NAME: &str = "600 11px system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const TAG: &str = "600 13px system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const PLACE: &str = "600 15px Charter, 'Iowan Old Style', Georgia, serif";
const PEOPLE: &str = "600 13px Charter, 'Iowan Old Style', Georgia, serif";

/// The height of a tag's middle above its point.
const TAG_RISE: f64 = 18.0;
const ICON_ROOM: f64 = 20.0;

pub fn write(surface: &Surface, label: &Label, atlas: &mut Atlas, lens: Lens) -> Painted {
    let context = &surface.context;
    surface.transform(Vec2::splat(lens.scale), lens.place(label.at).round())?;
    context.set_text_align("center");
    let mut icon = None;
    if let Lettering::Tag(stamp) = label.style {
        let left = tag(surface, &label.text, stamp.is_some())?;
        icon =
            stamp.map(|stamp| (stamp, label.at + Vec2::new(left as f32, -TAG_RISE as f32), None));
    } else if let Lettering::People(width) = label.style {
        context.set_font(PEOPLE);
        surface.fill_with(INK);
        context.fill_text_with_max_width(&label.text, 0.0, -6.5, width.into())?;
    } else {
        context.set_font(if label.style == Lettering::Name { NAME } else { PLACE });
        surface.stroke_with(PAPER.alpha(0.92), 3.5);
        context.stroke_text(&label.text, 0.0, -3.0)?;
        surface.fill_with(INK);
        context.fill_text(&label.text, 0.0, -3.0)?;
    }
    context.reset_transform()?;
    icon.map_or(Ok(()), |icon| atlas.draw(surface, lens, icon))
}

/// Draws a tag that points at the origin, and returns where across it the icon belongs.
fn tag(surface: &Surface, text: &str, has_icon: bool) -> Painted<f64> {
    let context = &surface.context;
    context.set_font(TAG);
    let room = if has_icon { ICON_ROOM } else { 0.0 };
    let half = ((context.measure_text(text)?.width() + room - 4.0) / 2.0).round();
    let bar = |colour, from, to, drop: f64, height| {
        surface.stroke_with(colour, height);
        context.begin_path();
        context.move_to(from, drop - TAG_RISE);
        context.line_to(to, drop - TAG_RISE);
        context.stroke();
    };
    bar(SHADOW.alpha(0.22), -half, half, 1.5, 28.0);
    bar(INK, -half, half, 0.0, 26.0);
    if has_icon {
        bar(PAPER, -half, 0.01 - half, 0.0, 20.0);
    }
    context.begin_path();
    for (x, y) in [(-6.0, -6.0), (0.0, 0.0), (6.0, -6.0)] {
        context.line_to(x, y);
    }
    surface.fill_with(INK);
    context.fill();
    surface.fill_with(PAPER);
    context.fill_text(text, room * 0.4, 4.5 - TAG_RISE)?;
    Ok(-half)
}
