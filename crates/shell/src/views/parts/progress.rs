//! A plate that shows how far some slow work has got.

use bevy::prelude::*;
use glass_kit::palette::{DIM, FAINT, TEXT};

use crate::ui::{Ui, layout::Cut};

const WIDTH: f32 = 420.0;

pub fn draw_progress(ui: &mut Ui, area: Rect, heading: &str, progress: f32) {
    draw_plate(ui, area, 96.0, heading, progress);
}

/// Says whether it was cancelled.
pub fn draw_cancellable(ui: &mut Ui, area: Rect, heading: &str, progress: f32) -> bool {
    let rest = draw_plate(ui, area, 140.0, heading, progress);
    let button = rest.middle(vec2(120.0, ui.target(34.0)));
    ui.button(button, "Cancel")
}

/// Returns the room that is left on the plate.
fn draw_plate(ui: &mut Ui, area: Rect, height: f32, heading: &str, progress: f32) -> Rect {
    let accent = ui.accent;
    let plate = Rect::from_center_size(area.center(), vec2(WIDTH.min(area.width() - 16.0), height));
    ui.plate(plate, false);
    let mut inside = plate.inset(vec2(24.0, 14.0));
    let top = inside.cut_top(40.0);
    ui.text(top.left(), 18.0, TEXT, heading);
    ui.text(top.right(), 18.0, DIM, format!("{:.0}%", 100.0 * progress)).right();
    let bar = inside.cut_top(22.0);
    ui.line(bar.left(), bar.right(), FAINT.width(6.0));
    ui.line(bar.left(), bar.left().lerp(bar.right(), progress), accent.width(6.0));
    inside
}
