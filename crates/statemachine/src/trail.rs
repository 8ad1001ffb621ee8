//! Where an object has lately been. Only the picture uses this.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

#[derive(Component, Clone, Debug)]
pub struct Trail {
    /// The newest first.
    places: VecDeque<Vec2>,
    length: usize,
}

impl Trail {
    pub fn of_length(length: usize) -> Self {
        Self { places: VecDeque::new(), length }
    }

    pub fn extend(&mut self, at: Vec2) {
        self.places.push_front(at);
        self.places.truncate(self.length);
    }

    /// Each place, newest first, with a freshness that falls from 1 to 0.
    pub fn places(&self) -> impl Iterator<Item = (Vec2, f32)> + Clone {
        let freshness = |age| 1.0 - age as f32 / self.length as f32;
        self.places.iter().enumerate().map(move |(age, at)| (*at, freshness(age)))
    }

    /// The way from the last place but one to the last.
    pub fn last_step(&self) -> Vec2 {
        self.places.get(1).map_or(Vec2::ZERO, |before| self.places[0] - *before)
    }
}
