//! Every game that was left in the middle, to continue or to give up.

use bevy::prelude::*;
use glass_kit::{
    Game, Games,
    canvas::{clock_time, grouped},
    palette::{DIM, ORANGE, TEXT, YELLOW},
};

use super::{Screen, Screens, titled};
use crate::{
    play::{Request, Session},
    scores::{Book, Change, ReplayName, Scores, Unfinished},
    ui::{Ui, fitted, layout::Cut},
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
    mut row: Rect,
    what: &str,
    left: &Unfinished,
    others: usize,
    screens: &mut Screens,
) -> Option<Request> {
    if others > 0 {
        if ui.keyed_button(row.cut_right(84.0), "unfinished", &format!("{others} more")) {
            screens.open(Screen::Unfinished);
        }
        row.cut_right(6.0);
    }
    let label = format!("Continue {what} at {}", grouped(left.points));
    ui.keyed_button(row, "continue", &label).then(|| Request::Continue(left.clone()))
}

pub fn draw(
    mut page: Local<usize>,
    mut doubted: Local<Option<ReplayName>>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut scores: ResMut<Scores>,
    mut requests: MessageWriter<Request>,
    session: Option<Res<Session>>,
    games: Res<Games>,
) {
    let ui = &mut *ui;
    if ui.is_new_screen() {
        *page = 0;
        *doubted = None;
    }
    let (mut area, back) = ui.page("Unfinished games");
    let offers = offers(scores.book(), &games);
    let help = match offers.is_empty() {
        true => "There are none.",
        false => "Choose a game to go on with it. One that you give up keeps its score.",
    };
    ui.text(area.cut_bottom(30.0).center(), 15.0, DIM, help).centred();

    let mut given_up = None;
    for (index, (left, game)) in
        offers[ui.pages(&mut area, ROW, offers.len(), &mut page)].iter().enumerate()
    {
        ui.accent = game.accent_pen();
        let mut row = area.cut_top(ROW).cut_top(ROW - 8.0);
        let side = row.cut_right(120.0);
        row.cut_right(8.0);
        let is_doubted = doubted.as_ref() == Some(&left.replay);
        let name = format!("{} · {}", game.title(), titled(&left.board.mode));
        let key = left.replay.as_str();
        if is_doubted {
            // Not under the pointer, so that a double click gives nothing up.
            let label = format!("Yes, give up {name} at {}", grouped(left.points));
            if ui.keyed_button(row, (key, "confirm"), &label) {
                given_up = Some(left.replay.clone());
            }
        } else {
            let (lit, pressed) =
                ui.hotspot(row, key, &format!("{name} at {}", grouped(left.points)));
            if index == 0 {
                ui.prefer();
            }
            draw_row(ui, row, &name, left, lit);
            if pressed {
                requests.write(Request::Continue(Unfinished::clone(left)));
            }
        }
        if session.as_ref().is_some_and(|session| session.is_playing(left)) {
            ui.text(side.center(), 15.0, DIM, "in play").centred();
        } else if ui.keyed_button(side, (key, "side"), if is_doubted { "Keep" } else { "Give up" })
        {
            *doubted = (!is_doubted).then(|| left.replay.clone());
        }
    }
    if let Some(replay) = given_up {
        scores.change(Change::GiveUp(replay));
    }
    if back {
        screens.close();
    }
}

fn draw_row(ui: &mut Ui, row: Rect, name: &str, left: &Unfinished, lit: bool) {
    let accent = ui.accent;
    ui.plate(row, lit);
    let mut row = row.inset(vec2(16.0, 0.0));
    ui.text(row.cut_left(230.0).left(), 18.0, accent, fitted(name, 18.0, 226.0)).bold();
    ui.text(row.cut_left(150.0).right(), 18.0, YELLOW, grouped(left.points)).right().bold();
    let length = left.length.map(clock_time).unwrap_or_default();
    ui.text(row.cut_left(110.0).right(), 15.0, DIM, length).right();
    row.cut_left(20.0);
    if left.terms.practice {
        ui.text(row.cut_right(76.0).right(), 14.0, ORANGE, "practice").right();
    }
    let player = left.name.as_ref().map(ToString::to_string).unwrap_or_default();
    ui.text(row.left(), 15.0, TEXT, fitted(&player, 15.0, row.width()));
}
