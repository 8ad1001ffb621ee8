//! A puzzle's field: its walls and pads, and the answer.

mod panel;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

pub use self::panel::{FIELD_UPRIGHT, UPRIGHT};
use super::{Attempt, Level, Puzzle};
use crate::{
    atom::{Kind, Turn},
    draw,
    physics::Physics,
    store::Atoms,
};

/// After this many tries, the level's answer is shown.
const TRIES_BEFORE_ANSWER: u32 = 3;
/// The answer's ring closes on its place over this many ticks.
const CLOSING_TICKS: u32 = 90;

pub fn declare(rules: &mut Rules) {
    rules.draw(draw::glass).draw(fixtures).draw(sights).draw(draw::atoms).draw(answer);
    rules.add(panel::declare);
    rules.draw(draw::player);
}

fn dashes(canvas: &mut Canvas, from: Vec2, to: Vec2, pitch: f32, pen: Pen) {
    let count = (from.distance(to) / pitch).round().max(1.0);
    for dash in (0..count as u32).map(|dash| dash as f32) {
        canvas.line(
            from.lerp(to, (dash + 0.25) / count),
            from.lerp(to, (dash + 0.75) / count),
            pen,
        );
    }
}

/// Draws a level as it starts, in field pixels, with a line for the way that each atom drifts.
pub fn draw_level(canvas: &mut Canvas, level: &Level) {
    const DRIFT_TICKS: f32 = 15.0;
    walls_and_pads(canvas, level);
    for blue in &level.blues {
        let pen = draw::pen(blue.triple.kind).width(1.2).glow(0.0).fade(0.7);
        if blue.velocity != Vec2::ZERO {
            let way = blue.velocity.normalize() * 12.0;
            canvas.line(blue.at + way, blue.at + way + blue.velocity * DRIFT_TICKS, pen);
        }
        draw::triple(canvas, blue.at, blue.triple, &Turn::START, 5.0, 3.0);
    }
}

fn walls_and_pads(canvas: &mut Canvas, level: &Level) {
    for pad in &level.pads {
        canvas.panel(*pad, 0.0, ORANGE.glow(0.0).fade(0.07));
        let corners = [pad.min, pad.min.with_x(pad.max.x), pad.max, pad.min.with_y(pad.max.y)];
        for side in 0..4 {
            dashes(
                canvas,
                corners[side],
                corners[(side + 1) % 4],
                14.0,
                ORANGE.width(1.5).glow(0.0),
            );
        }
    }
    for wall in &level.walls {
        canvas.panel(*wall, 2.0, CYAN.glow(0.0).fade(0.22));
        canvas.frame(*wall, 2.0, TEXT.width(1.5).glow(5.0).fade(0.8));
    }
}

fn fixtures(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>, attempt: Res<Attempt>) {
    canvas.on_field(|canvas| {
        walls_and_pads(canvas, &puzzle.level);
        if let Some(at) = attempt.broken_ward {
            canvas.ring(at, 17.0, GREEN);
            for arm in [vec2(8.0, 8.0), vec2(8.0, -8.0)] {
                canvas.line(at - arm, at + arm, GREEN.width(3.0));
            }
        }
    });
}

/// Where each dart is pointing.
fn sights(InMut(canvas): InMut<Canvas>, atoms: Atoms, physics: Res<Physics>, turn: Res<Turn>) {
    const LENGTH: f32 = 84.0;
    let room = physics.room(0.0);
    canvas.on_field(|canvas| {
        for (at, _, dart) in atoms.blues().within(room).filter(|blue| blue.2.kind == Kind::Dart) {
            let heading = turn.heading(dart.spin);
            let inside = |far: &f32| room.contains(at + heading * *far);
            let far = [LENGTH, LENGTH / 2.0].into_iter().find(inside);
            if let Some(far) = far {
                let pen = CYAN.width(1.2).glow(0.0).fade(0.45);
                dashes(canvas, at + heading * 14.0, at + heading * far, 10.0, pen);
            }
        }
    });
}

fn shows_answer(puzzle: &Puzzle, attempt: &Attempt) -> bool {
    attempt.earlier >= TRIES_BEFORE_ANSWER && !puzzle.level.answer.is_empty()
}

/// A ring that closes on each of the answer's places at its moment.
fn answer(InMut(canvas): InMut<Canvas>, puzzle: Res<Puzzle>, attempt: Res<Attempt>) {
    let clicks = puzzle.level.answer.iter().filter(|_| shows_answer(&puzzle, &attempt));
    canvas.on_field(|canvas| {
        for click in clicks.filter(|click| click.tick >= attempt.ticks) {
            let wait = click.tick - attempt.ticks;
            canvas.ring(click.at, 6.0, PINK);
            if wait < CLOSING_TICKS {
                let open = wait as f32 / CLOSING_TICKS as f32;
                canvas.ring(click.at, 6.0 + 54.0 * open, PINK.fade(1.2 - open));
            }
        }
    });
}
