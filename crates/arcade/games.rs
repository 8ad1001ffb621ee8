//! The built-in games, each as a plugin.

use bevy::prelude::*;

use crate::{ArcadePlugin, assets};

macro_rules! game_plugins {
    ($($(#[$doc:meta])* $plugin:ident = $game:expr;)*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default)]
            pub struct $plugin;

            impl Plugin for $plugin {
                fn build(&self, app: &mut App) {
                    app.add_plugins((ArcadePlugin, $game));
                }
            }
        )*

        /// Every built-in game.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct AllGamesPlugin;

        impl Plugin for AllGamesPlugin {
            fn build(&self, app: &mut App) {
                app.add_plugins(($($plugin),*));
            }
        }
    };
}

game_plugins! {
    /// Asteroids: a ship among meteors.
    AsteroidsPlugin = glass_asteroids::game();
    /// Atoms: one click starts a chain reaction.
    AtomsPlugin = glass_atoms::game(assets::LEVELS);
    /// Falling blocks.
    BlocksPlugin = glass_blocks::game();
    /// Invaders: a cannon against a marching fleet.
    InvadersPlugin = glass_invaders::game();
    /// The state-machine lab.
    StateMachinePlugin = glass_statemachine::game();
}
