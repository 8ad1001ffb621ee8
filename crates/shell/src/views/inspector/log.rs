//! The latest messages and changes of state.

use bevy::prelude::*;
use glass_kit::{
    Setup,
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
    let past = deck.journal().lines().rev().filter(|line| line.tick <= deck.head());
    let mut lines: Vec<_> = past.take((area.height() / LINE) as usize).collect();
    if lines.is_empty() {
        ui.text(area.cut_top(LINE).left(), SIZE, DIM, "None yet.");
    }
    lines.reverse();
    let size = if ui.is_phone() { 12.0 } else { SIZE };
    for line in lines {
        let mut row = area.cut_top(LINE);
        let fade = 1.0 - (deck.head() - line.tick).min(120) as f32 / 400.0;
        ui.text(row.cut_left(4.3 * size).right(), size, DIM, line.tick).right();
        row.cut_left(1.15 * size);
        let text = fitted(&line.text, size, row.width());
        if line.source == Source::Change {
            ui.text(row.left(), size, YELLOW.fade(fade), text).bold();
        } else {
            ui.text(row.left(), size, TEXT.fade(fade), text);
        }
    }
}
