//! The log. Each line leads to its tick, and to why it happened.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_kit::{
    Setup,
    canvas::wrap,
    debug::{Filter, Line, LineKind, Log, Place},
    deck::{Deck, Motion},
    palette::DIM,
};

use super::{
    look::{LINE, SIZE, pen_of, wheel, working},
    source,
    state::{Detail, Inspector},
};
use crate::ui::{Ui, fitted, layout::Cut};

const LINES_A_NOTCH: f32 = 3.0;

/// Takes the room beneath the game for the log. On a phone it is a page of the panel instead.
pub fn cut_log(ui: &Ui, inspector: &Inspector, area: &mut Rect, setup: &Setup) -> Option<Rect> {
    if ui.is_phone() {
        return None;
    }
    let screen = setup.mode().screen_size();
    let spare = area.height() - area.width() * screen.y / screen.x;
    let least = match inspector.detail() {
        Some(Detail::System(_)) => 0.56 * area.height(),
        _ => 28.0 + 5.0 * ui.line_target(LINE),
    };
    Some(area.cut_bottom(spare.min(320.0).max(least)).inset(vec2(14.0, 4.0)))
}

/// While a system is on show, its source takes the log's place.
pub fn draw_log(
    ui: &mut Ui,
    inspector: &mut Inspector,
    deck: &Deck,
    devices: &Devices,
    mut area: Rect,
) {
    if let Some(&Detail::System(system)) = inspector.detail() {
        return source::draw(ui, inspector, deck, system, devices, area);
    }
    let log = deck.journal().log();
    let head = Place::end_of(deck.head());
    let mut bar = area.cut_top(ui.line_target(28.0));
    let most_lines = (area.height() / ui.line_target(LINE)) as usize;

    let is_pointed_at = devices.cursor().is_some_and(|at| area.contains(ui.to_window().invert(at)));
    let is_pinned =
        is_pointed_at && ui.is_mouse_moving && inspector.log_pinned.is_none_or(|it| it <= head);
    inspector.log_pinned = is_pinned.then(|| inspector.log_pinned.unwrap_or(head));
    let end = inspector
        .log_end
        .or(inspector.log_pinned.filter(|_| deck.motion() != Motion::Held))
        .unwrap_or(head);

    let filter = inspector.filter.clone();
    let mut lines: Vec<_> =
        log.back_from(end).filter(|line| filter.passes(line)).take(most_lines).collect();
    lines.reverse();
    let shown = draw_lines(ui, inspector, deck, &lines, end, area);

    let mut steps = -(wheel(ui, devices, area) * LINES_A_NOTCH).round() as isize;
    let width = ui.target(34.0);
    let mut button = |ui: &mut Ui, width: f32, label: &str| {
        let pressed = ui.button(bar.cut_right(width).inset(vec2(0.0, 2.0)), label);
        bar.cut_right(4.0);
        pressed
    };
    let leaf = shown.saturating_sub(1).max(1) as isize;
    steps += leaf * isize::from(button(ui, width, "▼"));
    ui.call_it("Later lines");
    steps -= leaf * isize::from(button(ui, width, "▲"));
    ui.call_it("Earlier lines");
    if button(ui, 70.0, "Filter") {
        inspector.show(Detail::Filter);
    }
    if inspector.log_end.is_some() && button(ui, 52.0, "Now") {
        inspector.log_end = None;
    }
    ui.label(bar, 12.0, DIM, &title(&filter, deck).to_uppercase()).bold();
    if steps != 0 {
        inspector.wants_all = true;
        inspector.log_end = Some(scrolled(log, &filter, end, steps, shown));
    }
}

/// Draws as many of the last of `lines` as fit, and says how many that is.
fn draw_lines(
    ui: &mut Ui,
    inspector: &mut Inspector,
    deck: &Deck,
    lines: &[&Line],
    end: Place,
    mut area: Rect,
) -> usize {
    if lines.is_empty() {
        ui.text(area.cut_top(LINE).left(), SIZE, DIM, "None yet.");
    }
    let size = if ui.is_phone() { 12.0 } else { SIZE };
    let width = area.width() - 5.45 * size - 6.0;
    // A phone is too narrow for a line, so there it takes several rows.
    let rows_of = |ui: &Ui, line: &Line| -> Vec<String> {
        if !ui.is_phone() {
            return vec![fitted(&line.text, size, width)];
        }
        wrap(&line.text, size, width).into_iter().take(3).map(str::to_owned).collect()
    };
    let height_of = |ui: &Ui, rows: usize| ui.line_target(rows as f32 * (size + 5.0));
    let mut room = area.height();
    let fitting = lines.iter().rev().take_while(|line| {
        room -= height_of(ui, rows_of(ui, line).len());
        room >= 0.0
    });
    let count = fitting.count();
    for line in &lines[lines.len() - count..] {
        let rows = rows_of(ui, line);
        let place = area.cut_top(height_of(ui, rows.len()));
        let is_visited = inspector.visit.as_ref().is_some_and(|visit| visit.place == line.place);
        if ui.pressable_words(place, line.place, &line.text, is_visited) {
            inspector.log_end = Some(end);
            inspector.details.clear();
            inspector.ask_why(line);
        }
        let mut words = place.middle(vec2(place.width() - 6.0, rows.len() as f32 * (size + 5.0)));
        let tick = line.place.tick;
        ui.text(words.clone().cut_top(size + 5.0).left() + Vec2::X * 4.3 * size, size, DIM, tick)
            .right();
        // What is still to come, and what is long past, is fainter.
        let fade =
            deck.head().checked_sub(tick).map_or(0.55, |age| 1.0 - age.min(120) as f32 / 400.0);
        for row in rows {
            let at = words.cut_top(size + 5.0).cut_right(width).left();
            let text = ui.text(at, size, pen_of(line).fade(fade), row);
            if line.kind == LineKind::Change {
                text.bold();
            }
        }
    }
    count
}

/// The new last line, so many lines on or back. It never leaves the first leaf half empty.
fn scrolled(log: &Log, filter: &Filter, end: Place, steps: isize, shown: usize) -> Place {
    if steps > 0 {
        let later = log.after(end).filter(|line| filter.passes(line));
        return later.take(steps.unsigned_abs()).last().map_or(end, |line| line.place);
    }
    let earlier = log.back_from(end).filter(|line| filter.passes(line));
    let earlier: Vec<_> = earlier.take(steps.unsigned_abs() + shown.max(1)).collect();
    earlier.get(earlier.len().saturating_sub(shown.max(1))).map_or(end, |line| line.place)
}

fn title(filter: &Filter, deck: &Deck) -> String {
    let is_filling = deck.findings().logged_until() < deck.end();
    if let Some(working) = working(deck).filter(|_| is_filling) {
        return format!("Log · {working}");
    }
    let mut title = "Log".to_owned();
    if let Some(object) = filter.object {
        title += &format!(" of {object}");
    }
    if !filter.words.is_empty() {
        title += &format!(" with \"{}\"", filter.words);
    }
    match deck.journal().log().dropped_until() {
        Some(tick) => format!("{title} · since tick {tick}"),
        None => format!("{title} · press a line to see why"),
    }
}
