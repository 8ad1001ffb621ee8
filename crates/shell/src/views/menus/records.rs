//! A mode's personal records and totals, and its result for each day.

use bevy::prelude::*;
use glass_kit::{
    Setup, TICKS_A_SECOND,
    canvas::grouped,
    palette::{DIM, FAINT, TEXT, YELLOW},
};

use crate::{
    model::scores::{Board, Book, Day, Record, seed_of},
    session::daily,
    ui::{Ui, layout::Cut},
};

struct Line {
    label: &'static str,
    best: Option<String>,
    total: Option<String>,
}

fn lines(setup: &Setup, record: &Record) -> Vec<Line> {
    let total = |label, total: String| Line { label, best: None, total: Some(total) };
    let seconds = record.ticks / u64::from(TICKS_A_SECOND);
    let played = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let mut lines = vec![total("Rounds", grouped(record.rounds))];
    if record.wins > 0 {
        lines.push(total("Won", grouped(record.wins)));
    }
    lines.push(total("Time played", played));
    for stat in setup.mode().all_stats() {
        let spelt = |value: Option<u64>| value.map(|value| stat.spell(value));
        lines.push(Line {
            label: stat.label(),
            best: spelt(record.best(stat)).or(Some("–".to_owned())),
            total: spelt(record.total(stat)),
        });
    }
    lines
}

/// The size of a table's text, and the distance between its rows.
fn measures(ui: &Ui) -> (f32, f32) {
    if ui.is_phone() { (14.0, 27.0) } else { (18.0, 38.0) }
}

pub fn draw_records(ui: &mut Ui, setup: &Setup, book: &Book, mut area: Rect, page: &mut usize) {
    let Some(record) = book.records.of_mode(&Board::from(setup)) else {
        return ui.footnote(&mut area, "No rounds yet.");
    };
    ui.footnote(&mut area, "Practice does not count here.");
    let (size, pitch) = measures(ui);
    let mut area = area.middle(vec2(720.0, area.height())).inset(vec2(6.0, 0.0));
    let column = 0.28 * area.width();
    let mut heading = area.cut_top(0.8 * pitch);
    ui.text(heading.cut_right(column).right(), 13.0, DIM, "IN ALL").right();
    ui.text(heading.right(), 13.0, DIM, "RECORD").right();
    let lines = lines(setup, &record);
    for line in &lines[ui.pages(&mut area, pitch, lines.len(), page)] {
        let mut row = area.cut_top(pitch);
        ui.line(row.min, row.min.with_x(row.max.x), FAINT);
        for (value, pen) in [(&line.total, TEXT), (&line.best, YELLOW)] {
            let value = value.as_deref().unwrap_or_default();
            let size = ui.shrunk(value, size, column - 6.0);
            ui.text(row.cut_right(column).right(), size, pen.glow(0.0), value).right().bold();
        }
        ui.label(row, size, TEXT.glow(0.0), line.label);
    }
}

pub fn draw_days(ui: &mut Ui, setup: &Setup, book: &Book, mut area: Rect, page: &mut usize) {
    let days = book.days.of_mode(&Board::from(setup));
    let help = match days.len() {
        0 => "Play Today's game, among the modes, and each day's best is kept here.",
        _ => "Your best in each day's game.",
    };
    ui.footnote(&mut area, help);
    let Some(best) = days.iter().min_by_key(|day| day.rank()) else { return };
    let (size, pitch) = measures(ui);
    let mut area = area.middle(vec2(720.0, area.height())).inset(vec2(6.0, 0.0));
    for day in &days[ui.pages(&mut area, pitch, days.len(), page)] {
        let mut row = area.cut_top(pitch);
        let is_today = seed_of(day.date) == daily();
        let date = if is_today { "Today".to_owned() } else { day.date.to_string() };
        ui.text(row.cut_left(7.0 * size).left(), size, TEXT.glow(0.0), date);
        let (star, pen) = if day == best { ("★ ", YELLOW) } else { ("", TEXT) };
        let result = format!("{star}{}", day.result());
        ui.text(row.cut_right(7.5 * size).right(), size, pen.glow(0.0), result).right().bold();
        let accent = ui.accent;
        ui.line(row.left(), row.right(), FAINT.width(5.0));
        ui.line(
            row.left(),
            row.left().lerp(row.right(), share(day, best)),
            accent.width(5.0).glow(0.0),
        );
    }
}

/// How near a day came to the best, from 0 to 1.
fn share(day: &Day, best: &Day) -> f32 {
    let share = match day.ticks.zip(best.ticks) {
        Some((ticks, least)) => least as f32 / ticks.max(1) as f32,
        None => day.points as f32 / best.points.max(1) as f32,
    };
    share.min(1.0)
}
