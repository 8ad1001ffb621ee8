//! How often an editor looks at its file, and tries again a write that failed.

use std::time::Duration;

use bevy::prelude::*;

const EVERY: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct NextLook(Duration);

impl NextLook {
    pub fn is_due(&self, time: &Time<Real>) -> bool {
        time.elapsed() >= self.0
    }

    /// Says whether it is due, and if so begins the wait for the next.
    pub fn take(&mut self, time: &Time<Real>) -> bool {
        let is_due = self.is_due(time);
        if is_due {
            self.0 = time.elapsed() + EVERY;
        }
        is_due
    }
}
