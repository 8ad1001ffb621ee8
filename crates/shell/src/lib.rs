//! Glass Arcade as a program: launcher, menus, inspector, scores and settings.
//!
//! It names no game. It finds them in the `App`'s [`Games`], and runs them in the host's cabinets
//! as any other app could. Most programs want the `glass-arcade` crate, which adds the command line
//! and assets.
//!
//! Its folders are floors, and each imports only from those below it:
//!
//! | Floor | Holds | May change |
//! |---|---|---|
//! | `program` | the engine, the window, signals | the `App` |
//! | `views` | launcher, menus, play screen, inspector | its own state; it asks for all else by message |
//! | `session` | which game is on, the round's result, Continue, recording | the model; it commands cabinets |
//! | `ui` | widgets, focus, layout, text entry | nothing of games |
//! | `model` | settings, scores, notices, the stack of screens | files |

mod model;
mod program;
mod session;
#[cfg(test)]
mod tests;
mod ui;
mod views;

use std::path::PathBuf;

use bevy::prelude::*;
use glass_host::{
    Autoplay, CabinetsPlugin, Seeding,
    devices::{Device, Devices},
};
use glass_kit::{Games, Setup, replay::Replay};

use model::{
    edited::EditedModes,
    notices::Notices,
    page,
    scores::Scores,
    screens::Screens,
    settings::{self, Settings},
    step,
    store::{self, Medium, Store},
};
pub use model::{notices::printable, store::check_writable};
pub use program::engine::StartError;
use program::{
    engine, power,
    window::{self, WindowSize},
};
use session::Request;
#[cfg(not(target_arch = "wasm32"))]
pub use session::Venue;
pub use session::{ReplayFile, Unreadable, read_replay};

/// What an editor is made of. It is a plugin that takes the screen of one mode: see `glass-editors`.
pub mod editing {
    pub use crate::{
        model::{
            edited::EditedModes,
            page::{IN_A_PAGE, pick_file, site_address},
            store::{Shelf, copy_aside, read_file, write_file},
        },
        session::FileArrived,
        ui::{Steering, TextField, Ui, copy_text, fitted, layout::Cut, panel, pasted_text},
        views::{EditorSystems, Workbench, editing, typed_path},
    };
}

/// How the arcade opens.
pub struct Shell {
    host: CabinetsPlugin,
    first: Option<Request>,
    #[cfg(not(target_arch = "wasm32"))]
    meeting: session::Meeting,
    record: Option<PathBuf>,
    warnings: Vec<String>,
    notes: Vec<String>,
}

impl Shell {
    /// A shell that opens on the launcher.
    pub fn new(host: CabinetsPlugin) -> Self {
        Self {
            host,
            first: None,
            #[cfg(not(target_arch = "wasm32"))]
            meeting: default(),
            record: None,
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Opens on a game, which keeps its seed when it is restarted.
    pub fn playing(self, setup: Setup) -> Self {
        Self { first: Some(Request::Play(setup, Seeding::Fixed)), ..self }
    }

    /// Opens on a game with a new seed for each run.
    pub fn playing_at_random(self, setup: Setup) -> Self {
        Self { first: Some(Request::Play(setup, Seeding::Fresh)), ..self }
    }

    /// Opens on a game in which the computer has the first seat.
    pub fn on_autopilot(self, setup: Setup, seeding: Seeding) -> Self {
        Self { first: Some(Request::PlayOnAutopilot(setup, seeding)), ..self }
    }

    /// Opens on the wait for a player at another machine. A guest gets the host's mode, seed and
    /// options, and keeps only the handling of `setup`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn meeting(
        self,
        venue: Venue,
        setup: Setup,
        seeding: Seeding,
        is_on_autopilot: bool,
    ) -> Self {
        let meeting = session::Meeting::at(venue, is_on_autopilot);
        Self { first: Some(Request::Gather(setup, seeding)), meeting, ..self }
    }

    /// Opens on a race against the last whole round of a replay.
    pub fn racing(self, replay: Replay) -> Self {
        Self { first: Some(Request::Race(replay, None)), ..self }
    }

    /// Opens on a replay.
    pub fn watching(self, replay: Replay) -> Self {
        Self { first: Some(Request::Watch(replay)), ..self }
    }

    /// Opens at the end of a replay, even if the rules have changed since, and lets the player go on.
    pub fn resuming(self, replay: Replay) -> Self {
        Self { first: Some(Request::Resume(replay)), ..self }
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

    /// The same with no window, GPU or log, and with all files under `home`, for tests to work.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn install_unseen(self, app: &mut App, home: &std::path::Path) {
        engine::start_unseen(app);
        self.install(app, Store::new(Medium::under(home)));
        engine::finish(app);
        app.finish();
        app.cleanup();
    }

    fn install(self, app: &mut App, store: Store) {
        let mut notices = Notices::default();
        for text in &self.warnings {
            notices.warn(text);
        }
        for text in &self.notes {
            notices.tell(text);
        }
        let games = app.world_mut().get_resource_or_init::<Games>().clone();
        if !app.is_plugin_added::<CabinetsPlugin>() {
            app.add_plugins(self.host);
        }
        app.world_mut().remove_resource::<Autoplay>();
        app.insert_resource(Settings::load(&store, &games, &mut notices))
            .insert_resource(WindowSize::load(&store, &mut notices))
            .insert_resource(Scores::load(&store, &mut notices))
            .insert_resource(store)
            .insert_resource(notices)
            .init_resource::<Screens>()
            .init_resource::<EditedModes>()
            .add_plugins((step::plugin, settings::plugin, ui::plugin, views::plugin))
            .add_plugins((power::plugin, window::plugin));
        #[cfg(not(target_arch = "wasm32"))]
        app.insert_resource(self.meeting);
        session::plugin(app, self.first, self.record);
        if page::is_touch_screen() {
            app.world_mut().resource_mut::<Devices>().last_used = Device::Touch;
        }
    }
}
