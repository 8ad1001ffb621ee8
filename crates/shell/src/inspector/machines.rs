//! The page of live diagrams.

use std::sync::Arc;

use bevy::prelude::*;
use glass_kit::{
    diagram::Diagram,
    machine::{Chart, MachineView},
    palette::DIM,
};

use super::{Inspector, SIZE};
use crate::ui::{Ui, layout::Cut};

/// Layouts, kept until the room for them changes.
#[derive(Default)]
pub struct Diagrams(Vec<(Arc<Chart>, Vec2, Diagram)>);

impl Diagrams {
    fn get(&mut self, chart: &Arc<Chart>, size: Vec2) -> &Diagram {
        self.0.retain(|(known, room, _)| known != chart || *room == size);
        let index = self.0.iter().position(|(known, ..)| known == chart).unwrap_or_else(|| {
            self.0.push((chart.clone(), size, Diagram::new(chart, size)));
            self.0.len() - 1
        });
        &self.0[index].2
    }
}

/// Draws as many diagrams as fit, and returns the room that is left.
pub fn draw(
    ui: &mut Ui,
    inspector: &mut Inspector,
    machines: &[MachineView],
    mut area: Rect,
) -> Rect {
    if machines.is_empty() {
        ui.text(area.cut_top(40.0).left(), SIZE, DIM, "This mode has no state machine.");
    }
    let width = area.width();
    let height = |view: &MachineView| Diagram::height_for(&view.chart, width) + 8.0;
    let mut shown = 0..machines.len();
    if machines.iter().map(height).sum::<f32>() > area.height() {
        let tallest = machines.iter().map(height).fold(0.0, f32::max);
        shown = ui.pages(&mut area, tallest, machines.len(), &mut inspector.leaf);
    }
    for view in &machines[shown] {
        let room = area.cut_top(height(view)).inset(vec2(0.0, 4.0));
        inspector.diagrams.get(&view.chart, room.size().round()).draw(ui, room.min, view);
    }
    area
}
