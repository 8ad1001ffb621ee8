//! The replay library: the latest rounds, and the runs that the player keeps.

use chrono::NaiveDate;
use serde::Serialize;

use super::{
    board::Board,
    names::{ReplayName, Title},
    result,
};

/// How many runs stay without being kept.
pub const RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Recording {
    #[serde(flatten)]
    pub board: Board,
    pub title: Option<Title>,
    pub date: NaiveDate,
    pub points: u64,
    /// The time taken, if it won in a mode that is ranked by that.
    pub ticks: Option<u32>,
    /// The tick of the replay at which the round began.
    pub from: u32,
    /// It stays until the player deletes it.
    pub kept: bool,
    pub replay: ReplayName,
}

impl Recording {
    pub fn result(&self) -> String {
        result::spell(self.points, self.ticks)
    }
}

/// The latest is last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Library(Vec<Recording>);

impl Library {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn all(&self) -> &[Recording] {
        &self.0
    }

    pub fn find(&self, replay: &ReplayName) -> Option<&Recording> {
        self.0.iter().find(|it| it.replay == *replay)
    }

    /// Adds it, or replaces the one of the same replay.
    pub fn put(&mut self, recording: Recording) {
        match self.0.iter_mut().find(|it| it.replay == recording.replay) {
            Some(known) => *known = recording,
            None => self.0.push(recording),
        }
    }

    /// Adds a round that has just ended, and lets the oldest that nobody keeps go.
    pub fn add_recent(&mut self, recording: Recording) {
        if self.find(&recording.replay).is_none() {
            self.0.push(recording);
        }
        while self.0.iter().filter(|it| !it.kept).count() > RECENT
            && let Some(oldest) = self.0.iter().position(|it| !it.kept)
        {
            self.0.remove(oldest);
        }
    }

    pub fn remove(&mut self, replay: &ReplayName) {
        self.0.retain(|it| it.replay != *replay);
    }

    pub fn absorb(&mut self, other: Self) {
        for recording in other.0 {
            if recording.kept || self.find(&recording.replay).is_none() {
                self.put(recording);
            }
        }
    }
}
