//! Carries out a sketch.

use hexfolk_view::{Blend, Op, Sketch};
use hexfolk_village::Vec2;
use js_sys::Array;

use super::atlas::Atlas;
use super::surface::Surface;
use super::{Lens, Painted, label};

pub fn draw(surface: &Surface, sketch: &Sketch, atlas: &mut Atlas, lens: Lens) -> Painted {
    let context = &surface.context;
    let place = |point: Vec2| lens.place(point).as_dvec2();
    // Browsers do real work to fill an empty path under some blends.
    let mut traced = false;
    // Setting a colour costs more than a small shape does.
    let (mut filling, mut stroking) = (None, None);
    surface.round_strokes();
    for op in sketch.ops() {
        match *op {
            Op::Begin => {
                context.begin_path();
                traced = false;
            }
            Op::Move(to) => {
                context.move_to(place(to).x, place(to).y);
                traced = true;
            }
            Op::Line(to) => context.line_to(place(to).x, place(to).y),
            Op::Curve(control, to) => {
                let (control, to) = (place(control), place(to));
                context.quadratic_curve_to(control.x, control.y, to.x, to.y);
            }
            Op::Arc(centre, radii, [from, to]) => {
                let start = place(centre + radii * Vec2::new(libm::cosf(from), libm::sinf(from)));
                let (centre, radii) = (place(centre), (radii * lens.scale).as_dvec2());
                context.move_to(start.x, start.y);
                context.ellipse(
                    centre.x,
                    centre.y,
                    radii.x,
                    radii.y,
                    0.0,
                    from.into(),
                    to.into(),
                )?;
                traced = true;
            }
            Op::Close => context.close_path(),
            Op::Fill(_) | Op::Stroke(..) if !traced => {}
            Op::Fill(colour) => {
                if filling.replace(colour) != Some(colour) {
                    surface.fill_with(colour);
                }
                context.fill();
            }
            Op::Flood(colour) => {
                filling = Some(colour);
                surface.fill_with(colour);
                surface.fill_area(surface.area());
            }
            Op::Stroke(colour, width) => {
                if stroking.replace((colour, width)) != Some((colour, width)) {
                    surface.stroke_with(colour, width * lens.scale);
                }
                context.stroke();
            }
            Op::Dots(None) => context.set_line_dash(&Array::new())?,
            Op::Dots(Some([spacing, phase])) => {
                let gap = spacing * lens.scale;
                context.set_line_dash(&Array::of2(&0.01.into(), &gap.into()))?;
                context.set_line_dash_offset((phase * lens.scale).into());
            }
            Op::Blend(blend) => context.set_global_composite_operation(match blend {
                Blend::Over => "source-over",
                Blend::Atop => "source-atop",
                Blend::Under => "destination-over",
            })?,
            Op::Opacity(opacity) => context.set_global_alpha(opacity.into()),
            Op::Stamp(stamp, at, window) => atlas.draw(surface, lens, (stamp, at, window))?,
            Op::Label(ref text) => {
                label::write(surface, text, atlas, lens)?;
                (filling, stroking) = (None, None);
            }
        }
    }
    Ok(())
}
