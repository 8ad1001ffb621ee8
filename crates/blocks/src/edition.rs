//! The versions of the rules of `marathon` and `sprint`. A replay plays by the one that it names.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

pub const NEWEST_VERSION: u32 = 2;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub enum Edition {
    /// No drop is ever ignored, a landing keeps the time already hung, an instant repeat passes
    /// over gaps, and a soft drop holds gravity back.
    First,
    Second,
}

impl Edition {
    pub fn of(rules: &Rules) -> Self {
        if rules.version() == 1 { Self::First } else { Self::Second }
    }
}
