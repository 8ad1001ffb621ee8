//! The best result in each day's game.

use std::cmp::Reverse;

use chrono::{Datelike, NaiveDate};
use serde::Serialize;

use super::{board::Board, result};

/// The seed of a day's game, such as 20261225.
pub fn seed_of(date: NaiveDate) -> u64 {
    u64::from(date.year_ce().1 * 10_000 + date.month() * 100 + date.day())
}

/// The day whose game has this seed.
pub fn date_of(seed: u64) -> Option<NaiveDate> {
    let year = i32::try_from(seed / 10_000).ok()?;
    NaiveDate::from_ymd_opt(year, (seed / 100 % 100) as u32, (seed % 100) as u32)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Day {
    #[serde(flatten)]
    pub board: Board,
    pub date: NaiveDate,
    pub points: u64,
    /// The time taken, in modes that are ranked by it.
    pub ticks: Option<u32>,
}

impl Day {
    pub fn result(&self) -> String {
        result::spell(self.points, self.ticks)
    }

    /// The better of two results has the lower rank.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.ticks, Reverse(self.points))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Days(Vec<Day>);

impl Days {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps it, unless that day has one at least as good.
    pub fn put(&mut self, day: Day) {
        match self.0.iter_mut().find(|it| it.date == day.date && it.board == day.board) {
            Some(known) if day.rank() < known.rank() => *known = day,
            Some(_) => {}
            None => self.0.push(day),
        }
    }

    pub fn absorb(&mut self, other: Self) {
        for day in other.0 {
            self.put(day);
        }
    }

    /// A mode's days, latest first.
    pub fn of_mode(&self, board: &Board) -> Vec<&Day> {
        let mut days: Vec<_> = self.0.iter().filter(|day| day.board == *board).collect();
        days.sort_by_key(|day| Reverse(day.date));
        days
    }
}
