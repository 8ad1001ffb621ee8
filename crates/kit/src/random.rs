//! Seeded random numbers that are the same on every platform.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use bevy_math::{Rect, Vec2, vec2};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The rules' only source of chance.
///
/// Ranges are mapped here and not by `rand`, whose sampling may change between releases and
/// would take every recorded replay with it.
#[derive(Resource, Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A generator of its own, for decoration that must not disturb the rules' numbers.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Sixty-four random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 to `count - 1`.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u32
    }

    /// A number from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// A place in `area`.
    pub fn place(&mut self, area: Rect) -> Vec2 {
        vec2(self.between(area.min.x, area.max.x), self.between(area.min.y, area.max.y))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
