//! Scores, stars, unfinished games, records and the replay library.
//!
//! ```text
//! a Round's history -> decide -> Verdict -> Change -> the Book on screen, and the one on disk
//! ```

mod board;
mod book;
mod change;
mod days;
mod file;
mod library;
mod migration;
pub(super) mod names;
mod records;
mod result;
mod round;
mod verdict;

use std::time::Duration;

use bevy::prelude::*;
use glass_kit::replay::Replay;

pub use board::Board;
pub use book::{Book, Entry, TOP, Unfinished};
pub use change::Change;
pub use days::{Day, seed_of};
pub use library::{RECENT, Recording};
pub use names::{PlayerName, ReplayName, RoundId, Title, fresh_stem};
pub use records::{LARGEST, Record};
pub use round::{Circumstances, Round};
pub use verdict::{decide, level_of};

use crate::model::{
    notices::Notices,
    store::{Backlog, Store},
};

#[derive(Resource, Default)]
pub struct Scores {
    /// What is stored, with the backlog's changes and what could be read of a damaged file.
    book: Book,
    salvaged: Book,
    pub backlog: Backlog<Change>,
    /// The round that last got an entry, since the arcade was opened.
    pub latest: Option<RoundId>,
}

impl Scores {
    pub fn load(store: &Store, notices: &mut Notices) -> Self {
        let mut scores = Self::default();
        for problem in scores.refresh(store).iter() {
            notices.warn(problem);
        }
        scores
    }

    /// Reads the store again, in case another copy has changed it. Returns its problems.
    pub fn refresh(&mut self, store: &Store) -> Vec<String> {
        let found = store.find();
        let stored = change::gather(&found);
        self.salvaged = found.damaged.map(|file| file.salvaged).unwrap_or_default();
        // A damaged file cannot be told that one of its games has gone on.
        self.salvaged.unfinished.clear();
        self.show(stored);
        found.problems
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    /// It shows at once, and is stored soon.
    pub fn change(&mut self, change: Change) {
        change.write_in(&mut self.book);
        if let Change::Round(verdict) = &change
            && self.book.entries.iter().any(|entry| entry.round == verdict.round)
        {
            self.latest = Some(verdict.round.clone());
        }
        self.backlog.add(change);
    }

    /// A replay that the book names, and that may not be in the store yet.
    pub fn unstored_replay(&self, name: &ReplayName) -> Option<Replay> {
        let mut replays = self.backlog.chores().iter().flat_map(Change::replays);
        replays.find(|(known, _)| known == name).map(|(_, replay)| replay.clone())
    }

    /// Call it in each frame.
    pub fn work(&mut self, elapsed: Duration, store: &Store, notices: &mut Notices) {
        if let Some(stored) = self.backlog.work(elapsed, store, notices) {
            self.show(stored);
        }
    }

    /// Stores all that it can before it returns.
    pub fn finish(&mut self, store: &Store, notices: &mut Notices) {
        if let Some(stored) = self.backlog.finish(store, notices) {
            self.show(stored);
        }
    }

    fn show(&mut self, stored: Book) {
        self.book = self.salvaged.clone();
        self.book.absorb(stored);
        for change in self.backlog.chores().iter() {
            change.write_in(&mut self.book);
        }
    }
}
