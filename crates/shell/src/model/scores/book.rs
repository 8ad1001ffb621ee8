//! What `scores.toml` holds: top tens, stars, games left unfinished, records and the library.

use std::cmp::Reverse;

use chrono::NaiveDate;
use glass_host::Seeding;
use glass_kit::{Stat, TICKS_A_SECOND};
use serde::Serialize;

use super::{
    board::Board,
    days::Days,
    library::{Library, Recording},
    names::{PlayerName, ReplayName, RoundId},
    records::{Figures, Records},
    result,
};

pub const TOP: usize = 10;
/// A game shorter than this has barely begun, and is offered only after the longer ones.
const BARELY_BEGUN_TICKS: u32 = 10 * TICKS_A_SECOND;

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
    /// The ticks that its curve spans.
    pub length: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<u64>,
    #[serde(skip_serializing_if = "Figures::is_empty")]
    pub figures: Figures,
}

impl Entry {
    /// The better of two results has the lower rank.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.ticks, Reverse(self.points))
    }

    /// The points, or the time.
    pub fn result(&self) -> String {
        result::spell(self.points, self.ticks)
    }

    /// One of its round's figures. An entry of an earlier format has only its result.
    pub fn figure(&self, stat: Stat) -> Option<u64> {
        match stat {
            _ if stat == Stat::POINTS => Some(self.points),
            _ if stat == Stat::TIME => self.ticks.map(u64::from),
            _ => self.figures.get(stat.name()).copied(),
        }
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
    #[serde(rename = "record", skip_serializing_if = "Records::is_empty")]
    pub records: Records,
    #[serde(rename = "day", skip_serializing_if = "Days::is_empty")]
    pub days: Days,
    #[serde(rename = "run", skip_serializing_if = "Library::is_empty")]
    pub library: Library,
}

impl Book {
    /// A mode's top ten, best first.
    pub fn table(&self, board: &Board, practice: bool) -> Vec<&Entry> {
        self.ranked(board, practice).into_iter().take(TOP).collect()
    }

    /// The best fair result, apart from that of one round.
    pub fn best_but(&self, board: &Board, round: Option<&RoundId>) -> Option<&Entry> {
        let table = self.entries.iter().filter(|entry| entry.is_in_table(board, false));
        table.filter(|entry| Some(&entry.round) != round).min_by_key(|entry| entry.rank())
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
        self.records.absorb(other.records);
        self.days.absorb(other.days);
        self.library.absorb(other.library);
        for left in other.unfinished {
            if self.unfinished.iter().all(|known| known.replay != left.replay) {
                self.unfinished.push(left);
            }
        }
    }

    /// The library's runs, and those of the top tens that are over, latest first.
    pub fn recordings(&self) -> Vec<Recording> {
        let mut recordings: Vec<_> = self.library.all().iter().rev().cloned().collect();
        for entry in self.entries.iter().rev() {
            let Some(replay) = entry.replay.clone() else { continue };
            let goes_on = self.unfinished.iter().any(|left| left.replay == replay);
            if !goes_on && self.library.find(&replay).is_none() {
                recordings.push(Recording {
                    board: entry.board.clone(),
                    title: None,
                    date: entry.date,
                    points: entry.points,
                    ticks: entry.ticks,
                    from: entry.terms.from,
                    kept: false,
                    replay,
                });
            }
        }
        recordings.sort_by_key(|recording| Reverse(recording.date));
        recordings
    }

    /// A score that had this replay stays, without it.
    pub fn delete_replay(&mut self, replay: &ReplayName) {
        self.library.remove(replay);
        for entry in &mut self.entries {
            entry.replay.take_if(|own| own == replay);
        }
    }

    pub fn replays(&self) -> impl Iterator<Item = &ReplayName> {
        let unfinished = self.unfinished.iter().map(|round| &round.replay);
        let entered = self.entries.iter().filter_map(|entry| entry.replay.as_ref());
        entered.chain(unfinished).chain(self.library.all().iter().map(|run| &run.replay))
    }
}
