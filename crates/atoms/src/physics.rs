//! The physical constants, and how one atom moves under them.

use std::ops::{AddAssign, MulAssign};

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::atom::{NOWHERE, is_alive};

pub const BLUE_SPEED: Tunable<f32> = Tunable::decimal("blue_speed", 0.5, 0.0, 4.0)
    .about("Pixels that a blue drifts in a tick")
    .needs_restart();
const RED_SPEED: Tunable<f32> =
    Tunable::decimal("red_speed", 2.0, 0.2, 8.0).about("Pixels that a new red flies in a tick");
const FRICTION: Tunable<f32> = Tunable::decimal("friction", 0.98, 0.8, 0.999)
    .about("What is left of a red's speed after a tick");
const STOP_SPEED: Tunable<f32> =
    Tunable::decimal("stop_speed", 0.1, 0.01, 1.0).about("A red that is slower than this dies");
pub const SPIN: Tunable<f32> =
    Tunable::decimal("spin", 0.05, 0.0, 0.5).about("Radians that a triple turns in a tick");
const TRIPLE_RADIUS: Tunable<f32> = Tunable::decimal("triple_radius", 10.0, 2.0, 30.0)
    .about("The radius of a triple")
    .needs_restart();
const RED_RADIUS: Tunable<f32> =
    Tunable::decimal("red_radius", 5.0, 1.0, 15.0).about("The radius of a red").needs_restart();

/// Lets the player change every constant.
pub fn offer(mode: Mode) -> Mode {
    [BLUE_SPEED, RED_SPEED, FRICTION, STOP_SPEED, SPIN, TRIPLE_RADIUS, RED_RADIUS]
        .into_iter()
        .fold(mode, Mode::option)
}

/// The constants as they stand in this tick.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    /// The field's width and height.
    pub size: Vec2,
    pub red_speed: f32,
    pub friction: f32,
    pub stop_speed: f32,
    pub spin: f32,
    pub triple_radius: f32,
    pub red_radius: f32,
}

impl Physics {
    pub fn new(size: Vec2, options: &Options) -> Self {
        Self {
            size,
            red_speed: options.get(RED_SPEED),
            friction: options.get(FRICTION),
            stop_speed: options.get(STOP_SPEED),
            spin: options.get(SPIN),
            triple_radius: options.get(TRIPLE_RADIUS),
            red_radius: options.get(RED_RADIUS),
        }
    }

    /// A red that is closer than this to a blue touches it.
    pub fn reach(&self) -> f32 {
        self.triple_radius + self.red_radius
    }

    pub fn touches(&self, blue: Vec2, red: Vec2) -> bool {
        blue.distance_squared(red) < self.reach() * self.reach()
    }

    /// How far a triple's balls are from its centre.
    pub fn arm(&self) -> f32 {
        self.triple_radius / 2.0
    }

    /// How far a new red flies if it meets nothing.
    pub fn range(&self) -> f32 {
        (self.red_speed - self.stop_speed).max(0.0) / (1.0 - self.friction)
    }

    /// Where the centre of an atom of this radius can be.
    pub fn room(&self, radius: f32) -> Rect {
        Rect { min: Vec2::splat(radius), max: self.size - radius }
    }

    /// The first half of a red's tick: it flies, then slows. `V` is a `Vec2`, or several at once.
    #[inline(always)]
    pub fn glide<V: Copy + AddAssign + MulAssign<f32>>(&self, at: &mut V, velocity: &mut V) {
        *at += *velocity;
        *velocity *= self.friction;
    }

    #[inline]
    fn is_spent(&self, velocity: Vec2) -> bool {
        velocity.length_squared() < self.stop_speed * self.stop_speed
    }

    /// The second half. Returns whether the red has just died.
    #[inline]
    pub fn bounce_or_stop(&self, at: &mut Vec2, velocity: &mut Vec2) -> bool {
        bounce(at, velocity, self.room(self.red_radius));
        let dies = is_alive(*at) && self.is_spent(*velocity);
        if dies {
            *at = NOWHERE;
            *velocity = Vec2::ZERO;
        }
        dies
    }
}

/// Puts an atom that has crossed an edge back, touching it, and turns it inward.
#[inline]
pub fn bounce(at: &mut Vec2, velocity: &mut Vec2, room: Rect) {
    if is_alive(*at) && is_outside(*at, room) {
        put_back(at, velocity, room);
    }
}

#[inline]
pub fn is_outside(at: Vec2, room: Rect) -> bool {
    at.x < room.min.x || at.x > room.max.x || at.y < room.min.y || at.y > room.max.y
}

#[cold]
fn put_back(at: &mut Vec2, velocity: &mut Vec2, room: Rect) {
    for axis in 0..2 {
        if at[axis] < room.min[axis] {
            at[axis] = room.min[axis];
            velocity[axis] = velocity[axis].abs();
        } else if at[axis] > room.max[axis] {
            at[axis] = room.max[axis];
            velocity[axis] = -velocity[axis].abs();
        }
    }
}
