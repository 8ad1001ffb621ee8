//! What a canvas holds, for those who paint it or test it.

use bevy_math::{Rect, Vec2};

use crate::palette::Pen;

/// One thing drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What and where.
    pub shape: Shape,
    /// How.
    pub pen: Pen,
    /// How far it moved in this tick.
    pub motion: Vec2,
}

/// A shape in screen pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the drawing calls' arguments")]
pub enum Shape {
    /// A line with round ends.
    Line { from: Vec2, to: Vec2 },
    /// A filled, rounded rectangle; a disc is one too.
    Panel { area: Rect, corner: f32 },
    /// The outline of a rounded rectangle; a ring is one too.
    Frame { area: Rect, corner: f32 },
    /// A filled triangle.
    Triangle([Vec2; 3]),
    /// A line of text; [`Canvas::letters`](super::Canvas::letters) gives its `span`.
    #[non_exhaustive]
    Text { at: Vec2, size: f32, align: Align, bold: bool, span: [u32; 2] },
    /// One of [`Canvas::hazes`](super::Canvas::hazes).
    #[non_exhaustive]
    Haze { area: Rect, index: u32 },
    /// One of [`Canvas::sprites`](super::Canvas::sprites).
    #[non_exhaustive]
    Sprite { area: Rect, index: u32 },
}

/// Which part of a line of text stands at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

impl Align {
    /// The share of the line's width that lies to the left of its place.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// A grid of light in two colours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Haze {
    /// Cells in a row.
    pub columns: usize,
    /// The brightness of each pen in each cell, row by row from the top.
    pub cells: Vec<[u8; 2]>,
    /// The two colours.
    pub pens: [Pen; 2],
}
