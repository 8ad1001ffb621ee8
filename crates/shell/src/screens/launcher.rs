//! The first screen: a card for each game.

use bevy::prelude::*;
use glass_kit::{
    Games, Ranking, Setup,
    canvas::text_width,
    palette::{CYAN, DIM, TEXT, YELLOW},
};

use super::{Screen, Screens, modes::best_of, previews::Previews, titled, unfinished};
use crate::{
    page::{IN_A_PAGE, pick_file},
    play::{Request, draw_controls},
    scores::{Board, Scores, Seeding},
    ui::{Ui, fitted, layout::Cut, shrunk},
};

const GRID: UVec2 = uvec2(3, 2);
/// The last cell is for the arcade's own buttons.
const CARDS_A_PAGE: usize = 5;
const GAP: f32 = 16.0;

pub fn draw(
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut previews: Previews,
    mut requests: MessageWriter<Request>,
    mut exit: MessageWriter<AppExit>,
    games: Res<Games>,
    scores: Res<Scores>,
) {
    let ui = &mut *ui;
    let mut area = ui.area().inset(vec2(24.0, 8.0)).middle(vec2(1400.0, 800.0));
    let top = area.cut_top(56.0);
    ui.text(top.left(), 32.0, CYAN, "GLASS ARCADE").bold();
    ui.text(top.right(), 15.0, DIM, "Classic games that you can see through").right();
    let mut foot = area.cut_bottom(64.0);
    foot.cut_top(8.0);

    let pages = games.all().len().div_ceil(CARDS_A_PAGE).max(1);
    for (index, game) in
        games.all().iter().skip(*page * CARDS_A_PAGE).take(CARDS_A_PAGE).enumerate()
    {
        let (setup, card) = (Setup::new(game), area.cell(GRID, GAP, index));
        ui.accent = game.accent_pen();
        let mut face = card;
        let mut strip = face.cut_bottom(38.0).inset(vec2(8.0, 0.0));
        strip.cut_bottom(8.0);
        let (lit, pressed) = ui.hotspot(face, game.name(), game.title());
        if pressed {
            requests.write(Request::Play(setup.clone(), Seeding::Fresh));
        }
        ui.plate(card, lit);
        let mut face = face.inset(vec2(8.0, 0.0));
        let label = face.cut_bottom(38.0).inset(vec2(4.0, 0.0));
        face.cut_top(8.0);
        previews.show(ui, &setup, face);

        let best =
            best_of(&setup, scores.book()).map(|best| format!("★ {best}")).unwrap_or_default();
        let room = label.width() - text_width(&best, 14.0) - 8.0;
        let size = shrunk(game.title(), 20.0, room);
        ui.text(label.left(), size, game.accent_pen(), fitted(game.title(), size, room)).bold();
        ui.text(label.right(), 14.0, YELLOW, best).right();
        let modes: Vec<_> = game.modes().iter().map(|mode| titled(mode.name())).collect();
        let (modes_lit, pressed) =
            ui.hotspot(strip, (game.name(), "modes"), &format!("{} modes", game.title()));
        ui.plate(strip, modes_lit);
        let pen = if modes_lit { game.accent_pen() } else { DIM };
        let inside = strip.inset(vec2(10.0, 0.0));
        ui.text(inside.left(), 13.0, pen, fitted(&modes.join(" · "), 13.0, inside.width() - 12.0));
        ui.text(inside.right(), 13.0, pen, "▶").right();
        if pressed {
            screens.open_on(Screen::Modes, &setup);
        }
        if lit || modes_lit {
            draw_about(ui, &setup, foot, &previews);
        }
    }

    ui.accent = CYAN;
    let menu = area.cell(GRID, GAP, games.all().len().min(CARDS_A_PAGE));
    let offers = unfinished::offers(scores.book(), &games);
    let is_crowded = !offers.is_empty() && pages > 1 && !IN_A_PAGE;
    let grid = uvec2(1, if is_crowded { 6 } else { 5 });
    let mut rows = (0..).map(|index| menu.cell(grid, 8.0, index));
    let mut row = || rows.next().unwrap_or(menu);
    if let [(left, game), others @ ..] = &offers[..] {
        let request =
            unfinished::draw_continue(ui, row(), game.title(), left, others.len(), &mut screens);
        requests.write_batch(request);
        ui.prefer();
    }
    // It opens on the mode of the latest score.
    let latest = scores.book().entries.last().map(|entry| &entry.board);
    let setups = games.all().iter().flat_map(Setup::each_mode);
    let ranked = setups.filter(|setup| setup.mode().ranked_by() != Ranking::Unranked);
    if let Some(first) = ranked.min_by_key(|setup| Some(&Board::from(setup)) != latest)
        && ui.button(row(), "Scores")
    {
        screens.open_on(Screen::Scores, &first);
    }
    if ui.button(row(), "Settings") {
        screens.open(Screen::Settings);
    }
    if pages > 1 && ui.button(row(), "More games") {
        *page = (*page + 1) % pages;
    }
    if ui.button(row(), "Open a replay") {
        if IN_A_PAGE { pick_file() } else { screens.open(Screen::OpenReplay) }
    }
    if !IN_A_PAGE && ui.button(row(), "Quit") {
        exit.write(AppExit::Success);
    }
}

/// What the game is, and its controls.
fn draw_about(ui: &mut Ui, setup: &Setup, mut area: Rect, previews: &Previews) {
    let line = area.cut_top(26.0);
    ui.text(line.left(), 15.0, TEXT, fitted(setup.game().description(), 15.0, line.width()));
    draw_controls(ui, setup, area, &previews.settings.bindings, &previews.devices);
}
