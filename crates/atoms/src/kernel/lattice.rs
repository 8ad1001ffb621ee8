//! Whole-number coordinates, in which finding a cell, a strip or a tile is a shift.

use bevy_math::{UVec2, uvec2};
use glass_kit::prelude::*;

use crate::physics::Physics;

/// Two atoms that touch are at most this many steps apart along each axis, rounding included.
pub const REACH: u32 = 16;
/// Steps of empty border around the field. The dead, who are nowhere, land in its corner.
pub const BORDER: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub steps_a_pixel: f32,
    /// Its size in steps, with the border.
    pub size: UVec2,
}

impl Lattice {
    pub fn new(physics: &Physics) -> Self {
        let steps_a_pixel = ((REACH - 1) as f32 / physics.reach()).min(1.0);
        Self { steps_a_pixel, size: (physics.size * steps_a_pixel + 2.0 * BORDER).as_uvec2() }
    }

    /// The nearest point of the lattice to `at`, which is in the field or else nowhere.
    #[inline(always)]
    pub fn snap(&self, at: Vec2) -> UVec2 {
        uvec2(self.steps(at.x, BORDER), self.steps(at.y, BORDER))
    }

    /// The top left corner of all that an atom at `at` can touch.
    #[inline(always)]
    pub fn corner_of_reach(&self, at: Vec2) -> UVec2 {
        const BORDER_LESS_REACH: f32 = BORDER - REACH as f32;
        uvec2(self.steps(at.x, BORDER_LESS_REACH), self.steps(at.y, BORDER_LESS_REACH))
    }

    /// Adding 2²³ leaves a number's nearest whole in its low bits. That vectorises, and `as` does not.
    #[inline(always)]
    fn steps(&self, pixels: f32, origin: f32) -> u32 {
        const ROUND: f32 = (1 << 23) as f32;
        let rounded = pixels * self.steps_a_pixel + (origin + ROUND);
        let rounded = if rounded > ROUND { rounded } else { ROUND };
        rounded.to_bits() & ((1 << 20) - 1)
    }

    pub fn place(&self, point: UVec2) -> Vec2 {
        (point.as_vec2() - BORDER) / self.steps_a_pixel
    }
}
