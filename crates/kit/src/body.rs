//! Components that most objects share. The inspector picks and outlines whatever has them.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bytemuck::{Pod, Zeroable};
use serde::Serialize;

macro_rules! vector_component {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Pod, Serialize, Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub Vec2);

        impl From<Vec2> for $name {
            fn from(vector: Vec2) -> Self {
                Self(vector)
            }
        }

        impl Deref for $name {
            type Target = Vec2;

            fn deref(&self) -> &Vec2 {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Vec2 {
                &mut self.0
            }
        }
    };
}

vector_component! {
    /// A place in field pixels. The origin is top left and y points down.
    Position
}

vector_component! {
    /// Field pixels a tick.
    Velocity
}

/// The area in which an object can be hit, relative to its [`Position`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum HitShape {
    /// A circle of this radius.
    Circle(f32),
    /// A box of this size, centred on the position.
    Box(Vec2),
    /// A box of this size, whose top left corner is the position.
    CornerBox(Vec2),
}

impl HitShape {
    /// The smallest upright rectangle around the shape when it stands at `at`.
    pub fn bounds(self, at: Vec2) -> bevy_math::Rect {
        match self {
            Self::Circle(radius) => bevy_math::Rect::from_center_half_size(at, Vec2::splat(radius)),
            Self::Box(size) => bevy_math::Rect::from_center_size(at, size),
            Self::CornerBox(size) => bevy_math::Rect::from_corners(at, at + size),
        }
    }
}
