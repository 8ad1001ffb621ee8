//! How the player is doing.

use bevy_ecs::prelude::*;
use serde::Serialize;

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    /// The goal was reached.
    Won,
    /// The game is over.
    Lost,
}

/// The present round's result. The shell enters it in the score table when `outcome` is set, or
/// when the player leaves. A game that starts another round sets it back to the default.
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
    /// Set for as long as the round is over.
    pub outcome: Option<Outcome>,
}
