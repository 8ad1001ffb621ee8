//! Pieces as panes of stained glass. Each kind has an etched sign, so none is told by colour alone.

use bevy_math::IVec2;
use glass_kit::prelude::*;

use crate::{
    grid::{self, PITCH},
    piece::{Kind, Piece},
};

const HALF: f32 = PITCH / 2.0;
/// How far a pane's edge lies inside its cells.
const INSET: f32 = 1.4;
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// How brightly a pane is drawn.
#[derive(Clone, Copy)]
pub struct PaneStyle {
    pub edge: Pen,
    /// The opacity of its inside, as a share of the edge's.
    pub tint: f32,
    /// The same for its sign.
    pub etching: f32,
}

impl PaneStyle {
    pub fn settled(pen: Pen) -> Self {
        Self { edge: pen.width(1.6).glow(3.0).fade(0.9), tint: 0.22, etching: 0.8 }
    }

    pub fn lit(pen: Pen) -> Self {
        Self { edge: pen.width(2.4).glow(9.0), tint: 0.36, etching: 1.0 }
    }

    pub fn outline(edge: Pen) -> Self {
        Self { edge, tint: 0.0, etching: 0.0 }
    }
}

pub fn piece(canvas: &mut Canvas, piece: Piece, style: PaneStyle) {
    let cells = piece.cells();
    for at in cells {
        cell(canvas, at, piece.kind, style, |other| cells.contains(&other));
    }
}

/// One cell of a pane. It has an edge on each side where the pane does not go on.
pub fn cell(
    canvas: &mut Canvas,
    cell: IVec2,
    kind: Kind,
    style: PaneStyle,
    is_in_pane: impl Fn(IVec2) -> bool,
) {
    let at = grid::centre(cell);
    let joins = |step: IVec2| is_in_pane(cell + step);
    if style.tint > 0.0 {
        let [up, right, down, left] =
            SIDES.map(|side| HALF - if joins(side) { 0.3 } else { INSET });
        let area = Rect::from_corners(at - vec2(left, up), at + vec2(right, down));
        canvas.panel(area, 0.0, style.edge.glow(0.0).fade(style.tint));
    }
    for side in SIDES.into_iter().filter(|side| !joins(*side)) {
        let [from, to] = [side.perp(), -side.perp()].map(|along| {
            let reach = match (joins(along), joins(along + side)) {
                (false, _) => HALF - INSET,
                (true, false) => HALF,
                (true, true) => HALF + INSET,
            };
            at + side.as_vec2() * (HALF - INSET) + along.as_vec2() * reach
        });
        canvas.line(from, to, style.edge);
    }
    if style.etching > 0.0 {
        sign(canvas, at, kind, style.edge.width(1.6).glow(0.0).fade(style.etching));
    }
}

fn sign(canvas: &mut Canvas, at: Vec2, kind: Kind, pen: Pen) {
    let mut stroke = |points: &[(f32, f32)]| {
        canvas.path(points.iter().map(|&(x, y)| at + vec2(x, y)), pen);
    };
    match kind {
        Kind::I => stroke(&[(0.0, -4.2), (3.4, 0.0), (0.0, 4.2), (-3.4, 0.0), (0.0, -4.2)]),
        Kind::T => stroke(&[(0.0, -3.6), (3.8, 3.0), (-3.8, 3.0), (0.0, -3.6)]),
        Kind::S => stroke(&[(-3.2, 3.2), (3.2, -3.2)]),
        Kind::Z => {
            stroke(&[(-3.5, -1.8), (3.5, -1.8)]);
            stroke(&[(-3.5, 1.8), (3.5, 1.8)]);
        }
        Kind::L => {
            stroke(&[(-3.6, 0.0), (3.6, 0.0)]);
            stroke(&[(0.0, -3.6), (0.0, 3.6)]);
        }
        Kind::O => canvas.ring(at, 3.9, pen),
        Kind::J => canvas.disc(at, 2.1, pen),
    }
}
