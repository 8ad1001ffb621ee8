//! Personal records and totals.
//!
//! A round's verdict is written again and again as the round goes on, so it cannot just be added to
//! a total. Each of the latest rounds has a record of its own, and older ones are folded into one.

use std::collections::BTreeMap;

use glass_kit::{Stat, results::Better};
use serde::Serialize;

use super::{board::Board, names::RoundId};

/// How many records of one mode and level stay apart, beside those of unfinished rounds.
const MOST_APART: usize = 4;
/// TOML's whole numbers are signed.
pub const LARGEST: u64 = i64::MAX as u64;

/// Values, by the names of their stats.
pub type Figures = BTreeMap<String, u64>;

/// What some rounds came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    #[serde(flatten)]
    pub board: Board,
    pub level: Option<u32>,
    /// The first of them.
    pub round: RoundId,
    pub rounds: u64,
    pub wins: u64,
    /// The time played.
    pub ticks: u64,
    #[serde(skip_serializing_if = "Figures::is_empty")]
    pub sums: Figures,
    #[serde(skip_serializing_if = "Figures::is_empty")]
    pub highs: Figures,
    #[serde(skip_serializing_if = "Figures::is_empty")]
    pub lows: Figures,
}

impl Record {
    /// That of one round, with no figures yet.
    pub fn new(board: Board, level: Option<u32>, round: RoundId) -> Self {
        Self {
            board,
            level,
            round,
            rounds: 1,
            wins: 0,
            ticks: 0,
            sums: Figures::new(),
            highs: Figures::new(),
            lows: Figures::new(),
        }
    }

    pub fn set_total(&mut self, stat: Stat, value: u64) {
        self.sums.insert(stat.name().to_owned(), value.min(LARGEST));
    }

    pub fn set_best(&mut self, stat: Stat, value: u64) {
        let bests = match stat.better() {
            Better::Higher => &mut self.highs,
            Better::Lower => &mut self.lows,
        };
        bests.insert(stat.name().to_owned(), value.min(LARGEST));
    }

    pub fn total(&self, stat: Stat) -> Option<u64> {
        self.sums.get(stat.name()).copied()
    }

    pub fn best(&self, stat: Stat) -> Option<u64> {
        match stat.better() {
            Better::Higher => self.highs.get(stat.name()).copied(),
            Better::Lower => self.lows.get(stat.name()).copied(),
        }
    }

    fn add(&mut self, other: &Self) {
        self.rounds = sum(self.rounds, other.rounds);
        self.wins = sum(self.wins, other.wins);
        self.ticks = sum(self.ticks, other.ticks);
        merge(&mut self.sums, &other.sums, sum);
        merge(&mut self.highs, &other.highs, u64::max);
        merge(&mut self.lows, &other.lows, u64::min);
    }

    fn is_rival_of(&self, other: &Self) -> bool {
        self.board == other.board && self.level == other.level
    }
}

fn sum(one: u64, other: u64) -> u64 {
    one.saturating_add(other).min(LARGEST)
}

fn merge(figures: &mut Figures, others: &Figures, combine: fn(u64, u64) -> u64) {
    for (name, &other) in others {
        figures.entry(name.clone()).and_modify(|own| *own = combine(*own, other)).or_insert(other);
    }
}

/// The oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Records(Vec<Record>);

impl Records {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a record, or replaces one of the same round that has not got as far.
    pub fn put(&mut self, record: Record) {
        match self.0.iter_mut().find(|it| it.round == record.round && it.is_rival_of(&record)) {
            Some(known) if (known.rounds, known.ticks) <= (record.rounds, record.ticks) => {
                *known = record;
            }
            Some(_) => {}
            None => self.0.push(record),
        }
    }

    /// Folds the older rivals of `latest` into one, apart from those that `may_go_on`.
    pub fn fold(&mut self, latest: &Record, may_go_on: impl Fn(&RoundId) -> bool) {
        loop {
            let is_settled = |it: &Record| {
                it.is_rival_of(latest) && it.round != latest.round && !may_go_on(&it.round)
            };
            let settled: Vec<_> = (0..self.0.len()).filter(|it| is_settled(&self.0[*it])).collect();
            if settled.len() < MOST_APART {
                return;
            }
            let second = self.0.remove(settled[1]);
            self.0[settled[0]].add(&second);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        for record in other.0 {
            self.put(record);
        }
    }

    /// All of a mode's rounds as one record.
    pub fn of_mode(&self, board: &Board) -> Option<Record> {
        self.joined(|it| it.board == *board)
    }

    /// The same for one level, or none, and without one round.
    pub fn before(
        &self,
        board: &Board,
        level: Option<u32>,
        round: Option<&RoundId>,
    ) -> Option<Record> {
        self.joined(|it| it.board == *board && it.level == level && Some(&it.round) != round)
    }

    fn joined(&self, is_wanted: impl Fn(&Record) -> bool) -> Option<Record> {
        let mut wanted = self.0.iter().filter(|it| is_wanted(it));
        let mut joined = wanted.next()?.clone();
        for record in wanted {
            joined.add(record);
        }
        Some(joined)
    }
}
