//! The page of live diagrams.

use bevy::prelude::*;
use glass_kit::{diagram::Diagram, machine::MachineView, palette::DIM};

use super::{look::SIZE, state::Inspector};
use crate::{
    session::PlayingItem,
    ui::{Ui, layout::Cut},
};

/// Draws as many diagrams as fit, and returns the room that is left.
pub fn draw(ui: &mut Ui, inspector: &mut Inspector, playing: &PlayingItem, mut area: Rect) -> Rect {
    let deck = playing.cabinet.deck();
    let mut machines = deck.simulation().diagrams(inspector.selected);
    // During a seek, a lone machine is as in the picture on show, and a crowd is not yet counted.
    if let Some(frame) = playing.view.frame().filter(|_| !deck.is_in_step()) {
        for (index, view) in machines.iter_mut().enumerate() {
            let remembered = frame.machines.get(index).filter(|_| view.counts.is_empty());
            *view = remembered.cloned().unwrap_or(MachineView::idle(view.chart.clone()));
        }
    }
    if machines.is_empty() {
        ui.text(area.cut_top(40.0).left(), SIZE, DIM, "This mode has no state machine.");
    }
    let width = area.width();
    let height = |view: &MachineView| Diagram::height_for(&view.chart, width) + 8.0;
    let mut shown = 0..machines.len();
    if machines.len() > 1 && machines.iter().map(height).sum::<f32>() > area.height() {
        let tallest = machines.iter().map(height).fold(0.0, f32::max);
        shown = ui.pages(&mut area, tallest, machines.len(), &mut inspector.leaf);
    }
    for view in &machines[shown] {
        let room = area.cut_top(height(view)).inset(vec2(0.0, 4.0));
        inspector.diagrams.get(&view.chart, room.size().round()).draw(ui, room.min, view);
    }
    area
}
