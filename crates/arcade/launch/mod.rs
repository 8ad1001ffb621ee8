//! From what was asked for, on a command line or in a link, to an open window.

pub mod choose;
#[cfg(target_arch = "wasm32")]
mod link;

use std::{
    io::{self, Write},
    path::PathBuf,
};

use bevy::prelude::*;
use clap::Args;
use glass_kit::{Games, Seed};
use glass_shell::{Shell, Unreadable, printable, read_replay};

use crate::assets;
use choose::Choice;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    Replay(#[from] Unreadable),
    #[error("could not write the output: {0}")]
    Output(#[from] io::Error),
}

#[derive(Args, Default)]
pub struct Play {
    /// The game to play; `list` names them
    pub game: Option<String>,
    #[command(flatten)]
    pub choice: Choice,
    /// What the run's random numbers grow from [default: a new one for each run]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Write the run to this file, as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The same, but first play the file's input again, under the rules as they are now
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    pub resume: Option<PathBuf>,
}

/// Tells the terminal of something that does not stop the program.
pub fn warn(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(text));
}

pub fn shell() -> Shell {
    Shell::new(assets::CABINETS)
}

/// A shell that opens on the game named, on the only game that there is, or else on the launcher.
pub fn playing(play: Play, games: &Games) -> Result<Shell, Failure> {
    let Play { game, choice, seed, record, resume } = play;
    let shell = match choose::game_if_any(games, game.as_deref())? {
        Some(game) => {
            let setup = choose::setup(game, &choice)?;
            match seed {
                Some(seed) => shell().playing(setup.seeded(seed.get())),
                None => shell().playing_at_random(setup),
            }
        }
        None if choice.mode.is_none() && choice.set.is_empty() && seed.is_none() => shell(),
        None => return Err(choose::needs_game("a mode, seed or option", games)),
    };
    let shell = match &resume {
        Some(file) if file.exists() => match read_replay(file, games) {
            Ok(file) => shell.resuming(file.replay),
            Err(cause) => {
                warn(&cause.to_string());
                shell.note("Starting afresh: the last run no longer fits the game.")
            }
        },
        _ => shell,
    };
    let Some(file) = record.or(resume) else { return Ok(shell) };
    let unwritable =
        |cause| Failure::Other(format!("cannot record to {}: {cause}", file.display()));
    shell.recording(file.clone()).map_err(unwritable)
}

/// A shell that opens on what a link asks for, or else on the launcher with the reason.
#[cfg(target_arch = "wasm32")]
pub fn following(query: &[(String, String)], games: &Games) -> Shell {
    let opened = link::Link::read(query, games).and_then(|link::Link { play, ignored }| {
        let shell = playing(play, games)?;
        if ignored.is_empty() {
            return Ok(shell);
        }
        Ok(shell.note(&format!("Ignored in this link: {:.80}", ignored.join(", "))))
    });
    opened.unwrap_or_else(|cause| shell().warning(&format!("This link: {cause}")))
}

pub fn open(shell: Shell, app: App) -> Result<AppExit, Failure> {
    shell.run(app).map_err(|error| Failure::Other(error.to_string()))
}
