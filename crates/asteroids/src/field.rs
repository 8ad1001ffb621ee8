//! The space that things drift in, and what happens at its edges.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

pub const SCREEN: Rect = Rect { min: Vec2::ZERO, max: vec2(1280.0, 720.0) };
pub const CENTRE: Vec2 = vec2(SCREEN.max.x / 2.0, SCREEN.max.y / 2.0);
/// The side of the square around a new ship that no meteor reaches into.
pub const SAFE_SIDE: f32 = 400.0;
const MARGIN: f32 = 80.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// It reaches past the screen, so that things jump to the far side out of sight.
    Margin,
    /// It is the screen, with opposite edges joined: a thing can be on both sides at once.
    Seamless,
}

/// Marks what leaves the field at an edge, and does not come back on the other side.
#[derive(Component, Debug)]
pub struct Leaves;

impl Field {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Margin => SCREEN.inflate(MARGIN),
            Self::Seamless => SCREEN,
        }
    }

    /// Brings back a place that has crossed an edge.
    pub fn wrap(self, at: Vec2) -> Vec2 {
        let Rect { min, max } = self.bounds();
        let (from_min, from_max) = match self {
            Self::Margin => (max, min),
            Self::Seamless => (at + max, at - max),
        };
        Vec2::select(at.cmplt(min), from_min, Vec2::select(at.cmpgt(max), from_max, at))
    }

    /// The shortest way from one place to another, which may cross a seam.
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let way = to - from;
        match self {
            Self::Margin => way,
            Self::Seamless => {
                let around = way - SCREEN.max.copysign(way);
                Vec2::select(way.abs().cmpgt(CENTRE), around, way)
            }
        }
    }

    /// Each place on screen where a thing of radius `reach` shows: up to four, in a corner.
    pub fn images(self, at: Vec2, reach: f32) -> impl Iterator<Item = Vec2> {
        let across = SCREEN.max.copysign(CENTRE - at);
        let shifts = [Vec2::ZERO, across * Vec2::X, across * Vec2::Y, across];
        (shifts.into_iter().take(if self == Self::Seamless { 4 } else { 1 }))
            .map(move |shift| at + shift)
            .filter(move |image| SCREEN.inflate(reach).contains(*image))
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Position>().track::<Velocity>();
}

pub fn drift(field: Res<Field>, mut objects: Query<(&mut Position, &Velocity, Has<Leaves>)>) {
    for (mut at, velocity, leaves) in &mut objects {
        let moved = at.0 + velocity.0;
        at.0 = if leaves { moved } else { field.wrap(moved) };
    }
}
