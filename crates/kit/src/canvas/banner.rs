//! The panel that every game uses for ready, game over and victory.

use bevy_math::{Rect, Vec2, vec2};

use super::{Canvas, NO_CONTROL, text_width};
use crate::palette::{GLASS, Pen, TEXT};

const TITLE_SIZE: f32 = 46.0;
const LINE_SIZE: f32 = 20.0;
const LINE_PITCH: f32 = 32.0;

/// What a banner says. The results screen begins with that of the round's end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Banner {
    /// The colour of its title.
    pub pen: Pen,
    /// Its first line.
    pub title: String,
    /// The others.
    pub lines: Vec<String>,
    /// Where it is, in screen pixels.
    pub area: Rect,
}

impl Canvas {
    /// The panel that every game uses for ready, game over and victory.
    pub fn banner(&mut self, pen: Pen, title: &str, lines: &[&str]) {
        let lines = lines.iter().filter(|line| !line.contains(NO_CONTROL));
        let lines: Vec<_> = lines.map(|line| line.to_string()).collect();
        let widths = lines.iter().map(|line| text_width(line, LINE_SIZE));
        let words_width = widths.fold(text_width(title, TITLE_SIZE), f32::max);
        let margins = self.either(96.0, 48.0);
        let size = vec2(words_width + margins, 104.0 + LINE_PITCH * lines.len() as f32);
        let usual = self.either(self.size.y / 720.0, self.size.x / 540.0);
        let unit = usual.min(0.97 * self.size.x / size.x);

        // Above the middle, where the player's piece often waits.
        let area = Rect::from_center_size(self.size * vec2(0.5, 0.29), size * unit);
        self.panel(area, 14.0 * unit, GLASS.fade(0.9));
        self.frame(area, 14.0 * unit, pen.width(1.5 * unit).glow(12.0 * unit).fade(0.8));
        let top = vec2(area.center().x, area.min.y + 52.0 * unit);
        self.text(top, TITLE_SIZE * unit, pen, title).centred().bold();
        for (row, line) in lines.iter().enumerate() {
            let at = top + Vec2::Y * (50.0 + LINE_PITCH * row as f32) * unit;
            self.text(at, LINE_SIZE * unit, TEXT, line).centred();
        }
        let area = self.placement.apply_rect(area);
        self.banner = Some(Box::new(Banner { pen, title: title.to_owned(), lines, area }));
    }

    /// The last banner that was drawn.
    pub fn last_banner(&self) -> Option<&Banner> {
        self.banner.as_deref()
    }
}
