//! Classic games on Bevy's ECS, which you can see through.
//!
//! Each game is a plugin. Adding one to an empty `App` gives a whole program: window, sound, menus,
//! inspector, rewind, replays, scores and the command line.
//!
//! ```no_run
//! use glass_arcade::prelude::*;
//!
//! fn main() -> AppExit {
//!     App::new().add_plugins(AsteroidsPlugin).run()
//! }
//! ```
//!
//! With several games, the program opens on a launcher. A game of your own is a [`kit::Game`],
//! added beside [`ArcadePlugin`]: `examples/pong.rs` is a complete one.

mod assets;
mod games;
mod launch;
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "commands/mod.rs")]
mod runner;

use bevy::prelude::*;

pub use games::{
    AllGamesPlugin, AsteroidsPlugin, AtomsPlugin, BlocksPlugin, InvadersPlugin, StateMachinePlugin,
};
pub use glass_kit as kit;

/// The plugins, and what a game of your own usually needs.
pub mod prelude {
    pub use bevy::{
        app::{App, AppExit},
        ecs::prelude::*,
    };
    pub use glass_kit::prelude::*;

    pub use crate::{
        AllGamesPlugin, ArcadePlugin, AsteroidsPlugin, AtomsPlugin, BlocksPlugin, InvadersPlugin,
        StateMachinePlugin,
    };
}

/// Makes `App::run` read the command line and serve whichever games were added.
///
/// It adds the engine itself, once it knows that a window is wanted, so leave out Bevy's
/// `DefaultPlugins`. The plugins of the built-in games add this one.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<kit::Games>().set_runner(runner::run);
    }

    fn finish(&self, app: &mut App) {
        assert!(app.world().contains_resource::<launch::Launched>(), "{}", launch::ENGINE_ADDED);
    }

    fn is_unique(&self) -> bool {
        false
    }
}
