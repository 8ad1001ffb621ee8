//! How the player is doing.

use bevy_ecs::prelude::*;
use serde::Serialize;

use crate::Player;

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    /// The goal was reached.
    Won,
    /// The game is over.
    Lost,
}

/// The present round's result. The shell keeps it as the round goes on, until `outcome` is set.
/// A game that starts another round calls [`Self::restart`], or sets it back to the default.
// Every stored checksum covers these fields, so a new one needs `#[serde(skip)]`.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Points so far.
    pub points: u64,
    /// Time on the clock, in modes ranked by [`Fastest`](crate::Ranking::Fastest).
    pub ticks: u32,
    /// Stars earned, in modes ranked by [`Stars`](crate::Ranking::Stars).
    pub stars: u8,
    /// Stars that are the player's already, even if the round is then lost or given up.
    #[serde(skip)]
    pub safe_stars: u8,
    /// Set for as long as the round is over.
    pub outcome: Option<Outcome>,
    /// With two players, who has won, for as long as that is on show.
    #[serde(skip)]
    pub winner: Option<Player>,
    #[serde(skip)]
    restarts: u32,
}

impl Score {
    /// Starts another round. Unlike setting it to the default, this is noticed even if nothing had
    /// been scored.
    pub fn restart(&mut self) {
        *self = Self { restarts: self.restarts.wrapping_add(1), ..Self::default() };
    }

    /// Whether going from `before` to this began another round.
    pub(crate) fn starts_afresh_after(self, before: Self) -> bool {
        match before.outcome {
            _ if self.restarts != before.restarts => true,
            Some(_) => self.outcome.is_none(),
            None => self == Self::default() && before != self,
        }
    }
}
