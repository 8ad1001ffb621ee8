//! One run of the library: watch, name, keep, export or delete it.

use bevy::prelude::*;
use glass_host::devices::Devices;
use glass_kit::{
    Games, Setup,
    palette::{CYAN, DIM, TEXT, YELLOW},
};

use super::library::{is_in_a_top_ten, mode_of};
use crate::{
    model::{
        scores::{Change, RECENT, Recording, Scores, Title},
        screens::{Screen, Screens},
    },
    session::{Ask, MenuRequest, Request},
    ui::{
        Ui,
        layout::Cut,
        panel::{Keypad, Typing},
    },
};

fn chosen(screens: &Screens, scores: &Scores) -> Option<Recording> {
    let mut recordings = scores.book().recordings().into_iter();
    recordings.find(|recording| Some(&recording.replay) == screens.recording.as_ref())
}

fn relabel(ask: &mut Ask, recording: Recording) {
    ask.menu(MenuRequest::ChangeScores(Change::Relabel(recording)));
}

pub fn draw(
    mut is_doubted: Local<bool>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    screens: Res<Screens>,
    scores: Res<Scores>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    let Some(recording) = chosen(&screens, &scores) else { return ask.close() };
    *is_doubted &= !ui.is_new_screen();
    ui.accent = games.find(&recording.board.game).map_or(CYAN, |game| game.accent_pen());
    let (area, back) = ui.page("Replay");
    let mut area = area.middle(vec2(620.0, if ui.is_phone() { area.height() } else { 400.0 }));

    let mode = mode_of(&recording, &games);
    let name = recording.title.as_ref().map_or(mode.clone(), ToString::to_string);
    ui.label(area.cut_top(34.0), 26.0, TEXT, &name).bold();
    let mut line = area.cut_row(26.0);
    ui.text(line.cut_right(110.0).right(), 18.0, YELLOW, recording.result()).right().bold();
    ui.label(line, 15.0, DIM, &format!("{mode} · {}", recording.date));

    let is_in_top_ten = is_in_a_top_ten(&recording, scores.book());
    let fate = match (*is_doubted, recording.kept, is_in_top_ten) {
        (true, _, true) => "This cannot be undone. Its score stays, with no replay.".to_owned(),
        (true, _, false) => "This cannot be undone.".to_owned(),
        (false, true, _) => "It stays until you delete it.".to_owned(),
        (false, false, true) => {
            "Unless you keep it, it goes when it leaves the top ten.".to_owned()
        }
        (false, false, false) => {
            format!("Unless you keep it, it goes after {RECENT} later rounds.")
        }
    };
    let first_row = area.cut_row(ui.target(54.0));
    let rest = area.cut_row(2.0 * ui.target(46.0) + 6.0);
    ui.paragraph(area.min + Vec2::Y * 4.0, area.width(), 15.0, DIM, &fate);
    let cell = |index| rest.cell(uvec2(2, 2), 6.0, index);
    let replay = recording.replay.clone();
    if *is_doubted {
        // Not under the pointer, so that a double click deletes nothing.
        if ui.button(first_row, "Yes, delete it") {
            ask.menu(MenuRequest::ChangeScores(Change::DeleteReplay(replay)));
        }
    } else {
        let game = games.find(&recording.board.game).ok();
        let setup = game.and_then(|game| Setup::of_mode(game, &recording.board.mode).ok());
        let has_ghost = setup.is_some_and(|setup| setup.mode().has_ghost());
        let grid = uvec2(if has_ghost { 2 } else { 1 }, 1);
        if ui.button(first_row.cell(grid, 6.0, 0), "Watch") {
            ask.game(Request::WatchKept { replay: replay.clone(), from: recording.from });
        }
        ui.prefer();
        if has_ghost && ui.button(first_row.cell(grid, 6.0, 1), "Race its ghost") {
            ask.game(Request::RaceKept { replay: replay.clone(), from: recording.from });
        }
        if ui.button(cell(0), "Name") {
            ask.open(Screen::RecordingTitle);
        }
        if ui.switch(cell(1), "Keep", recording.kept) {
            relabel(&mut ask, Recording { kept: !recording.kept, ..recording });
        }
        if ui.button(cell(2), "Export") {
            ask.game(Request::ExportKept(replay));
        }
    }
    if ui.keyed_button(cell(3), "delete", if *is_doubted { "No" } else { "Delete" }) {
        *is_doubted = !*is_doubted;
    }
    if back {
        ask.close();
    }
}

pub fn draw_title(
    mut typing: Local<Option<Typing>>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    screens: Res<Screens>,
    scores: Res<Scores>,
    devices: Res<Devices>,
) {
    let ui = &mut *ui;
    let Some(recording) = chosen(&screens, &scores) else { return ask.close() };
    if ui.is_new_screen() {
        *typing = None;
    }
    let typing = typing.get_or_insert_with(|| {
        let title = recording.title.as_ref().map(ToString::to_string).unwrap_or_default();
        Typing::new(&title, Title::MOST_CHARACTERS, Keypad::Letters, "A run with a name is kept.")
    });
    let (area, back) = ui.page("Name this run");
    let area = area.middle(vec2(620.0, if ui.is_phone() { area.height() } else { 400.0 }));
    match typing.show(ui, area, "Name", &devices).map(Title::try_from) {
        Some(Ok(title)) => {
            relabel(&mut ask, Recording { title: Some(title), kept: true, ..recording });
            ask.close();
        }
        Some(Err(cause)) => typing.complaint = Some(format!("Not yet: {cause}.")),
        None if back => ask.close(),
        None => {}
    }
}
