//! The first screen: a card for each game.

use bevy::prelude::*;
use glass_host::Seeding;
use glass_kit::{
    Games, Ranking, Setup,
    canvas::text_width,
    palette::{CYAN, DIM, TEXT, YELLOW},
};

use super::{modes::best_of, unfinished};
use crate::{
    model::{
        edited::EditedModes,
        page::IN_A_PAGE,
        scores::{Board, Book, Scores},
        screens::Screen,
    },
    session::{Ask, MenuRequest, Request},
    ui::{FINGER, Ui, fitted, layout::Cut},
    views::parts::{controls::Keys, game::show_preview, names::titled},
};

const CARDS_A_PAGE: usize = 5;

/// The places of the parts of a game's card.
struct Card {
    whole: Rect,
    /// What starts the game.
    face: Rect,
    preview: Rect,
    title: Rect,
    best: Rect,
    modes: Rect,
}

/// The places of everything, in a window or on a phone.
struct Layout {
    cards: Vec<Card>,
    continue_row: Rect,
    buttons: Vec<Rect>,
    /// For what the chosen game is, and its controls.
    about: Option<Rect>,
}

enum Item {
    /// It opens on this mode.
    Scores(Setup),
    /// A mode that has an editor.
    Editor(Setup),
    Settings,
    MoreGames,
    Library,
    Quit,
}

pub fn draw(
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    keys: Keys,
    games: Res<Games>,
    scores: Res<Scores>,
    edited: Res<EditedModes>,
) {
    let ui = &mut *ui;
    let book = scores.book();
    let offers = unfinished::offers(book, &games);
    let items = items(&games, book, &edited);
    let layout = if ui.is_phone() {
        on_a_phone(ui, !offers.is_empty(), items.len())
    } else {
        in_a_window(ui, games.all().len(), !offers.is_empty(), items.len())
    };

    let on_show = games.all().iter().skip(*page * CARDS_A_PAGE);
    for (game, card) in on_show.zip(&layout.cards) {
        let setup = Setup::new(game);
        let is_lit = draw_card(ui, &mut ask, &setup, book, card);
        if let Some(mut area) = layout.about.filter(|_| is_lit) {
            let line = area.cut_top(26.0);
            ui.text(line.left(), 15.0, TEXT, fitted(game.description(), 15.0, line.width()));
            keys.draw(ui, &setup, area);
        }
    }

    ui.accent = CYAN;
    if let [(left, game), others @ ..] = &offers[..] {
        unfinished::draw_continue(
            ui,
            &mut ask,
            layout.continue_row,
            game.title(),
            left,
            others.len(),
        );
        ui.prefer();
    }
    for ((item, label), area) in items.iter().zip(layout.buttons) {
        if !ui.button(area, label) {
            continue;
        }
        match item {
            Item::Scores(setup) => ask.open_on(Screen::Scores, setup),
            Item::Editor(setup) => ask.game(Request::Play(setup.clone(), Seeding::Fresh)),
            Item::Settings => ask.open(Screen::Settings),
            Item::MoreGames => *page = (*page + 1) % games.all().len().div_ceil(CARDS_A_PAGE),
            Item::Library => ask.open(Screen::Library),
            Item::Quit => ask.menu(MenuRequest::Quit),
        }
    }
}

fn items(games: &Games, book: &Book, edited: &EditedModes) -> Vec<(Item, &'static str)> {
    let mut items = Vec::new();
    for setup in games.all().iter().flat_map(Setup::each_mode) {
        items.extend(edited.label_of(&setup).map(|label| (Item::Editor(setup), label)));
    }
    items.push((Item::Library, "Replays"));
    // The scores open on the mode of the latest.
    let latest = book.entries.last().map(|entry| &entry.board);
    let setups = games.all().iter().flat_map(Setup::each_mode);
    let ranked = setups.filter(|setup| setup.mode().ranked_by() != Ranking::Unranked);
    if let Some(first) = ranked.min_by_key(|setup| Some(&Board::from(setup)) != latest) {
        items.push((Item::Scores(first), "Scores"));
    }
    items.push((Item::Settings, "Settings"));
    if games.all().len() > CARDS_A_PAGE {
        items.push((Item::MoreGames, "More games"));
    }
    if !IN_A_PAGE {
        items.push((Item::Quit, "Quit"));
    }
    items
}

/// Draws the heading. The cards are a grid, with the buttons in the cell after the last.
fn in_a_window(ui: &mut Ui, games: usize, can_continue: bool, buttons: usize) -> Layout {
    let mut area = ui.area().inset(vec2(24.0, 8.0)).middle(vec2(1400.0, 800.0));
    let top = area.cut_top(56.0);
    ui.text(top.left(), 32.0, CYAN, "GLASS ARCADE").bold();
    ui.text(top.right(), 15.0, DIM, "Classic games that you can see through").right();
    let mut about = area.cut_bottom(64.0);
    about.cut_top(8.0);

    let cell = |index| area.cell(uvec2(3, 2), 16.0, index);
    let card = |index| {
        let whole = cell(index);
        let mut face = whole;
        let modes = face.cut_bottom(38.0).cut_top(30.0).inset(vec2(8.0, 0.0));
        let mut preview = face.inset(vec2(8.0, 0.0));
        let title = preview.cut_bottom(38.0).inset(vec2(4.0, 0.0));
        preview.cut_top(8.0);
        Card { whole, face, preview, title, best: title, modes }
    };
    let first_row = if can_continue { 1 } else { 0 };
    let columns = if first_row + buttons > 5 { 2 } else { 1 };
    let rows = (first_row + buttons.div_ceil(columns)).max(if columns == 1 { 5 } else { 3 });
    let row = |index| cell(games.min(CARDS_A_PAGE)).cell(uvec2(1, rows as u32), 8.0, index);
    let button = |index| {
        let in_row = columns.min(buttons - index / columns * columns);
        row(first_row + index / columns).cell(uvec2(in_row as u32, 1), 8.0, index % columns)
    };
    Layout {
        cards: (0..CARDS_A_PAGE).map(card).collect(),
        continue_row: row(0),
        buttons: (0..buttons).map(button).collect(),
        about: Some(about),
    }
}

/// Draws the heading. The cards are rows upright and columns sideways, with the buttons beneath.
fn on_a_phone(ui: &mut Ui, can_continue: bool, buttons: usize) -> Layout {
    let mut area = ui.area().inset(Vec2::splat(8.0));
    ui.text(area.cut_top(40.0).left(), 24.0, CYAN, "GLASS ARCADE").bold();
    let columns = if ui.is_upright() && buttons > 3 { buttons.div_ceil(2) } else { buttons };
    let grid = uvec2(columns as u32, buttons.div_ceil(columns) as u32);
    let foot = area.cut_bottom((FINGER + 6.0) * grid.y as f32 - 6.0);
    area.cut_bottom(6.0);
    let continue_row =
        area.cut_bottom(if can_continue { FINGER + 6.0 } else { 0.0 }).cut_bottom(FINGER);

    let as_a_row = |index| {
        let whole = area.cell(uvec2(1, CARDS_A_PAGE as u32), 6.0, index);
        let mut face = whole;
        let modes = face.cut_right(68.0).inset(Vec2::splat(5.0));
        let mut words = face.inset(Vec2::splat(5.0));
        let preview = words.cut_left((words.height() * 16.0 / 9.0).min(0.46 * words.width()));
        words.cut_left(10.0);
        let mut title = words.middle(vec2(words.width(), 46.0));
        let best = title.cut_bottom(20.0);
        Card { whole, face, preview, title, best, modes }
    };
    let as_a_column = |index| {
        let whole = area.cell(uvec2(CARDS_A_PAGE as u32, 1), 6.0, index);
        let mut face = whole;
        let modes = face.cut_bottom(FINGER + 10.0).inset(Vec2::splat(5.0));
        let mut preview = face.inset(Vec2::splat(5.0));
        let best = preview.cut_bottom(18.0);
        let title = preview.cut_bottom(28.0);
        Card { whole, face, preview, title, best, modes }
    };
    let card = |index| if ui.is_upright() { as_a_row(index) } else { as_a_column(index) };
    Layout {
        cards: (0..CARDS_A_PAGE).map(card).collect(),
        continue_row,
        buttons: (0..buttons).map(|index| foot.cell(grid, 6.0, index)).collect(),
        about: None,
    }
}

/// Says whether any of it has the focus.
fn draw_card(ui: &mut Ui, ask: &mut Ask, setup: &Setup, book: &Book, card: &Card) -> bool {
    let game = setup.game();
    ui.accent = game.accent_pen();
    let (face_is_lit, pressed) = ui.hotspot(card.face, game.name(), game.title());
    if pressed {
        ask.game(Request::Play(setup.clone(), Seeding::Fresh));
    }
    ui.plate(card.whole, face_is_lit);
    show_preview(ui, ask, setup, card.preview);

    let best = best_of(setup, book).map(|best| format!("★ {best}")).unwrap_or_default();
    let mut title = card.title;
    if ui.is_phone() {
        ui.label(card.best, 14.0, YELLOW, &best);
    } else {
        title.cut_right(text_width(&best, 14.0) + 8.0);
        ui.text(card.best.right(), 14.0, YELLOW, best).right();
    }
    let title_size = if ui.is_phone() { 17.0 } else { 20.0 };
    ui.label(title, title_size, game.accent_pen(), game.title()).bold();

    let label = format!("{} modes", game.title());
    let (modes_are_lit, pressed) = ui.hotspot(card.modes, (game.name(), "modes"), &label);
    if pressed {
        ask.open_on(Screen::Modes, setup);
    }
    ui.plate(card.modes, modes_are_lit);
    let pen = if modes_are_lit { game.accent_pen() } else { DIM };
    if ui.is_phone() {
        ui.text(card.modes.center(), 14.0, pen, "Modes").centred();
    } else {
        let modes: Vec<_> = game.modes().iter().map(|mode| titled(mode.name())).collect();
        let inside = card.modes.inset(vec2(10.0, 0.0));
        ui.text(inside.left(), 13.0, pen, fitted(&modes.join(" · "), 13.0, inside.width() - 12.0));
        ui.text(inside.right(), 13.0, pen, "▶").right();
    }
    face_is_lit || modes_are_lit
}
