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
//!
//! Beside Bevy's `DefaultPlugins`, a game's plugin plays that game in your app's window instead.
//! For more than that, add [`HostPlugin`] and spawn [`host::Cabinet`]s, as `examples/embed.rs` does.

mod assets;
pub mod games;
mod launch;
mod plugins;
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "commands/mod.rs")]
mod runner;

pub use games::{
    AllGamesPlugin, AsteroidsPlugin, AtomsPlugin, BlocksPlugin, InvadersPlugin, StateMachinePlugin,
};
pub use glass_asteroids as asteroids;
pub use glass_host as host;
pub use glass_kit as kit;
pub use plugins::{ArcadePlugin, HostPlugin};

/// The plugins, and what a game of your own usually needs.
pub mod prelude {
    pub use bevy::{
        app::{App, AppExit},
        ecs::prelude::*,
    };
    pub use glass_kit::prelude::*;

    pub use crate::{
        AllGamesPlugin, ArcadePlugin, AsteroidsPlugin, AtomsPlugin, BlocksPlugin, HostPlugin,
        InvadersPlugin, StateMachinePlugin,
    };
}
