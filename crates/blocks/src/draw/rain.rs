//! The picture of `rain`, beside the data that it is derived from.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{canvas::text_width, prelude::*};

use super::{panels::card, well};
use crate::{
    grid::{self, COLUMNS, Grid, ROWS, SQUARE},
    rain::{RESTART, Rain, Raindrop},
    scoring::Tally,
};

const LESSON: &str = "The game is the grid of data on the right. The picture is drawn afresh from \
    it, and no rule ever asks where anything is on screen.\n\nThe rain ends when a block starts \
    above a full column.";

fn square(canvas: &mut Canvas, cell: IVec2, pen: Pen, tint: f32) {
    let area = Rect::from_center_size(grid::centre(cell), Vec2::splat(SQUARE));
    canvas.panel(area, 2.0, pen.glow(0.0).fade(tint));
    canvas.frame(area, 2.0, pen);
}

fn pen_of_row(y: i32) -> Pen {
    [PINK, VIOLET, BLUE, CYAN][(y * 4 / ROWS) as usize]
}

pub fn blocks(InMut(canvas): InMut<Canvas>, grid: Single<&Grid>, block: Single<&Raindrop>) {
    canvas.on_field(|canvas| {
        let guide = YELLOW.glow(0.0).fade(0.05);
        canvas.panel(well::area(block.cell.with_y(0), block.cell.with_y(ROWS - 1)), 0.0, guide);
        canvas.panel(well::area(block.cell.with_x(0), block.cell.with_x(COLUMNS - 1)), 0.0, guide);
        for (cell, _) in grid.blocks() {
            square(canvas, cell, pen_of_row(cell.y).width(1.6).glow(4.0), 0.22);
        }
        for behind in 1..=block.cell.y.min(3) {
            let trail = YELLOW.width(1.0).glow(0.0).fade(0.4 / behind as f32);
            square(canvas, block.cell - IVec2::Y * behind, trail, 0.2);
        }
        square(canvas, block.cell, YELLOW.glow(12.0), 0.85);
    });
}

pub fn model(
    InMut(canvas): InMut<Canvas>,
    grid: Single<&Grid>,
    tally: Single<&Tally>,
    block: Single<&Raindrop>,
) {
    let falling =
        canvas.either(Rect::new(154.0, 70.0, 434.0, 200.0), Rect::new(8.0, 6.0, 276.0, 122.0));
    let landed =
        canvas.either(Rect::new(154.0, 220.0, 434.0, 330.0), Rect::new(286.0, 6.0, 536.0, 122.0));
    let model =
        canvas.either(Rect::new(846.0, 26.0, 1126.0, 678.0), Rect::new(286.0, 132.0, 536.0, 700.0));
    card(canvas, falling, "FALLING BLOCK");
    canvas.text(falling.min + vec2(18.0, 78.0), 40.0, YELLOW, format!("X {}", block.cell.x)).bold();
    canvas
        .text(falling.min + vec2(146.0, 78.0), 40.0, YELLOW, format!("Y {}", block.cell.y))
        .bold();
    card(canvas, landed, "LANDED");
    canvas
        .text(landed.min + vec2(18.0, canvas.either(68.0, 78.0)), 40.0, TEXT, tally.landed)
        .bold();
    if !canvas.is_upright() {
        let corner = vec2(landed.min.x + 4.0, landed.max.y + 26.0);
        canvas.paragraph(corner, landed.width() - 8.0, 17.0, DIM, LESSON);
    }

    card(canvas, model, "THE GRID");
    let field = canvas.field();
    let pen = |is_active| if is_active { YELLOW } else { DIM };
    for x in 0..COLUMNS {
        let at = field.apply(grid::centre(ivec2(x, -1)));
        canvas.text(at, 15.0, pen(x == block.cell.x), x).centred();
    }
    for (y, row) in (0..).zip(grid.text()) {
        let level = field.apply(grid::centre(ivec2(0, y))).y;
        let spaced: String = row.chars().flat_map(|letter| [letter, ' ']).collect();
        let start = vec2(model.min.x + canvas.either(62.0, 48.0), level);
        canvas.text(start - Vec2::X * 22.0, 15.0, pen(y == block.cell.y), y).right();
        canvas.text(start, 17.0, TEXT.glow(0.0).fade(0.8), spaced.trim_end());
        if y == block.cell.y {
            let along = text_width(" ", 17.0) * (2.0 * block.cell.x as f32 + 0.5);
            let marker = Rect::from_center_size(start + Vec2::X * along, vec2(19.0, 23.0));
            canvas.frame(marker, 3.0, YELLOW.width(1.5));
        }
    }
}

pub fn ending(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Rain>>,
    tally: Single<&Tally>,
    block: Single<&Raindrop>,
) {
    if flow.state() == Rain::GameOver {
        let result = format!("Column {} is full after {} blocks", block.cell.x, tally.landed);
        let restart = format!("{} to restart", canvas.control(RESTART));
        canvas.banner(CYAN, "GAME OVER", &[&result, &restart]);
    }
}
