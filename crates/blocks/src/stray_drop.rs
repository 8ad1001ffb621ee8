//! Drops that were meant for a piece that is gone. They neither throw the next piece nor start the
//! next round.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{edition::Edition, steer::HARD_DROP};

/// After a piece locks by itself, nobody can have seen the next one sooner than this.
pub const LATE_DROP_TICKS: u32 = 10;
/// After a round, the drop key must rest this long before it starts the next.
pub const REST_TICKS: u32 = 45;

#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct DropGuard {
    /// Ticks for which a drop is still ignored.
    ticks_left: u32,
}

impl DropGuard {
    pub fn is_up(&self) -> bool {
        self.ticks_left > 0
    }

    /// Ignores the drops of the next `ticks` ticks.
    pub fn raise(&mut self, ticks: u32, edition: Edition) {
        if edition != Edition::First {
            self.ticks_left = ticks + 1;
        }
    }
}

pub fn declare(rules: &mut Rules, edition: Edition) {
    match edition {
        Edition::First => rules.show::<DropGuard>(),
        _ => rules.track_apart::<DropGuard>(),
    };
}

pub fn lower_guard(mut guards: Query<&mut DropGuard>) {
    for mut guard in &mut guards {
        guard.ticks_left = guard.ticks_left.saturating_sub(1);
    }
}

/// However long the flurry of drops that ended a round goes on, its result stays on screen.
pub fn outlast_flurry(
    input: Res<Input>,
    score: Res<Score>,
    edition: Res<Edition>,
    mut guard: Single<&mut DropGuard>,
) {
    if score.outcome.is_some() && input.pressed(HARD_DROP) {
        guard.raise(REST_TICKS, *edition);
    }
}
