//! How far ahead the forecast looks, and how far off it may be.

use std::{f32::consts::SQRT_2, iter::successors};

use super::course::{FASTEST, ShortCourse};
use crate::physics::Physics;

/// A red is followed for no more ticks than this, which is longer than the usual one lives.
pub const MOST_TICKS: u32 = 150;
/// Nor for longer than a new red, or a blue, takes to go so many pixels. Further ahead it would have
/// many blues to look at, and would most likely never get there.
const MOST_RED_TRAVEL: f32 = 128.0;
const MOST_BLUE_TRAVEL: f32 = 80.0;
/// More stages follow a red more closely, and each takes time.
const STAGES: usize = 5;

#[derive(Clone, Copy)]
pub struct Outlook {
    /// What it was worked out for.
    pub physics: Physics,
    /// How many ticks ahead a red is followed.
    pub horizon: u32,
    /// For how many ticks an atlas is used.
    pub edition_ticks: u32,
    /// That of the fastest blue.
    pub blue_speed: f32,
    /// A red and a blue that touch are closer than this in the forecast too.
    pub reach: f32,
    /// How far a red has come at the horizon, for each unit of its speed.
    pub travel: f32,
    /// A red that is slower than this stops within the horizon.
    pub brief_speed: f32,
    pub stages: [Stage; STAGES],
}

/// A stretch of the horizon, so short that a red hardly slows in it. Lengths are for each unit of
/// the speed that the red has now.
#[derive(Clone, Copy)]
pub struct Stage {
    pub first_tick: f32,
    pub last_tick: f32,
    /// A steady red that stays close to the real one through this stage is here now.
    pub lead: f32,
    /// It goes this far in a tick.
    pub pace: f32,
    /// The real one is never further from it than this.
    pub error: f32,
}

/// Whether it pays to look ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Courses {
    /// Only the field's edges turn an atom.
    #[default]
    Straight,
    /// Any atom may turn in any tick.
    Crooked,
}

impl Outlook {
    pub fn new(physics: Physics, blue_speed: f32, courses: Courses) -> Self {
        let can_foresee = courses == Courses::Straight && blue_speed < FASTEST;
        let most_ticks = if can_foresee { MOST_TICKS } else { 0 };
        let is_near = |&(tick, travel): &(u32, f32)| {
            travel * physics.red_speed <= MOST_RED_TRAVEL
                && tick as f32 * blue_speed <= MOST_BLUE_TRAVEL
        };
        let ticks = (0..=most_ticks).zip(travels(physics)).take_while(is_near);
        let travel: Vec<_> = ticks.map(|(_, travel)| travel).collect();
        let horizon = travel.len() as u32 - 1;
        let pace = (0..horizon).fold(1.0, |pace, _| pace * physics.friction);
        // An older atlas saves making one, but has each blue further from where it is filed.
        let edition_ticks = 1 + horizon * 5 / 4;

        // Every step is rounded on both axes: the blue's since the atlas was made, and the red's.
        let furthest = physics.size.max_element() + MOST_RED_TRAVEL;
        let rounding = SQRT_2 * (furthest.next_up() - furthest) / 2.0;
        let steps = (edition_ticks + 2 * horizon + 2) as f32;
        let shortening = ShortCourse::most_error((edition_ticks + horizon) as f32 / 2.0);
        // A bounce is as in a mirror, but for part of one step.
        let error = rounding * steps + shortening + blue_speed;
        Self {
            physics,
            horizon,
            edition_ticks,
            blue_speed,
            // A little more covers the forecast's own arithmetic.
            reach: physics.reach() + error + 0.1,
            travel: travel[horizon as usize],
            brief_speed: 0.999 * physics.stop_speed / pace,
            stages: std::array::from_fn(|stage| Stage::new(stage, &travel)),
        }
    }

    /// A blue and a red of this speed that are further apart cannot touch within the horizon.
    pub fn range(&self, red_speed: f32) -> f32 {
        self.reach + self.horizon as f32 * self.blue_speed + self.travel * red_speed
    }

    /// For how many ticks after it is made an atlas must hold.
    pub fn atlas_ticks(&self) -> u32 {
        self.edition_ticks - 1 + self.horizon
    }
}

/// How far a red has come after no tick, one, two and so on, for each unit of its speed.
pub fn travels(physics: Physics) -> impl Iterator<Item = f32> {
    let glide = move |&(mut travel, mut pace): &(f32, f32)| {
        physics.glide(&mut travel, &mut pace);
        Some((travel, pace))
    };
    successors(Some((0.0, 1.0)), glide).map(|(travel, _)| travel)
}

impl Stage {
    /// `travel` has a red's for each tick.
    fn new(stage: usize, travel: &[f32]) -> Self {
        // A red slows most at first, so the early stages are the shorter.
        let start = |stage| (travel.len() - 1) * stage * (stage + STAGES) / (2 * STAGES * STAGES);
        let first = start(stage);
        let last = start(stage + 1);
        let pace = (travel[last] - travel[first]) / (last - first).max(1) as f32;
        let lead = |tick: usize| travel[tick] - pace * tick as f32;
        // The real red is ahead of one that is steady from end to end. Ours runs half way between.
        let error = ((first..last).map(lead).fold(lead(last), f32::max) - lead(first)) / 2.0;
        Self {
            first_tick: first as f32,
            last_tick: last as f32,
            lead: lead(first) + error,
            pace,
            error,
        }
    }
}
