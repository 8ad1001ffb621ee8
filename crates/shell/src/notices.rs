//! Short messages over whatever is on screen.

use std::{fmt::Display, time::Duration};

use bevy::prelude::*;
use glass_kit::{
    canvas::{text_width, wrap},
    palette::{GLASS, GREEN, ORANGE, Pen, TEXT},
};

use crate::ui::{Ui, layout::Cut};

const SIZE: f32 = 15.0;
const MOST_SHOWN: usize = 3;
/// In a game's bottom row: the size of the text, and how long two lines of it take to read.
const ROW_SIZE: f32 = 13.0;
const ROW_PAGE: Duration = Duration::from_secs(5);

struct Notice {
    text: String,
    pen: Pen,
    shown: Duration,
    lasts: Duration,
}

impl Notice {
    fn fade(&self) -> f32 {
        self.lasts.saturating_sub(self.shown).as_secs_f32() * 3.0
    }
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

/// `text` with its control characters spelt out. It may quote a file, which must not be able to
/// command a terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for letter in text.chars() {
        if letter.is_control() {
            printable.extend(letter.escape_default());
        } else {
            printable.push(letter);
        }
    }
    printable
}

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        let text = printable(&text.to_string());
        debug!("notice: {text}");
        self.add(text, GREEN, 4);
    }

    /// Something went wrong. It also goes to the log, where it can be read at leisure.
    pub fn warn(&mut self, text: impl Display) {
        let text = printable(&text.to_string());
        warn!("{text}");
        self.add(format!("⚠ {text}"), ORANGE, 12);
    }

    fn add(&mut self, text: String, pen: Pen, seconds: u64) {
        self.0.retain(|notice| notice.text != text);
        let lasts = Duration::from_secs(seconds);
        self.0.push(Notice { text, pen, shown: Duration::ZERO, lasts });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[cfg(test)]
    pub fn all(&self) -> String {
        self.0.iter().map(|notice| notice.text.as_str()).collect()
    }
}

pub fn draw(mut notices: ResMut<Notices>, mut ui: ResMut<Ui>, time: Res<Time<Real>>) {
    let row = ui.notice_row;
    let mut bottom = ui.area().max.y - 76.0;
    for notice in notices.0.iter_mut().take(if row.is_some() { 1 } else { MOST_SHOWN }) {
        match row {
            Some(row) => draw_in_row(&mut ui, notice, row),
            None => bottom = draw_floating(&mut ui, notice, bottom),
        }
        notice.shown += time.delta().min(Duration::from_millis(200));
    }
    notices.0.retain(|notice| notice.shown < notice.lasts);
}

/// Returns where the next one may end.
fn draw_floating(ui: &mut Ui, notice: &Notice, bottom: f32) -> f32 {
    let fade = notice.fade();
    let lines = wrap(&notice.text, SIZE, 780.0);
    let lines = &lines[..lines.len().min(6)];
    let width = lines.iter().map(|line| text_width(line, SIZE)).fold(0.0, f32::max);
    let size = vec2(width + 36.0, 21.0 * lines.len() as f32 + 16.0);
    let area = Rect::from_center_size(vec2(ui.area().center().x, bottom - size.y / 2.0), size);
    ui.panel(area, 10.0, GLASS.fade(fade));
    ui.frame(area, 10.0, notice.pen.width(1.2).fade(fade));
    for (row, line) in lines.iter().enumerate() {
        ui.text(area.min + vec2(18.0, 18.5 + 21.0 * row as f32), SIZE, TEXT.fade(fade), line);
    }
    area.min.y - 8.0
}

/// Nothing may cover a game, so there a long notice is shown two lines at a time.
fn draw_in_row(ui: &mut Ui, notice: &mut Notice, row: Rect) {
    let lines = wrap(&notice.text, ROW_SIZE, row.width() - 20.0);
    let pages: Vec<_> = lines.chunks(2).take(6).collect();
    if pages.len() > 1 {
        notice.lasts = notice.lasts.max(ROW_PAGE * pages.len() as u32);
    }
    let through = notice.shown.div_duration_f32(notice.lasts);
    let Some(page) = pages.get((through * pages.len() as f32) as usize) else { return };
    let fade = notice.fade();
    let width = page.iter().map(|line| text_width(line, ROW_SIZE)).fold(0.0, f32::max);
    let area = row.inflate(2.0).middle(vec2(width + 20.0, f32::MAX));
    ui.panel(area, 7.0, GLASS.fade(fade));
    ui.frame(area, 7.0, notice.pen.width(1.0).glow(0.0).fade(fade));
    for (index, line) in page.iter().enumerate() {
        let down = 14.0 * (index as f32 - (page.len() - 1) as f32 / 2.0);
        ui.text(area.left() + vec2(10.0, down), ROW_SIZE, TEXT.fade(fade), line);
    }
}
