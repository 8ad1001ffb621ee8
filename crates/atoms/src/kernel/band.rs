//! A band across the field, with its own atlas and calendar. No band needs another, so threads can
//! share them, and they can make their atlases in turns.

use fearless_simd::Simd;
use glass_kit::prelude::*;

use super::{
    atlas::{Atlas, Draft},
    calendar::{Calendar, Date, Meeting},
    course::Sighting,
    motion::Bodies,
    outlook::Outlook,
    search::Search,
};
use crate::atom::{NOWHERE, is_alive};

/// So many reds are followed at a time.
const BATCH: usize = 256;

/// A red that touches a blue, by their rows.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub blue: u32,
    pub red: u32,
}

/// The field in this tick, when all have moved.
pub struct Today<'a> {
    pub now: u32,
    pub outlook: &'a Outlook,
    /// [`Outlook::range`], for the fastest red.
    pub range: f32,
    pub blues: &'a Bodies<'a>,
    pub reds: &'a Bodies<'a>,
}

/// One thread's working memory, and what it has found. It has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Desk {
    draft: Draft,
    search: Search,
    places: Vec<(Vec2, Vec2)>,
    pub contacts: Vec<Contact>,
}

/// It finds at least the contacts of the blues that are in it. It too has cache lines of its own.
#[repr(align(128))]
pub struct Band {
    area: Rect,
    /// In which of an edition's ticks its atlas runs out.
    turn: u32,
    atlas: Atlas,
    /// The first tick in which the atlas is too old.
    stale_from: u32,
    /// The reds that may come here, and have yet to be followed.
    pub arrivals: Vec<Sighting>,
    /// The blues that split here in the last tick.
    pub split: Vec<Sighting>,
    calendar: Calendar,
    /// The meetings whose time has come, and is not over.
    open: Vec<Meeting>,
    /// In the last tick.
    pub pairs_tested: usize,
}

impl Band {
    pub fn new(area: Rect, turn: u32) -> Self {
        Self {
            area,
            turn,
            atlas: Atlas::default(),
            stale_from: 0,
            arrivals: Vec::new(),
            split: Vec::new(),
            calendar: Calendar::default(),
            open: Vec::new(),
            pairs_tested: 0,
        }
    }

    fn needs_an_atlas(&self, now: u32) -> bool {
        now >= self.stale_from && !self.arrivals.is_empty()
    }

    /// Roughly how many blues could be moved in the time that [`Self::find_contacts`] will take.
    pub fn effort(&self, today: &Today) -> usize {
        let making = if self.needs_an_atlas(today.now) { 3 * today.blues.places.len() } else { 0 };
        making + 500 * self.arrivals.len() + 40 * self.open.len()
    }

    #[inline(always)]
    pub fn find_contacts<S: Simd>(&mut self, simd: S, today: &Today, desk: &mut Desk) {
        let Today { now, outlook, blues, .. } = *today;
        if self.needs_an_atlas(now) {
            self.atlas.make(simd, now, self.area, blues, outlook, &mut desk.draft);
            let edition = outlook.edition_ticks;
            self.stale_from = now + edition - (now + self.turn) % edition;
        } else if now < self.stale_from {
            self.atlas.strike_out(&self.split, self.atlas.age(now - 1, outlook));
        }
        self.split.clear();

        self.pairs_tested = 0;
        for reds in self.arrivals.chunks(BATCH) {
            self.pairs_tested +=
                desk.search.follow(simd, reds, &self.atlas, now, *outlook, &mut self.calendar);
        }
        self.arrivals.clear();

        self.calendar.take(Date::of(now), &mut self.open);
        self.pairs_tested += self.open.len();
        self.test_open_meetings(today, desk);
    }

    /// Tests each exactly, and closes those that are over.
    #[inline(always)]
    fn test_open_meetings(&mut self, today: &Today, desk: &mut Desk) {
        let Today { now, outlook, range, blues, reds } = *today;
        // They are all read first, so that the waits for memory overlap.
        desk.places.clear();
        desk.places.extend(self.open.iter().map(|meeting| {
            // If all the reds split blues at once, the next start again from the first row.
            let red = reds.places.get(meeting.red as usize).unwrap_or(&Position(NOWHERE));
            (blues.places[meeting.blue as usize].0, red.0)
        }));
        let mut kept = 0;
        for (place, &(blue, red)) in desk.places.iter().enumerate() {
            let meeting = self.open[place];
            let both_live = is_alive(blue) & is_alive(red);
            if both_live & outlook.physics.touches(blue, red) {
                desk.contacts.push(Contact { blue: meeting.blue, red: meeting.red });
            }
            // If the red has died, its row has most likely gone to another that is far away.
            let is_in_range = blue.distance_squared(red) < range * range;
            // This is `retain`, without its branch.
            self.open[kept] = meeting;
            kept += usize::from(both_live & is_in_range & (meeting.until != Date::of(now)));
        }
        self.open.truncate(kept);
    }

    pub fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.open.iter().copied().chain(self.calendar.meetings())
    }
}
