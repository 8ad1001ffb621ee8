//! A straight course, and the short form in which an atlas keeps it.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glass_kit::prelude::*;

use super::{bits::nearest_whole, path::LANES};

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
        ShortCourse { at: short_place(self.at), velocity: short(self.velocity / VELOCITY_UNIT) }
    }
}

/// Two whole numbers of 16 bits, x in the high half.
pub type Short = i32;

#[inline(always)]
fn short(pair: Vec2) -> Short {
    (nearest_whole(pair.x) << 16 | nearest_whole(pair.y) & 0xffff).cast_signed()
}

#[inline(always)]
pub fn short_place(at: Vec2) -> Short {
    short(at / PLACE_UNIT)
}

/// The x and y of eight of those, seen from `origins` the shorter way round.
#[inline(always)]
fn lengthened<S: Simd>(shorts: i32x8<S>, origins: i32x8<S>, unit: f32) -> [f32x8<S>; 2] {
    let x = (shorts & !0xffff) - (origins & !0xffff);
    let y = (shorts - origins) << 16;
    let unit = unit / 65_536.0;
    [f32x8::float_from(x) * unit, f32x8::float_from(y) * unit]
}

#[derive(Clone, Copy)]
pub struct ShortCourse {
    at: Short,
    velocity: Short,
}

impl ShortCourse {
    /// How wrong it can be, seen from a short place, so many ticks before or after.
    pub fn most_error(ticks: f32) -> f32 {
        1.5 * (PLACE_UNIT + ticks * VELOCITY_UNIT / 2.0)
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

    /// Their x and y, each seen from its own of `origins`.
    #[inline(always)]
    pub fn places<S: Simd>(&self, origins: i32x8<S>) -> [f32x8<S>; 2] {
        lengthened(i32x8::load_array(origins.simd, self.at), origins, PLACE_UNIT)
    }

    #[inline(always)]
    pub fn velocities<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        lengthened(i32x8::load_array(simd, self.velocity), i32x8::splat(simd, 0), VELOCITY_UNIT)
    }
}
