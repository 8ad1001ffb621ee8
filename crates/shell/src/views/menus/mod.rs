//! The menus, a file each.

mod handling;
mod launcher;
mod levels;
mod library;
mod modes;
mod name;
#[cfg(not(target_arch = "wasm32"))]
mod network;
mod open_replay;
mod pause;
mod rebinding;
mod recording;
mod records;
mod scores;
mod seats;
mod settings;
mod unfinished;

use bevy::prelude::*;

use crate::model::{
    screens::{Screen, showing},
    step::Step,
};

pub fn plugin(app: &mut App) {
    let menus = (
        launcher::draw.run_if(showing(Screen::Launcher)),
        modes::draw.run_if(showing(Screen::Modes)),
        levels::draw.run_if(showing(Screen::Levels)),
        pause::draw.run_if(showing(Screen::Pause)),
        settings::draw.run_if(showing(Screen::Settings)),
        scores::draw.run_if(showing(Screen::Scores)),
        name::draw.run_if(showing(Screen::Name)),
        unfinished::draw.run_if(showing(Screen::Unfinished)),
        open_replay::draw.run_if(showing(Screen::OpenReplay)),
        library::draw.run_if(showing(Screen::Library)),
        recording::draw.run_if(showing(Screen::Recording)),
        recording::draw_title.run_if(showing(Screen::RecordingTitle)),
        seats::draw.run_if(showing(Screen::Seats)),
        handling::draw.run_if(showing(Screen::Handling)),
    );
    app.add_systems(Update, menus.in_set(Step::Screen));
    #[cfg(not(target_arch = "wasm32"))]
    network::plugin(app);
}
