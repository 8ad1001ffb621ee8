//! What `scores.toml` holds: top tens, stars, and games left unfinished.

use std::cmp::Reverse;

use chrono::NaiveDate;
use glass_host::Seeding;
use glass_kit::{
    Setup, TICKS_A_SECOND,
    canvas::{clock_time, grouped},
};
use serde::Serialize;

use super::names::{PlayerName, ReplayName, RoundId};

pub const TOP: usize = 10;
/// A game shorter than this has barely begun, and is offered only after the longer ones.
const BARELY_BEGUN_TICKS: u32 = 10 * TICKS_A_SECOND;

/// A game and one of its modes, by name: the file may hold games that are not installed.
#[derive(Clone, Debug, Eq, Serialize)]
pub struct Board {
    pub game: String,
    pub mode: String,
}

impl Board {
    pub fn is_of(&self, game: &str) -> bool {
        self.game.eq_ignore_ascii_case(game)
    }
}

/// Letter case makes no difference, as in every other file.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.is_of(&other.game) && self.mode.eq_ignore_ascii_case(&other.mode)
    }
}

impl From<&Setup> for Board {
    fn from(setup: &Setup) -> Self {
        Self { game: setup.game().name().into(), mode: setup.mode().name().into() }
    }
}

/// How a round was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Terms {
    /// It is the first round of a day's game.
    pub daily: bool,
    pub practice: bool,
    /// The lowest game speed that was used, in percent.
    pub speed: u32,
    /// The tick of the replay at which the round began.
    pub from: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    #[serde(flatten)]
    pub board: Board,
    pub name: PlayerName,
    pub date: NaiveDate,
    pub points: u64,
    /// The time taken, in modes that are ranked by it.
    pub ticks: Option<u32>,
    #[serde(flatten)]
    pub terms: Terms,
    pub round: RoundId,
    /// There is none if it could not be written.
    pub replay: Option<ReplayName>,
}

impl Entry {
    /// The better of two results has the lower rank.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.ticks, Reverse(self.points))
    }

    /// The points, or the time.
    pub fn result(&self) -> String {
        self.ticks.map_or_else(|| grouped(self.points), clock_time)
    }

    fn is_in_table(&self, board: &Board, practice: bool) -> bool {
        self.board == *board && self.terms.practice == practice
    }

    /// Whether the two are of one round, and in one table.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        self.round == other.round && self.is_in_table(&other.board, other.terms.practice)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stars {
    #[serde(flatten)]
    pub board: Board,
    pub level: u32,
    pub stars: u8,
}

/// A round that was left in the middle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Unfinished {
    #[serde(flatten)]
    pub board: Board,
    /// Whose it is, once it has points.
    pub name: Option<PlayerName>,
    pub points: u64,
    /// The ticks played, where that is known.
    pub length: Option<u32>,
    #[serde(flatten)]
    pub terms: Terms,
    pub seeding: Seeding,
    pub round: RoundId,
    pub replay: ReplayName,
}

impl Unfinished {
    /// How far it is past barely beginning, up to a limit that all longer games share.
    fn weight(&self) -> u32 {
        self.length.unwrap_or(u32::MAX).min(BARELY_BEGUN_TICKS)
    }

    /// Whether there is nothing in it to miss.
    fn is_trifle(&self) -> bool {
        self.points == 0 && self.weight() < BARELY_BEGUN_TICKS
    }
}

/// In each list, the latest is last.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Book {
    #[serde(rename = "score", skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stars: Vec<Stars>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
}

impl Book {
    /// A mode's top ten, best first.
    pub fn table(&self, board: &Board, practice: bool) -> Vec<&Entry> {
        self.ranked(board, practice).into_iter().take(TOP).collect()
    }

    /// Of equal results, the earlier stays ahead.
    fn ranked(&self, board: &Board, practice: bool) -> Vec<&Entry> {
        let mut ranked: Vec<_> =
            self.entries.iter().filter(|entry| entry.is_in_table(board, practice)).collect();
        ranked.sort_by_key(|entry| entry.rank());
        ranked
    }

    /// Enters a result, unless its round has one at least as good in that table.
    pub fn enter(&mut self, entry: Entry) {
        self.entries.retain(|known| !(known.is_rival_of(&entry) && entry.rank() < known.rank()));
        if !self.entries.iter().any(|known| known.is_rival_of(&entry)) {
            self.entries.push(entry);
        }
    }

    /// Drops all but the best `most` of a table.
    pub fn trim(&mut self, board: &Board, practice: bool, most: usize) {
        let beaten: Vec<_> = self.ranked(board, practice).into_iter().skip(most).cloned().collect();
        self.entries.retain(|entry| !beaten.contains(entry));
    }

    pub fn stars(&self, board: &Board, level: u32) -> u8 {
        let earned = self.stars.iter().find(|it| it.board == *board && it.level == level);
        earned.map_or(0, |it| it.stars)
    }

    pub fn award(&mut self, award: Stars) {
        if award.stars > self.stars(&award.board, award.level) {
            self.stars.retain(|it| it.board != award.board || it.level != award.level);
            self.stars.push(award);
        }
    }

    /// The unfinished games in the order in which they are offered.
    pub fn offers(&self) -> Vec<&Unfinished> {
        let mut offers: Vec<_> = self.unfinished.iter().rev().collect();
        offers.sort_by_key(|round| Reverse(round.weight()));
        offers
    }

    pub fn leave(&mut self, left: Unfinished) {
        self.unfinished.retain(|earlier| {
            let gives_way = earlier.board.is_of(&left.board.game) && earlier.is_trifle();
            !gives_way && earlier.replay != left.replay
        });
        // Where two copies have gone on from one game, the further is offered first.
        let is_further =
            |other: &Unfinished| other.round == left.round && other.length > left.length;
        let place = self.unfinished.iter().position(is_further).unwrap_or(self.unfinished.len());
        self.unfinished.insert(place, left);
    }

    /// The name that a round is known by.
    pub fn name_of(&self, round: &RoundId) -> Option<&PlayerName> {
        let entered = self.entries.iter().filter(|it| it.round == *round).map(|it| &it.name);
        let left = self.unfinished.iter().filter(|it| it.round == *round);
        entered.chain(left.filter_map(|it| it.name.as_ref())).next()
    }

    pub fn rename(&mut self, round: &RoundId, name: &PlayerName) {
        for entry in self.entries.iter_mut().filter(|entry| entry.round == *round) {
            entry.name = name.clone();
        }
        for left in self.unfinished.iter_mut().filter(|left| left.round == *round) {
            left.name = Some(name.clone());
        }
    }

    /// Adds whatever `other` has and this lacks.
    pub fn absorb(&mut self, other: Self) {
        for entry in other.entries {
            self.enter(entry);
        }
        for award in other.stars {
            self.award(award);
        }
        for left in other.unfinished {
            if self.unfinished.iter().all(|known| known.replay != left.replay) {
                self.unfinished.push(left);
            }
        }
    }

    pub fn replays(&self) -> impl Iterator<Item = &ReplayName> {
        let unfinished = self.unfinished.iter().map(|round| &round.replay);
        self.entries.iter().filter_map(|entry| entry.replay.as_ref()).chain(unfinished)
    }
}
