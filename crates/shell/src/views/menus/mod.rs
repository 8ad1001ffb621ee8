//! The menus, a file each.

mod launcher;
mod levels;
mod modes;
mod name;
mod open_replay;
mod pause;
mod rebinding;
mod scores;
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
    );
    app.add_systems(Update, menus.in_set(Step::Screen));
}
