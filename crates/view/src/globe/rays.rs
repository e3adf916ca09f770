//! Which hex each pixel shows, and how far it is from that hex's sides.
//!
//! A pixel belongs to the nearest centre. It is found by stepping from the last pixel's hex across
//! the simulation's own neighbours, so pentagons, poles and the date line are no special case.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use hexfolk_world::Globe;

use super::camera::Lens;

/// Gaps are counted in this many parts of a pixel.
pub(super) const FINE: f32 = 8.0;

/// A distance from one side of a hex, with that side's place among the neighbours in the low bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap(u16);

impl Gap {
    #[inline(always)]
    pub fn side(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// In [`FINE`] parts of a pixel.
    #[inline(always)]
    pub fn width(self) -> usize {
        usize::from(self.0 >> 3)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Ray {
    pub cell: u32,
    /// To the nearest side and the next, which a border needs to turn a corner.
    pub gaps: [Gap; 2],
}

/// The pixels of a line that the world covers.
pub(super) fn span(lens: &Lens, y: usize, width: usize) -> Range<usize> {
    let down = y as f32 + 0.5;
    if lens.flat {
        return 0..if lens.place(Vec2::Y * down).y.abs() <= FRAC_PI_2 { width } else { 0 };
    }
    let off = down - lens.middle.y;
    let half = (lens.scale * lens.scale - off * off).max(0.0).sqrt();
    let edge = |x: f32| ((x + 0.5) as usize).min(width);
    edge(lens.middle.x - half)..edge(lens.middle.x + half)
}

/// Fills the [`span`] of each line of `rays`, which begin at line `top`. The search starts from the
/// hex `first`, and the one to go on from is given back.
pub(super) fn cast(
    globe: &Globe,
    lens: &Lens,
    width: usize,
    top: usize,
    mut first: u32,
    rays: &mut [Ray],
) -> u32 {
    let meridians = Vec::from_iter((0..if lens.flat { width } else { 0 }).map(|x| {
        let (east, near) = libm::sincosf(lens.place(Vec2::X * (x as f32 + 0.5)).x);
        Vec2::new(near, east)
    }));
    let step = 1.0 / lens.scale;
    for (y, line) in (top..).zip(rays.chunks_exact_mut(width)) {
        let span = span(lens, y, width);
        let corner = Vec2::new(span.start as f32, y as f32) + 0.5;
        let line = &mut line[span];
        if lens.flat {
            let (north, level) = libm::sincosf(lens.place(corner).y);
            trace(globe, lens.scale, first, line, |x| {
                let meridian = meridians[x];
                ((meridian * level).extend(north), (meridian.perp() * north).extend(0.0))
            });
        } else {
            let start = (corner - lens.middle) * step;
            let (below, reach) = (lens.axes.y_axis * start.y, 1.0 - start.y * start.y);
            trace(globe, lens.scale, first, line, |x| {
                let across = start.x + x as i32 as f32 * step;
                let depth = (reach - across * across).abs().sqrt();
                (below + lens.axes.x_axis * across + lens.axes.z_axis * depth, Vec3::ZERO)
            });
        }
        first = line.first().map_or(first, |ray| ray.cell);
    }
    first
}

/// `aim` gives a pixel's direction, and the `stretch` there for [`Sides::of`].
#[inline(always)]
fn trace(
    globe: &Globe,
    scale: f32,
    mut cell: u32,
    line: &mut [Ray],
    aim: impl Fn(usize) -> (Vec3, Vec3),
) {
    let mut sides = Sides::of(globe, cell, scale, aim(0).1);
    for (x, ray) in line.iter_mut().enumerate() {
        let (point, stretch) = aim(x);
        let gaps = loop {
            let [nearest, next] = sides.nearest(point);
            // Each step goes to a nearer centre, so the walk ends.
            if nearest < 0.0 {
                cell = globe.neighbours(cell)[(nearest as i32 & 7) as usize];
                sides = Sides::of(globe, cell, scale, stretch);
            } else {
                break [gap(nearest), gap(next)];
            }
        };
        *ray = Ray { cell, gaps };
    }
}

/// Adding 2^23 leaves a whole number in a float's low bits, which is quicker than a cast.
#[inline(always)]
fn gap(key: f32) -> Gap {
    Gap((key + 8_388_608.0).to_bits() as u16)
}

/// The planes halfway to a hex's neighbours, four at a time.
struct Sides {
    centre: Vec3,
    /// The x, y and z of each plane's normal, and its distance from the centre.
    planes: [[Vec4; 4]; 2],
}

impl Sides {
    /// `stretch` points east, with the sine of the latitude as its length: the flat map widens
    /// hexes that way, and lines must not widen with them.
    #[inline(always)]
    fn of(globe: &Globe, cell: u32, scale: f32, stretch: Vec3) -> Sides {
        let (centre, around) = (Vec3::from(globe.centre(cell)), globe.neighbours(cell));
        let to = |side: usize| Vec3::from(globe.centre(around[side]));
        let four = |[a, b, c, d]: [Vec3; 4], absent: Vec4| {
            let x = Vec4::new(a.x, b.x, c.x, d.x) - centre.x;
            let y = Vec4::new(a.y, b.y, c.y, d.y) - centre.y;
            let z = Vec4::new(a.z, b.z, c.z, d.z) - centre.z;
            let (chord, east) =
                (x * x + y * y + z * z, x * stretch.x + y * stretch.y + z * stretch.z);
            let weight = 8.0 * FINE * scale / (chord - 0.99 * east * east).sqrt();
            [x * weight, y * weight, z * weight, 0.5 * chord * weight + absent]
        };
        let (fifth, last) = (to(4), to(around.len() - 1));
        let sixth = if around.len() == 6 { 0.0 } else { 1e9 };
        let planes = [
            four([to(0), to(1), to(2), to(3)], Vec4::ZERO),
            four([fifth, last, last, last], Vec4::new(0.0, sixth, 1e9, 1e9)),
        ];
        Sides { centre, planes }
    }

    /// The two least gaps, each as a [`Gap`]'s number. The first is negative outside the hex.
    #[inline(always)]
    fn nearest(&self, point: Vec3) -> [f32; 2] {
        // Floats this large are multiples of 8, so passing through it clears room for the side.
        const ROUNDING: f32 = 100_663_296.0;
        let from = point - self.centre;
        let keys = |[x, y, z, far]: &[Vec4; 4], sides: Vec4| {
            let gaps = *far - *x * from.x - *y * from.y - *z * from.z;
            (gaps.clamp(Vec4::splat(-1e7), Vec4::splat(65_520.0)) + ROUNDING) - ROUNDING + sides
        };
        let a = keys(&self.planes[0], Vec4::new(0.0, 1.0, 2.0, 3.0));
        let b = keys(&self.planes[1], Vec4::new(4.0, 5.0, 6.0, 7.0));
        let (low, high) = (a.min(b), a.max(b));
        let (low, high) = (low.min(low.zwxy()), high.min(high.zwxy()).min(low.max(low.zwxy())));
        [low.min(low.yxwz()).x, high.min(high.yxwz()).min(low.max(low.yxwz())).x]
    }
}
