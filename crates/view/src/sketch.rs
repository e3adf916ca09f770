//! A list of drawing steps, which is all that this crate hands to a canvas.

use std::f32::consts::TAU;
use std::mem::replace;

use hexfolk_village::Vec2;

use crate::{Area, Colour, Stamp};

/// Where new paint goes, relative to what is already there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blend {
    /// On top.
    Over,
    /// On top, but only where something is painted.
    Atop,
    /// Behind.
    Under,
}

/// A line of text above a point.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The middle of its lower edge.
    pub at: Vec2,
    /// What it says.
    pub text: String,
    /// How it looks.
    pub style: Lettering,
}

/// The kinds of label.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lettering {
    /// A dark tag that points at the selection, with an icon if it has one.
    Tag(Option<Stamp>),
    /// A person's name, small.
    Name,
    /// A settlement's name.
    Place,
    /// An identity's name on its plate, squeezed if it is wider than this.
    People(f32),
}

/// One drawing step. As on a canvas, a path is traced and can then be painted several times.
/// Strokes have round caps and joins.
#[derive(Clone, Debug, PartialEq)]
pub enum Op {
    /// Forgets the path.
    Begin,
    /// Starts a piece of the path.
    Move(Vec2),
    /// A straight line to a point.
    Line(Vec2),
    /// A quadratic curve, by its control point and its end.
    Curve(Vec2, Vec2),
    /// A piece of its own: by centre and radii, clockwise from one angle to another.
    Arc(Vec2, Vec2, [f32; 2]),
    /// Joins the piece's end to its start.
    Close,
    /// Fills the path by the non-zero rule.
    Fill(Colour),
    /// Fills the whole canvas.
    Flood(Colour),
    /// Strokes the path at a width.
    Stroke(Colour, f32),
    /// Makes strokes dotted, by spacing and phase, or solid again.
    Dots(Option<[f32; 2]>),
    /// Sets the blend of what follows.
    Blend(Blend),
    /// Sets the opacity of what follows.
    Opacity(f32),
    /// A sprite with its anchor at a point; given an area, only the part inside it.
    Stamp(Stamp, Vec2, Option<Area>),
    /// Text.
    Label(Label),
}

/// Drawing steps in order. A sketch leaves dots and opacity as it found them.
#[derive(Debug, Default, PartialEq)]
pub struct Sketch(Vec<Op>);

impl Sketch {
    /// The steps.
    pub fn ops(&self) -> &[Op] {
        &self.0
    }

    /// Areas that between them hold all that it paints but labels and floods.
    pub fn reach(&self) -> Vec<Area> {
        let (mut areas, mut path, mut pen) = (Vec::new(), Vec::new(), Vec2::ZERO);
        let dot = |at: Vec2| Area { min: at, max: at };
        for op in &self.0 {
            match *op {
                Op::Begin => path.clear(),
                Op::Move(to) => pen = to,
                Op::Line(to) => path.push(dot(replace(&mut pen, to)).union(dot(to))),
                Op::Curve(control, to) => {
                    path.push(dot(replace(&mut pen, to)).union(dot(control)).union(dot(to)));
                }
                Op::Arc(at, radii, _) => path.push(Area { min: at - radii, max: at + radii }),
                Op::Fill(_) => areas.extend(path.iter().copied().reduce(Area::union)),
                Op::Stroke(_, width) => areas.extend(path.iter().map(|it| it.grown(width / 2.0))),
                Op::Stamp(stamp, at, window) => {
                    areas.push(window.unwrap_or(stamp.bounds().placed(1.0, at)));
                }
                _ => {}
            }
        }
        areas
    }

    #[inline(never)] // Called from hundreds of places; inlining it bloats the download.
    pub(crate) fn push(&mut self, op: Op) -> &mut Self {
        self.0.push(op);
        self
    }

    pub(crate) fn begin(&mut self) -> &mut Self {
        self.push(Op::Begin)
    }

    pub(crate) fn line(&mut self, points: &[Vec2]) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            self.push(if index == 0 { Op::Move(point) } else { Op::Line(point) });
        }
        self
    }

    pub(crate) fn polygon(&mut self, points: &[Vec2]) -> &mut Self {
        self.line(points).push(Op::Close)
    }

    pub(crate) fn curve(&mut self, from: Vec2, control: Vec2, to: Vec2) -> &mut Self {
        self.push(Op::Move(from)).push(Op::Curve(control, to))
    }

    pub(crate) fn oval(&mut self, centre: Vec2, radii: Vec2) -> &mut Self {
        self.push(Op::Arc(centre, radii, [0.0, TAU]))
    }

    pub(crate) fn disc(&mut self, centre: Vec2, radius: f32) -> &mut Self {
        self.oval(centre, Vec2::splat(radius))
    }

    pub(crate) fn fill(&mut self, colour: Colour) -> &mut Self {
        self.push(Op::Fill(colour))
    }

    pub(crate) fn stroke(&mut self, colour: Colour, width: f32) -> &mut Self {
        self.push(Op::Stroke(colour, width))
    }

    pub(crate) fn blend(&mut self, blend: Blend) -> &mut Self {
        self.push(Op::Blend(blend))
    }

    pub(crate) fn stamp(&mut self, stamp: Stamp, at: Vec2) -> &mut Self {
        self.push(Op::Stamp(stamp, at, None))
    }

    pub(crate) fn faint_stamp(&mut self, stamp: Stamp, at: Vec2, opacity: f32) -> &mut Self {
        self.push(Op::Opacity(opacity)).stamp(stamp, at).push(Op::Opacity(1.0))
    }

    pub(crate) fn label(&mut self, at: Vec2, text: &str, style: Lettering) -> &mut Self {
        self.push(Op::Label(Label { at, text: text.into(), style }))
    }
}
