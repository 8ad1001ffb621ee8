//! The round in numbers, and its splits against the player's best.

use bevy_ecs::prelude::*;
use glass_kit::{
    TICKS_A_SECOND,
    canvas::{clock_time, text_width},
    prelude::*,
};

use super::panels::{Cards, card, label_size};
use crate::{
    effects::Afterglow,
    figures::{Feats, split_marks},
    goal::{Goal, Progress, SECONDS},
    scoring::ROWS_A_LEVEL,
};

/// Four figures with the two that matter most first, and how full the bar beneath those is.
fn of_goal(progress: &Progress) -> ([(&'static str, String); 4], f32) {
    let Progress { tally, score, options, .. } = progress;
    let points = ("SCORE", score.points.to_string());
    let level = ("LEVEL", tally.level(options).to_string());
    let rows = ("ROWS", tally.lines.to_string());
    let without_hundredths = |ticks| clock_time(ticks).split('.').take(1).collect();
    match *progress.goal {
        Goal::Endure => {
            let share = (tally.lines % ROWS_A_LEVEL) as f32 / ROWS_A_LEVEL as f32;
            ([points, level, rows, ("TIME", without_hundredths(score.ticks))], share)
        }
        Goal::Points => {
            let left = progress.ticks_left();
            let share = left as f32 / (options.get(SECONDS) * TICKS_A_SECOND) as f32;
            let left = without_hundredths(left.next_multiple_of(TICKS_A_SECOND));
            ([points, ("TIME LEFT", left), rows, level], share)
        }
        Goal::Rows | Goal::Rubble => {
            let left = progress.rows_left();
            let share = progress.rows_done() as f32 / (progress.rows_done() + left) as f32;
            let time = ("TIME", clock_time(score.ticks));
            (
                [
                    time,
                    ("ROWS LEFT", left.to_string()),
                    level,
                    ("PIECES", tally.landed.to_string()),
                ],
                share,
            )
        }
    }
}

pub fn figures(
    InMut(canvas): InMut<Canvas>,
    progress: Progress,
    feats: Single<&Feats>,
    afterglow: Single<&Afterglow>,
    now: Res<Tick>,
) {
    let Cards { figures: area, margin, .. } = Cards::on(canvas);
    let (figures, share) = of_goal(&progress);
    let pace = (progress.tally.landed * TICKS_A_SECOND) as f32 / progress.score.ticks.max(1) as f32;
    let pace = (canvas.either("PIECES A SECOND", "PACE"), format!("{pace:.2}"));
    let faults = (canvas.either("FINESSE FAULTS", "FAULTS"), feats.faults.to_string());

    card(canvas, area, "");
    let mut column = Column {
        at: area.min + vec2(margin, 24.0),
        width: area.width() - 2.0 * margin,
        stretch: area.height() / 458.0,
    };
    let [first, second, third, fourth] = figures;
    let quiet = TEXT.glow(0.0).fade(0.8);
    column.figure(canvas, first, 36.0, TEXT);
    column.figure(canvas, second, 36.0, TEXT);
    column.bar(canvas, share);
    for small in [third, fourth, pace] {
        column.figure(canvas, small, 26.0, quiet);
    }
    let has_just_erred = afterglow.fault.fading(*now, 30).is_some();
    column.figure(canvas, faults, 26.0, if has_just_erred { ORANGE } else { quiet });
}

/// Draws one thing beneath another.
struct Column {
    at: Vec2,
    width: f32,
    /// A factor on the room that each takes.
    stretch: f32,
}

impl Column {
    fn figure(&mut self, canvas: &mut Canvas, (label, value): (&str, String), size: f32, pen: Pen) {
        let fitting = |text: &str| self.width / text_width(text, 1.0);
        canvas.text(self.at, label_size(canvas).min(fitting(label)), DIM, label);
        canvas
            .text(self.at + Vec2::Y * (12.0 + 0.6 * size), size.min(fitting(&value)), pen, value)
            .bold();
        self.at.y += (42.0 + size) * self.stretch;
    }

    fn bar(&mut self, canvas: &mut Canvas, share: f32) {
        let start = self.at - Vec2::Y * 13.0;
        canvas.line(start, start + Vec2::X * self.width, FAINT.width(4.0));
        if share > 0.0 {
            canvas.line(start, start + Vec2::X * self.width * share, CYAN.width(4.0));
        }
        self.at.y += 12.0;
    }
}

/// Each mark's time, and the gap to that of the best round. Until it is passed, the time to beat.
pub fn splits(InMut(canvas): InMut<Canvas>, goal: Res<Goal>, feats: Single<&Feats>) {
    let Cards { splits: mut area, margin, .. } = Cards::on(canvas);
    let size = label_size(canvas);
    let marks = split_marks(*goal);
    let (title, stat) =
        if marks.is_empty() { ("BEST", Stat::POINTS) } else { ("SPLITS", Stat::TIME) };
    let best = canvas.best(stat).map(|best| stat.spell(best));
    if marks.is_empty() && best.is_none() {
        return;
    }
    let pitch = canvas.either(54.0, 62.0);
    let foot = if best.is_some() { 32.0 } else { 0.0 };
    area.max.y = area.min.y + 46.0 + pitch * marks.len() as f32 + foot;
    card(canvas, area, title);

    let mut at = area.min + vec2(margin, 54.0);
    for (index, &(rows, stat)) in marks.iter().enumerate() {
        canvas.text(at, size, DIM, format_args!("{rows} rows"));
        let (words, pen) = match (feats.splits.get(index), canvas.best(stat)) {
            (Some(&ticks), Some(best)) => gap(i64::from(ticks) - best as i64),
            (Some(&ticks), None) => (clock_time(ticks), TEXT),
            (None, Some(best)) => (stat.spell(best), DIM),
            (None, None) => ("–".to_owned(), DIM),
        };
        canvas.text(at + Vec2::Y * 22.0, 20.0, pen.glow(0.0), words).bold();
        at.y += pitch;
    }
    if let Some(best) = best {
        let words = format!("★{best}");
        let fitting = (area.width() - 2.0 * margin) / text_width(&words, 1.0);
        canvas.text(at + Vec2::Y * 2.0, fitting.min(20.0), YELLOW.glow(0.0), words).bold();
    }
}

fn gap(ticks: i64) -> (String, Pen) {
    let seconds = ticks as f32 / TICKS_A_SECOND as f32;
    (format!("{seconds:+.2}"), if ticks <= 0 { GREEN } else { ORANGE })
}
