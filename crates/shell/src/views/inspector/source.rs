//! A system's own text.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_kit::{
    canvas::text_width,
    debug::Excerpt,
    deck::Deck,
    palette::{DIM, GREEN, TEXT},
};

use super::{
    look::{SIZE, wheel},
    state::{Inspector, Rows},
};
use crate::ui::{Ui, fitted, layout::Cut, panel::Row};

const NO_SOURCE: &str =
    "This game does not offer this source. One line does: .source(sources![self]).";
/// Code is set small enough for a line of this many letters to fit.
const COLUMNS: f32 = 106.0;

/// Draws it in a wide place, a leaf at a time.
pub fn draw(
    ui: &mut Ui,
    inspector: &mut Inspector,
    deck: &Deck,
    system: usize,
    devices: &Devices,
    mut area: Rect,
) {
    let top = area.cut_top(28.0);
    let Some(Excerpt { path, first_line, lines, .. }) =
        deck.simulation().system(system).and_then(|it| it.source)
    else {
        ui.label(top, SIZE, DIM, NO_SOURCE);
        return;
    };
    ui.label(top, 12.0, DIM, &format!("SOURCE · {path}")).bold();
    let size = (area.width() / (COLUMNS * text_width("0", 1.0))).clamp(11.0, SIZE);
    let pitch = size + 3.0;
    let leaf = &mut inspector.source_leaf;
    *leaf = leaf.saturating_add_signed(-wheel(ui, devices, area).round().clamp(-1.0, 1.0) as isize);
    for index in ui.pages(&mut area, pitch, lines.len(), leaf) {
        let mut row = area.cut_top(pitch);
        ui.text(row.cut_left(3.0 * size).right(), size, DIM, first_line + index).right();
        row.cut_left(size);
        let pen = if lines[index].trim_start().starts_with("//") { GREEN.fade(0.8) } else { TEXT };
        ui.text(row.left(), size, pen.glow(0.0), fitted(lines[index], size, row.width()));
    }
}

/// Adds it to a phone's page, where its lines wrap.
pub fn add_rows(rows: &mut Rows, excerpt: Option<&Excerpt>) {
    let Some(excerpt) = excerpt else { return rows.aside(NO_SOURCE) };
    rows.heading(format!("Source · {}", excerpt.path), None);
    rows.0.extend(excerpt.lines.iter().map(|line| Row::Code(line.replace("    ", "  "))));
}
