//! The first screen: a card for each game.

use bevy::prelude::*;
use glass_kit::{
    Games, Ranking, Setup,
    canvas::{grouped, text_width},
    palette::{CYAN, DIM, TEXT, YELLOW},
};

use super::{Screen, Screens, modes::best_of, previews::Previews, titled};
use crate::{
    play::{IN_A_PAGE, Request, Seeding, draw_controls, pick_file},
    scores::Scores,
    ui::{Ui, fitted, layout::Cut},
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
        let title = fitted(game.title(), 20.0, label.width() - text_width(&best, 14.0) - 8.0);
        ui.text(label.left(), 20.0, game.accent_pen(), title).bold();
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
    let mut rows = (0..).map(|index| menu.cell(uvec2(1, 5), 8.0, index));
    let mut row = || rows.next().unwrap_or(menu);
    let latest = scores
        .book()
        .unfinished
        .iter()
        .rev()
        .find_map(|it| Some((it, games.find(&it.board.game).ok()?)));
    if let Some((round, game)) = latest {
        if ui.keyed_button(
            row(),
            "continue",
            &format!("Continue {} at {}", game.title(), grouped(round.points)),
        ) {
            requests.write(Request::Continue(round.clone()));
        }
        ui.prefer();
    }
    let mut setups = games.all().iter().flat_map(Setup::each_mode);
    if let Some(ranked) = setups.find(|setup| setup.mode().ranked_by() != Ranking::Unranked)
        && ui.button(row(), "Scores")
    {
        screens.open_on(Screen::Scores, &ranked);
    }
    if ui.button(row(), "Settings") {
        screens.open(Screen::Settings);
    }
    if pages > 1 && ui.button(row(), "More games") {
        *page = (*page + 1) % pages;
    }
    match IN_A_PAGE {
        true if ui.button(row(), "Open a replay") => pick_file(),
        false if ui.button(row(), "Quit") => _ = exit.write(AppExit::Success),
        _ => {}
    }
}

/// What the game is, and its controls.
fn draw_about(ui: &mut Ui, setup: &Setup, mut area: Rect, previews: &Previews) {
    let line = area.cut_top(26.0);
    ui.text(line.left(), 15.0, TEXT, fitted(setup.game().description(), 15.0, line.width()));
    draw_controls(ui, setup, area, &previews.settings.bindings, &previews.devices);
}
