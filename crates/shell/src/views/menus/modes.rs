//! A game's modes, each with a preview.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use glass_host::Seeding;
use glass_kit::{
    Games, Ranking, Setup,
    options::Kind,
    palette::{DIM, TEXT, YELLOW},
};

use super::unfinished;
use crate::{
    model::{
        scores::{Board, Book, Entry, Scores, seed_of},
        screens::{Screen, Screens},
    },
    session::{Ask, MenuRequest, Request, daily},
    ui::{Ui, layout::Cut},
    views::parts::{controls::Keys, game::show_preview, names::titled},
};

/// The option that picks a mode's level, and its range.
pub fn levels(setup: &Setup) -> Option<(&'static str, RangeInclusive<u32>)> {
    let Ranking::Stars { level } = setup.mode().ranked_by() else { return None };
    let Kind::Whole { min, max, .. } = setup.options().spec(level).ok()?.kind else { return None };
    Some((level, min..=max))
}

/// The best result in a mode, or its stars.
pub fn best_of(setup: &Setup, book: &Book) -> Option<String> {
    let board = Board::from(setup);
    match levels(setup) {
        Some((_, levels)) => {
            let stars = levels.clone().map(|level| u32::from(book.stars(&board, level)));
            Some(format!("{} of {}", stars.sum::<u32>(), 3 * levels.count()))
        }
        None => book.table(&board, false).first().map(|entry| entry.result()),
    }
}

/// Takes the room for a preview from `area`, and leaves that for a list.
pub fn cut_preview(ui: &Ui, area: &mut Rect) -> Rect {
    if ui.is_upright() {
        return area.cut_row(area.width() * 9.0 / 16.0 + 72.0);
    }
    let list_width = if ui.is_phone() { 0.57 * area.width() } else { 400.0 };
    let mut preview = area.cut_right(area.width() - list_width);
    preview.cut_left(if ui.is_phone() { 10.0 } else { 24.0 });
    preview
}

/// Draws the preview at the top of `area`, and the mode's sentence and controls beneath it.
pub fn draw_preview(ui: &mut Ui, ask: &mut Ask, keys: &Keys, setup: &Setup, mut area: Rect) {
    let screen = area.cut_top(area.width() * 9.0 / 16.0);
    ui.plate(screen, false);
    show_preview(ui, ask, setup, screen.inset(Vec2::splat(4.0)));
    area.cut_top(if ui.is_phone() { 6.0 } else { 14.0 });
    let about = match setup.mode().description() {
        "" => setup.game().description(),
        about => about,
    };
    let size = if ui.is_phone() { 13.0 } else { 17.0 };
    let height = ui.paragraph(area.min, area.width(), size, TEXT, about);
    area.cut_top(height + 12.0);
    keys.draw(ui, setup, area);
}

pub fn draw(
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    keys: Keys,
    screens: Res<Screens>,
    games: Res<Games>,
    scores: Res<Scores>,
) {
    let ui = &mut *ui;
    let book = scores.book();
    let Some(shown) = screens.subject(&games) else { return };
    ui.accent = shown.game().accent_pen();
    let (mut list, back) = ui.page(shown.game().title());
    let preview = cut_preview(ui, &mut list);
    draw_preview(ui, &mut ask, &keys, &shown, preview);

    let mut offers = book.offers();
    offers.retain(|left| left.board.is_of(shown.game().name()));
    if let [left, others @ ..] = &offers[..] {
        let row = list.cut_row(ui.target(42.0));
        unfinished::draw_continue(ui, &mut ask, row, &left.board.mode, left, others.len());
        list.cut_top(if ui.is_phone() { 0.0 } else { 10.0 });
    }
    let setups: Vec<_> = Setup::each_mode(shown.game()).collect();
    let pitch = if ui.is_phone() { 60.0 } else { 102.0 };
    for setup in &setups[ui.pages(&mut list, pitch, setups.len(), &mut page)] {
        let mut row = list.cut_row(54.0);
        let has_table = setup.mode().ranked_by() != Ranking::Unranked && levels(setup).is_none();
        let extras = if !has_table {
            None
        } else if ui.is_phone() {
            let extras = row.cut_right(if ghost_of(setup, book).is_some() { 204.0 } else { 146.0 });
            row.cut_right(6.0);
            Some(extras)
        } else {
            Some(list.cut_row(28.0))
        };
        draw_mode(ui, &mut ask, setup, &shown, book, row);
        if let Some(extras) = extras {
            draw_extras(ui, &mut ask, setup, book, extras);
        }
        list.cut_top(if ui.is_phone() { 0.0 } else { 8.0 });
    }
    if back {
        ask.close();
    }
}

fn draw_mode(ui: &mut Ui, ask: &mut Ask, setup: &Setup, shown: &Setup, book: &Book, row: Rect) {
    let name = setup.mode().name();
    let (lit, pressed) = ui.hotspot(row, name, &titled(name));
    if setup == shown {
        ui.prefer();
    } else if lit {
        ask.menu(MenuRequest::Browse(setup.clone()));
    }
    ui.plate(row, lit);
    let mut words = row.inset(vec2(16.0, 5.0));
    if let Some(best) = best_of(setup, book) {
        let best = format!("★ {best}");
        if ui.is_phone() {
            ui.label(words.cut_bottom(18.0), 13.0, YELLOW, &best);
        } else {
            ui.text(words.right(), 16.0, YELLOW, best).right();
        }
    }
    if setup.mode().has_two_players() {
        ui.text(words.right(), 15.0, DIM, "2 players").right();
    }
    let pen = if lit { ui.accent } else { TEXT };
    let size = if ui.is_phone() { 19.0 } else { 22.0 };
    ui.label(words, size, pen, &titled(name)).bold();

    if pressed && levels(setup).is_some() {
        ask.open_on(Screen::Levels, setup);
    } else if pressed {
        ask.game(Request::Play(setup.clone(), Seeding::Fresh));
    }
}

fn draw_extras(ui: &mut Ui, ask: &mut Ask, setup: &Setup, book: &Book, area: Rect) {
    let name = setup.mode().name();
    let days = book.days.of_mode(&Board::from(setup));
    let today = days.into_iter().find(|day| seed_of(day.date) == daily());
    let label = today.map_or("Today's game".to_owned(), |day| format!("Today: {}", day.result()));
    let race = ghost_of(setup, book);
    let grid = uvec2(if race.is_some() { 3 } else { 2 }, 1);
    if ui.keyed_button(area.cell(grid, 6.0, 0), (name, "daily"), &label) {
        ask.game(Request::Play(setup.clone().seeded(daily()), Seeding::Fixed));
    }
    if ui.keyed_button(area.cell(grid, 6.0, 1), (name, "scores"), "Scores") {
        ask.open_on(Screen::Scores, setup);
    }
    if let Some(race) = race
        && ui.keyed_button(area.cell(grid, 6.0, 2), (name, "race"), "Race best")
    {
        ask.game(race);
    }
}

/// A race against the best run whose replay is still there, in a mode that has ghosts.
fn ghost_of(setup: &Setup, book: &Book) -> Option<Request> {
    let table = setup.mode().has_ghost().then(|| book.table(&Board::from(setup), false))?;
    let race = |entry: &Entry| {
        Some(Request::RaceKept { replay: entry.replay.clone()?, from: entry.terms.from })
    };
    table.into_iter().find_map(race)
}
