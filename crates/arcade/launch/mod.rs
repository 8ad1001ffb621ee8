//! From what was asked for, on a command line or in a link, to an open window.

pub mod choose;
#[cfg(target_arch = "wasm32")]
mod link;
#[cfg(not(target_arch = "wasm32"))]
mod network;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use clap::Args;
use glass_host::Seeding;
use glass_kit::{Game, Games, Seed, Setup, Simulation};
use glass_shell::{ReplayFile, Shell, Unreadable, printable, read_replay};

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
    /// Let the computer play this machine's first seat
    #[arg(long, conflicts_with = "resume")]
    pub autopilot: bool,
    /// Race the last whole round of this replay, with its mode, seed and options
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mode", "set", "seed", "resume", "autopilot"])]
    pub ghost: Option<PathBuf>,
    #[cfg(not(target_arch = "wasm32"))]
    #[command(flatten)]
    pub network: network::Network,
}

impl Play {
    fn needs_a_game(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        if self.network.is_wanted() {
            return true;
        }
        let Self { choice, seed, autopilot, .. } = self;
        choice.mode.is_some() || !choice.set.is_empty() || seed.is_some() || *autopilot
    }

    /// The setup that was asked for in this mode, or else in the game's first.
    fn setup(&self, game: &Game, usual_mode: Option<&str>) -> Result<(Setup, Seeding), Failure> {
        let mode = self.choice.mode.as_deref().or(usual_mode).map(str::to_owned);
        let setup = choose::setup(game, &Choice { mode, ..self.choice.clone() })?;
        if self.autopilot && !Simulation::new(&setup).has_autopilot() {
            return Err(choose::usage(format!("mode {} has no autopilot", setup.mode().name())));
        }
        Ok(match self.seed {
            Some(seed) => (setup.seeded(seed.get()), Seeding::Fixed),
            None => (setup, Seeding::Fresh),
        })
    }
}

fn on_a_game(play: &Play, game: &Game) -> Result<Shell, Failure> {
    #[cfg(not(target_arch = "wasm32"))]
    if play.network.is_wanted() {
        return network::meeting(play, game);
    }
    Ok(match play.setup(game, None)? {
        (setup, seeding) if play.autopilot => shell().on_autopilot(setup, seeding),
        (setup, Seeding::Fixed) => shell().playing(setup),
        (setup, Seeding::Fresh) => shell().playing_at_random(setup),
    })
}

fn racing(file: &Path, game: Option<&Game>, games: &Games) -> Result<Shell, Failure> {
    let ReplayFile { replay, warnings } = read_replay(file, games)?;
    let recorded = replay.setup().game().name();
    let mode = replay.setup().mode();
    let cause = match game {
        Some(game) if game.name() != recorded => {
            format!("it is of {recorded}, not {}", game.name())
        }
        _ if !mode.has_ghost() => format!("mode {} of {recorded} has no ghosts", mode.name()),
        _ => return Ok(warnings.iter().fold(shell(), |it, text| it.warning(text)).racing(replay)),
    };
    Err(Failure::Other(format!("{}: {cause}", file.display())))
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
    let shell = match (&play.ghost, choose::game_if_any(games, play.game.as_deref())?) {
        (Some(file), game) => racing(file, game, games)?,
        (None, Some(game)) => on_a_game(&play, game)?,
        (None, None) if play.needs_a_game() => {
            return Err(choose::needs_game("a mode, seed or option", games));
        }
        (None, None) => shell(),
    };
    let Play { record, resume, .. } = play;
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
