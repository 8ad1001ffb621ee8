//! Does what the menus ask for.

use bevy::prelude::*;
use glass_host::MistakeFound;

use super::{
    handling::AskedHandling,
    requests::{MenuRequest, Request},
};
use crate::model::{
    notices::Notices,
    page,
    scores::Scores,
    screens::{Screen, Screens},
    settings::Settings,
};

pub fn serve(
    mut requests: MessageReader<MenuRequest>,
    mut screens: ResMut<Screens>,
    mut settings: ResMut<Settings>,
    mut asked: ResMut<AskedHandling>,
    mut scores: ResMut<Scores>,
    mut notices: ResMut<Notices>,
    mut exit: MessageWriter<AppExit>,
) {
    for request in requests.read() {
        match request {
            MenuRequest::Open(screen) => screens.open(*screen),
            MenuRequest::OpenOn(screen, setup) => screens.open_on(*screen, setup),
            MenuRequest::Browse(setup) => screens.browse(setup.clone()),
            MenuRequest::OpenRecording(replay) => {
                screens.recording = Some(replay.clone());
                screens.open(Screen::Recording);
            }
            MenuRequest::Handle { owner, option, value } => {
                asked.0.unset(owner, option);
                match value {
                    Some(value) => settings.handling.set(owner, option, value.clone()),
                    None => settings.handling.unset(owner, option),
                }
            }
            MenuRequest::OpenHandling(player, setup) => {
                screens.open_on(Screen::Handling, setup);
                screens.player = *player;
            }
            MenuRequest::Close => screens.close(),
            MenuRequest::ChangeSettings(changed) => *settings = Settings::clone(changed),
            MenuRequest::ChangeScores(change) => scores.change(change.clone()),
            MenuRequest::Tell(text) => notices.tell(text),
            MenuRequest::Warn(text) => notices.warn(text),
            MenuRequest::Quit => _ = exit.write(AppExit::Success),
            MenuRequest::Sit(..)
            | MenuRequest::ShowGame(_)
            | MenuRequest::ShowPreview(..)
            | MenuRequest::ShowTrial { .. } => {}
        }
    }
}

pub fn show_mistake(found: On<MistakeFound>, mut notices: ResMut<Notices>) {
    notices.show_warning(&found.0);
}

/// The browser's Back pauses a game, and then goes back screen by screen to the launcher.
pub fn answer_browsers_back(mut screens: ResMut<Screens>, mut requests: MessageWriter<Request>) {
    if page::take_back() {
        match screens.top() {
            Screen::Play => screens.open(Screen::Pause),
            Screen::Pause => {
                requests.write(Request::Leave);
                // Until it has left, the history must not grow back.
                return;
            }
            _ => screens.close(),
        }
    }
    // A game takes two presses, and its pause menu takes it along.
    page::catch_back(match screens.stack() {
        [Screen::Play] => 2,
        [Screen::Play, over_it @ ..] => over_it.len(),
        menus => menus.len(),
    });
}
