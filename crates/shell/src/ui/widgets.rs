//! The widgets, and how they look. Whatever has the focus is framed, bold and glowing, so that it
//! is never told by colour alone.

use std::{hash::Hash, ops::Range};

use bevy::prelude::*;
use glass_kit::{
    canvas::{text_width, wrap},
    palette::{DIM, FAINT, GLASS, NIGHT, TEXT},
};

use super::{Answer, Kind, Ui, layout::Cut};

const CORNER: f32 = 8.0;
/// A label that would be smaller than this takes two lines, if its button is tall enough.
const TWO_LINE_SIZE: f32 = 13.0;

/// A slider's range and step.
#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub min: f32,
    pub max: f32,
    pub step: f32,
}

impl Scale {
    pub fn share(self, value: f32) -> f32 {
        ((value - self.min) / (self.max - self.min).max(f32::EPSILON)).clamp(0.0, 1.0)
    }
}

/// `text`, ending in an ellipsis if it is wider than `width`.
pub fn fitted(text: &str, size: f32, width: f32) -> String {
    let columns = (width / text_width("0", size)) as usize;
    match text.chars().nth(columns) {
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// The largest size up to `size` at which `text` fits `width`, as long as it can still be read.
pub fn shrunk(text: &str, size: f32, width: f32) -> f32 {
    const SMALLEST: f32 = 11.0;
    // A little under, so that rounding cannot cost the last letter.
    (0.999 * width / text_width(text, 1.0)).clamp(SMALLEST.min(size), size)
}

fn text_size(area: Rect) -> f32 {
    (area.height() * 0.46).clamp(13.0, 18.0)
}

impl Ui {
    /// A button that draws nothing. Says whether it is lit, and whether it was pressed.
    pub fn hotspot(&mut self, area: Rect, key: impl Hash, label: &str) -> (bool, bool) {
        let (lit, answer) = self.add(key, label, area, Kind::Button);
        (lit, answer.is_some())
    }

    /// The backing of a widget or a card.
    pub fn plate(&mut self, area: Rect, lit: bool) {
        let accent = self.accent;
        self.panel(area, CORNER, GLASS);
        if lit {
            self.frame(area, CORNER, accent.glow(9.0));
        } else {
            self.frame(area, CORNER, FAINT);
        }
    }

    pub fn button(&mut self, area: Rect, label: &str) -> bool {
        self.keyed_button(area, label, label)
    }

    /// A button whose label changes, or is shared with another.
    pub fn keyed_button(&mut self, area: Rect, key: impl Hash, label: &str) -> bool {
        self.choice(area, key, label, false)
    }

    /// A button that is underlined while it is the `chosen` one of its row.
    pub fn choice(&mut self, area: Rect, key: impl Hash, label: &str, chosen: bool) -> bool {
        let (lit, pressed) = self.hotspot(area, key, label);
        self.plate(area, lit);
        let accent = self.accent;
        let room = area.width() - 10.0;
        let mut size = shrunk(label, text_size(area), room);
        let mut lines = vec![label];
        if size < TWO_LINE_SIZE && area.height() >= 3.0 * TWO_LINE_SIZE {
            size = TWO_LINE_SIZE;
            lines = wrap(label, size, room);
        }
        if lines.len() > 2 {
            lines = vec![label];
        }
        let pen = if lit || chosen { accent } else { TEXT.fade(0.9) };
        for (row, line) in lines.iter().enumerate() {
            let down = 1.25 * size * (row as f32 - (lines.len() - 1) as f32 / 2.0);
            let line = fitted(line, size, room);
            let text = self.text(area.center() + Vec2::Y * down, size, pen, line).centred();
            if lit || chosen {
                text.bold();
            }
        }
        if chosen {
            let (left, right) = (area.min.x + 12.0, area.max.x - 12.0);
            self.line(vec2(left, area.max.y - 4.0), vec2(right, area.max.y - 4.0), accent);
        }
        pressed
    }

    /// A row of choices, one of which is `chosen`.
    pub fn tabs(&mut self, area: Rect, key: &str, labels: &[&str], chosen: usize) -> Option<usize> {
        let grid = uvec2(labels.len().max(1) as u32, 1);
        labels.iter().enumerate().fold(None, |pressed, (index, label)| {
            let tab = area.cell(grid, 6.0, index);
            self.choice(tab, (key, index), label, index == chosen).then_some(index).or(pressed)
        })
    }

    /// A label with a switch at its right end. Says whether it was flipped.
    pub fn switch(&mut self, area: Rect, label: &str, on: bool) -> bool {
        let (lit, answer) = self.add(label, label, area, Kind::Switch(on));
        self.plate(area, lit);
        let (mut row, size) = (area.inset(vec2(12.0, 0.0)), text_size(area));
        let track = row.cut_right(2.2 * size).middle(vec2(2.2, 1.1) * size);
        let pen = if on { self.accent } else { DIM };
        self.text(row.left(), size, TEXT, fitted(label, size, row.width() - 4.0));
        self.frame(track, size, pen.width(1.2).glow(0.0));
        let travel = track.inset(vec2(0.55 * size, 0.0));
        if on {
            self.disc(travel.right(), 0.36 * size, pen);
        } else {
            self.ring(travel.left(), 0.3 * size, pen);
        }
        answer.is_some()
    }

    /// A slider that draws nothing. Says whether it is lit, and where it was moved to.
    pub fn track(
        &mut self,
        area: Rect,
        label: &str,
        value: f32,
        scale: Scale,
    ) -> (bool, Option<f32>) {
        match self.add(label, label, area, Kind::Slider(value, scale)) {
            (lit, Some(Answer::Slid(to))) => (lit, Some(to)),
            (lit, _) => (lit, None),
        }
    }

    /// A label, a track and the value as `reading`. Says where it was moved to, in whole steps.
    pub fn slider(
        &mut self,
        area: Rect,
        label: &str,
        reading: &str,
        value: f32,
        scale: Scale,
    ) -> Option<f32> {
        let (mut row, size) = (area.inset(vec2(12.0, 0.0)), text_size(area));
        let (name, number) = (row.cut_left(0.42 * area.width()), row.cut_right(4.4 * size));
        let (lit, moved) = self.track(row, label, value, scale);
        self.plate(area, lit);
        self.text(name.left(), size, TEXT, fitted(label, size, name.width() - 8.0));
        self.text(number.right(), size, TEXT, reading).right();
        let (thumb, accent) = (row.left().lerp(row.right(), scale.share(value)), self.accent);
        self.line(row.left(), row.right(), FAINT.width(3.0));
        self.line(row.left(), thumb, accent.width(3.0).glow(0.0));
        self.disc(thumb, 0.38 * size, if lit { TEXT } else { accent.glow(0.0) });
        moved.map(|to| ((to / scale.step).round() * scale.step).clamp(scale.min, scale.max))
    }

    /// Which of `count` rows of `height` to show in `area`. If they do not all fit, buttons that
    /// turn `page` are cut from its foot.
    pub fn pages(
        &mut self,
        area: &mut Rect,
        height: f32,
        count: usize,
        page: &mut usize,
    ) -> Range<usize> {
        if count as f32 * height <= area.height() + 0.5 {
            return 0..count;
        }
        let mut foot = area.cut_bottom(34.0).middle(vec2(220.0, 28.0));
        let each = ((area.height() / height) as usize).max(1);
        let pages = count.div_ceil(each);
        let back = self.keyed_button(foot.cut_left(64.0), "previous page", "◀");
        let on = self.keyed_button(foot.cut_right(64.0), "next page", "▶");
        *page = (*page + usize::from(on) + (pages - 1) * usize::from(back)) % pages;
        self.text(foot.center(), 14.0, DIM, format!("{} of {pages}", *page + 1)).centred();
        *page * each..count.min((*page + 1) * each)
    }

    /// Starts a menu: a heading, a Back button, and the area left for the rest.
    pub fn page(&mut self, heading: &str) -> (Rect, bool) {
        let mut area = self.area().inset(vec2(28.0, 16.0)).middle(vec2(1040.0, 680.0));
        let mut top = area.cut_top(62.0);
        top.cut_bottom(14.0);
        let accent = self.accent;
        self.text(top.left(), 30.0, accent, heading.to_uppercase()).bold();
        (area, self.button(top.cut_right(120.0).middle(vec2(120.0, 36.0)), "Back"))
    }

    /// A key's cap followed by what it does, starting at `left`. Returns its width.
    pub fn hint(&mut self, left: Vec2, size: f32, key: &str, does: &str) -> f32 {
        let cap = vec2(text_width(key, size) + 0.8 * size, 1.5 * size);
        let area = Rect::from_center_size(left + Vec2::X * cap.x / 2.0, cap);
        let words = Vec2::X * (text_width(does, size) + size);
        self.panel(Rect { max: area.max + words, ..area }, 4.0, NIGHT.fade(0.85));
        self.frame(area, 4.0, DIM.fade(0.7));
        self.text(area.center(), size, TEXT, key).centred();
        self.text(area.right() + Vec2::X * 0.5 * size, size, DIM, does);
        Self::hint_width(size, key, does)
    }

    pub fn hint_width(size: f32, key: &str, does: &str) -> f32 {
        text_width(key, size) + text_width(does, size) + 2.7 * size
    }
}
