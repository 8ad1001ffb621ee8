//! Short messages over whatever is on screen.

use bevy::prelude::*;
use glass_kit::{
    canvas::{text_width, wrap},
    palette::{GLASS, GREEN, ORANGE, Pen, TEXT},
};

use crate::{
    model::{
        notices::{Notice, Notices, Tone},
        screens::Screens,
    },
    ui::{Ui, layout::Cut},
};

const SIZE: f32 = 15.0;
/// In a game's bottom row.
const ROW_SIZE: f32 = 13.0;

pub fn draw(mut ui: ResMut<Ui>, notices: Res<Notices>, screens: Res<Screens>) {
    let mut bottom = ui.area().max.y - 76.0;
    for notice in notices.on_show(&screens) {
        ui.announce(&notice.text);
        match ui.notice_row {
            Some(row) => draw_in_row(&mut ui, notice, row),
            None => bottom = draw_floating(&mut ui, notice, bottom),
        }
    }
}

fn opacity(notice: &Notice) -> f32 {
    notice.lasts.saturating_sub(notice.shown).as_secs_f32() * 3.0
}

fn pen(notice: &Notice) -> Pen {
    match notice.tone {
        Tone::News => GREEN,
        Tone::Warning => ORANGE,
    }
}

/// Returns where the next one may end.
fn draw_floating(ui: &mut Ui, notice: &Notice, bottom: f32) -> f32 {
    let fade = opacity(notice);
    let lines = wrap(&notice.text, SIZE, (ui.area().width() - 52.0).min(780.0));
    let most_lines = if ui.is_upright() { 14 } else { 6 };
    let lines = &lines[..lines.len().min(most_lines)];
    let width = lines.iter().map(|line| text_width(line, SIZE)).fold(0.0, f32::max);
    let size = vec2(width + 36.0, 21.0 * lines.len() as f32 + 16.0);
    let area = Rect::from_center_size(vec2(ui.area().center().x, bottom - size.y / 2.0), size);
    ui.panel(area, 10.0, GLASS.fade(fade));
    ui.frame(area, 10.0, pen(notice).width(1.2).fade(fade));
    for (row, line) in lines.iter().enumerate() {
        ui.text(area.min + vec2(18.0, 18.5 + 21.0 * row as f32), SIZE, TEXT.fade(fade), line);
    }
    area.min.y - 8.0
}

/// Nothing may cover a game, so there a long notice is shown two lines at a time.
fn draw_in_row(ui: &mut Ui, notice: &Notice, row: Rect) {
    let lines = wrap(&notice.text, ROW_SIZE, row.width() - 20.0);
    let pages: Vec<_> = lines.chunks(2).take(8).collect();
    let through = notice.shown.div_duration_f32(notice.lasts);
    let Some(page) = pages.get((through * pages.len() as f32) as usize) else { return };
    let fade = opacity(notice);
    let width = page.iter().map(|line| text_width(line, ROW_SIZE)).fold(0.0, f32::max);
    let area = row.inflate(2.0).middle(vec2(width + 20.0, 32.0));
    ui.panel(area, 7.0, GLASS.fade(fade));
    ui.frame(area, 7.0, pen(notice).width(1.0).glow(0.0).fade(fade));
    for (index, line) in page.iter().enumerate() {
        let down = 14.0 * (index as f32 - (page.len() - 1) as f32 / 2.0);
        ui.text(area.left() + vec2(10.0, down), ROW_SIZE, TEXT.fade(fade), line);
    }
}
