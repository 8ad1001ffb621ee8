//! Autopilots that play less well: as rivals, and to find how hard a game is for people.

use crate::{Player, Random};

/// A lapse lasts this long: about the time that a person takes to react.
const LAPSE_TICKS: u32 = 15;

/// How well an autopilot plays. A weaker one has lapses, in which its hands stay as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Skill {
    /// It attends for a third of the time.
    Novice,
    /// It attends for two thirds.
    Regular,
    /// It never lapses.
    #[default]
    Expert,
}

impl Skill {
    /// From the weakest.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    /// Its name on screen.
    pub fn label(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Regular => "Regular",
            Self::Expert => "Expert",
        }
    }

    pub(crate) fn attends(self, player: Player, seed: u64, tick: u32) -> bool {
        // Two of them must not lapse together.
        let seed = if player == Player::One { seed } else { !seed };
        let thirds = match self {
            Self::Novice => 1,
            Self::Regular => 2,
            Self::Expert => 3,
        };
        Random::new(seed ^ (u64::from(tick / LAPSE_TICKS) << 32)).below(3) < thirds
    }
}
