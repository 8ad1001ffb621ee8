//! A puzzle's levels, each with its stars.

use bevy::prelude::*;
use glass_kit::{
    Games,
    palette::{DIM, TEXT, YELLOW},
};

use super::{
    Screens,
    modes::{draw_preview, levels},
    previews::Previews,
};
use crate::{
    play::Request,
    scores::{Board, Scores, Seeding},
    ui::{Ui, layout::Cut},
};

pub fn draw(
    mut page: Local<usize>,
    mut shown: Local<Option<u32>>,
    mut ui: ResMut<Ui>,
    mut screens: ResMut<Screens>,
    mut previews: Previews,
    mut requests: MessageWriter<Request>,
    games: Res<Games>,
    scores: Res<Scores>,
) {
    const COLUMNS: usize = 4;
    const ROW: f32 = 84.0;
    let ui = &mut *ui;
    let Some(setup) = screens.subject(&games) else { return };
    let Some((option, levels)) = levels(&setup) else { return screens.close() };
    ui.accent = setup.game().accent_pen();
    let (mut area, back) = ui.page(&format!("{} {}", setup.game().title(), setup.mode().name()));
    let mut grid = area.cut_left(400.0);
    area.cut_left(24.0);

    let stars = |level| usize::from(scores.book().stars(&Board::from(&setup), level).min(3));
    let at = |level| setup.clone().with(option, level).unwrap_or(setup.clone());
    let next = levels.clone().find(|level| stars(*level) == 0).unwrap_or(*levels.start());
    let levels: Vec<_> = levels.take(1000).collect();
    let rows: Vec<_> = levels.chunks(COLUMNS).collect();
    for row in &rows[ui.pages(&mut grid, ROW, rows.len(), &mut page)] {
        let strip = grid.cut_top(ROW).cut_top(ROW - 10.0);
        for (column, &level) in row.iter().enumerate() {
            let cell = strip.cell(uvec2(COLUMNS as u32, 1), 10.0, column);
            let (lit, pressed) = ui.hotspot(cell, level, &format!("Level {level}"));
            if level == next {
                ui.prefer();
            }
            ui.plate(cell, lit);
            let (pen, earned) = (if lit { ui.accent } else { TEXT }, stars(level));
            ui.text(cell.center() - Vec2::Y * 12.0, 23.0, pen, level).centred().bold();
            let row = "★".repeat(earned) + &"☆".repeat(3 - earned);
            ui.text(
                cell.center() + Vec2::Y * 17.0,
                20.0,
                if earned > 0 { YELLOW } else { DIM },
                row,
            )
            .centred();
            *shown = lit.then_some(level).or(*shown);
            if pressed {
                requests.write(Request::Play(at(level), Seeding::Fresh));
            }
        }
    }
    draw_preview(ui, &mut previews, &at(shown.unwrap_or(next)), area);
    if back {
        screens.close();
    }
}
