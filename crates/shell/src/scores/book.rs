//! What `scores.toml` holds: top tens, stars, and games left unfinished.

use std::cmp::Reverse;

use chrono::NaiveDate;
use glass_kit::{Setup, document::Document};
use serde::{Deserialize, Serialize};

use super::{PlayerName, ReplayName};
use crate::store::{Folder, Kept};

const FORMAT: u32 = 1;
pub const TOP: usize = 10;

/// A game and one of its modes, by name: the file may hold games that are not installed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub game: String,
    pub mode: String,
}

impl From<&Setup> for Board {
    fn from(setup: &Setup) -> Self {
        Self { game: setup.game().name().into(), mode: setup.mode().name().into() }
    }
}

/// How a round was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub practice: bool,
    /// The lowest game speed that was used, in percent.
    pub speed: u32,
    /// The tick of the replay at which the round began.
    pub from: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    #[serde(flatten)]
    pub board: Board,
    pub name: PlayerName,
    pub date: NaiveDate,
    pub points: u64,
    /// The time taken, in modes that are ranked by it.
    pub ticks: Option<u32>,
    pub daily: bool,
    #[serde(flatten)]
    pub terms: Terms,
    pub replay: ReplayName,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stars {
    #[serde(flatten)]
    pub board: Board,
    pub level: u32,
    pub stars: u8,
}

/// A round that was left in the middle. Each game has at most one, and the latest is last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unfinished {
    #[serde(flatten)]
    pub board: Board,
    pub points: u64,
    #[serde(flatten)]
    pub terms: Terms,
    pub replay: ReplayName,
    /// The entry for its points so far, which gives way when the round goes on to more.
    pub entry: Option<ReplayName>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    format: u32,
    #[serde(default, rename = "score", skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stars: Vec<Stars>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
}

impl Default for Book {
    fn default() -> Self {
        Self { format: FORMAT, entries: vec![], stars: vec![], unfinished: vec![] }
    }
}

impl Book {
    /// A mode's table, best first. Of equal results, the earlier stays ahead.
    pub fn table(&self, board: &Board, practice: bool) -> Vec<&Entry> {
        let of_table = |entry: &&Entry| entry.board == *board && entry.terms.practice == practice;
        let mut table: Vec<_> = self.entries.iter().filter(of_table).collect();
        table.sort_by_key(|entry| (entry.ticks, Reverse(entry.points)));
        table
    }

    /// Enters a result, and returns its place from 1 if it made the top ten.
    pub fn enter(&mut self, entry: Entry) -> Option<usize> {
        if !self.entries.iter().any(|known| known.replay == entry.replay) {
            self.entries.push(entry.clone());
        }
        let table = self.table(&entry.board, entry.terms.practice);
        let place = table.iter().take(TOP).position(|known| known.replay == entry.replay);
        let beaten: Vec<_> = table.iter().skip(TOP).map(|entry| entry.replay.clone()).collect();
        self.entries.retain(|entry| !beaten.contains(&entry.replay));
        place.map(|index| index + 1)
    }

    pub fn stars(&self, board: &Board, level: u32) -> u8 {
        let earned = self.stars.iter().find(|it| it.board == *board && it.level == level);
        earned.map_or(0, |it| it.stars)
    }

    pub fn award(&mut self, board: Board, level: u32, stars: u8) {
        if stars > self.stars(&board, level) {
            self.stars.retain(|it| (&it.board, it.level) != (&board, level));
            self.stars.push(Stars { board, level, stars });
        }
    }

    pub fn unfinished_in(&self, game: &str) -> Option<&Unfinished> {
        self.unfinished.iter().find(|round| round.board.game == game)
    }

    pub fn leave(&mut self, round: Unfinished) {
        self.unfinished.retain(|earlier| earlier.board.game != round.board.game);
        self.unfinished.push(round);
    }

    /// Adds whatever `other` has and this lacks.
    pub fn absorb(&mut self, other: Self) {
        for entry in other.entries {
            self.enter(entry);
        }
        for Stars { board, level, stars } in other.stars {
            self.award(board, level, stars);
        }
        for round in other.unfinished {
            if self.unfinished_in(&round.board.game).is_none() {
                self.unfinished.push(round);
            }
        }
    }

    pub fn replays(&self) -> impl Iterator<Item = &ReplayName> {
        let unfinished = self.unfinished.iter().map(|round| &round.replay);
        self.entries.iter().map(|entry| &entry.replay).chain(unfinished)
    }
}

impl Kept for Book {
    const FOLDER: Folder = Folder::Data;
    const STEM: &str = "scores";

    fn read(text: &str) -> (Self, Vec<String>) {
        let format = Document::parse(text).and_then(|document| document.root().format(FORMAT));
        let book = format.map_err(|fault| fault.to_string()).and_then(|_| {
            toml::from_str(text).map_err(|error| {
                let line = text[..error.span().unwrap_or_default().start].matches('\n').count() + 1;
                format!("line {line}: {}", error.message())
            })
        });
        book.map_or_else(|fault| (Self::default(), vec![fault]), |book| (book, vec![]))
    }

    fn write(&self) -> String {
        // TOML's whole numbers are signed.
        let mut book = self.clone();
        let points = book.entries.iter_mut().map(|it| &mut it.points);
        for points in points.chain(book.unfinished.iter_mut().map(|it| &mut it.points)) {
            *points = (*points).min(i64::MAX as u64);
        }
        toml::to_string(&book).expect("a book is plain data")
    }
}
