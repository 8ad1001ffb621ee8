//! The timeline, with the buttons that control time.

use bevy::prelude::*;
use glass_host::Order;
use glass_kit::{
    Action, TICKS_A_SECOND,
    canvas::clock_time,
    deck::{Deck, Motion, Seat},
    palette::{DIM, FAINT, GLASS, RED, TEXT, YELLOW},
};

use crate::{
    model::shortcuts::{FASTER, HOLD, SLOWER, STEP_BACK, STEP_ON},
    session::{Ask, PlayingItem, Request},
    ui::{FINGER, Scale, Ui, layout::Cut},
};

/// Upright, a phone has the track in a row of its own.
pub fn height(ui: &Ui) -> f32 {
    if ui.is_upright() { 2.0 * FINGER + 8.0 } else { 52.0 }
}

/// Returns where its track lies.
pub fn draw(ui: &mut Ui, ask: &mut Ask, playing: &PlayingItem, area: Rect) -> Rect {
    let deck = playing.cabinet.deck();
    ui.panel(area, 0.0, GLASS.fade(0.92));
    ui.line(area.min, area.min.with_x(area.max.x), FAINT);
    let mut row = area.inset(if ui.is_phone() { vec2(6.0, 4.0) } else { vec2(12.0, 10.0) });
    let own_row = ui.is_upright().then(|| row.cut_top(FINGER));

    let play = if deck.motion() == Motion::Held { "Play" } else { "Hold" };
    draw_button(ui, ask, &mut row, STEP_BACK, "|◀", 40.0);
    draw_button(ui, ask, &mut row, HOLD, play, if ui.is_phone() { 52.0 } else { 62.0 });
    ui.prefer();
    draw_button(ui, ask, &mut row, STEP_ON, "▶|", 40.0);
    draw_button(ui, ask, &mut row, SLOWER, "−", 32.0);
    ui.text(row.cut_left(44.0).center(), 15.0, TEXT, speed(deck.speed())).centred();
    row.cut_left(if ui.is_phone() { 0.0 } else { 5.0 });
    draw_button(ui, ask, &mut row, FASTER, "+", 32.0);
    // Before the track, which keeps the arrow keys for itself.
    let take_over = if ui.is_phone() { 56.0 } else { 104.0 };
    if deck.seat() == Seat::Spectator && ui.button(row.cut_left(take_over), "Take over") {
        ask.order(playing, Order::TakeOver);
    }

    let mut row = own_row.unwrap_or(row);
    let clock = row.cut_right(112.0).inset(vec2(10.0, 0.0));
    ui.text(clock.right() - Vec2::Y * 8.0, 15.0, TEXT, clock_time(deck.head())).right();
    ui.text(clock.right() + Vec2::Y * 9.0, 12.0, DIM, format!("tick {}", deck.head())).right();
    row.max.x -= 18.0;
    row.min.x += 13.0;
    if let Some(tick) = draw_track(ui, deck, row) {
        ask.order(playing, Order::Hold);
        ask.order(playing, Order::Seek(tick));
    }
    row
}

/// Cuts a button from the left of `row`.
fn draw_button(
    ui: &mut Ui,
    ask: &mut Ask,
    row: &mut Rect,
    shortcut: Action,
    label: &str,
    width: f32,
) {
    let area = row.cut_left(ui.target(width));
    row.cut_left(5.0);
    if ui.keyed_button(area, shortcut.name(), label) {
        ask.game(Request::ControlTime(shortcut));
    }
    if shortcut != HOLD {
        ui.call_it(shortcut.label());
    }
}

/// Returns the tick that the head was dragged to.
fn draw_track(ui: &mut Ui, deck: &Deck, track: Rect) -> Option<u32> {
    let step = (deck.end() / 100).clamp(TICKS_A_SECOND / 6, 10 * TICKS_A_SECOND);
    let scale = Scale { min: 0.0, max: deck.end().max(1) as f32, step: step as f32 };
    let (lit, moved) = ui.track(track, "Timeline", deck.head() as f32, scale);
    let place = |tick: u32| track.left().lerp(track.right(), scale.share(tick as f32));
    let head = place(deck.head());
    let accent = ui.accent;
    if lit {
        ui.frame(track.inflate(3.0), 8.0, accent.width(1.2));
    }
    ui.line(track.left(), track.right(), FAINT.width(4.0));
    ui.line(track.left(), head, accent.width(4.0).glow(0.0).fade(0.8));
    let mut marks: Vec<_> = deck.journal().marks().iter().map(|tick| place(*tick)).collect();
    marks.dedup_by_key(|at| (at.x / 3.0) as i32);
    for at in marks {
        ui.line(at - Vec2::Y * 12.0, at - Vec2::Y * 6.0, YELLOW.width(1.3).glow(0.0));
    }
    let mut hits: Vec<_> = deck.findings().hits().keys().map(|tick| place(*tick)).collect();
    hits.dedup_by_key(|at| (at.x / 4.0) as i32);
    for at in hits {
        ui.disc(at + Vec2::Y * 10.0, 2.5, RED.glow(0.0));
    }
    ui.disc(head, 7.0, TEXT);
    moved.map(|tick| tick.round() as u32)
}

/// `1/4×` or `2×`.
pub fn speed(speed: f32) -> String {
    if speed < 1.0 { format!("1/{}×", speed.recip()) } else { format!("{speed}×") }
}
