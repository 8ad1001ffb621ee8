//! The layouts of diagrams, kept until the room for them changes.

use std::sync::Arc;

use bevy::prelude::*;
use glass_kit::{diagram::Diagram, machine::Chart};

#[derive(Default)]
pub struct Diagrams(Vec<(Arc<Chart>, Vec2, Diagram)>);

impl Diagrams {
    pub fn get(&mut self, chart: &Arc<Chart>, size: Vec2) -> &Diagram {
        self.0.retain(|(known, room, _)| known != chart || *room == size);
        let index = self.0.iter().position(|(known, ..)| known == chart).unwrap_or_else(|| {
            self.0.push((chart.clone(), size, Diagram::new(chart, size)));
            self.0.len() - 1
        });
        &self.0[index].2
    }
}
