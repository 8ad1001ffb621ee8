//! One thing on the field.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::words::Colour;

/// One thing on the field. Its [`Position`] is its middle.
#[derive(Component, Clone, Debug, Serialize)]
#[require(Velocity)]
pub struct Actor {
    pub(super) kind: u16,
    /// Which of its kind's places it started from, unless it was spawned.
    pub(super) place: Option<u32>,
    pub(super) home: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The way that it faces, with a length of 1.
    pub heading: Vec2,
    /// Its colour, if an action has changed that.
    pub colour: Option<Colour>,
    /// It is not seen, and touches nothing.
    pub is_hidden: bool,
    pub(super) is_gone: bool,
    /// Downwards, in pixels a tick.
    pub(super) fall_speed: f32,
    /// Where its circle began, and how many steps round that it is. Few have this or speech, and
    /// a crowd of small actors stays in the cache.
    pub(super) lap: Option<Box<(Vec2, u32)>>,
    pub(super) speech: Option<Box<Speech>>,
}

/// Words that an actor shows.
#[derive(Clone, Debug, Serialize)]
pub struct Speech {
    pub words: String,
    /// The place in its chart of the state that it is silent after. With none, that is any.
    pub until_leaving: Option<usize>,
}

impl Actor {
    pub(super) fn new(kind: usize, home: Vec2, size: Vec2) -> Self {
        Self {
            kind: kind as u16,
            place: None,
            home,
            size,
            heading: Vec2::X,
            colour: None,
            is_hidden: false,
            is_gone: false,
            fall_speed: 0.0,
            lap: None,
            speech: None,
        }
    }

    /// The place of its kind in the scene.
    pub fn kind(&self) -> usize {
        self.kind.into()
    }
}
