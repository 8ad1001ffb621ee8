//! A straight course, and the short form in which an atlas keeps it.

use glass_kit::prelude::*;

use super::{
    bits::nearest_whole,
    lanes::{LANES, Lanes},
};

/// A place is kept as a number of these, which wraps round every 8,192 pixels. That is enough to
/// tell how far apart two atoms are that could meet.
const PLACE_UNIT: f32 = 1.0 / 8.0;
/// No place seems further away than this.
pub const FURTHEST: f32 = i16::MAX as f32 * PLACE_UNIT;
const VELOCITY_UNIT: f32 = 1.0 / 1024.0;
/// No blue that is faster than this can be kept.
pub const FASTEST: f32 = i16::MAX as f32 * VELOCITY_UNIT;

#[derive(Clone, Copy)]
pub struct Course {
    pub at: Vec2,
    pub velocity: Vec2,
}

/// An atom, by its row, and its course.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub row: u32,
    pub course: Course,
}

impl Course {
    /// Its image in a mirror that crosses `axis` at `edge`.
    pub fn mirrored(mut self, axis: usize, edge: f32) -> Self {
        self.at[axis] = 2.0 * edge - self.at[axis];
        self.velocity[axis] = -self.velocity[axis];
        self
    }

    #[inline(always)]
    pub fn shortened(self) -> ShortCourse {
        ShortCourse {
            at: Short::place(self.at),
            velocity: Short::new(self.velocity / VELOCITY_UNIT),
        }
    }
}

/// Two whole numbers of 16 bits, x in the high half.
#[derive(Clone, Copy, Default)]
pub struct Short(u32);

impl Short {
    #[inline(always)]
    fn new(pair: Vec2) -> Self {
        Self(nearest_whole(pair.x) << 16 | nearest_whole(pair.y) & 0xffff)
    }

    #[inline(always)]
    pub fn place(at: Vec2) -> Self {
        Self::new(at / PLACE_UNIT)
    }

    /// How far it is from `origin` along an axis, the shorter way round.
    #[inline(always)]
    fn beyond(self, origin: Self, axis: usize, unit: f32) -> f32 {
        let high = |short: Self| if axis == 0 { short.0 & 0xffff_0000 } else { short.0 << 16 };
        high(self).wrapping_sub(high(origin)).cast_signed() as f32 * (unit / 65_536.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct ShortCourse {
    at: Short,
    velocity: Short,
}

impl ShortCourse {
    /// How wrong it can be, seen from a short place, so many ticks before or after.
    pub fn most_error(ticks: f32) -> f32 {
        1.5 * (PLACE_UNIT + ticks * VELOCITY_UNIT / 2.0)
    }

    #[inline(always)]
    fn place(self, axis: usize, origin: Short) -> f32 {
        self.at.beyond(origin, axis, PLACE_UNIT)
    }

    #[inline(always)]
    fn speed(self, axis: usize) -> f32 {
        self.velocity.beyond(Short(0), axis, VELOCITY_UNIT)
    }
}

/// The courses of eight blues, in one line of the cache.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Page {
    at: [Short; LANES],
    velocity: [Short; LANES],
}

impl Page {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> ShortCourse {
        ShortCourse { at: self.at[lane], velocity: self.velocity[lane] }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, course: ShortCourse) {
        self.at[lane] = course.at;
        self.velocity[lane] = course.velocity;
    }

    /// Where they are along an axis, each seen from its `origin`.
    #[inline(always)]
    pub fn places(&self, axis: usize, origins: [Short; LANES]) -> Lanes {
        Lanes::from_fn(|lane| self.get(lane).place(axis, origins[lane]))
    }

    #[inline(always)]
    pub fn speeds(&self, axis: usize) -> Lanes {
        Lanes::from_fn(|lane| self.get(lane).speed(axis))
    }
}
