//! The games' sounds.

mod bank;
mod mixer;
mod output;
mod speaker;

use bevy::prelude::*;

pub(crate) use output::use_speakers;
pub use speaker::{Hums, Silent, Speaker, Volume};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().init_resource::<Volume>();
}
