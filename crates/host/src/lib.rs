//! Runs Glass Arcade's games inside any Bevy app. A running game is an entity.
//!
//! | Piece | Is |
//! |---|---|
//! | [`Cabinet`] | the component that owns a run and says who plays it. Spawn it to start, despawn it to stop |
//! | [`Screen`] | where its picture goes: a window, an image, or nowhere |
//! | [`Seating`] | who is in each seat: a person at the keyboard or a gamepad, or the computer |
//! | [`GhostOf`] | makes a cabinet with a replay race another |
//! | [`CabinetCommand`] | a message that holds, steps, seeks, retunes or restarts it: the only way to change it |
//! | [`ScoreChanged`], [`StateChanged`], [`RoundOver`], [`Happened`] | entity events, for observers |
//!
//! It never sets the `App`'s runner, reads the command line or touches a file. Most programs want
//! `glass_arcade::HostPlugin`, which is [`CabinetsPlugin`] with the arcade's shader and sounds.

mod autoplay;
mod cabinet;
mod camera;
pub mod capture;
mod commands;
pub mod controls;
pub mod devices;
mod events;
mod ghosts;
mod mistakes;
pub mod paint;
mod screen;
pub mod sound;
mod staging;
mod systems;
#[cfg(test)]
mod tests;
mod ticking;

use bevy::prelude::*;

pub use autoplay::Autoplay;
pub use cabinet::{Cabinet, Seeding, fresh_seed};
pub use commands::{CabinetCommand, Order};
pub use controls::{Covered, Seating, Sitter};
pub use events::{Crashed, Happened, RoundOver, ScoreChanged, StateChanged};
pub use ghosts::{GhostOf, Ghosts};
#[cfg(not(target_arch = "wasm32"))]
pub use glass_net as net;
pub use mistakes::MistakeFound;
pub use screen::{BestRound, Screen, SeeThrough, View};
pub use sound::Silent;
pub use staging::Staging;
pub use systems::HostSystems;

/// Runs every [`Cabinet`]. It may be added before or after the engine's plugins, and does without
/// a window, a renderer or sound where the app has none.
///
/// If the app has added a [`Game`](glass_kit::Game) and spawns no cabinet as it starts, the first
/// game is played in its window: see [`Autoplay`].
#[derive(Clone, Copy, Debug)]
pub struct CabinetsPlugin {
    /// The source of the shader that draws every shape.
    pub shader: &'static str,
    /// WAV files, each named for its [`Sound`](glass_kit::cue::Sound), and `ambience`.
    pub sounds: &'static [(&'static str, &'static [u8])],
}

impl Plugin for CabinetsPlugin {
    fn build(&self, app: &mut App) {
        use HostSystems::*;
        app.configure_sets(Update, (Listen, Play, Present).chain());
        app.register_required_components::<Cabinet, Screen>();
        app.register_required_components::<Cabinet, View>();
        app.register_required_components::<Cabinet, controls::Controls>();
        app.register_required_components::<Cabinet, Seating>();
        app.register_required_components::<Cabinet, sound::Hums>();
        app.add_message::<CabinetCommand>();
        let playing = (
            commands::obey,
            controls::fill_seats,
            screen::follow_run,
            controls::play,
            ticking::tick,
            ghosts::keep_pace,
        );
        app.add_systems(Update, playing.chain().in_set(Play));
        app.init_resource::<mistakes::Mistakes>().add_systems(PostUpdate, mistakes::tell);
        devices::plugin(app);
        controls::plugin(app);
        paint::plugin(app);
        sound::plugin(app);
        app.init_resource::<Autoplay>();
        app.add_systems(PostStartup, autoplay::play_first_game.run_if(resource_exists::<Autoplay>));
    }

    /// By now the engine's plugins are there, whichever came first.
    fn finish(&self, app: &mut App) {
        paint::use_renderer(app, self.shader);
        sound::use_speakers(app, self.sounds);
    }
}
