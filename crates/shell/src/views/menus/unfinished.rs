//! Every game that was left in the middle, to continue or to give up.

use bevy::prelude::*;
use glass_kit::{
    Game, Games,
    canvas::{clock_time, grouped, text_width},
    palette::{DIM, ORANGE, TEXT, YELLOW},
};

use crate::{
    model::{
        scores::{Book, Change, ReplayName, Scores, Unfinished},
        screens::Screen,
    },
    session::{Ask, MenuRequest, Playing, Request},
    ui::{Ui, layout::Cut},
    views::parts::names::titled,
};

const ROW: f32 = 54.0;

/// The unfinished games that can be played here, in the order in which they are offered.
pub fn offers<'a>(book: &'a Book, games: &'a Games) -> Vec<(&'a Unfinished, &'a Game)> {
    let with_game = |left: &'a Unfinished| Some((left, games.find(&left.board.game).ok()?));
    book.offers().into_iter().filter_map(with_game).collect()
}

/// A Continue button that names the game as `what`, and beside it the way to the `others`.
pub fn draw_continue(
    ui: &mut Ui,
    ask: &mut Ask,
    mut row: Rect,
    what: &str,
    left: &Unfinished,
    others: usize,
) {
    if others > 0 {
        if ui.keyed_button(row.cut_right(84.0), "unfinished", &format!("{others} more")) {
            ask.open(Screen::Unfinished);
        }
        row.cut_right(6.0);
    }
    let label = format!("Continue {what} at {}", grouped(left.points));
    if ui.keyed_button(row, "continue", &label) {
        ask.game(Request::Continue(left.clone()));
    }
}

pub fn draw(
    mut page: Local<usize>,
    mut doubted: Local<Option<ReplayName>>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    playing: Option<Single<Playing>>,
    scores: Res<Scores>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    if ui.is_new_screen() {
        *page = 0;
        *doubted = None;
    }
    let (mut area, back) = ui.page("Unfinished games");
    let offers = offers(scores.book(), &games);
    let help = if offers.is_empty() {
        "There are none."
    } else {
        "Choose a game to go on with it. One that you give up keeps its score."
    };
    ui.footnote(&mut area, help);

    let on_show = &offers[ui.pages(&mut area, ROW, offers.len(), &mut page)];
    for (index, &(left, game)) in on_show.iter().enumerate() {
        ui.accent = game.accent_pen();
        let mut row = area.cut_top(ROW).cut_top(ROW - 8.0);
        let side = row.cut_right(if ui.is_phone() { 76.0 } else { 120.0 });
        row.cut_right(8.0);
        let is_doubted = doubted.as_ref() == Some(&left.replay);
        let name = format!("{} · {}", game.title(), titled(&left.board.mode));
        let label = format!("{name} at {}", grouped(left.points));
        let key = left.replay.as_str();
        if is_doubted {
            // Not under the pointer, so that a double click gives nothing up.
            if ui.keyed_button(row, (key, "confirm"), &format!("Yes, give up {label}")) {
                ask.menu(MenuRequest::ChangeScores(Change::GiveUp(left.replay.clone())));
            }
        } else {
            let (lit, pressed) = ui.hotspot(row, key, &label);
            if index == 0 {
                ui.prefer();
            }
            draw_row(ui, row, &name, left, lit);
            if pressed {
                ask.game(Request::Continue(left.clone()));
            }
        }
        if playing.as_ref().is_some_and(|playing| playing.rounds.include(left)) {
            ui.text(side.center(), 15.0, DIM, "in play").centred();
        } else if ui.keyed_button(side, (key, "side"), if is_doubted { "Keep" } else { "Give up" })
        {
            *doubted = if is_doubted { None } else { Some(left.replay.clone()) };
        }
    }
    if back {
        ask.close();
    }
}

fn draw_row(ui: &mut Ui, row: Rect, name: &str, left: &Unfinished, lit: bool) {
    let accent = ui.accent;
    ui.plate(row, lit);
    let mut top = row.inset(if ui.is_phone() { vec2(10.0, 4.0) } else { vec2(16.0, 0.0) });
    // The details go beside the name, or on a phone beneath it.
    let mut details =
        if ui.is_phone() { top.cut_bottom(17.0) } else { top.cut_right(top.width() - 380.0) };
    let size = if ui.is_phone() { 15.0 } else { 18.0 };
    let points = grouped(left.points);
    ui.text(top.cut_right(text_width(&points, size) + 8.0).right(), size, YELLOW, points)
        .right()
        .bold();
    ui.label(top, size, accent, name).bold();

    let size = size - 3.0;
    let length = left.length.map(clock_time).unwrap_or_default();
    ui.text(details.cut_right(7.0 * size).right(), size, DIM, length).right();
    if left.terms.practice {
        ui.text(details.cut_right(5.5 * size).right(), size, ORANGE, "practice").right();
    }
    details.cut_left(if ui.is_phone() { 0.0 } else { 30.0 });
    let player = left.name.as_ref().map(ToString::to_string).unwrap_or_default();
    ui.label(details, size, TEXT, &player);
}
