//! The built-in games: each as a [`Game`], to put in a cabinet, and as a plugin.

use bevy::prelude::*;
use glass_kit::Game;

use crate::{assets, plugins::ArcadePlugin};

macro_rules! games {
    ($($(#[$doc:meta])* $plugin:ident, $function:ident = $game:expr $(, with $editor:expr)?;)*) => {
        $(
            $(#[$doc])*
            pub fn $function() -> Game {
                $game
            }

            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default)]
            pub struct $plugin;

            impl Plugin for $plugin {
                fn build(&self, app: &mut App) {
                    app.add_plugins((ArcadePlugin, $function() $(, $editor)?));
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

games! {
    /// Asteroids: a ship among meteors.
    AsteroidsPlugin, asteroids = glass_asteroids::game();
    /// Atoms: one click starts a chain reaction.
    AtomsPlugin, atoms = glass_atoms::game(assets::LEVELS), with glass_editors::LevelEditorPlugin;
    /// Falling blocks.
    BlocksPlugin, blocks = glass_blocks::game();
    /// Invaders: a cannon against a marching fleet.
    InvadersPlugin, invaders = glass_invaders::game();
    /// The state-machine lab, with its workshop and lessons.
    StateMachinePlugin, state_machines = glass_statemachine::game(), with glass_editors::WorkshopPlugin;
}
