//! Turns the time between frames into ticks.

use std::time::Duration;

use crate::TICKS_A_SECOND;

/// A longer frame counts as this long, so a stall is not followed by a burst of catching up.
const LONGEST_FRAME: Duration = Duration::from_millis(84);

/// The 60 Hz clock. It is told the time, and never asks for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The share of the next tick that has already passed.
    owed: f64,
}

impl Clock {
    /// How many ticks fall due in a frame that took `elapsed`, at `speed` times real time.
    /// Those that the caller has no time to run are not asked for again: the game slows down.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let seconds = elapsed.min(LONGEST_FRAME).as_secs_f64();
        let due = self.owed + seconds * f64::from(speed) * f64::from(TICKS_A_SECOND);
        self.owed = due.fract();
        due as u32
    }

    /// How far time has gone from the last tick towards the next, from 0 to 1.
    pub fn between_ticks(&self) -> f32 {
        self.owed as f32
    }
}
