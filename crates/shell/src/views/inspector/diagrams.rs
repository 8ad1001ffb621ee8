//! The layouts of diagrams, kept until the room for them changes.

use std::sync::Arc;

use bevy::prelude::*;
use glass_kit::{
    diagram::Diagram,
    machine::{Chart, MachineView},
};

#[derive(Default)]
pub struct Diagrams {
    layouts: Vec<(Arc<Chart>, Vec2, Diagram)>,
    /// For a width.
    heights: Vec<(Arc<Chart>, f32, f32)>,
}

impl Diagrams {
    /// An editor makes a new chart with each change.
    pub fn keep_only(&mut self, machines: &[MachineView]) {
        let is_on_show = |chart: &Arc<Chart>| machines.iter().any(|view| view.chart == *chart);
        self.layouts.retain(|(chart, ..)| is_on_show(chart));
        self.heights.retain(|(chart, ..)| is_on_show(chart));
    }

    pub fn height(&mut self, chart: &Arc<Chart>, width: f32) -> f32 {
        self.heights.retain(|(_, known, _)| *known == width);
        let index =
            self.heights.iter().position(|(known, ..)| known == chart).unwrap_or_else(|| {
                self.heights.push((chart.clone(), width, Diagram::height_for(chart, width)));
                self.heights.len() - 1
            });
        self.heights[index].2
    }

    pub fn get(&mut self, chart: &Arc<Chart>, size: Vec2) -> &Diagram {
        self.layouts.retain(|(known, room, _)| known != chart || *room == size);
        let index =
            self.layouts.iter().position(|(known, ..)| known == chart).unwrap_or_else(|| {
                self.layouts.push((chart.clone(), size, Diagram::new(chart, size)));
                self.layouts.len() - 1
            });
        &self.layouts[index].2
    }
}
