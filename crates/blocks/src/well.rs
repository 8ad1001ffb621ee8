//! A well is an entity: one player's grid, with all else that is theirs. `versus` has two.

use bevy_ecs::{component::Mutable, prelude::*};
use glass_kit::{Player, prelude::*};

use crate::{
    dealer::Dealer, effects::Afterglow, figures::Feats, finesse::Presses, grid::Grid, play::Early,
    scoring::Tally, steer::HeldKeys, stray_drop::DropGuard,
};

#[derive(Component, Default)]
#[require(Name::new("Well"), Player, Grid, Tally, Dealer, HeldKeys, DropGuard, Early)]
#[require(Presses, Feats, Afterglow)]
pub struct Well;

/// How far a player's well is from the first, in field pixels.
pub fn offset(player: Player) -> Vec2 {
    match player {
        Player::One => Vec2::ZERO,
        Player::Two => vec2(270.0, 0.0),
    }
}

pub fn build_well(mut commands: Commands) {
    commands.spawn(Well);
}

/// One part of a player's well.
pub fn of_mut<'a, C: Component<Mutability = Mutable>>(
    player: Player,
    wells: &'a mut Query<(&Player, &mut C)>,
) -> Mut<'a, C> {
    let own = wells.iter_mut().find(|(owner, _)| **owner == player);
    own.map(|(_, part)| part).expect("each player has a well")
}
