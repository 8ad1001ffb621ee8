//! Cabinets whose replays race another cabinet's game.

use bevy::prelude::*;
use glass_kit::canvas::{Canvas, Gap};

use crate::cabinet::{Cabinet, stopwatch};

/// Makes a [`Cabinet::ghost`] keep pace with this other cabinet, and show in its picture. It is
/// despawned with that.
#[derive(Component, Debug)]
#[relationship(relationship_target = Ghosts)]
pub struct GhostOf(pub Entity);

/// The ghosts that race a cabinet.
#[derive(Component, Debug)]
#[relationship_target(relationship = GhostOf, linked_spawn)]
pub struct Ghosts(Vec<Entity>);

impl Cabinet {
    /// How `leader` stands against this ghost, once that has got to its round.
    pub fn gap_to(&self, leader: &Self) -> Option<Gap> {
        let ghost = self.ghost.as_ref().filter(|_| self.can_race(leader))?;
        ghost.gap(&self.deck, leader.deck.simulation())
    }

    fn can_race(&self, leader: &Self) -> bool {
        let key = |cabinet: &Self| (cabinet.setup().game().name(), cabinet.setup().mode().name());
        key(self) == key(leader)
    }

    pub(crate) fn draw_as_ghost_of(&self, leader: &Self, canvas: &mut Canvas) {
        if let Some(ghost) = self.ghost.as_ref().filter(|_| self.can_race(leader)) {
            ghost.draw(&self.deck, leader.deck.simulation(), canvas);
        }
    }
}

pub(crate) fn keep_pace(
    mut ghosts: Query<(&mut Cabinet, &GhostOf)>,
    leaders: Query<&Cabinet, Without<GhostOf>>,
) {
    for (mut cabinet, GhostOf(leader)) in &mut ghosts {
        let Ok(leader) = leaders.get(*leader) else { continue };
        let Cabinet { deck, ghost, .. } = &mut *cabinet;
        if let Some(ghost) = ghost.as_mut().filter(|_| leader.deck.is_in_step()) {
            ghost.follow(deck, leader.deck.simulation(), &stopwatch());
        }
    }
}
