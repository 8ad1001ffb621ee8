//! The well and what is in it.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{Player, prelude::*};

use super::glass::{self, PaneStyle};
use crate::{
    effects::Afterglow,
    fall::{Footing, LOCK_TICKS},
    flow::Flow,
    grid::{self, Block, COLUMNS, Grid, PITCH, ROWS},
    piece::Piece,
    well::offset,
};

/// From this height on, the rim warns of the end.
const DANGER_HEIGHT: i32 = 16;
/// At the end the light drains out of the stack, one row in this many ticks.
const DRAIN_TICKS: u32 = 2;

/// The part of the field that the cells from `first` to `last` cover.
pub fn area(first: IVec2, last: IVec2) -> Rect {
    Rect::from_corners(grid::centre(first) - PITCH / 2.0, grid::centre(last) + PITCH / 2.0)
}

/// Draws in the field pixels of one player's well.
pub fn in_well(canvas: &mut Canvas, player: Player, draw: impl FnOnce(&mut Canvas)) {
    canvas.on_field(|canvas| canvas.placed(Placement::new(offset(player), 1.0), draw));
}

pub fn walls(InMut(canvas): InMut<Canvas>, wells: Query<(&Player, &Grid)>, now: Res<Tick>) {
    for (&player, grid) in &wells {
        let pen = if wells.count() > 1 { player.pen() } else { BLUE };
        in_well(canvas, player, |canvas| draw_walls(canvas, grid, pen, *now));
    }
}

fn draw_walls(canvas: &mut Canvas, grid: &Grid, pen: Pen, now: Tick) {
    let inside = area(IVec2::ZERO, ivec2(COLUMNS - 1, ROWS - 1));
    let Rect { min, max } = inside.inflate(2.5);
    canvas.panel(Rect { min, max }, 2.0, GLASS.fade(0.75));
    for x in (1..COLUMNS).map(|column| inside.min.x + column as f32 * PITCH) {
        canvas.line(vec2(x, inside.min.y), vec2(x, inside.max.y), FAINT.fade(0.45));
    }
    for y in (1..ROWS).map(|row| inside.min.y + row as f32 * PITCH) {
        canvas.line(vec2(inside.min.x, y), vec2(inside.max.x, y), FAINT.fade(0.25));
    }
    let in_danger = grid.height() >= DANGER_HEIGHT;
    let wall = if in_danger { RED } else { pen }.glow(10.0).fade(0.85);
    let left_rim = min;
    let right_rim = vec2(max.x, min.y);
    let lip = vec2(6.0, 6.0);
    let left_lip = left_rim - lip;
    let right_lip = right_rim + lip * vec2(1.0, -1.0);
    canvas.path([left_lip, left_rim, vec2(min.x, max.y), max, right_rim, right_lip], wall);
    if in_danger {
        let pulse = 0.65 + 0.3 * ops::sin(now.0 as f32 * 0.1);
        for x in (0..COLUMNS).map(|column| grid::centre(ivec2(column, 0)).x) {
            let y = inside.min.y;
            canvas.line(vec2(x - 5.0, y), vec2(x + 5.0, y), RED.fade(pulse));
        }
    }
}

pub fn stack(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Grid)>,
    flow: Single<&Machine<Flow>>,
    score: Res<Score>,
) {
    for (&player, grid) in &wells {
        let has_lost = match flow.state() {
            Flow::GameOver => true,
            Flow::RoundOver => score.winner != Some(player),
            _ => score.winner == Some(player.other()),
        };
        let drained = if has_lost { flow.age() / DRAIN_TICKS } else { 0 };
        in_well(canvas, player, |canvas| draw_stack(canvas, grid, drained));
    }
}

/// The lowest `drained` rows are dim.
pub fn draw_stack(canvas: &mut Canvas, grid: &Grid, drained: u32) {
    for (cell, block) in grid.blocks() {
        let is_drained = ((ROWS - 1 - cell.y) as u32) < drained;
        let Block::PartOf(kind) = block else {
            rubble(canvas, cell, if is_drained { 0.4 } else { 1.0 });
            continue;
        };
        let style = PaneStyle::settled(kind.pen().fade(if is_drained { 0.4 } else { 1.0 }));
        glass::cell(canvas, cell, kind, style, |other| grid.get(other) == Some(block));
    }
}

/// Dull and cracked, where the pieces are bright and whole.
fn rubble(canvas: &mut Canvas, cell: IVec2, opacity: f32) {
    let stone = area(cell, cell).inflate(-1.2);
    canvas.panel(stone, 2.5, DIM.fade(0.28 * opacity));
    canvas.frame(stone, 2.5, DIM.width(1.4).fade(opacity));
    let lean = if cell.x % 2 == 0 { 1.0 } else { -1.0 };
    let crack = [vec2(-4.0, -5.0), vec2(1.0, -1.0), vec2(-1.0, 1.5), vec2(4.0, 5.0)];
    canvas.path(crack.map(|bend| stone.center() + bend * vec2(lean, 1.0)), DIM.fade(0.7 * opacity));
}

pub fn piece_and_ghost(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Grid)>,
    pieces: Query<(&Player, &Piece, &Footing)>,
) {
    for (&player, grid) in &wells {
        for (_, &piece, footing) in pieces.iter().filter(|(owner, ..)| **owner == player) {
            in_well(canvas, player, |canvas| draw_piece(canvas, piece, footing, grid));
        }
    }
}

fn draw_piece(canvas: &mut Canvas, piece: Piece, footing: &Footing, grid: &Grid) {
    let ghost = piece.dropped(grid);
    let pen = piece.kind.pen();
    if ghost != piece {
        let edge = pen.width(1.4).glow(0.0).fade(0.7);
        glass::piece(canvas, ghost, PaneStyle { tint: 0.07, ..PaneStyle::outline(edge) });
    }
    glass::piece(canvas, piece, PaneStyle::lit(pen));
    // It whitens as its lock delay runs out.
    if footing.rested > 0 {
        let white = TEXT.glow(0.0).fade(footing.rested as f32 / LOCK_TICKS as f32);
        glass::piece(canvas, piece, PaneStyle { tint: 0.3, ..PaneStyle::outline(white) });
    }
}

pub fn afterglow(
    InMut(canvas): InMut<Canvas>,
    wells: Query<(&Player, &Afterglow)>,
    now: Res<Tick>,
) {
    for (&player, afterglow) in &wells {
        in_well(canvas, player, |canvas| draw_afterglow(canvas, afterglow, *now));
    }
}

fn draw_afterglow(canvas: &mut Canvas, afterglow: &Afterglow, now: Tick) {
    if let Some((&(piece, rows), strength)) = afterglow.drop.fading(now, 14) {
        let cells = piece.cells();
        for top in cells.into_iter().filter(|cell| !cells.contains(&(*cell - IVec2::Y))) {
            let foot = grid::centre(top) - Vec2::Y * PITCH / 2.0;
            // Three streaks of different lengths add up to a trail that thins out.
            for share in [1.0, 0.55, 0.25] {
                let length = rows as f32 * PITCH * strength * share;
                let streak = Rect::from_corners(foot - vec2(8.0, length), foot + Vec2::X * 8.0);
                canvas.panel(streak, 0.0, piece.kind.pen().glow(0.0).fade(0.07 * strength));
            }
        }
    }
    if let Some((&piece, strength)) = afterglow.lock.fading(now, 12) {
        let white = TEXT.fade(strength * 0.9);
        glass::piece(canvas, piece, PaneStyle { tint: 0.4, ..PaneStyle::outline(white) });
    }
    if let Some((rows, strength)) = afterglow.cleared_rows.fading(now, 18) {
        for &y in rows {
            let row = area(ivec2(0, y), ivec2(COLUMNS - 1, y));
            let size = row.size() * vec2(1.0 + 0.15 * (1.0 - strength), 0.85 * strength * strength);
            let pen = TEXT.glow(14.0).fade(0.75 * strength);
            canvas.panel(Rect::from_center_size(row.center(), size), size.y / 2.0, pen);
        }
    }
}

pub fn turning_box(InMut(canvas): InMut<Canvas>, pieces: Query<(&Player, &Piece)>) {
    for (&player, piece) in &pieces {
        let square = area(piece.corner, piece.corner + piece.kind.box_side() - 1);
        in_well(canvas, player, |canvas| {
            canvas.frame(square, 0.0, TEXT.width(1.2).glow(0.0));
            canvas.disc(square.center(), 2.0, TEXT);
        });
    }
}
