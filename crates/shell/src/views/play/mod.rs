//! The play screen: the game, with tabs, inspector, timeline and hints round it.

mod hints;
mod results;
mod screen;
mod timeline;
mod waits;
mod workbench;

use bevy::prelude::*;

use crate::model::{
    screens::{Screen, showing},
    step::Step,
};

pub use workbench::{EditorSystems, Workbench, editing};

pub fn plugin(app: &mut App) {
    app.init_resource::<hints::Learnt>();
    app.add_systems(Update, (hints::learn, hints::log_controls).in_set(Step::Follow));
    workbench::plugin(app);
    let screens = (
        screen::draw.run_if(showing(Screen::Play)).run_if(not(workbench::has_the_screen)),
        waits::draw_arrival.run_if(showing(Screen::Arrival)),
    );
    app.add_systems(Update, screens.in_set(Step::Screen));
}
