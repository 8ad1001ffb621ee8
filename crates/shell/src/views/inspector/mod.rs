//! The glass: a panel beside the game, and a log beneath it.
//!
//! The panel has four pages. Pointing at something opens a *detail* over the page: why a line of
//! the log happened, an object, a field or a system. Each is in `details`.

mod census;
mod details;
mod diagrams;
mod log;
mod look;
mod machines;
mod options;
mod panel;
mod picking;
mod plot;
mod rollbacks;
mod source;
mod state;
mod stops;
mod systems;
mod world;

use bevy::prelude::*;

pub use log::{cut_log, draw_log};
pub use panel::{cut_panel, draw_panel};
pub use picking::draw_overlays;
pub use plot::{cut_plot, draw_plot};
pub use rollbacks::{draw_rollbacks, rollbacks_height};
pub use state::Inspector;

use crate::model::{
    screens::{Screen, showing},
    step::Step,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Inspector>();
    app.add_systems(Update, picking::pick.run_if(showing(Screen::Play)).in_set(Step::Steer));
    app.add_systems(Update, state::follow_game.in_set(Step::Watch));
}
