//! Whole-number coordinates, in which finding a cell or a tile is a shift.

use bevy_math::UVec2;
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

    /// The point of the lattice at or before `at`. It is `REACH` or more from every edge.
    #[inline]
    pub fn snap(&self, at: Vec2) -> UVec2 {
        let steps = at * self.steps_a_pixel + BORDER;
        steps.as_ivec2().max(self.first().as_ivec2()).as_uvec2().min(self.last())
    }

    /// The least point that `snap` gives.
    #[inline]
    pub fn first(&self) -> UVec2 {
        UVec2::splat(REACH)
    }

    /// The greatest.
    #[inline]
    pub fn last(&self) -> UVec2 {
        self.size - REACH - 1
    }

    pub fn place(&self, point: UVec2) -> Vec2 {
        (point.as_vec2() - BORDER) / self.steps_a_pixel
    }
}
