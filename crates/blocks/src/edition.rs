//! The versions of the rules. A replay plays by the one that it names.

use bevy_ecs::prelude::*;

/// Of `marathon` and `sprint`. The modes that came later began with the third edition.
pub const NEWEST_VERSION: u32 = 3;

#[derive(Resource, Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Edition {
    /// No drop is ever ignored, a landing keeps the time already hung, an instant repeat passes
    /// over gaps, and a soft drop holds gravity back.
    First,
    /// There is no half turn, no early press, and nothing extra for an all clear.
    Second,
    Third,
}

impl Edition {
    pub fn of_version(version: u32) -> Self {
        match version {
            1 => Self::First,
            2 => Self::Second,
            _ => Self::Third,
        }
    }
}
