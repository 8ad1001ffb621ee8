//! The glass: a panel beside the game, and a log beneath it.

mod diagrams;
mod log;
mod look;
mod machines;
mod options;
mod panel;
mod picking;
mod state;
mod systems;
mod world;

use bevy::prelude::*;

pub use log::{cut_log, draw_log};
pub use panel::{cut_panel, draw_panel};
pub use picking::draw_overlays;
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
