//! The page of systems, and the plot of how long they take.

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::{
    deck::Deck,
    palette::{DIM, FAINT, GREEN, TEXT},
};

use super::{
    look::{LINE, SIZE, heading},
    state::Inspector,
};
use crate::ui::{Ui, fitted, layout::Cut};

pub const PLOT_HEIGHT: f32 = 104.0;

pub fn draw(ui: &mut Ui, inspector: &mut Inspector, deck: &Deck, mut area: Rect) {
    if ui.is_phone() {
        return draw_in_pages(ui, inspector, deck, area);
    }
    draw_plot(ui, deck, area.cut_bottom(PLOT_HEIGHT));
    heading(ui, &mut area, "Systems of a tick, in order");
    let systems = deck.simulation().systems();
    let columns = if systems.len() as f32 * LINE > area.height() { 2 } else { 1 };
    let rows = systems.len().div_ceil(columns).max(1);
    let pitch = (area.height() / rows as f32).min(LINE);
    let size = (SIZE * pitch / LINE).min(if columns == 1 { SIZE } else { 12.0 });
    for (index, name) in systems.iter().enumerate() {
        let column = area.cell(uvec2(columns as u32, 1), 4.0, index / rows);
        let at = column.min + vec2(18.0, pitch * ((index % rows) as f32 + 0.5));
        ui.text(at, size, DIM, index + 1).right();
        ui.text(at + Vec2::X * 8.0, size, TEXT, fitted(name, size, column.width() - 26.0));
    }
}

/// On a phone the text cannot shrink to fit.
fn draw_in_pages(ui: &mut Ui, inspector: &mut Inspector, deck: &Deck, mut area: Rect) {
    heading(ui, &mut area, "Systems of a tick, in order");
    let systems = deck.simulation().systems();
    for index in ui.pages(&mut area, LINE, systems.len(), &mut inspector.leaf) {
        let mut row = area.cut_top(LINE);
        ui.text(row.cut_left(20.0).right(), SIZE, DIM, index + 1).right();
        row.cut_left(8.0);
        ui.label(row, SIZE, TEXT, &systems[index]);
    }
}

pub fn draw_plot(ui: &mut Ui, deck: &Deck, mut area: Rect) {
    let times = deck.journal().times();
    let worst = times.clone().max().unwrap_or_default();
    let mean = times.clone().sum::<Duration>() / times.len().max(1) as u32;
    let figures = format!("mean {mean:.0?}, worst {worst:.0?}");
    ui.text(area.clone().cut_top(28.0).right(), 13.0, TEXT, figures).right();
    heading(ui, &mut area, "Tick time");
    ui.frame(area, 4.0, FAINT);
    let plot = area.inset(Vec2::splat(5.0));
    let last = times.len().max(2) - 1;
    let points = times.enumerate().map(|(index, time)| {
        let height = time.as_secs_f32() / worst.as_secs_f32().max(1e-6);
        vec2(plot.min.x, plot.max.y) + plot.size() * vec2(index as f32 / last as f32, -height)
    });
    ui.path(points, GREEN.width(1.2).glow(0.0));
}
