//! A player's name, which is only ever text, and a replay's, which is only ever made here.

use std::fmt;

use chrono::Local;
use glass_kit::{Setup, canvas::composed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PlayerName(String);

impl PlayerName {
    pub const MOST_CHARACTERS: usize = 20;
}

impl Default for PlayerName {
    fn default() -> Self {
        Self("Player".into())
    }
}

impl TryFrom<String> for PlayerName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let name = composed(name.trim());
        let length = name.chars().count();
        if !(1..=Self::MOST_CHARACTERS).contains(&length) || name.contains(char::is_control) {
            return Err(format!("a name is one line of 1 to {} characters", Self::MOST_CHARACTERS));
        }
        Ok(Self(name))
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of a file in the replays folder. It can name nothing outside that folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ReplayName(String);

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

impl ReplayName {
    pub fn fresh(setup: &Setup) -> Self {
        let (game, mode) = (setup.game().name(), setup.mode().name());
        let (time, salt) = (Local::now().format("%Y%m%d-%H%M%S"), crate::play::fresh_seed() as u32);
        Self(format!("{game}-{mode}-{time}-{salt:08x}").replace(|it| !is_plain(it), "_") + ".toml")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for ReplayName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.strip_suffix(".toml") {
            Some(stem) if stem.chars().all(is_plain) => Ok(Self(name)),
            _ => Err(format!("{name:?} is not the plain name of a .toml file")),
        }
    }
}
