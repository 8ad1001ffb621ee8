//! The pairs that may touch, by the tick from which they may.

use super::{bits::nearest_whole, outlook::MOST_TICKS};

/// A red that may touch a blue, by their rows. Either may have died since, and the red's row may
/// have gone to another.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub blue: u32,
    pub red: u32,
    /// The first and last tick in which they could.
    pub from: Date,
    pub until: Date,
}

/// A tick's number, which wraps round after 16 weeks of 16 ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Date(u8);

const WEEK: usize = 16;
const _: () = assert!(MOST_TICKS as usize + WEEK < WEEK * WEEK, "no date is ever in doubt");

impl Date {
    pub fn of(tick: u32) -> Self {
        Self(tick as u8)
    }

    /// The nearest to so many ticks later.
    #[inline(always)]
    pub fn plus(self, ticks: f32) -> Self {
        Self(self.0.wrapping_add(nearest_whole(ticks) as u8))
    }

    pub fn ticks_after(self, earlier: Self) -> u8 {
        self.0.wrapping_sub(earlier.0)
    }

    fn week(self) -> usize {
        usize::from(self.0) / WEEK
    }

    fn day(self) -> usize {
        usize::from(self.0) % WEEK
    }
}

/// A list for each tick would be too many to keep in the cache, so only this week's ticks have one.
#[derive(Default)]
pub struct Calendar {
    weeks: [Vec<Meeting>; WEEK],
    days: [Vec<Meeting>; WEEK],
}

impl Calendar {
    #[inline(always)]
    pub fn add(&mut self, today: Date, meeting: Meeting) {
        let from = meeting.from;
        let day = &mut self.days[from.day()];
        let week = &mut self.weeks[from.week()];
        std::hint::select_unpredictable(from.week() == today.week(), day, week).push(meeting);
    }

    /// Moves the meetings that start today to the end of `open`. Call it for every tick.
    #[inline(always)]
    pub fn take(&mut self, today: Date, open: &mut Vec<Meeting>) {
        // This week has any only on its first day. It gives its room back, or every week would keep
        // that of the fullest.
        for meeting in std::mem::take(&mut self.weeks[today.week()]) {
            self.days[meeting.from.day()].push(meeting);
        }
        open.append(&mut self.days[today.day()]);
    }

    pub fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.days.iter().chain(&self.weeks).flatten().copied()
    }
}
