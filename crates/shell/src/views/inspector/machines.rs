//! The page of live diagrams.

use bevy::prelude::*;
use glass_kit::{machine::MachineView, palette::DIM};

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
            let remembered = frame
                .machines
                .get(index)
                .filter(|it| it.chart == view.chart && view.counts.is_empty());
            *view = remembered.cloned().unwrap_or(MachineView::idle(view.chart.clone()));
        }
    }
    if machines.is_empty() {
        ui.text(area.cut_top(40.0).left(), SIZE, DIM, "This mode has no state machine.");
    }
    inspector.diagrams.keep_only(&machines);
    let width = area.width();
    let heights: Vec<_> =
        machines.iter().map(|view| inspector.diagrams.height(&view.chart, width) + 8.0).collect();
    let mut shown = 0..machines.len();
    if machines.len() > 1 && heights.iter().sum::<f32>() > area.height() {
        let tallest = heights.iter().copied().fold(0.0, f32::max);
        shown = ui.pages(&mut area, tallest, machines.len(), &mut inspector.leaf);
    }
    for index in shown {
        let view = &machines[index];
        let room = area.cut_top(heights[index]).inset(vec2(0.0, 4.0));
        inspector.diagrams.get(&view.chart, room.size().round()).draw(ui, room.min, view);
    }
    area
}
