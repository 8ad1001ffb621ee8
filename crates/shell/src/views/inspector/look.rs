//! What the inspector's pages have in common.

use bevy::prelude::*;
use glass_host::devices::{Devices, InputEvent};
use glass_kit::{
    debug::{Anatomy, Line, LineKind},
    deck::{Deck, Motion},
    palette::{CYAN, DIM, GREEN, ORANGE, PINK, Pen, TEXT, YELLOW},
};

use crate::ui::{Ui, layout::Cut};

/// The size of the inspector's text, and the distance between its lines.
pub const SIZE: f32 = 14.0;
pub const LINE: f32 = 19.0;

/// Cuts a small heading off the top of `area`.
pub fn heading(ui: &mut Ui, area: &mut Rect, text: &str) {
    let row = area.cut_top(28.0);
    ui.text(row.left(), 12.0, DIM, text.to_uppercase()).bold();
}

/// Each kind of line has a colour, and its words tell the same.
pub fn pen_of(line: &Line) -> Pen {
    match line.kind {
        LineKind::Input => CYAN,
        LineKind::Change => YELLOW,
        LineKind::Spawn => GREEN,
        LineKind::Despawn => ORANGE,
        LineKind::Score => PINK,
        _ => TEXT,
    }
    .glow(0.0)
}

/// What each system did in the tick on show, once time stands still and that has been worked out.
pub fn anatomy(deck: &Deck) -> Option<&Anatomy> {
    deck.findings().anatomy().filter(|it| it.tick == deck.head() && deck.motion() == Motion::Held)
}

/// What to say while the deck is still finding things out.
pub fn working(deck: &Deck) -> Option<String> {
    deck.study_progress().map(|share| format!("Working it out: {:.0}%", 100.0 * share))
}

/// How far the wheel was turned over `area`, away from the player.
pub fn wheel(ui: &Ui, devices: &Devices, area: Rect) -> f32 {
    let is_over = devices.cursor().is_some_and(|at| area.contains(ui.to_window().invert(at)));
    let notches =
        |event: &InputEvent| if let InputEvent::Wheel(notches) = event { *notches } else { 0.0 };
    if is_over { devices.events().iter().map(notches).sum() } else { 0.0 }
}
