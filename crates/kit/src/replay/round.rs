//! Where the present round of a run began, and how it has gone.

use crate::{Gesture, Player, Score, Simulation, results::Trace};

#[derive(Clone, Copy, Default)]
pub(super) struct Round {
    /// Its first tick.
    pub began: u32,
    /// Whether anything has been pressed since then.
    pub is_played: bool,
    /// The tick in which it was won or lost.
    pub ended: Option<u32>,
    pub trace: Trace,
}

impl Round {
    /// Takes note of the tick just run, which began with the score `before`.
    pub fn follow(&mut self, simulation: &Simulation, before: Score) {
        let score = simulation.score();
        let mut gestures =
            Player::BOTH.into_iter().flat_map(|it| simulation.input().of(it).gestures());
        self.is_played |= gestures.any(|gesture| matches!(gesture, Gesture::Press(_)));
        if score.starts_afresh_after(before) {
            *self = Self { began: simulation.now(), ..Self::default() };
        }
        if self.ended.is_some() {
            return;
        }
        if self.is_played || score.points > 0 {
            self.trace.tick(|| simulation.progress());
        }
        if score.outcome.is_some() {
            self.ended = Some(simulation.now());
        }
    }
}
