//! The latest messages and changes of state.

use bevy::prelude::*;
use glass_kit::{
    Setup,
    canvas::wrap,
    deck::{Deck, Source},
    palette::{DIM, TEXT, YELLOW},
};

use super::look::{LINE, SIZE, heading};
use crate::ui::{Ui, fitted, layout::Cut};

/// Takes the room beneath the game for the log. On a phone it is a page of the panel instead.
pub fn cut_log(ui: &Ui, area: &mut Rect, setup: &Setup) -> Option<Rect> {
    if ui.is_phone() {
        return None;
    }
    let screen = setup.mode().screen_size();
    let spare = area.height() - area.width() * screen.y / screen.x;
    Some(area.cut_bottom(spare.clamp(110.0, 320.0)).inset(vec2(14.0, 4.0)))
}

pub fn draw_log(ui: &mut Ui, deck: &Deck, mut area: Rect) {
    heading(ui, &mut area, "Messages and changes of state");
    let size = if ui.is_phone() { 12.0 } else { SIZE };
    let width = area.width() - 5.45 * size;
    let most_rows = (area.height() / LINE) as usize;
    let past = deck.journal().lines().rev().filter(|line| line.tick <= deck.head());
    // From the bottom up. A phone is too narrow for a line, so there it takes several rows.
    let mut rows = Vec::new();
    for line in past.take(most_rows) {
        let parts = if ui.is_phone() { wrap(&line.text, size, width) } else { vec![&*line.text] };
        rows.extend(
            parts.into_iter().enumerate().take(3).rev().map(|(index, text)| (line, index, text)),
        );
    }
    if rows.is_empty() {
        ui.text(area.cut_top(LINE).left(), SIZE, DIM, "None yet.");
    }
    rows.truncate(most_rows);
    for (line, index, text) in rows.into_iter().rev() {
        let mut row = area.cut_top(LINE);
        if index == 0 {
            ui.text(row.left() + Vec2::X * 4.3 * size, size, DIM, line.tick).right();
        }
        let at = row.cut_right(width).left();
        let fade = 1.0 - (deck.head() - line.tick).min(120) as f32 / 400.0;
        let text = fitted(text, size, width);
        if line.source == Source::Change {
            ui.text(at, size, YELLOW.fade(fade), text).bold();
        } else {
            ui.text(at, size, TEXT.fade(fade), text);
        }
    }
}
