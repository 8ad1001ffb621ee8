//! Tells the game in play of the player's best round, for it to show the gap to.

use bevy::prelude::*;
use glass_host::{BestRound, Cabinet};
use glass_kit::deck::Seat;

use super::rounds::Rounds;
use crate::model::scores::{Board, Scores, level_of};

pub fn tell(played: Single<(&Cabinet, &Rounds, &mut BestRound)>, scores: Res<Scores>) {
    let (cabinet, rounds, mut best_round) = played.into_inner();
    let deck = cabinet.deck();
    let setup = cabinet.setup();
    let is_a_race = deck.seat() == Seat::Player && !deck.is_practice() && level_of(setup).is_none();
    let present = rounds.get(deck.run().round_began()).map(|round| round.id());
    let mut figures = Vec::new();
    if is_a_race && let Some(best) = scores.book().best_but(&Board::from(setup), present) {
        for stat in setup.mode().all_stats() {
            figures.extend(best.figure(stat).map(|value| (stat, value)));
        }
    }
    best_round.set_if_neq(BestRound(figures));
}
