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

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_in_ten_seconds(rate: u32, speed: f32) -> u32 {
        let mut clock = Clock::default();
        (0..10 * rate).map(|_| clock.advance(Duration::from_secs(1) / rate, speed)).sum()
    }

    #[test]
    fn every_display_gets_sixty_ticks_a_second() {
        for rate in [15, 30, 60, 75, 144, 240] {
            assert!(ticks_in_ten_seconds(rate, 1.0).abs_diff(600) <= 1, "at {rate} Hz");
        }
    }

    #[test]
    fn speed_scales_the_ticks() {
        assert!(ticks_in_ten_seconds(60, 0.125).abs_diff(75) <= 1);
        assert!(ticks_in_ten_seconds(60, 8.0).abs_diff(4800) <= 1);
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(2), 1.0), 5);
        assert_eq!(clock.advance(Duration::from_secs(1) / 60, 1.0), 1);
    }
}
