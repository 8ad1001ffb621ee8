//! The well of an earlier run, small and faint beside the player's.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{canvas::Gap, prelude::*};

use super::{
    glass::{self, PaneStyle},
    panels::{card, label_size},
    well,
};
use crate::{
    grid::{COLUMNS, Grid, ROWS},
    piece::Piece,
};

pub fn ghost(
    (InMut(canvas), In(gap)): (InMut<Canvas>, In<Gap>),
    grid: Single<&Grid>,
    piece: Option<Single<&Piece>>,
) {
    // Upright, it takes the place of the splits.
    let area =
        canvas.either(Rect::new(78.0, 220.0, 258.0, 678.0), Rect::new(440.0, 430.0, 538.0, 700.0));
    canvas.panel(area, 10.0, NIGHT);
    card(canvas, area, "GHOST");
    let margin = canvas.either(18.0, 7.0);
    let lead = area.min + vec2(margin, canvas.either(60.0, 46.0));
    canvas.text(lead, canvas.either(36.0, 22.0), gap.pen(), gap.words()).bold();
    let standing = match gap.lead {
        0 => "",
        1.. => "rows ahead",
        _ => "rows behind",
    };
    let note = gap.ending().unwrap_or_else(|| standing.to_owned());
    let size = label_size(canvas).min(canvas.either(15.0, 11.0));
    canvas.text(lead + Vec2::Y * canvas.either(32.0, 19.0), size, DIM, note);

    let inside = well::area(IVec2::ZERO, ivec2(COLUMNS - 1, ROWS - 1));
    let scale = (area.width() - 2.0 * margin) / inside.width();
    canvas.placed(Placement::new(area.max - margin - inside.max * scale, scale), |canvas| {
        canvas.frame(inside.inflate(2.5), 2.0, DIM.fade(0.6));
        well::draw_stack(canvas, &grid, u32::MAX);
        if let Some(piece) = piece {
            glass::piece(canvas, **piece, PaneStyle::settled(piece.kind.pen().fade(0.7)));
        }
    });
}
