//! From names to a game and its setup.

use std::{fmt::Display, fs::File, io::Read};

use clap::Args;
use glass_kit::{
    Game, Games, Setup,
    document::{Decoded, decode},
    options::{Kind, OptionError},
};

use super::{Failure, warn};

#[derive(Args, Clone, Default)]
pub struct Choice {
    /// One of the game's modes
    #[arg(long, value_name = "M")]
    pub mode: Option<String>,
    /// Change an option; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    /// Options that are files, each with the text that a link has for it.
    #[arg(skip)]
    pub texts: Vec<(String, String)>,
}

impl Choice {
    /// The path that was given for an option that is a file.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn path_for(&self, option: &str) -> Option<std::path::PathBuf> {
        let given = self.set.iter().rfind(|(name, _)| name.trim().eq_ignore_ascii_case(option));
        given.map(|(_, path)| path.into())
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

pub fn usage(cause: impl Display) -> Failure {
    Failure::Usage(cause.to_string())
}

pub fn needs_game(what: &str, games: &Games) -> Failure {
    let names: Vec<_> = games.all().iter().map(Game::name).collect();
    usage(format!("{what} needs a game; valid: {}", names.join(", ")))
}

fn game<'a>(games: &'a Games, name: &str) -> Result<&'a Game, Failure> {
    games.find(name).map_err(usage)
}

/// The game named, or else the only one that there is.
pub fn game_if_any<'a>(games: &'a Games, name: Option<&str>) -> Result<Option<&'a Game>, Failure> {
    match (name, games.all()) {
        (Some(name), _) => game(games, name).map(Some),
        (None, [only]) => Ok(Some(only)),
        (None, _) => Ok(None),
    }
}

pub fn setup(game: &Game, choice: &Choice) -> Result<Setup, Failure> {
    let mut setup = match &choice.mode {
        Some(mode) => Setup::of_mode(game, mode).map_err(usage)?,
        None => Setup::new(game),
    };
    for (name, value) in &choice.set {
        let in_mode = |unknown| usage(format!("in mode {}, {unknown}", setup.mode().name()));
        setup = match setup.options().spec(name).map_err(in_mode)?.kind {
            Kind::File { limit, .. } => with_file(setup, name, value, limit)?,
            _ => setup.with(name, value).map_err(usage)?,
        };
    }
    for (name, text) in &choice.texts {
        setup = setup.with(name, text).map_err(usage)?;
    }
    Ok(setup)
}

fn with_file(setup: Setup, name: &str, path: &str, limit: usize) -> Result<Setup, Failure> {
    let failure = |cause: &dyn Display| Failure::Other(format!("{path}: {cause}"));
    let mut bytes = Vec::new();
    // No character takes more than four bytes, so a longer file is over the limit in any case.
    let read =
        File::open(path).and_then(|file| file.take(4 * limit as u64 + 8).read_to_end(&mut bytes));
    read.map_err(|error| failure(&error))?;
    let Decoded { text, spoilt } = decode(&bytes);
    if text.is_empty() {
        return Err(failure(&"the file is empty"));
    }
    let setup = setup.with(name, text).map_err(|error| match error {
        OptionError::Refused { cause, .. } => failure(&cause),
        _ => failure(&format!("the file is longer than the limit of {limit} characters")),
    })?;
    for fault in spoilt.iter() {
        warn(&format!("{path}: {fault}"));
    }
    Ok(setup)
}
