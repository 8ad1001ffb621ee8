//! What a cabinet tells its observers.

use bevy::prelude::*;
use glass_kit::{Score, deck::Happening, inspect::Change};

/// The points or the stars on show have changed: at most once a frame, and by a rewind too.
#[derive(EntityEvent, Clone, Debug)]
pub struct ScoreChanged {
    /// The cabinet.
    pub entity: Entity,
    /// As it is now.
    pub score: Score,
}

/// A round has been won or lost, whoever is playing.
#[derive(EntityEvent, Clone, Debug)]
pub struct RoundOver {
    /// The cabinet.
    pub entity: Entity,
    /// How it ended.
    pub score: Score,
}

/// One of the game's machines has changed state. `Display` on the change tells how.
#[derive(EntityEvent, Clone, Debug)]
pub struct StateChanged {
    /// The cabinet.
    pub entity: Entity,
    /// Which machine, and by which arrow.
    pub change: Change,
}

/// Anything else that the deck reports: a cue for the ear, a milestone, a restart.
#[derive(EntityEvent, Clone, Debug)]
pub struct Happened {
    /// The cabinet.
    pub entity: Entity,
    /// What.
    pub happening: Happening,
}

/// The game's rules have panicked. Observers can keep the run, and then the panic goes on.
#[derive(EntityEvent, Clone, Debug)]
pub struct Crashed {
    /// The cabinet.
    pub entity: Entity,
}
