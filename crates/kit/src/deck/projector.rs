//! A replay as pictures, from first to last.

use super::{Frame, effects::Effects};
use crate::{
    canvas::Canvas,
    replay::{Replay, Run},
};

/// Plays a replay forwards, with its sparks and floating scores. Unlike a deck, it keeps no history.
pub struct Projector {
    run: Run,
    effects: Effects,
}

impl Projector {
    /// One at the start of a replay.
    pub fn new(replay: Replay) -> Self {
        Self { run: Run::of(replay), effects: Effects::default() }
    }

    /// Does one tick's work, or a slice of a long set-up, and says whether it has got to `tick`.
    pub fn approach(&mut self, tick: u32) -> bool {
        if self.run.simulation_mut().load().is_some() {
            return false;
        }
        if self.run.now() < tick {
            self.run.tick();
            self.effects.note(self.run.simulation());
        }
        self.run.now() >= tick
    }

    /// The present tick, drawn on `blank`.
    pub fn frame(&self, blank: Canvas) -> Frame {
        self.effects.frame(self.run.simulation(), blank)
    }

    /// The run.
    pub fn run(&self) -> &Run {
        &self.run
    }
}
