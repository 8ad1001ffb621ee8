//! The cabinet that the player is at.

use bevy::{ecs::query::QueryData, prelude::*};
use glass_host::{BestRound, Cabinet, Seating, View, controls::Controls};
use glass_kit::deck::Motion;

use super::{rounds::Rounds, time::TimeControls};

/// It is being played or watched. There is at most one.
#[derive(Component)]
#[require(Rounds, TimeControls, BestRound)]
pub struct Played;

/// All that a view can see of it.
#[derive(QueryData)]
pub struct Playing {
    pub entity: Entity,
    pub cabinet: &'static Cabinet,
    pub seating: &'static Seating,
    pub view: &'static View,
    pub controls: &'static Controls,
    pub rounds: &'static Rounds,
    pub time: &'static TimeControls,
}

impl PlayingItem<'_, '_> {
    /// What tells its present run from every other.
    pub fn run(&self) -> (Entity, u32) {
        (self.entity, self.rounds.run)
    }

    /// Whether the picture changes by itself.
    pub fn is_busy(&self) -> bool {
        let deck = self.cabinet.deck();
        deck.motion() != Motion::Held || !deck.is_in_step() || deck.study_progress().is_some()
    }
}
