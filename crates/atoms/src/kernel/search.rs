//! Finds the meetings of some reds in an atlas.
//!
//! Each step is done for all of them before the next. So the waits for memory overlap, and no loop
//! is so short that the processor must keep guessing where it ends.

use fearless_simd::Simd;
use glass_kit::prelude::*;

use super::{
    atlas::{Atlas, Span},
    calendar::{Calendar, Date, Meeting},
    course::Sighting,
    flight::{self, Flight, Pairs, Windows},
    list::List,
    outlook::Outlook,
    path::{LANES, fetch},
};

/// How many pages before its turn each is asked for.
const PAGES_AHEAD: usize = 64;

/// A page of the atlas that a red is held against. Reds are numbered within one search.
#[derive(Clone, Copy, Default)]
struct Visit {
    red: u32,
    page: u32,
}

/// A blue that may cross a red's way: a lane of a visit, counted from the first visit's first.
type Crosser = u32;

/// What each step hands to the next.
#[derive(Default)]
pub struct Search {
    flights: Vec<Flight>,
    spans: List<(u32, Span)>,
    visits: List<Visit>,
    crossers: List<Crosser>,
    pairs: List<Pairs>,
    windows: List<Windows>,
    /// Each with its first and last tick.
    meetings: List<(Crosser, Date, Date)>,
}

impl Search {
    /// Enters them in the calendar, and returns how many pairs it looked at.
    #[inline(always)]
    pub fn follow<S: Simd>(
        &mut self,
        simd: S,
        reds: &[Sighting],
        atlas: &Atlas,
        now: u32,
        outlook: Outlook,
        calendar: &mut Calendar,
    ) -> usize {
        let age = atlas.age(now, &outlook);
        let today = Date::of(now);
        self.list_visits(reds, atlas, age, &outlook);
        self.list_crossers(simd, atlas, age, &outlook);
        self.find_windows(simd, atlas, age, &outlook);
        self.list_meetings(today);
        for (crosser, ..) in self.meetings.iter() {
            fetch(&atlas.rows[self.entry_of(*crosser)]);
        }
        for &(crosser, from, until) in self.meetings.iter() {
            let blue = atlas.rows[self.entry_of(crosser)];
            let red = reds[self.visits[crosser as usize / LANES].red as usize].row;
            calendar.add(today, Meeting { blue, red, from, until });
        }
        self.visits.len() * LANES
    }

    #[inline(always)]
    fn entry_of(&self, crosser: Crosser) -> usize {
        self.visits[crosser as usize / LANES].page as usize * LANES + crosser as usize % LANES
    }

    /// A blue that meets a red is filed in one of these pages.
    #[inline(always)]
    fn list_visits(&mut self, reds: &[Sighting], atlas: &Atlas, age: f32, outlook: &Outlook) {
        let drift = outlook.blue_speed * age.abs().max(age + outlook.horizon as f32);
        self.flights.clear();
        self.spans.clear();
        for (red, sighting) in (0..).zip(reds) {
            self.flights.push(Flight::new(sighting.course, outlook));
            let bounds = flight::bounds(sighting.course, outlook);
            let (rows, span_in) =
                atlas.spans(Rect { min: bounds.min - drift, max: bounds.max + drift });
            self.spans.push_each(rows, |row| (red, span_in(row)));
        }
        self.spans.iter().for_each(|(_, span)| atlas.fetch(*span));
        self.visits.clear();
        for &(red, span) in self.spans.iter() {
            self.visits.push_each(atlas.pages_of(span), |page| Visit { red, page });
        }
    }

    #[inline(always)]
    fn list_crossers<S: Simd>(&mut self, simd: S, atlas: &Atlas, age: f32, outlook: &Outlook) {
        let visits = &self.visits[..];
        let flights = &self.flights[..];
        let pages = &atlas.pages[..];
        let ask_for = |visit: &Visit| fetch(pages.as_ptr().wrapping_add(visit.page as usize));
        visits.iter().take(PAGES_AHEAD).for_each(ask_for);
        self.crossers.clear();
        for (first, eight) in (0..).step_by(8).zip(visits.chunks(8)) {
            visits.iter().skip(first + PAGES_AHEAD).take(8).for_each(ask_for);
            let mut mask = 0;
            for visit in eight.iter().rev() {
                let page = &pages[visit.page as usize];
                mask =
                    mask << LANES | flights[visit.red as usize].crossers(simd, page, age, outlook);
            }
            self.crossers.push_bits((first * LANES) as u32, mask);
        }
    }

    #[inline(always)]
    fn find_windows<S: Simd>(&mut self, simd: S, atlas: &Atlas, age: f32, outlook: &Outlook) {
        let count = self.crossers.len().div_ceil(LANES);
        for (crossers, pairs) in self.crossers.chunks(LANES).zip(self.pairs.overwrite(count)) {
            for (lane, &crosser) in crossers.iter().enumerate() {
                let visit = self.visits[crosser as usize / LANES];
                let blue = atlas.pages[visit.page as usize].get(crosser as usize % LANES);
                pairs.put(lane, &self.flights[visit.red as usize], blue);
            }
        }
        for (pairs, windows) in self.pairs.iter().zip(self.windows.overwrite(count)) {
            *windows = pairs.windows(simd, age, outlook);
        }
    }

    #[inline(always)]
    fn list_meetings(&mut self, today: Date) {
        self.meetings.clear();
        for (crossers, windows) in self.crossers.chunks(LANES).zip(self.windows.iter()) {
            for (lane, &crosser) in crossers.iter().enumerate() {
                let from = windows.from[lane];
                let until = windows.until[lane];
                self.meetings
                    .push_if(from <= until, (crosser, today.plus(from), today.plus(until)));
            }
        }
    }
}
