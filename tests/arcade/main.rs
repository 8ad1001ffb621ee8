//! The whole arcade: every game against the common promises, the command line, and real windows.

mod charts;
mod command_line;
mod desktop;
mod docs;
#[cfg(target_os = "linux")]
mod embedding;
mod floors;
mod golden;
mod level_editor;
#[cfg(target_os = "linux")]
mod pictures;
mod promises;
mod released;
#[cfg(target_os = "linux")]
mod scripts;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(target_os = "linux")]
mod two_players;
#[cfg(target_os = "linux")]
mod window;
mod workshop;

#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/hopper.rs"]
mod hopper;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/pong.rs"]
mod pong;

use glass_arcade::{kit::Games, prelude::*};

/// The games of the `glass-arcade` binary.
fn games() -> Games {
    App::new().add_plugins(AllGamesPlugin).world().resource::<Games>().clone()
}

fn every_mode() -> Vec<Setup> {
    games().all().iter().flat_map(Setup::each_mode).collect()
}
