//! The player's name: typed in any script, or spelt out with a mouse, a finger or a gamepad.

use bevy::prelude::*;
use glass_host::devices::{Devices, Edit, Reach};
use glass_kit::{Games, palette::DIM};

use crate::{
    model::{
        scores::{Change, PlayerName, Scores},
        settings::Settings,
    },
    session::{Ask, MenuRequest},
    ui::{FINGER, TextField, Ui, layout::Cut},
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-!";

#[derive(Default)]
pub struct Draft {
    field: TextField,
    /// The latest score is to take the name too.
    claims_latest: bool,
}

struct Layout {
    field: Rect,
    help: Option<Rect>,
    letters: Rect,
    grid: UVec2,
    gap: f32,
    buttons: Rect,
    switch: Rect,
}

fn lay_out(ui: &Ui, mut area: Rect) -> Layout {
    if !ui.is_phone() {
        let mut area = area.middle(vec2(760.0, 440.0));
        return Layout {
            field: area.cut_top(76.0),
            help: Some(area.cut_top(44.0)),
            letters: area.cut_top(180.0),
            grid: uvec2(13, 3),
            gap: 7.0,
            buttons: area.cut_top(66.0).cut_bottom(50.0),
            switch: area.cut_top(58.0).cut_bottom(42.0),
        };
    }
    let grid = if ui.is_upright() { uvec2(7, 6) } else { uvec2(13, 3) };
    Layout {
        field: area.cut_row(FINGER),
        help: ui.is_upright().then(|| area.cut_row(30.0)),
        letters: area.cut_row(48.0 * grid.y as f32 - 3.0),
        grid,
        gap: 3.0,
        buttons: area.cut_row(FINGER),
        switch: area.cut_row(FINGER),
    }
}

pub fn draw(
    mut draft: Local<Draft>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    settings: Res<Settings>,
    scores: Res<Scores>,
    devices: Res<Devices>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    let latest = scores.book().entries.last();
    if ui.is_new_screen() {
        draft.field = TextField::new(&settings.name.to_string(), PlayerName::MOST_CHARACTERS);
        // A score that has a name is somebody's, and moves only if that is asked for.
        draft.claims_latest = latest.is_some_and(|entry| entry.name == PlayerName::default());
    }
    let (area, back) = ui.page("Your name");
    let layout = lay_out(ui, area);
    let entered = ui.text_field(layout.field, "Name", &mut draft.field, &devices);
    if let Some(help) = layout.help {
        ui.text(help.center(), 15.0, DIM, "Type it, or choose letters.").centred();
    }
    for (index, letter) in LETTERS.chars().enumerate() {
        if ui.button(layout.letters.cell(layout.grid, layout.gap, index), &letter.to_string()) {
            draft.field.edit(&Edit::Type(letter.to_string()));
        }
    }
    let button = |index| layout.buttons.cell(uvec2(3, 1), 10.0, index);
    if ui.button(button(0), "Space") {
        draft.field.edit(&Edit::Type(" ".to_owned()));
    }
    if ui.button(button(1), "Delete") {
        draft.field.edit(&Edit::Erase(Reach::Left));
    }
    let done = ui.button(button(2), "Done") || entered;
    if let Some(entry) = latest {
        let game = games.find(&entry.board.game).map_or(&*entry.board.game, |game| game.title());
        let label = format!("Also for {}'s {} in {game}", entry.name, entry.result());
        if ui.switch(layout.switch, &label, draft.claims_latest) {
            draft.claims_latest = !draft.claims_latest;
        }
    }

    if done {
        match PlayerName::try_from(draft.field.text()) {
            Ok(name) => {
                if let Some(entry) = latest.filter(|_| draft.claims_latest) {
                    ask.menu(MenuRequest::ChangeScores(Change::Rename(
                        entry.round.clone(),
                        name.clone(),
                    )));
                }
                ask.change_settings(Settings { name, ..settings.clone() });
                ask.close();
            }
            Err(cause) => ask.menu(MenuRequest::Tell(format!("Not yet: {cause}."))),
        }
    } else if back {
        ask.close();
    }
}
