//! Finesse: placing each piece with no more presses than it needs. No rule depends on it.

use bevy_ecs::prelude::*;
use bevy_math::IVec2;

use crate::{
    grid::Grid,
    piece::{Piece, Turn},
};

/// What the player has pressed for the piece in play.
#[derive(Component, Clone, Debug, Default)]
pub struct Presses {
    /// Moves and turns. A key that is held counts once.
    pub count: u32,
    pub has_soft_dropped: bool,
}

impl Presses {
    /// Whether they were too many for a piece that came to rest here, in the grid as it was before.
    pub fn are_a_fault(&self, placed: Piece, turns: &[Turn], grid: &Grid) -> bool {
        !self.has_soft_dropped
            && fewest_presses(placed, turns, grid).is_some_and(|fewest| self.count > fewest)
    }
}

/// Tries every place that one press reaches, then two, and so on. A place that no straight drop
/// reaches has no answer.
pub fn fewest_presses(placed: Piece, turns: &[Turn], grid: &Grid) -> Option<u32> {
    let wanted = placed.cells();
    let lands_there =
        |piece: &Piece| piece.dropped(grid).cells().iter().all(|cell| wanted.contains(cell));
    let mut seen = vec![Piece::new(placed.kind)];
    let mut latest = seen.clone();
    let mut presses = 0;
    while !latest.iter().any(lands_there) {
        for piece in std::mem::take(&mut latest) {
            for next in after_one_press(piece, turns, grid) {
                if !seen.contains(&next) {
                    seen.push(next);
                    latest.push(next);
                }
            }
        }
        if latest.is_empty() {
            return None;
        }
        presses += 1;
    }
    Some(presses)
}

/// A tap or a hold to either side, or a turn.
fn after_one_press(piece: Piece, turns: &[Turn], grid: &Grid) -> Vec<Piece> {
    let mut places = Vec::new();
    for step in [IVec2::NEG_X, IVec2::X] {
        let slide = std::iter::successors(Some(piece), |piece| piece.moved(step, grid));
        places.extend(piece.moved(step, grid));
        places.extend(slide.last());
    }
    for turn in turns {
        places.extend(piece.turned(*turn, grid).next());
    }
    places
}
