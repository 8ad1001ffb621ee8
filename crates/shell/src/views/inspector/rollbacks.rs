//! What a game over the network has in the timeline's place: its guesses and its rollbacks.

use bevy::prelude::*;
use glass_kit::{
    TICKS_A_SECOND,
    canvas::grouped,
    deck::{Deck, LinkStatus},
    palette::{CYAN, DIM, FAINT, GLASS, ORANGE, TEXT},
};

use crate::ui::{Ui, layout::Cut};

const TICKS_AT_THE_TOP: f32 = 8.0;
const EXPLANATION: &str = "The picture runs ahead on a guess: that the other player does nothing \
    new. If they did, those ticks are undone and played again. The panel shows what is certain.";

pub fn rollbacks_height(ui: &Ui) -> f32 {
    if ui.is_phone() { 92.0 } else { 108.0 }
}

pub fn draw_rollbacks(ui: &mut Ui, deck: &Deck, status: &LinkStatus, area: Rect) {
    ui.panel(area, 0.0, GLASS.fade(0.92));
    ui.line(area.min, area.min.with_x(area.max.x), FAINT);
    let mut area = area.inset(vec2(12.0, 6.0));
    if !ui.is_phone() {
        let words = area.cut_right(0.32 * area.width()).inset(vec2(14.0, 6.0));
        ui.paragraph(words.min, words.width(), 13.0, DIM, EXPLANATION);
    }

    let seconds = (deck.head() / TICKS_A_SECOND).max(1);
    let sent = status.bytes_sent as f32 / 1024.0 / seconds as f32;
    let ahead = status.ticks.back().map_or(0, |guess| guess.ahead);
    let mut figures = area.cut_left(if ui.is_phone() { 190.0 } else { 236.0 });
    let pitch = figures.height() / 4.0;
    for (pen, text) in [
        (CYAN, format!("— {ahead} ticks guessed")),
        (ORANGE, format!("▮ {} rollbacks", grouped(status.rollbacks.into()))),
        (TEXT, format!("Equal up to tick {}", status.agreed)),
        (TEXT, format!("{sent:.1} KiB a second sent")),
    ] {
        ui.label(figures.cut_top(pitch), 14.0, pen.glow(0.0), &text);
    }

    ui.frame(area, 4.0, FAINT);
    let plot = area.inset(Vec2::splat(5.0));
    let last = status.ticks.len().max(2) - 1;
    let place = |index: usize, ticks: u32| {
        let height = (ticks as f32 / TICKS_AT_THE_TOP).min(1.0);
        plot.max - plot.size() * vec2(1.0 - index as f32 / last as f32, height)
    };
    for (index, guess) in status.ticks.iter().enumerate().filter(|(_, it)| it.rolled_back > 0) {
        ui.line(place(index, 0), place(index, guess.rolled_back), ORANGE.width(2.5).glow(0.0));
    }
    let guesses = status.ticks.iter().enumerate().map(|(index, guess)| place(index, guess.ahead));
    ui.path(guesses, CYAN.width(1.3).glow(0.0));
}
