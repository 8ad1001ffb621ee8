//! What the inspector's pages have in common.

use bevy::prelude::*;
use glass_kit::palette::DIM;

use crate::ui::{Ui, layout::Cut};

/// The size of the inspector's text, and the distance between its lines.
pub const SIZE: f32 = 14.0;
pub const LINE: f32 = 19.0;

/// Cuts a small heading off the top of `area`.
pub fn heading(ui: &mut Ui, area: &mut Rect, text: &str) {
    let row = area.cut_top(28.0);
    ui.text(row.left(), 12.0, DIM, text.to_uppercase()).bold();
}
