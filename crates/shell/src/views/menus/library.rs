//! The replay library: the latest rounds, those of the top tens, and those that are kept.

use bevy::prelude::*;
use glass_kit::{
    Games,
    canvas::text_width,
    palette::{CYAN, DIM, ORANGE, TEXT, YELLOW},
};

use crate::{
    model::{
        page::{IN_A_PAGE, pick_file},
        scores::{Book, RECENT, Recording, Scores},
        screens::Screen,
    },
    session::{Ask, MenuRequest},
    ui::{Ui, layout::Cut},
    views::parts::names::titled,
};

/// Such as `Blocks · Sprint`.
pub fn mode_of(recording: &Recording, games: &Games) -> String {
    let board = &recording.board;
    let game = games.find(&board.game).map_or(&*board.game, |game| game.title());
    format!("{game} · {}", titled(&board.mode))
}

pub fn is_in_a_top_ten(recording: &Recording, book: &Book) -> bool {
    book.entries.iter().any(|entry| entry.replay.as_ref() == Some(&recording.replay))
}

pub fn draw(
    mut only_kept: Local<bool>,
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    scores: Res<Scores>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    let (mut area, back) = ui.page("Replays");
    let bar = area.cut_row(ui.target(38.0));
    let bar = Rect { max: bar.max.with_x(bar.max.x.min(bar.min.x + 480.0)), ..bar };
    if ui.switch(bar.cell(uvec2(2, 1), 6.0, 0), "Only kept", *only_kept) {
        *only_kept = !*only_kept;
        *page = 0;
    }
    if ui.button(bar.cell(uvec2(2, 1), 6.0, 1), "Open a file") {
        if IN_A_PAGE {
            pick_file();
        } else {
            ask.open(Screen::OpenReplay);
        }
    }

    let mut recordings = scores.book().recordings();
    recordings.retain(|recording| recording.kept || !*only_kept);
    let help = format!("Your last {RECENT} rounds, your top tens, and the runs that you keep.");
    ui.footnote(&mut area, &help);
    for (index, row) in ui.list(area, 44.0, recordings.len(), &mut page) {
        let recording = &recordings[index];
        let mode = mode_of(recording, &games);
        let name = recording.title.as_ref().map_or(mode.clone(), ToString::to_string);
        let label = format!("{name} {}", recording.result());
        let (lit, pressed) = ui.hotspot(row, recording.replay.as_str(), &label);
        if index == 0 {
            ui.prefer();
        }
        ui.accent = games.find(&recording.board.game).map_or(CYAN, |game| game.accent_pen());
        ui.plate(row, lit);
        let mut marks = Vec::from_iter(recording.title.is_some().then_some(&*mode));
        marks.extend(recording.kept.then_some("kept"));
        marks.extend(is_in_a_top_ten(recording, scores.book()).then_some("top ten"));
        draw_row(ui, row, &name, &marks.join(" · "), recording);
        if pressed {
            ask.menu(MenuRequest::OpenRecording(recording.replay.clone()));
        }
    }
    if back {
        ask.close();
    }
}

fn draw_row(ui: &mut Ui, row: Rect, name: &str, marks: &str, recording: &Recording) {
    let mut top = row.inset(if ui.is_phone() { vec2(10.0, 4.0) } else { vec2(16.0, 0.0) });
    // The details go beside the name, or on a phone beneath it.
    let mut details =
        if ui.is_phone() { top.cut_bottom(16.0) } else { top.cut_right(0.46 * top.width()) };
    let size = if ui.is_phone() { 15.0 } else { 18.0 };
    let result = recording.result();
    ui.text(top.cut_right(text_width(&result, size) + 8.0).right(), size, YELLOW, result)
        .right()
        .bold();
    let pen = if recording.title.is_some() { TEXT } else { ui.accent };
    ui.label(top, size, pen.glow(0.0), name).bold();
    let size = size - 3.0;
    ui.text(details.cut_right(6.6 * size).right(), size, DIM, recording.date).right();
    details.cut_left(if ui.is_phone() { 0.0 } else { 24.0 });
    ui.label(details, size, ORANGE.glow(0.0), marks);
}
