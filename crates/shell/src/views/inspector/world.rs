//! The page of overlays, entity counts and the selected object.

use bevy::prelude::*;
use glass_kit::{
    canvas::{grouped, wrap},
    deck::Deck,
    palette::{DIM, TEXT, YELLOW},
};

use super::{
    look::{LINE, SIZE, heading},
    state::Inspector,
};
use crate::{
    ui::{Ui, fitted, layout::Cut},
    views::parts::names::titled,
};

pub fn draw(ui: &mut Ui, inspector: &mut Inspector, deck: &Deck, mut area: Rect) {
    if !ui.is_phone() {
        heading(ui, &mut area, "Overlays");
    }
    let overlays = deck.simulation().overlays();
    let rows = overlays.len().div_ceil(2) as u32;
    let grid = area.cut_top((ui.target(30.0) + 4.0) * rows as f32 - 4.0);
    for (index, overlay) in overlays.into_iter().enumerate() {
        let on = inspector.overlays.contains(&overlay);
        if ui.switch(grid.cell(uvec2(2, rows), 4.0, index), &titled(overlay), on) {
            if on {
                inspector.overlays.retain(|other| *other != overlay);
            } else {
                inspector.overlays.push(overlay);
            }
        }
    }
    area.cut_top(if ui.is_phone() { 4.0 } else { 8.0 });
    draw_selected(ui, inspector, deck, &mut area);
    area.cut_top(8.0);
    draw_census(ui, deck, area);
}

fn draw_selected(ui: &mut Ui, inspector: &mut Inspector, deck: &Deck, area: &mut Rect) {
    let simulation = deck.simulation();
    let mut top = area.cut_top(ui.target(26.0) + 2.0);
    if ui.button(top.cut_right(130.0).cut_top(ui.target(26.0)), "Next object") {
        inspector.selected = simulation.object_after(inspector.selected);
    }
    heading(ui, &mut top.middle(vec2(top.width(), 28.0)), "Selected object");
    let components = inspector.selected.map(|entity| (entity, simulation.components(entity)));
    let Some((entity, components)) = components.filter(|(_, all)| !all.is_empty()) else {
        let help =
            if inspector.selected.is_some() { "It is gone." } else { "Click one in the game." };
        ui.text(area.cut_top(LINE).left(), SIZE, DIM, help);
        return;
    };
    let width = area.width();
    let name = fitted(&simulation.label(entity), SIZE, width);
    ui.text(area.cut_top(LINE + 2.0).left(), SIZE, YELLOW, name).bold();
    for component in &components {
        for (row, line) in wrap(component, SIZE - 1.0, width - 16.0).into_iter().take(3).enumerate()
        {
            if area.height() >= LINE {
                let indent = if row == 0 { 0.0 } else { 16.0 };
                ui.text(area.cut_top(LINE - 1.0).left() + Vec2::X * indent, SIZE - 1.0, TEXT, line);
            }
        }
    }
}

pub fn draw_census(ui: &mut Ui, deck: &Deck, mut area: Rect) {
    if area.height() < 28.0 + LINE {
        return;
    }
    let mut census = deck.simulation().census();
    let total: u64 = census.iter().map(|(_, count)| u64::from(*count)).sum();
    heading(ui, &mut area, &format!("Entities: {}", grouped(total)));
    let rows = (area.height() / LINE) as usize;
    let columns = if census.len() > rows { 2 } else { 1 };
    // The counts on show always add up to the total.
    if census.len() > rows * columns {
        census.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let others = census.split_off(rows * columns - 1);
        let count = others.iter().map(|(_, count)| count).sum();
        census.push((format!("of {} other kinds", others.len()), count));
    }
    let grid = area.cut_top(rows as f32 * LINE);
    for (index, (kind, count)) in census.iter().enumerate() {
        let mut cell = grid.cell(uvec2(columns as u32, rows as u32), 0.0, index);
        let number = cell.cut_left(if total > 99_999 { 80.0 } else { 52.0 });
        ui.text(number.right(), SIZE, TEXT, grouped((*count).into())).right();
        ui.text(cell.left() + Vec2::X * 10.0, SIZE, DIM, fitted(kind, SIZE, cell.width() - 10.0));
    }
}
