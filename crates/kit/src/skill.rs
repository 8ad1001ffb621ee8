//! Autopilots that play less well, to find how hard a game is for people.

use crate::Random;

/// A lapse lasts this long: about the time that a person takes to react.
const LAPSE_TICKS: u32 = 15;

/// How well an autopilot plays. A weaker one has lapses, in which its hands stay as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// It attends for a third of the time.
    Novice,
    /// It attends for two thirds.
    Regular,
    /// It never lapses.
    Expert,
}

impl Skill {
    /// From the weakest.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    pub(crate) fn attends(self, seed: u64, tick: u32) -> bool {
        let thirds = match self {
            Self::Novice => 1,
            Self::Regular => 2,
            Self::Expert => 3,
        };
        Random::new(seed ^ (u64::from(tick / LAPSE_TICKS) << 32)).below(3) < thirds
    }
}
