//! The top tens. Choosing a row plays its replay.

use bevy::prelude::*;
use glass_kit::{
    Games, Ranking, Setup,
    palette::{DIM, FAINT, ORANGE, TEXT, YELLOW},
};

use super::{Screen, Screens, titled};
use crate::{
    play::Request,
    scores::{Board, Entry, Scores, TOP},
    settings::Settings,
    ui::{Ui, fitted, layout::Cut, shrunk},
};

pub fn draw(
    mut practice: Local<bool>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut requests: MessageWriter<Request>,
    games: Res<Games>,
    scores: Res<Scores>,
    settings: Res<Settings>,
) {
    let ui = &mut *ui;
    let Some(setup) = screens.subject(&games) else { return };
    let is_latest = |entry: &Entry| scores.latest.as_ref() == Some(&entry.round);
    if ui.is_new_screen() {
        let practice_table = scores.book().table(&Board::from(&setup), true);
        *practice = practice_table.into_iter().any(is_latest);
    }
    ui.accent = setup.game().accent_pen();
    let (mut area, back) = ui.page("Scores");

    let boards = games.all().iter().flat_map(Setup::each_mode);
    let boards: Vec<_> = boards.filter(|it| it.mode().ranked_by() != Ranking::Unranked).collect();
    let index = boards.iter().position(|board| *board == setup).unwrap_or(0);
    let mut bar = area.cut_top(38.0);
    let previous = ui.keyed_button(bar.cut_left(48.0), "previous", "◀");
    let name = format!("{} · {}", setup.game().title(), titled(setup.mode().name()));
    ui.text(bar.cut_left(300.0).center(), 19.0, TEXT, fitted(&name, 19.0, 290.0)).centred().bold();
    let next = ui.keyed_button(bar.cut_left(48.0), "next", "▶");
    ui.prefer();
    if (previous || next) && !boards.is_empty() {
        screens.subject =
            Some(boards[(index + if next { 1 } else { boards.len() - 1 }) % boards.len()].clone());
    }
    bar.cut_left(24.0);
    *practice ^= ui.switch(bar.cut_left(160.0), "Practice", *practice);
    if ui.keyed_button(bar.cut_right(240.0), "name", &format!("Name: {}", settings.name)) {
        screens.open(Screen::Name);
    }
    area.cut_top(14.0);

    let table = scores.book().table(&Board::from(&setup), *practice);
    let help =
        if table.is_empty() { "No scores yet." } else { "Choose a score to watch its replay." };
    ui.text(area.cut_bottom(30.0).center(), 15.0, DIM, help).centred();
    for place in 0..TOP {
        let row = area.cell(uvec2(1, TOP as u32), 5.0, place);
        let Some(entry) = table.get(place) else {
            ui.frame(row, 8.0, FAINT.fade(0.5));
            ui.text(row.left() + Vec2::X * 44.0, 18.0, FAINT, place + 1).right();
            continue;
        };
        let label = format!("{}. {} {}", place + 1, entry.name, entry.result());
        let (lit, pressed) = ui.hotspot(row, place, &label);
        let is_latest = is_latest(entry);
        if place == 0 || is_latest {
            ui.prefer();
        }
        ui.plate(row, lit);
        draw_entry(ui, row, place, entry, is_latest);
        if let Some(replay) = entry.replay.clone().filter(|_| pressed) {
            requests.write(Request::WatchKept { replay, from: entry.terms.from });
        }
    }
    if back {
        screens.close();
    }
}

fn draw_entry(ui: &mut Ui, mut row: Rect, place: usize, entry: &Entry, is_latest: bool) {
    ui.text(row.cut_left(44.0).right(), 18.0, DIM, place + 1).right();
    row.cut_left(22.0);
    let result = entry.result();
    ui.text(row.cut_left(230.0).left(), 18.0, TEXT, &entry.name);
    ui.text(row.cut_left(160.0).right(), shrunk(&result, 19.0, 160.0), YELLOW, result)
        .right()
        .bold();
    row.cut_left(28.0);
    ui.text(row.cut_right(130.0).center(), 15.0, DIM, entry.date).centred();
    let marks = [
        is_latest.then(|| "new".to_owned()),
        entry.terms.daily.then(|| "daily".to_owned()),
        entry.replay.is_none().then(|| "no replay".to_owned()),
        (entry.terms.speed < 100).then(|| format!("at {}% speed", entry.terms.speed)),
    ];
    let marks = marks.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    ui.text(row.left(), shrunk(&marks, 14.0, row.width()), ORANGE, marks);
}
