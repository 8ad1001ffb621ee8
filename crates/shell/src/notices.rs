//! Short messages over whatever is on screen.

use std::{fmt::Display, time::Duration};

use bevy::prelude::*;
use glass_kit::{
    canvas::{text_width, wrap},
    palette::{GLASS, GREEN, ORANGE, Pen, TEXT},
};

use crate::ui::Ui;

const SIZE: f32 = 15.0;
const MOST_SHOWN: usize = 3;

struct Notice {
    text: String,
    pen: Pen,
    left: Duration,
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        debug!("notice: {text}");
        self.add(text.to_string(), GREEN, 4);
    }

    /// Something went wrong. It also goes to the log, where it can be read at leisure.
    pub fn warn(&mut self, text: impl Display) {
        warn!("{text}");
        self.add(format!("⚠ {text}"), ORANGE, 12);
    }

    fn add(&mut self, text: String, pen: Pen, seconds: u64) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, pen, left: Duration::from_secs(seconds) });
    }

    #[cfg(test)]
    pub fn all(&self) -> String {
        self.0.iter().map(|notice| notice.text.as_str()).collect()
    }
}

pub fn draw(mut notices: ResMut<Notices>, mut ui: ResMut<Ui>, time: Res<Time<Real>>) {
    let window = ui.area();
    let mut bottom = window.max.y - 76.0;
    for notice in notices.0.iter_mut().take(MOST_SHOWN) {
        notice.left = notice.left.saturating_sub(time.delta().min(Duration::from_millis(200)));
        let fade = notice.left.as_secs_f32() * 3.0;
        let lines = wrap(&notice.text, SIZE, 780.0);
        let lines = &lines[..lines.len().min(6)];
        let width = lines.iter().map(|line| text_width(line, SIZE)).fold(0.0, f32::max);
        let size = vec2(width + 36.0, 21.0 * lines.len() as f32 + 16.0);
        let area = Rect::from_center_size(vec2(window.center().x, bottom - size.y / 2.0), size);
        ui.panel(area, 10.0, GLASS.fade(fade));
        ui.frame(area, 10.0, notice.pen.width(1.2).fade(fade));
        for (row, line) in lines.iter().enumerate() {
            ui.text(area.min + vec2(18.0, 18.5 + 21.0 * row as f32), SIZE, TEXT.fade(fade), line);
        }
        bottom = area.min.y - 8.0;
    }
    notices.0.retain(|notice| !notice.left.is_zero());
}
