//! A game's modes, each with a preview.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use glass_kit::{
    Games, Ranking, Setup,
    options::Kind,
    palette::{TEXT, YELLOW},
};

use super::{Screen, Screens, previews::Previews, titled, unfinished};
use crate::{
    play::{Request, daily, draw_controls},
    scores::{Board, Book, Scores, Seeding},
    ui::{Ui, layout::Cut},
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

/// Draws the preview at the top of `area`, and the mode's sentence and controls beneath it.
pub fn draw_preview(ui: &mut Ui, previews: &mut Previews, setup: &Setup, mut area: Rect) {
    let screen = area.cut_top(area.width() * 9.0 / 16.0);
    ui.plate(screen, false);
    previews.show(ui, setup, screen.inset(Vec2::splat(4.0)));
    area.cut_top(14.0);
    let about = [setup.mode().description(), setup.game().description()];
    let about = about.into_iter().find(|about| !about.is_empty()).unwrap_or_default();
    let height = ui.paragraph(area.min, area.width(), 17.0, TEXT, about);
    area.cut_top(height + 12.0);
    draw_controls(ui, setup, area, &previews.settings.bindings, &previews.devices);
}

pub fn draw(
    mut page: Local<usize>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut previews: Previews,
    mut requests: MessageWriter<Request>,
    games: Res<Games>,
    scores: Res<Scores>,
) {
    let (ui, book) = (&mut *ui, scores.book());
    let Some(shown) = screens.subject(&games) else { return };
    ui.accent = shown.game().accent_pen();
    let (mut area, back) = ui.page(shown.game().title());
    let mut list = area.cut_left(400.0);
    area.cut_left(24.0);
    draw_preview(ui, &mut previews, &shown, area);

    let mut offers = book.offers();
    offers.retain(|left| left.board.is_of(shown.game().name()));
    if let [left, others @ ..] = &offers[..] {
        let row = list.cut_top(42.0);
        let request =
            unfinished::draw_continue(ui, row, &left.board.mode, left, others.len(), &mut screens);
        requests.write_batch(request);
        list.cut_top(16.0);
    }
    let setups: Vec<_> = Setup::each_mode(shown.game()).collect();
    for setup in &setups[ui.pages(&mut list, 102.0, setups.len(), &mut page)] {
        let (name, accent) = (setup.mode().name(), ui.accent);
        let row = list.cut_top(54.0);
        let (lit, pressed) = ui.hotspot(row, name, &titled(name));
        if *setup == shown {
            ui.prefer();
        }
        ui.plate(row, lit);
        let row = row.inset(vec2(16.0, 0.0));
        ui.text(row.left(), 22.0, if lit { accent } else { TEXT }, titled(name)).bold();
        if let Some(best) = best_of(setup, book) {
            ui.text(row.right(), 16.0, YELLOW, format!("★ {best}")).right();
        }
        if lit {
            screens.subject = Some(setup.clone());
        }
        match (pressed, levels(setup)) {
            (true, Some(_)) => screens.open_on(Screen::Levels, setup),
            (true, None) => _ = requests.write(Request::Play(setup.clone(), Seeding::Fresh)),
            (false, _) => {}
        }
        if setup.mode().ranked_by() != Ranking::Unranked && levels(setup).is_none() {
            let extras = list.cut_top(34.0).cut_bottom(28.0);
            if ui.keyed_button(extras.cell(uvec2(2, 1), 6.0, 0), (name, "daily"), "Today's game") {
                requests.write(Request::Play(setup.clone().seeded(daily()), Seeding::Fixed));
            }
            if ui.keyed_button(extras.cell(uvec2(2, 1), 6.0, 1), (name, "scores"), "Scores") {
                screens.open_on(Screen::Scores, setup);
            }
        }
        list.cut_top(14.0);
    }
    if back {
        screens.close();
    }
}
