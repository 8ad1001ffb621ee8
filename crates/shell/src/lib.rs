//! The cabinet around Glass Arcade's games: window, menus, bindings, sound, inspector and storage.
//!
//! It names no game. It finds them in the `App`'s [`Games`] and serves each through what it
//! declares. Most programs want the `glass-arcade` crate, which adds the command line and assets.

#[cfg(windows)]
mod console;
mod engine;
mod input;
mod inspector;
mod notices;
mod page;
mod paint;
mod play;
mod power;
mod scores;
mod screens;
mod settings;
mod shortcuts;
#[cfg(not(target_arch = "wasm32"))]
mod signals;
mod sound;
mod store;
#[cfg(test)]
mod tests;
mod ui;
mod window;

use std::path::PathBuf;

use bevy::prelude::*;
use glass_kit::{Games, Setup, replay::Replay};

pub use engine::StartError;
use notices::Notices;
pub use notices::printable;
use play::Request;
pub use play::{ReplayFile, Unreadable, read_replay};
use scores::{Scores, Seeding};
use settings::Settings;
use store::{Medium, Store};
use window::WindowSize;

/// How the arcade opens.
pub struct Shell {
    shader: &'static str,
    sounds: &'static [(&'static str, &'static [u8])],
    first: Option<Request>,
    record: Option<PathBuf>,
    warnings: Vec<String>,
    notes: Vec<String>,
}

/// The parts of a frame, in their order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Devices become deeds.
    Input,
    /// Deeds move the focus and press widgets.
    Steer,
    /// Deeds become gestures, and the game ticks.
    Play,
    /// The interface starts a blank frame.
    Begin,
    /// The screen on top describes itself.
    Screen,
    /// What goes over any screen.
    Above,
    /// Bevy's widgets follow the description.
    End,
    /// Picture and sound go out.
    Output,
}

impl Shell {
    /// A shell that opens on the launcher. `sounds` are WAV files, each named for its
    /// [`Sound`](glass_kit::cue::Sound), and `ambience`.
    pub fn new(shader: &'static str, sounds: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { shader, sounds, first: None, record: None, warnings: Vec::new(), notes: Vec::new() }
    }

    /// Opens on a game, which keeps its seed when it is restarted.
    pub fn playing(self, setup: Setup) -> Self {
        Self { first: Some(Request::Play(setup, Seeding::Fixed)), ..self }
    }

    /// Opens on a game with a new seed for each run.
    pub fn playing_at_random(self, setup: Setup) -> Self {
        Self { first: Some(Request::Play(setup, Seeding::Fresh)), ..self }
    }

    /// Opens on a replay.
    pub fn watching(self, replay: Replay) -> Self {
        Self { first: Some(Request::Watch { replay, from: 0 }), ..self }
    }

    /// Writes the run to this file every few seconds, and when it is left. It fails now if that would.
    pub fn recording(self, file: PathBuf) -> std::io::Result<Self> {
        store::check_writable(&file).map(|()| Self { record: Some(file), ..self })
    }

    /// Shows a warning on opening.
    pub fn warning(mut self, text: &str) -> Self {
        self.warnings.push(text.to_owned());
        self
    }

    /// Shows a short note on opening.
    pub fn note(mut self, text: &str) -> Self {
        self.notes.push(text.to_owned());
        self
    }

    /// Adds the engine to `app`, opens the window, and runs until the player quits.
    pub fn run(self, mut app: App) -> Result<AppExit, StartError> {
        let store = Store::new(Medium::usual());
        // Their problems are told once there is a log to tell them in.
        let untold = &mut Notices::default();
        let settings = Settings::load(&store, &Games::default(), untold);
        engine::start(&mut app, WindowSize::load(&store, untold).opening_window(&settings))?;
        self.install(&mut app, store);
        engine::finish(&mut app);
        Ok(app.run())
    }

    fn install(self, app: &mut App, store: Store) {
        use Step::*;
        let mut notices = Notices::default();
        self.warnings.iter().for_each(|text| notices.warn(text));
        self.notes.iter().for_each(|text| notices.tell(text));
        let games = app.world_mut().get_resource_or_init::<Games>().clone();
        app.insert_resource(Settings::load(&store, &games, &mut notices))
            .insert_resource(WindowSize::load(&store, &mut notices))
            .insert_resource(Scores::load(&store, &mut notices))
            .insert_resource(store)
            .insert_resource(notices)
            .configure_sets(Update, (Input, Steer, Play, Begin, Screen, Above, End, Output).chain())
            .add_systems(Update, notices::draw.in_set(Above))
            .add_plugins((
                input::plugin,
                settings::plugin,
                ui::plugin,
                screens::plugin,
                power::plugin,
                window::plugin,
            ));
        play::plugin(app, self.first, self.record);
        paint::plugin(app, self.shader);
        sound::plugin(app, self.sounds);
    }
}
