//! What an atom is. Each is one entity, with a `Position`, a `Velocity` and one of these.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

/// Where dead atoms wait, at rest. Despawning thousands a tick would cost more than the rules do.
pub const NOWHERE: Vec2 = Vec2::splat(-1e6);

#[inline]
pub fn is_alive(at: Vec2) -> bool {
    at.x > NOWHERE.x
}

/// A triple that drifts until a red splits it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TripleBlue {
    pub kind: Kind,
    pub spin: Spin,
}

impl TripleBlue {
    /// A number that differs between any two triples that differ.
    pub fn code(self) -> u32 {
        let spin = match self.spin {
            Spin::Held(degrees) => u32::from(degrees.cast_unsigned()),
            Spin::Clockwise => 1 << 16,
            Spin::Anticlockwise => 2 << 16,
        };
        (self.kind as u32) << 24 | spin
    }
}

/// One ball thrown out by a split.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Red {
    /// Reds are numbered as they are made, so the oldest has the lowest.
    pub serial: u32,
}

/// What a triple does when it is hit. Only puzzles have more than the first kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Kind {
    /// Splits into three.
    Plain,
    /// Takes one hit, and is plain from then on.
    Heavy,
    /// Splits into three, but must not.
    Ward,
    /// Splits into twelve.
    Nova,
    /// Throws its three one way, and far.
    Dart,
}

impl Kind {
    /// The direction of each red of a split, from the triple's heading.
    pub fn throws(self) -> &'static [Vec2] {
        const H: f32 = 0.866_025_4;
        const THREE: [Vec2; 3] = [vec2(1.0, 0.0), vec2(-0.5, H), vec2(-0.5, -H)];
        const DART: [Vec2; 3] = [vec2(1.0, 0.0), vec2(0.9992, 0.04), vec2(0.9992, -0.04)];
        #[rustfmt::skip]
        const TWELVE: [Vec2; 12] = [
            vec2(1.0, 0.0), vec2(H, 0.5), vec2(0.5, H), vec2(0.0, 1.0),
            vec2(-0.5, H), vec2(-H, 0.5), vec2(-1.0, 0.0), vec2(-H, -0.5),
            vec2(-0.5, -H), vec2(0.0, -1.0), vec2(0.5, -H), vec2(H, -0.5),
        ];
        match self {
            Self::Plain | Self::Heavy | Self::Ward => &THREE,
            Self::Nova => &TWELVE,
            Self::Dart => &DART,
        }
    }

    /// How many times the usual speed its reds have, and so about how many times the range.
    pub(crate) fn force(self) -> f32 {
        if self == Self::Dart { 3.0 } else { 1.0 }
    }
}

/// Which way a triple turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Spin {
    /// With the clock.
    Clockwise,
    /// Against it.
    Anticlockwise,
    /// It keeps this heading, in degrees clockwise from the right.
    Held(i16),
}

/// How far every spinning triple has turned. They start together and turn at one rate, so no atom
/// needs an angle of its own.
#[derive(Resource, Clone, Copy, Debug, Serialize)]
pub struct Turn {
    angle: f32,
    clockwise: Vec2,
}

impl Turn {
    pub const START: Self = Self { angle: 0.0, clockwise: Vec2::X };

    pub fn advance(&mut self, radians: f32) {
        self.angle = (self.angle + radians) % TAU;
        self.clockwise = Vec2::from_angle(self.angle);
    }

    /// The direction of a triple's first ball.
    pub fn heading(&self, spin: Spin) -> Vec2 {
        match spin {
            Spin::Clockwise => self.clockwise,
            Spin::Anticlockwise => self.clockwise * vec2(1.0, -1.0),
            Spin::Held(degrees) => Vec2::from_angle(f32::from(degrees).to_radians()),
        }
    }
}

/// A blue as a round starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewBlue {
    pub at: Vec2,
    pub velocity: Vec2,
    pub triple: TripleBlue,
}

impl NewBlue {
    /// A plain blue anywhere in `room`, going any way and spinning either way.
    pub fn random(random: &mut Random, room: Rect, speed: f32) -> Self {
        let at = random.place(room);
        let velocity = random.direction() * speed;
        let spin = if random.chance(0.5) { Spin::Clockwise } else { Spin::Anticlockwise };
        Self { at, velocity, triple: TripleBlue { kind: Kind::Plain, spin } }
    }
}
