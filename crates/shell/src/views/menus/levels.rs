//! A puzzle's levels, each with its stars.

use bevy::prelude::*;
use glass_host::Seeding;
use glass_kit::{
    Games,
    palette::{DIM, TEXT, YELLOW},
};

use super::modes::{cut_preview, draw_preview, levels};
use crate::{
    model::{
        scores::{Board, Scores},
        screens::Screens,
    },
    session::{Ask, Request},
    ui::{Ui, layout::Cut},
    views::parts::controls::Keys,
};

pub fn draw(
    mut page: Local<usize>,
    mut shown: Local<Option<u32>>,
    mut ui: ResMut<Ui>,
    mut ask: Ask,
    keys: Keys,
    screens: Res<Screens>,
    games: Res<Games>,
    scores: Res<Scores>,
) {
    let ui = &mut *ui;
    let Some(setup) = screens.subject(&games) else { return };
    let Some((option, levels)) = levels(&setup) else { return ask.close() };
    ui.accent = setup.game().accent_pen();
    let (mut grid, back) = ui.page(&format!("{} {}", setup.game().title(), setup.mode().name()));
    let preview = cut_preview(ui, &mut grid);
    let columns = if ui.is_phone() { 5 } else { 4 };
    let gap = if ui.is_phone() { 6.0 } else { 10.0 };
    let pitch = if ui.is_phone() { 72.0 } else { 84.0 };

    let stars = |level| usize::from(scores.book().stars(&Board::from(&setup), level).min(3));
    let at = |level| setup.clone().with(option, level).unwrap_or(setup.clone());
    let next = levels.clone().find(|level| stars(*level) == 0).unwrap_or(*levels.start());
    let levels: Vec<_> = levels.take(1000).collect();
    let rows: Vec<_> = levels.chunks(columns).collect();
    for row in &rows[ui.pages(&mut grid, pitch, rows.len(), &mut page)] {
        let strip = grid.cut_top(pitch).cut_top(pitch - gap);
        for (column, &level) in row.iter().enumerate() {
            let cell = strip.cell(uvec2(columns as u32, 1), gap, column);
            let (lit, pressed) = ui.hotspot(cell, level, &format!("Level {level}"));
            if level == next {
                ui.prefer();
            }
            draw_level(ui, cell, level, stars(level), lit);
            if lit {
                *shown = Some(level);
            }
            if pressed {
                ask.game(Request::Play(at(level), Seeding::Fresh));
            }
        }
    }
    draw_preview(ui, &mut ask, &keys, &at(shown.unwrap_or(next)), preview);
    if back {
        ask.close();
    }
}

fn draw_level(ui: &mut Ui, cell: Rect, level: u32, stars: usize, lit: bool) {
    ui.plate(cell, lit);
    let pen = if lit { ui.accent } else { TEXT };
    ui.text(cell.center() - Vec2::Y * 12.0, 23.0, pen, level).centred().bold();
    let pen = if stars > 0 { YELLOW } else { DIM };
    let row = "★".repeat(stars) + &"☆".repeat(3 - stars);
    ui.text(cell.center() + Vec2::Y * 17.0, 20.0, pen, row).centred();
}
