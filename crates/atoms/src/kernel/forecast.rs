//! What the kernel knows of the ticks to come. It is no part of the game's state: it can be
//! forgotten at any time, and the next tick works it out again.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{
    band::{Band, Today},
    calendar::Date,
    course::{Course, Sighting},
    flight,
    motion::Bodies,
    outlook::{Courses, Outlook, travels},
};
use crate::{atom::is_alive, physics::Physics};

/// More bands make each atlas quicker to sort, but each must look through all the blues for its own.
const BLUES_A_BAND: usize = 120_000;
const MOST_BANDS: usize = 16;

#[derive(Resource, Default)]
pub struct Forecast {
    /// There is none while no red flies, and so none outlasts a restart.
    plan: Option<Plan>,
    courses: Courses,
    /// The rows of the reds that have to be followed afresh in this tick.
    new_courses: Vec<u32>,
}

struct Plan {
    outlook: Outlook,
    /// Ticks since it was made.
    now: u32,
    bands: Vec<Band>,
    bands_a_pixel: f32,
    /// That of the fastest red that has been seen.
    red_speed: f32,
}

impl Forecast {
    /// A red has been thrown, and will first move in the next tick.
    pub fn note_throw(&mut self, red: u32, mut at: Vec2, mut velocity: Vec2) {
        if let Some(plan) = &mut self.plan {
            // This is sooner done than reading its row again once it has moved.
            plan.outlook.physics.glide(&mut at, &mut velocity);
            plan.announce(red, Course { at, velocity });
        }
    }

    pub(super) fn note_bounce(&mut self, red: u32) {
        self.new_courses.push(red);
    }

    /// A blue has split, and need no longer be looked out for.
    pub fn note_split(&mut self, row: u32, at: Vec2, velocity: Vec2) {
        if let Some(plan) = &mut self.plan {
            let band = plan.band_at(at.y);
            plan.bands[band].split.push(Sighting { row, course: Course { at, velocity } });
        }
    }

    /// Any atom may have turned, and may do so in each tick from now on.
    pub fn expect_turns(&mut self) {
        if self.courses == Courses::Straight {
            self.plan = None;
            self.courses = Courses::Crooked;
        }
    }

    /// Gives each band the reds that it has to follow. With no reds, there is nothing to find.
    pub(super) fn next_tick<'a>(
        &'a mut self,
        physics: &Physics,
        blues: &'a Bodies,
        reds: &'a Bodies,
    ) -> Option<(Today<'a>, &'a mut [Band])> {
        let count = reds.places.len();
        if count == 0 {
            self.plan = None;
            return None;
        }
        self.plan.take_if(|plan| plan.outlook.physics != *physics);
        match &mut self.plan {
            Some(plan) => {
                plan.now += 1;
                self.new_courses.extend(plan.renewals(count));
            }
            None => {
                self.new_courses.clear();
                self.new_courses.extend(0..count as u32);
            }
        }
        let plan = self.plan.get_or_insert_with(|| Plan::new(*physics, blues, self.courses));
        self.new_courses.iter().for_each(|red| reds.fetch(*red as usize));
        for red in self.new_courses.drain(..) {
            let at = reds.places[red as usize].0;
            if is_alive(at) {
                plan.announce(red, Course { at, velocity: reds.velocities[red as usize].0 });
            }
        }
        let range = plan.outlook.range(plan.red_speed);
        Some((Today { now: plan.now, outlook: &plan.outlook, range, blues, reds }, &mut plan.bands))
    }

    fn bands(&self) -> impl Iterator<Item = &Band> {
        self.plan.iter().flat_map(|plan| &plan.bands)
    }

    /// Where each blue and red are that may yet meet.
    pub fn meetings(
        &self,
        blues: &[Position],
        reds: &[Position],
        red_velocities: &[Velocity],
    ) -> Vec<(Vec2, Vec2)> {
        let Some(Plan { outlook, now, .. }) = &self.plan else { return Vec::new() };
        let travel: Vec<_> = travels(outlook.physics).take(outlook.horizon as usize + 1).collect();
        let mut pairs = Vec::new();
        for meeting in self.bands().flat_map(Band::meetings) {
            let blue = blues[meeting.blue as usize].0;
            let row = meeting.red as usize;
            if !is_alive(blue) || !reds.get(row).is_some_and(|red| is_alive(red.0)) {
                continue;
            }
            // The row may have gone to another red, which will be nowhere near by then.
            let ticks = meeting.until.ticks_after(Date::of(*now));
            let end = reds[row].0 + red_velocities[row].0 * travel[usize::from(ticks)];
            let near = 1.5 * outlook.reach + f32::from(ticks) * outlook.blue_speed;
            if end.distance_squared(blue) < near * near {
                pairs.push((blue, reds[row].0));
            }
        }
        pairs
    }

    /// How many pairs the last tick looked at, roughly or exactly.
    pub fn pairs_tested(&self) -> usize {
        self.bands().map(|band| band.pairs_tested).sum()
    }
}

impl Plan {
    fn new(physics: Physics, blues: &Bodies, courses: Courses) -> Self {
        // Numbers above zero have their bits in the same order, and those are quicker to compare.
        let squares = blues.velocities.iter().map(|velocity| velocity.length_squared().to_bits());
        let blue_speed = f32::from_bits(squares.fold(0, u32::max)).sqrt();
        let outlook = Outlook::new(physics, blue_speed, courses);
        let count = (blues.places.len() / BLUES_A_BAND).clamp(1, MOST_BANDS) as u32;
        let edge = |band: u32| physics.size.y * band as f32 / count as f32;
        let band = |band: u32| {
            let area = Rect::new(0.0, edge(band), physics.size.x, edge(band + 1));
            // Two at a time make their atlases, one from each half, so that two threads are as busy.
            Band::new(area, outlook.edition_ticks * (2 * band % count) / count)
        };
        Self {
            bands: (0..count).map(band).collect(),
            bands_a_pixel: count as f32 / physics.size.y,
            outlook,
            now: 0,
            red_speed: 0.0,
        }
    }

    /// The rows whose turn it is to be followed further. Each has one turn in a horizon.
    fn renewals(&self, reds: usize) -> impl Iterator<Item = u32> + use<> {
        let round = self.outlook.horizon + 1;
        let end = if self.red_speed >= self.outlook.brief_speed { reds as u32 } else { 0 };
        (self.now % round..end).step_by(round as usize)
    }

    /// Tells each band that the red can reach.
    #[inline(always)]
    fn announce(&mut self, red: u32, course: Course) {
        if course.velocity.length_squared() > self.red_speed * self.red_speed {
            self.red_speed = course.velocity.length();
        }
        let bounds = flight::bounds(course, &self.outlook);
        for band in self.band_at(bounds.min.y)..self.band_at(bounds.max.y) + 1 {
            self.bands[band].arrivals.push(Sighting { row: red, course });
        }
    }

    fn band_at(&self, y: f32) -> usize {
        ((y * self.bands_a_pixel) as u32 as usize).min(self.bands.len() - 1)
    }
}
