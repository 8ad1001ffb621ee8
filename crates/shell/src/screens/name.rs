//! The player's name: typed in any script, or spelt out with a mouse, a finger or a gamepad.

use bevy::prelude::*;
use glass_kit::{Games, palette::DIM};

use super::Screens;
use crate::{
    input::{Devices, Edit, Reach},
    notices::Notices,
    scores::{Change, PlayerName, Scores},
    settings::Settings,
    ui::{TextField, Ui, layout::Cut},
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-!";

#[derive(Default)]
pub struct Draft {
    field: TextField,
    /// The latest score is to take the name too.
    claims_latest: bool,
}

pub fn draw(
    mut draft: Local<Draft>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut settings: ResMut<Settings>,
    mut scores: ResMut<Scores>,
    mut notices: ResMut<Notices>,
    devices: Res<Devices>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    let latest = scores.book().entries.last().cloned();
    if ui.is_new_screen() {
        draft.field = TextField::new(&settings.name.to_string(), PlayerName::MOST_CHARACTERS);
        // A score that has a name is somebody's, and moves only if that is asked for.
        draft.claims_latest = latest.as_ref().is_some_and(|it| it.name == PlayerName::default());
    }
    let (area, back) = ui.page("Your name");
    let mut area = area.middle(vec2(760.0, 440.0));
    let entered = ui.text_field(area.cut_top(76.0), "Name", &mut draft.field, &devices);
    ui.text(area.cut_top(44.0).center(), 15.0, DIM, "Type it, or choose letters.").centred();

    let keys = area.cut_top(180.0);
    for (index, letter) in LETTERS.chars().enumerate() {
        if ui.button(keys.cell(uvec2(13, 3), 7.0, index), &letter.to_string()) {
            draft.field.edit(&Edit::Type(letter.to_string()));
        }
    }
    let foot = area.cut_top(66.0).cut_bottom(50.0);
    if ui.button(foot.cell(uvec2(3, 1), 10.0, 0), "Space") {
        draft.field.edit(&Edit::Type(" ".to_owned()));
    }
    if ui.button(foot.cell(uvec2(3, 1), 10.0, 1), "Delete") {
        draft.field.edit(&Edit::Erase(Reach::Left));
    }
    let done = ui.button(foot.cell(uvec2(3, 1), 10.0, 2), "Done") || entered;
    if let Some(entry) = &latest {
        let game = games.find(&entry.board.game).map_or(&*entry.board.game, |game| game.title());
        let label = format!("Also for {}'s {} in {game}", entry.name, entry.result());
        draft.claims_latest ^=
            ui.switch(area.cut_top(58.0).cut_bottom(42.0), &label, draft.claims_latest);
    }

    if done {
        match PlayerName::try_from(draft.field.text()) {
            Ok(name) => {
                if let Some(entry) = latest.filter(|_| draft.claims_latest) {
                    scores.change(Change::Rename(entry.round, name.clone()));
                }
                settings.name = name;
                screens.close();
            }
            Err(cause) => notices.tell(format!("Not yet: {cause}.")),
        }
    } else if back {
        screens.close();
    }
}
