//! A well is an entity: one player's grid, with all else that is theirs. `versus` has two.

use bevy_ecs::{component::Mutable, prelude::*};
use bevy_math::ivec2;
use glass_kit::{Player, prelude::*};

use crate::{
    dealer::Dealer,
    figures::Feats,
    finesse::Presses,
    grid::{self, COLUMNS, Grid},
    play::Early,
    scoring::Tally,
    steer::HeldKeys,
    stray_drop::DropGuard,
};

#[derive(Component, Default)]
#[require(Name::new("Well"), Player, Grid, Tally, Dealer, HeldKeys, DropGuard, Early)]
#[require(Presses, Feats)]
pub struct Well;

/// How far a player's well is from the first, in field pixels.
pub fn offset(player: Player) -> Vec2 {
    match player {
        Player::One => Vec2::ZERO,
        Player::Two => vec2(270.0, 0.0),
    }
}

pub fn middle_of_row(player: Player, y: i32) -> Vec2 {
    offset(player) + grid::centre(ivec2(0, y)).midpoint(grid::centre(ivec2(COLUMNS - 1, y)))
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
