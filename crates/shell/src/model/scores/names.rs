//! A player's name and a run's title, which are only ever text, and those of rounds and replays, which are made here.

use std::fmt;

use chrono::Local;
use glass_kit::{
    Setup,
    document::{MOST_NAME_CHARACTERS, one_line},
};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerName(String);

impl PlayerName {
    pub const MOST_CHARACTERS: usize = MOST_NAME_CHARACTERS;
}

impl Default for PlayerName {
    fn default() -> Self {
        Self("Player".into())
    }
}

impl TryFrom<String> for PlayerName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        one_line(&name, Self::MOST_CHARACTERS).map(Self)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the player calls a run in the library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Title(String);

impl Title {
    pub const MOST_CHARACTERS: usize = 40;
}

impl TryFrom<String> for Title {
    type Error = String;

    fn try_from(title: String) -> Result<Self, String> {
        one_line(&title, Self::MOST_CHARACTERS).map(Self)
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of a file in the replays folder. It can name nothing outside that folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ReplayName(String);

fn is_plain(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

impl ReplayName {
    /// A name that no round has, so that its file stays until the player deletes it.
    pub fn for_export(setup: &Setup) -> Self {
        Self(format!("saved-{}.toml", fresh_stem(setup)))
    }

    /// Whether it is `other`, or an earlier one of that sitting, which stays in the book if the
    /// later could not be written.
    pub fn leads_to(&self, other: &Self) -> bool {
        let numbers = self.stem_and_number().zip(other.stem_and_number());
        self == other || numbers.is_some_and(|(own, other)| own.0 == other.0 && own.1 < other.1)
    }

    fn stem_and_number(&self) -> Option<(&str, u32)> {
        let (stem, number) = self.0.trim_end_matches(".toml").rsplit_once('-')?;
        Some((stem, number.parse().ok()?))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The start of a file's name that no other has.
pub fn fresh_stem(setup: &Setup) -> String {
    let time = Local::now().format("%Y%m%d-%H%M%S");
    let salt = glass_host::fresh_seed() as u32;
    let stem = format!("{}-{}-{time}-{salt:08x}", setup.game().name(), setup.mode().name());
    stem.replace(|letter| !is_plain(letter), "_")
}

/// What makes a round the same round, however often and wherever it is continued.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RoundId(pub(super) String);

impl RoundId {
    /// For a round that is known only by a replay of it.
    pub fn of(replay: &ReplayName) -> Self {
        Self(replay.0.trim_end_matches(".toml").to_owned())
    }
}

/// One spell of play on a round, in one copy of the arcade. It names the replays that it writes,
/// and may replace those and the one that it was continued from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sitting {
    stem: String,
    continues: Option<ReplayName>,
}

impl Sitting {
    pub fn new(setup: &Setup, continues: Option<ReplayName>) -> Self {
        Self { stem: fresh_stem(setup), continues }
    }

    /// For the round that it begins.
    pub fn round_id(&self) -> RoundId {
        RoundId(self.stem.clone())
    }

    pub fn replay_name(&self, number: u32) -> ReplayName {
        ReplayName(format!("{}-{number}.toml", self.stem))
    }

    /// Whether it has gone on from the unfinished game that this is the replay of.
    pub fn goes_on_from(&self, replay: &ReplayName) -> bool {
        self.owns(replay) || self.continues.as_ref().is_some_and(|it| replay.leads_to(it))
    }

    pub fn owns(&self, replay: &ReplayName) -> bool {
        replay.0.starts_with(&self.stem) || self.continues.as_ref() == Some(replay)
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
