//! The timeline, with the buttons that control time.

use bevy::prelude::*;
use glass_kit::{
    TICKS_A_SECOND,
    canvas::clock_time,
    deck::{Motion, Seat},
    palette::{DIM, FAINT, GLASS, TEXT, YELLOW},
};

use super::Session;
use crate::{
    shortcuts::{FASTER, HOLD, SLOWER, STEP_BACK, STEP_ON},
    ui::{Scale, Ui, layout::Cut},
};

pub const HEIGHT: f32 = 52.0;

pub fn draw(ui: &mut Ui, session: &mut Session, area: Rect) {
    ui.panel(area, 0.0, GLASS.fade(0.92));
    ui.line(area.min, area.min.with_x(area.max.x), FAINT);
    let mut row = area.inset(vec2(12.0, 10.0));

    let play = if session.deck.motion() == Motion::Held { "Play" } else { "Hold" };
    let buttons =
        [(STEP_BACK, "|◀", 40.0), (HOLD, play, 62.0), (STEP_ON, "▶|", 40.0), (SLOWER, "−", 32.0)];
    for (shortcut, label, width) in buttons {
        if ui.keyed_button(row.cut_left(width), shortcut.name(), label) {
            session.control_time(shortcut);
        }
        if shortcut == HOLD {
            ui.prefer();
        }
        row.cut_left(5.0);
    }
    ui.text(row.cut_left(44.0).center(), 15.0, TEXT, speed(session.deck.speed())).centred();
    row.cut_left(5.0);
    if ui.button(row.cut_left(32.0), "+") {
        session.control_time(FASTER);
    }
    if session.deck.seat() == Seat::Spectator && ui.button(row.cut_right(104.0), "Take over") {
        session.deck.take_over();
    }

    let deck = &mut session.deck;
    let clock = row.cut_right(112.0).inset(vec2(10.0, 0.0));
    ui.text(clock.right() - Vec2::Y * 8.0, 15.0, TEXT, clock_time(deck.head())).right();
    ui.text(clock.right() + Vec2::Y * 9.0, 12.0, DIM, format!("tick {}", deck.head())).right();

    let track = row.inset(vec2(18.0, 0.0));
    let step = (deck.end() / 100).clamp(TICKS_A_SECOND / 6, 10 * TICKS_A_SECOND);
    let scale = Scale { min: 0.0, max: deck.end().max(1) as f32, step: step as f32 };
    let (lit, moved) = ui.track(track, "Timeline", deck.head() as f32, scale);
    if let Some(tick) = moved {
        deck.hold();
        deck.move_head(tick.round() as u32);
    }
    let place = |tick: u32| track.left().lerp(track.right(), scale.share(tick as f32));
    let (head, accent) = (place(deck.head()), ui.accent);
    if lit {
        ui.frame(track.inflate(3.0).inset(vec2(-8.0, 0.0)), 8.0, accent.width(1.2));
    }
    ui.line(track.left(), track.right(), FAINT.width(4.0));
    ui.line(track.left(), head, accent.width(4.0).glow(0.0).fade(0.8));
    let mut marks: Vec<_> = deck.journal().marks().iter().map(|tick| place(*tick)).collect();
    marks.dedup_by_key(|at| (at.x / 3.0) as i32);
    for at in marks {
        ui.line(at - Vec2::Y * 12.0, at - Vec2::Y * 6.0, YELLOW.width(1.3).glow(0.0));
    }
    ui.disc(head, 7.0, TEXT);
}

/// `1/4×` or `2×`.
pub fn speed(speed: f32) -> String {
    if speed < 1.0 { format!("1/{}×", speed.recip()) } else { format!("{speed}×") }
}
