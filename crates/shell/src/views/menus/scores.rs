//! A mode's top tens, where choosing a row plays its replay, and the tabs to its records.

use bevy::prelude::*;
use glass_kit::{
    Games, Ranking, Setup,
    palette::{DIM, FAINT, ORANGE, TEXT, YELLOW},
};

use super::records;
use crate::{
    model::{
        scores::{Board, Entry, Scores, TOP},
        screens::{Screen, Screens},
        settings::Settings,
    },
    session::{Ask, MenuRequest, Request},
    ui::{FINGER, Ui, layout::Cut},
    views::parts::names::titled,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    TopTen,
    Practice,
    Records,
    Days,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::TopTen, "Top ten"),
    (Tab::Practice, "Practice"),
    (Tab::Records, "Records"),
    (Tab::Days, "Days"),
];

/// The places of the widgets over the table.
struct Bar {
    board: Rect,
    tabs: Rect,
    name: Rect,
}

fn cut_bar(ui: &Ui, area: &mut Rect) -> Bar {
    if ui.is_upright() {
        let board = area.cut_row(FINGER);
        return Bar { board, tabs: area.cut_row(FINGER), name: area.cut_bottom(FINGER) };
    }
    if ui.is_phone() {
        let mut row = area.cut_row(FINGER);
        let name = row.cut_right(84.0);
        let tabs = row.cut_right(0.56 * row.width()).inset(vec2(6.0, 0.0));
        return Bar { board: row, tabs, name };
    }
    let mut row = area.cut_top(52.0).cut_top(38.0);
    let board = row.cut_left(0.34 * row.width());
    let name = row.cut_right(0.3 * row.width());
    Bar { board, tabs: row.inset(vec2(16.0, 0.0)), name }
}

pub fn draw(
    mut tab: Local<Tab>,
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    screens: Res<Screens>,
    games: Res<Games>,
    scores: Res<Scores>,
    settings: Res<Settings>,
) {
    let ui = &mut *ui;
    let Some(setup) = screens.subject(&games) else { return };
    if ui.is_new_screen() {
        let practice = scores.book().table(&Board::from(&setup), true);
        let was_practice = practice.into_iter().any(|entry| is_latest(entry, &scores));
        *tab = if was_practice { Tab::Practice } else { Tab::TopTen };
        *page = 0;
    }
    ui.accent = setup.game().accent_pen();
    let (mut area, back) = ui.page("Scores");
    let bar = cut_bar(ui, &mut area);

    let boards = games.all().iter().flat_map(Setup::each_mode);
    let boards: Vec<_> = boards.filter(|it| it.mode().ranked_by() != Ranking::Unranked).collect();
    let present = boards.iter().position(|board| *board == setup).unwrap_or(0);
    let name = format!("{} · {}", setup.game().title(), titled(setup.mode().name()));
    if let Some(index) = ui.picker(bar.board, "board", &name, present, boards.len()) {
        ask.menu(MenuRequest::Browse(boards[index].clone()));
        *page = 0;
    }
    ui.prefer();
    for (index, (choice, label)) in TABS.into_iter().enumerate() {
        if ui.choice(bar.tabs.cell(uvec2(4, 1), 4.0, index), label, label, *tab == choice) {
            *tab = choice;
            *page = 0;
        }
    }
    if ui.keyed_button(bar.name, "name", &format!("Name: {}", settings.name)) {
        ask.open(Screen::Name);
    }

    match *tab {
        Tab::TopTen | Tab::Practice => {
            let table = scores.book().table(&Board::from(&setup), *tab == Tab::Practice);
            draw_table(ui, &mut ask, &table, &scores, area, &mut page);
        }
        Tab::Records => records::draw_records(ui, &setup, scores.book(), area, &mut page),
        Tab::Days => records::draw_days(ui, &setup, scores.book(), area, &mut page),
    }
    if back {
        ask.close();
    }
}

fn is_latest(entry: &Entry, scores: &Scores) -> bool {
    scores.latest.as_ref() == Some(&entry.round)
}

fn draw_table(
    ui: &mut Ui,
    ask: &mut Ask,
    table: &[&Entry],
    scores: &Scores,
    mut area: Rect,
    page: &mut usize,
) {
    let help =
        if table.is_empty() { "No scores yet." } else { "Choose a score to watch its replay." };
    ui.footnote(&mut area, help);
    let rows = if ui.is_phone() {
        ui.list(area, FINGER, table.len().min(TOP), page)
    } else {
        (0..TOP).map(|place| (place, area.cell(uvec2(1, TOP as u32), 5.0, place))).collect()
    };
    for (place, row) in rows {
        let Some(entry) = table.get(place) else {
            ui.frame(row, 8.0, FAINT.fade(0.5));
            ui.text(row.left() + Vec2::X * 44.0, 18.0, FAINT, place + 1).right();
            continue;
        };
        let label = format!("{}. {} {}", place + 1, entry.name, entry.result());
        let (lit, pressed) = ui.hotspot(row, place, &label);
        if place == 0 || is_latest(entry, scores) {
            ui.prefer();
        }
        ui.plate(row, lit);
        let marks = marks(entry, is_latest(entry, scores));
        if ui.is_phone() {
            draw_in_two_lines(ui, row, place, entry, &marks);
        } else {
            draw_in_one_line(ui, row, place, entry, &marks);
        }
        if let Some(replay) = entry.replay.clone().filter(|_| pressed) {
            ask.game(Request::WatchKept { replay, from: entry.terms.from });
        }
    }
}

fn marks(entry: &Entry, is_latest: bool) -> String {
    let mut marks = Vec::new();
    if is_latest {
        marks.push("new".to_owned());
    }
    if entry.terms.daily {
        marks.push("daily".to_owned());
    }
    if entry.replay.is_none() {
        marks.push("no replay".to_owned());
    }
    if entry.terms.speed < 100 {
        marks.push(format!("at {}% speed", entry.terms.speed));
    }
    marks.join(" · ")
}

fn draw_in_one_line(ui: &mut Ui, mut row: Rect, place: usize, entry: &Entry, marks: &str) {
    ui.text(row.cut_left(44.0).right(), 18.0, DIM, place + 1).right();
    row.cut_left(22.0);
    ui.text(row.cut_left(230.0).left(), 18.0, TEXT, &entry.name);
    let result = entry.result();
    let size = ui.shrunk(&result, 19.0, 160.0);
    ui.text(row.cut_left(160.0).right(), size, YELLOW, result).right().bold();
    row.cut_left(28.0);
    ui.text(row.cut_right(130.0).center(), 15.0, DIM, entry.date).centred();
    ui.label(row, 14.0, ORANGE, marks);
}

fn draw_in_two_lines(ui: &mut Ui, row: Rect, place: usize, entry: &Entry, marks: &str) {
    let mut top = row.inset(vec2(10.0, 4.0));
    ui.text(top.cut_left(30.0).left(), 16.0, DIM, place + 1);
    let mut bottom = top.cut_bottom(15.0);
    let result = entry.result();
    let size = ui.shrunk(&result, 16.0, 130.0);
    ui.text(top.cut_right(130.0).right(), size, YELLOW, result).right().bold();
    ui.label(top, 16.0, TEXT, &entry.name.to_string());
    ui.text(bottom.cut_right(80.0).right(), 12.0, DIM, entry.date).right();
    ui.label(bottom, 12.0, ORANGE, marks);
}
