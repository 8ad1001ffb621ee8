//! Words that come and go: the name of each clear, the countdown, and the end.

use bevy_ecs::prelude::*;
use glass_kit::{canvas::clock_time, prelude::*};

use super::panels::Cards;
use crate::{
    effects::Afterglow,
    flow::{self, COUNTS, Flow, TICKS_A_COUNT},
    goal::{Goal, Progress},
    piece::Spin,
    scoring::Scored,
    steer::HARD_DROP,
    stray_drop::DropGuard,
};

pub fn last_score(InMut(canvas): InMut<Canvas>, afterglow: Single<&Afterglow>, now: Res<Tick>) {
    // Upright there is room only over the well, so it does not stay as long.
    let Some((scored, strength)) = afterglow.score.fading(*now, canvas.either(150, 70)) else {
        return;
    };
    let next = Cards::on(canvas).next;
    let beside = vec2(next.center().x, next.max.y + 30.0);
    let top = canvas.either(beside, vec2(canvas.size().x / 2.0, 170.0));
    for (place, (text, size, pen)) in words_for(scored).enumerate() {
        let at = top + Vec2::Y * 28.0 * place as f32;
        canvas.text(at, size, pen.fade(4.0 * strength), text).centred().bold();
    }
}

/// The lines that name a clear, each with its size and pen.
pub fn words_for(scored: &Scored) -> impl Iterator<Item = (String, f32, Pen)> {
    let spin = scored.spin.map(|spin| if spin == Spin::Mini { "MINI T-SPIN" } else { "T-SPIN" });
    let rows = [None, Some("SINGLE"), Some("DOUBLE"), Some("TRIPLE"), Some("FOUR ROWS")];
    let rows_pen = if scored.rows == 4 { PINK } else { TEXT };
    let lines = [
        scored.is_all_clear.then(|| ("ALL CLEAR".to_owned(), 26.0, CYAN)),
        spin.map(|spin| (spin.to_owned(), 26.0, YELLOW)),
        rows[scored.rows as usize].map(|rows| (rows.to_owned(), 26.0, rows_pen)),
        scored.back_to_back.then(|| ("BACK TO BACK".to_owned(), 19.0, ORANGE)),
        (scored.combo > 0).then(|| (format!("COMBO × {}", scored.combo), 19.0, GREEN)),
        Some((format!("+{}", scored.points), 19.0, CYAN)),
    ];
    lines.into_iter().flatten()
}

pub fn countdown_and_ending(
    InMut(canvas): InMut<Canvas>,
    flow: Single<&Machine<Flow>>,
    guard: Single<&DropGuard>,
    progress: Progress,
) {
    let Progress { score, tally, .. } = &progress;
    let retry = format!("{} to play again", canvas.control(HARD_DROP));
    // Blank and not absent, so that the banner keeps its size.
    let retry =
        if flow::offers_retry(&flow, &guard) { retry } else { " ".repeat(retry.chars().count()) };
    let by_points = format!("Score {} · Rows {}", score.points, tally.lines);
    match (flow.state(), *progress.goal) {
        (Flow::Playing | Flow::RoundOver, _) => {}
        (Flow::Countdown, _) => countdown(canvas, flow.age(), &progress),
        (Flow::GameOver, _) => canvas.banner(RED, "GAME OVER", &[&by_points, &retry]),
        (Flow::Won, Goal::Points) => canvas.banner(GREEN, "TIME UP", &[&by_points, &retry]),
        (Flow::Won, _) => {
            let title = format!("DONE IN {}", clock_time(score.ticks));
            let result = format!("Rows {} · Pieces {}", tally.lines, tally.landed);
            canvas.banner(GREEN, &title, &[&result, &retry]);
        }
    }
}

fn countdown(canvas: &mut Canvas, age: u32, progress: &Progress) {
    let is_over_rubble = *progress.goal == Goal::Rubble;
    let middle = vec2(canvas.size().x / 2.0, if is_over_rubble { 210.0 } else { 290.0 });
    count(canvas, middle, age, CYAN);
    let task = match *progress.goal {
        Goal::Endure => "Fill rows to clear them".to_owned(),
        Goal::Rows => format!("Rows to clear: {}", progress.rows_left()),
        Goal::Points => "Score before time is up".to_owned(),
        Goal::Rubble => format!("Rubble to clear: {}", progress.rows_left()),
    };
    canvas.text(middle + Vec2::Y * 120.0, 19.0, TEXT, task).centred();
}

/// The number that a countdown of this age has got to, in a ring that widens.
pub fn count(canvas: &mut Canvas, middle: Vec2, age: u32, pen: Pen) {
    let through = (age % TICKS_A_COUNT) as f32 / TICKS_A_COUNT as f32;
    canvas.ring(middle, 58.0 + 26.0 * through, pen.fade(1.0 - through));
    canvas.text(middle, 80.0, pen, COUNTS - age / TICKS_A_COUNT).centred().bold();
}
