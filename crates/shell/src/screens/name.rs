//! The player's name: typed in any script, or spelt out with a mouse or a gamepad.

use bevy::prelude::*;
use glass_kit::{
    Control::Key,
    canvas::text_width,
    palette::{DIM, TEXT},
};

use super::{Screen, Screens};
use crate::{
    input::{Deed, Devices},
    notices::Notices,
    scores::{PlayerName, Scores},
    settings::Settings,
    store::Store,
    ui::{Steering, Ui, layout::Cut},
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-!";

/// What has been typed. It is forgotten when the screen closes.
#[derive(Resource, Default)]
pub struct Draft(String);

pub fn draw(
    mut draft: ResMut<Draft>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut settings: ResMut<Settings>,
    mut scores: ResMut<Scores>,
    mut notices: ResMut<Notices>,
    devices: Res<Devices>,
    store: Res<Store>,
) {
    let (ui, draft) = (&mut *ui, &mut draft.0);
    ui.steering = Steering::Typing;
    for deed in devices.deeds() {
        match deed {
            Deed::Typed(text) => draft.extend(text.chars().filter(|letter| !letter.is_control())),
            Deed::Down(Key(KeyCode::Backspace)) => _ = draft.pop(),
            _ => {}
        }
    }
    let (area, back) = ui.page("Your name");
    let mut area = area.middle(vec2(760.0, 420.0));
    let (field, accent) = (area.cut_top(76.0), ui.accent);
    ui.plate(field, false);
    let start = field.left() + Vec2::X * 28.0;
    match draft.is_empty() {
        true => ui.text(start + Vec2::X * 10.0, 34.0, DIM.fade(0.6), &settings.name),
        false => ui.text(start, 34.0, TEXT, &*draft),
    };
    let end = start + Vec2::X * (text_width(draft, 34.0) + 3.0);
    ui.line(end - Vec2::Y * 20.0, end + Vec2::Y * 20.0, accent);
    let help = "Type it, or choose letters. Your latest score takes this name too.";
    ui.text(area.cut_top(50.0).center(), 15.0, DIM, help).centred();

    let keys = area.cut_top(190.0);
    for (index, letter) in LETTERS.chars().enumerate() {
        if ui.button(keys.cell(uvec2(13, 3), 7.0, index), &letter.to_string()) {
            draft.push(letter);
        }
    }
    let foot = area.cut_top(66.0).cut_bottom(50.0);
    if ui.button(foot.cell(uvec2(3, 1), 10.0, 0), "Space") {
        draft.push(' ');
    }
    if ui.button(foot.cell(uvec2(3, 1), 10.0, 1), "Delete") {
        draft.pop();
    }
    let done = ui.button(foot.cell(uvec2(3, 1), 10.0, 2), "Done");
    ui.prefer();
    *draft = draft.chars().take(PlayerName::MOST_CHARACTERS).collect();

    if let Some(name) = PlayerName::try_from(draft.clone()).ok().filter(|_| done) {
        settings.name = name.clone();
        if let Some(latest) = scores.latest.clone() {
            let renamed = scores.change(&store, &latest, |book| {
                book.entries
                    .iter_mut()
                    .filter(|it| it.replay == latest)
                    .for_each(|it| it.name = name.clone());
            });
            renamed.unwrap_or_else(|unsaved| notices.warn(unsaved));
        }
    }
    if done || back {
        screens.close();
    }
}

/// Input methods are on only here, where they cannot swallow a game's keys.
pub fn tidy(mut draft: ResMut<Draft>, mut window: Single<&mut Window>, screens: Res<Screens>) {
    let typing = screens.top() == Screen::Name;
    if window.ime_enabled != typing {
        window.ime_enabled = typing;
        draft.0.clear();
    }
}
