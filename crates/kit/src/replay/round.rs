//! Where the present round of a run began.

use crate::{Gesture, Score, Simulation};

#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    /// Its first tick.
    pub began: u32,
    /// Whether anything has been pressed since then.
    pub is_played: bool,
}

impl Round {
    /// Takes note of the tick just run, which began with the score `before`.
    pub fn follow(&mut self, simulation: &Simulation, before: Score) {
        let mut gestures = simulation.input().gestures().iter();
        self.is_played |= gestures.any(|gesture| matches!(gesture, Gesture::Press(_)));
        if simulation.score().starts_afresh_after(before) {
            *self = Self { began: simulation.now(), is_played: false };
        }
    }
}
