//! Whole-number coordinates, in which finding a cell, a strip or a tile is a shift.

use bevy_math::{IVec2, UVec2};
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

    /// The point of the lattice at or before `at`, which is in the field or else nowhere.
    #[inline]
    pub fn snap(&self, at: Vec2) -> UVec2 {
        (at * self.steps_a_pixel + BORDER).as_ivec2().max(IVec2::ZERO).as_uvec2()
    }

    pub fn place(&self, point: UVec2) -> Vec2 {
        (point.as_vec2() - BORDER) / self.steps_a_pixel
    }
}
