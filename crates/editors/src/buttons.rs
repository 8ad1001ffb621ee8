//! A button that is not always of use.

use bevy::prelude::*;
use glass_kit::palette::{DIM, FAINT};
use glass_shell::editing::Ui;

/// A button that is there, but faint, while it would do nothing. It keeps the focus all the same.
pub fn button(ui: &mut Ui, area: Rect, label: &str, is_useful: bool) -> bool {
    if is_useful {
        return ui.button(area, label);
    }
    let (is_lit, _) = ui.hotspot(area, label, label);
    ui.frame(area, 8.0, if is_lit { DIM } else { FAINT.fade(0.6) });
    let size = ui.shrunk(label, 14.0, area.width() - 10.0);
    ui.text(area.center(), size, DIM.fade(0.6), label).centred();
    false
}
