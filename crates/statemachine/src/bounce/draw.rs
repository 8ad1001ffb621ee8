//! The ball with its two numbers, and beside it the other way to keep state: a grid.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{FIELD, Heading, RADIUS};
use crate::{
    page::{self, BODY, BOTTOM, LEFT, PADDING, PLAIN, RIGHT, SMALL, Spot, TOP, across, area},
    trail::Trail,
};

pub const PLACEMENT: Placement = Placement::new(vec2(LEFT, TOP + 2.0), 1.8);
pub const UPRIGHT: Placement = Placement::new(vec2(page::UPRIGHT_LEFT, page::UPRIGHT_TOP), 1.36);
const DIAGRAM: Spot = Spot(area(784.0, TOP, RIGHT, 504.0), across(636.0, 992.0));
const HERE: Spot = Spot(area(LEFT, 520.0, 500.0, BOTTOM), across(474.0, 626.0));
const BLOCKS: Rect = area(516.0, 520.0, RIGHT, BOTTOM);

pub fn declare(rules: &mut Rules) {
    rules.draw(field).draw(page::diagram::<Heading>(DIAGRAM)).draw(numbers).draw(grid_model);
}

fn field(InMut(canvas): InMut<Canvas>, ball: Single<(&Position, &Trail)>) {
    let (&Position(at), trail) = *ball;
    canvas.on_field(|canvas| {
        let walls = Rect::from_corners(Vec2::ZERO, FIELD);
        canvas.panel(walls, 3.0, GLASS.fade(0.6));
        for x in (1..20).map(|index| index as f32 * 20.0) {
            canvas.line(vec2(x, 0.0), vec2(x, FIELD.y), FAINT.fade(0.3));
        }
        for y in (1..10).map(|index| index as f32 * 20.0) {
            canvas.line(vec2(0.0, y), vec2(FIELD.x, y), FAINT.fade(0.3));
        }
        canvas.frame(walls, 3.0, BLUE.width(1.5).glow(5.0).fade(0.7));
        for (was, freshness) in trail.places() {
            canvas.disc(was, 0.6 + freshness, CYAN.glow(2.0).fade(0.7 * freshness));
        }
        for (foot, pen) in [(at.with_x(0.0), PINK), (at.with_y(0.0), GREEN)] {
            page::dashes(canvas, foot, at, 3.0, pen.width(1.2).glow(0.0).fade(0.7));
            canvas.disc(foot, 2.0, pen);
        }
        canvas.disc(at, RADIUS, GLASS);
        canvas.disc(at, RADIUS, CYAN.glow(0.0).fade(0.3));
        canvas.ring(at, RADIUS, CYAN.width(2.5).glow(14.0));
        canvas.disc(at, 1.5, TEXT);
    });
}

fn numbers(
    InMut(canvas): InMut<Canvas>,
    options: Res<Options>,
    ball: Single<(&Position, &Machine<Heading>)>,
) {
    let (at, heading) = *ball;
    let step = heading.state().step(&options);
    let start = page::titled_card(canvas, HERE.on(canvas), "here: two numbers, drawn as they are");
    let axes = [("X", at.x, step.x, PINK), ("Y", at.y, step.y, GREEN)];
    for (column, (axis, value, step, pen)) in axes.into_iter().enumerate() {
        let at = start + vec2(column as f32 * 230.0, 22.0);
        canvas.text(at, 52.0, pen.glow(4.0), format_args!("{axis} {value:3}")).bold();
        canvas.text(at + Vec2::Y * 50.0, BODY, DIM, format_args!("next step {step:+}"));
    }
}

/// A drawing of the idea, with a cell that falls: the rows as data, and the picture made of them.
fn grid_model(InMut(canvas): InMut<Canvas>, tick: Res<Tick>) {
    const CONTRAST: &str = "Blocks works the other way round. Its state is a grid of cells that \
        knows nothing of pixels, and the picture is worked out from that grid in every frame.";
    const SETTLED: [&str; 5] = [".....", ".....", "....#", "#..##", "##.##"];
    const PITCH: f32 = 22.0;
    if canvas.is_upright() {
        return;
    }
    let start = page::titled_card(canvas, BLOCKS, "in Blocks: a grid, drawn afresh");
    canvas.paragraph(start - Vec2::Y * 10.0, 410.0, SMALL, PLAIN, CONTRAST);

    let falling = ((tick.0 / 24 % 6).min(4) as usize, 2);
    let picture = vec2(BLOCKS.max.x - PADDING - 4.5 * PITCH, BLOCKS.center().y - 2.0 * PITCH);
    let data = picture - Vec2::X * 140.0;
    for (row, cells) in SETTLED.iter().enumerate() {
        for (column, cell) in cells.chars().enumerate() {
            let pen = match (cell, (row, column) == falling) {
                (_, true) => Some(ORANGE),
                ('#', _) => Some(VIOLET),
                _ => None,
            };
            let place = vec2(column as f32, row as f32);
            let (ink, digit) = pen.map_or((DIM, 0), |pen| (pen.glow(0.0), 1));
            canvas.text(data + place * vec2(16.0, PITCH), SMALL, ink, digit).centred();
            let square = Rect::from_center_size(picture + place * PITCH, Vec2::splat(17.0));
            canvas.panel(square, 3.0, pen.map_or(FAINT.fade(0.3), |pen| pen.glow(3.0).fade(0.85)));
        }
    }
    let middle = vec2(picture.x - 38.0, BLOCKS.center().y);
    canvas.arrow(middle - Vec2::X * 16.0, middle + Vec2::X * 16.0, 7.0, DIM.width(1.5));
}
