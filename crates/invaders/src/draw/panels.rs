//! What stands beside and over the field: the figures, the prizes and the banners.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::art;
use crate::{
    cannon::FIRE,
    craft::PRIZES,
    fleet::{Creature, InRanks, Invader},
    flow::{EXTRA_LIFE_POINTS, Flow, Lives, RETRY_GUARD_TICKS},
    formation::Formations,
    shot::FLYING_FACTOR,
    wave::{self, LULL_TICKS, Wave},
};

pub const WIDTH: f32 = 252.0;
pub const LEFT_X: f32 = 52.0;
pub const RIGHT_X: f32 = 976.0;
pub const MARGIN: f32 = 20.0;

/// Draws a card from `top` to `bottom`, and gives the place at which its content starts.
pub fn card(canvas: &mut Canvas, x: f32, top: f32, bottom: f32, title: &str) -> Vec2 {
    let area = Rect::new(x, top, x + WIDTH, bottom);
    canvas.panel(area, 10.0, GLASS.fade(0.6));
    canvas.frame(area, 10.0, FAINT);
    canvas.text(area.min + vec2(MARGIN, 26.0), 15.0, DIM, title);
    area.min + vec2(MARGIN, 68.0)
}

pub fn bar(canvas: &mut Canvas, start: Vec2, share: f32, pen: Pen) {
    let length = Vec2::X * (WIDTH - 2.0 * MARGIN);
    canvas.line(start, start + length, FAINT.width(4.0));
    if share > 0.0 {
        canvas.line(start, start + length * share.min(1.0), pen.width(4.0));
    }
}

/// A row of `count` cannons, `roomiest` apart, or smaller and closer where `width` is too little.
pub fn cannons(canvas: &mut Canvas, start: Vec2, width: f32, roomiest: f32, count: u32, pen: Pen) {
    let pitch = (width / count.max(1) as f32).min(roomiest);
    for life in 0..count {
        let place = Placement::new(start + Vec2::X * pitch * (life as f32 + 0.4), pitch / 17.0);
        canvas.placed(place, |canvas| art::cannon(canvas, Vec2::ZERO, 0.0, pen));
    }
}

pub fn figures(
    InMut(canvas): InMut<Canvas>,
    score: Res<Score>,
    lives: Res<Lives>,
    wave: Res<Wave>,
    formations: Res<Formations>,
    invaders: Query<&Invader>,
) {
    if canvas.is_upright() {
        return figures_in_a_row(canvas, &score, &lives, &wave);
    }
    let at = card(canvas, LEFT_X, 18.0, 130.0, "SCORE");
    canvas.text(at, 42.0, TEXT, score.points).bold();

    let at = card(canvas, LEFT_X, 150.0, 310.0, "WAVE");
    canvas.text(at, 42.0, TEXT, wave.number).bold();
    let full = formations.of_wave(wave.number).invaders();
    bar(canvas, at + Vec2::Y * 40.0, invaders.count() as f32 / full as f32, GREEN);
    canvas.text(at + Vec2::Y * 65.0, 15.0, DIM, format!("{} of {full} left", invaders.count()));

    let at = card(canvas, LEFT_X, 330.0, 490.0, "CANNONS");
    cannons(canvas, at, WIDTH - 2.0 * MARGIN, 50.0, lives.left, CYAN);
    bar(canvas, at + Vec2::Y * 40.0, score.points as f32 / EXTRA_LIFE_POINTS as f32, CYAN);
    let extra = if lives.has_had_extra_life {
        "Extra cannon earned".to_owned()
    } else {
        format!("One more at {EXTRA_LIFE_POINTS}")
    };
    canvas.text(at + Vec2::Y * 65.0, 15.0, DIM, extra);
}

/// Above the field, where there is no room beside it.
fn figures_in_a_row(canvas: &mut Canvas, score: &Score, lives: &Lives, wave: &Wave) {
    for (x, label) in [(12.0, "SCORE"), (226.0, "WAVE"), (340.0, "CANNONS")] {
        canvas.text(vec2(x, 20.0), 17.0, DIM, label);
    }
    canvas.text(vec2(12.0, 56.0), 40.0, TEXT, score.points).bold();
    canvas.text(vec2(226.0, 56.0), 40.0, TEXT, wave.number).bold();
    cannons(canvas, vec2(340.0, 58.0), 192.0, 48.0, lives.left, CYAN);
}

pub fn bestiary(InMut(canvas): InMut<Canvas>, formations: Res<Formations>, tick: Res<Tick>) {
    if canvas.is_upright() {
        return;
    }
    let mut creatures =
        vec![None, Some(Creature::Lantern), Some(Creature::Moth), Some(Creature::Medusa)];
    if *formations == Formations::All {
        creatures.insert(1, Some(Creature::Swift));
    }
    let bottom = 74.0 + 82.0 * creatures.len() as f32;
    let first = card(canvas, RIGHT_X, 18.0, bottom, "POINTS") + vec2(32.0, 20.0);
    let turned = tick.0 as f32 * 0.04;
    for (row, creature) in creatures.into_iter().enumerate() {
        let at = first + Vec2::Y * 82.0 * row as f32;
        canvas.placed(Placement::new(at, 4.2), |canvas| match creature {
            Some(creature) => art::creature(canvas, creature, Vec2::ZERO, ops::sin(turned), 1.0),
            None => art::craft(canvas, Vec2::ZERO, turned, 1.0),
        });
        let (name, points, pen) = match creature {
            Some(swift @ Creature::Swift) => {
                let points = format!("{} or {}", swift.points(), swift.points() * FLYING_FACTOR);
                (swift.name(), points, swift.pen())
            }
            Some(creature) => (creature.name(), creature.points().to_string(), creature.pen()),
            None => ("Gyre", format!("{} to {}", PRIZES[0], PRIZES[PRIZES.len() - 1]), YELLOW),
        };
        canvas.text(at + vec2(56.0, -13.0), 15.0, DIM, name);
        canvas.text(at + vec2(56.0, 11.0), 22.0, pen, points).bold();
    }
}

pub fn wave_cleared(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    wave: Res<Wave>,
    formations: Res<Formations>,
) {
    if flow.state() != Flow::InGame || wave.lull == 0 {
        return;
    }
    let pen = GREEN.fade(wave.lull.min(LULL_TICKS - wave.lull) as f32 / 10.0);
    let title = format!("WAVE {} CLEARED", wave.number);
    let at = canvas.size() / 2.0;
    canvas.text(at - Vec2::Y * 60.0, 44.0, pen, title).centred().bold();
    if *formations == Formations::All {
        let next = formations.of_wave(wave.number + 1);
        let words = TEXT.fade(pen.opacity);
        canvas.text(at, 24.0, words, format_args!("Next: {}", next.name)).centred().bold();
        canvas.text(at + Vec2::Y * 36.0, 20.0, words, next.warning).centred();
    }
}

pub fn banners(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    lives: Res<Lives>,
    wave: Res<Wave>,
    score: Res<Score>,
    invaders: Query<&Position, InRanks>,
) {
    let fire = canvas.control(FIRE);
    match flow.state() {
        Flow::WaitForNewGame if lives.has_played => caption(canvas, CYAN, "GET READY", ""),
        Flow::WaitForNewGame => caption(canvas, CYAN, "HOLD THE LINE", &format!("{fire} to start")),
        Flow::LostALife if lives.left > 0 => {
            let left = match lives.left {
                1 => "Last cannon".to_owned(),
                left => format!("{left} cannons left"),
            };
            canvas.text(vec2(canvas.size().x / 2.0, 618.0), 20.0, TEXT, left).centred();
        }
        Flow::GameOver => {
            let title = if wave::has_landed(invaders) { "THEY HAVE LANDED" } else { "GAME OVER" };
            let result = format!("Score {} · Wave {}", score.points, wave.number);
            let mut retry = format!("{fire} to play again");
            if flow.age() < RETRY_GUARD_TICKS {
                // Blank and not absent, so that the banner keeps its size.
                retry = " ".repeat(retry.chars().count());
            }
            canvas.banner(RED, title, &[&result, &retry]);
        }
        Flow::InGame | Flow::LostALife => {}
    }
}

/// A banner in the open sky under the fleet, which the usual one would hide.
pub fn caption(canvas: &mut Canvas, pen: Pen, title: &str, line: &str) {
    let lines: &[&str] = if line.is_empty() { &[] } else { &[line] };
    canvas.placed(Placement::new(Vec2::Y * 215.0, 1.0), |canvas| canvas.banner(pen, title, lines));
}
