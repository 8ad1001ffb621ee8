//! The widgets, and how they look. Whatever has the focus is framed, bold and glowing, so that it
//! is never told by colour alone.

use std::hash::Hash;

use bevy::prelude::*;
use glass_kit::{
    canvas::{Lettering, text_width, wrap},
    palette::{DIM, FAINT, GLASS, NIGHT, Pen, TEXT},
};

use super::{
    layout::Cut,
    state::{Answer, Kind, Scale, Ui},
};

const CORNER: f32 = 8.0;
/// A label that would be smaller than this takes two lines, if its button is tall enough.
const TWO_LINE_SIZE: f32 = 13.0;
/// A label shrinks no further than this on a phone.
pub(super) const SMALLEST_ON_A_PHONE: f32 = 12.0;

/// `text`, ending in an ellipsis if it is wider than `width`.
pub fn fitted(text: &str, size: f32, width: f32) -> String {
    let columns = (width / text_width("0", size)) as usize;
    match text.chars().nth(columns) {
        Some(_) => text.chars().take(columns.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

impl Ui {
    fn text_size(&self, area: Rect) -> f32 {
        let largest = if self.is_phone() { 16.0 } else { 18.0 };
        (area.height() * 0.46).clamp(13.0, largest)
    }

    /// The largest size up to `size` at which `text` fits `width`, as long as it can still be read.
    pub fn shrunk(&self, text: &str, size: f32, width: f32) -> f32 {
        let smallest: f32 = if self.is_phone() { SMALLEST_ON_A_PHONE } else { 11.0 };
        // A little under, so that rounding cannot cost the last letter.
        (0.999 * width / text_width(text, 1.0)).clamp(smallest.min(size), size)
    }

    /// One line at the left of `area`, made smaller and then cut short if it does not fit.
    pub fn label(&mut self, area: Rect, size: f32, pen: Pen, text: &str) -> Lettering<'_> {
        let size = self.shrunk(text, size, area.width());
        self.text(area.left(), size, pen, fitted(text, size, area.width()))
    }

    /// A button that draws nothing. Says whether it is lit, and whether it was pressed.
    pub fn hotspot(&mut self, area: Rect, key: impl Hash, label: &str) -> (bool, bool) {
        let (lit, answer) = self.add(key, label, area, Kind::Button);
        (lit, answer.is_some())
    }

    /// The same for one of several, of which one is chosen.
    pub(super) fn choice_spot(
        &mut self,
        area: Rect,
        key: impl Hash,
        label: &str,
        is_chosen: bool,
    ) -> (bool, bool) {
        let (lit, answer) = self.add(key, label, area, Kind::Choice(is_chosen));
        (lit, answer.is_some())
    }

    /// The backing of words that can be pressed. Says whether they were.
    pub(crate) fn pressable_words(
        &mut self,
        area: Rect,
        key: impl Hash,
        label: &str,
        is_chosen: bool,
    ) -> bool {
        let (lit, pressed) = self.choice_spot(area, key, label, is_chosen);
        let accent = self.accent;
        if lit || is_chosen {
            self.panel(area, 4.0, accent.glow(0.0).fade(0.13));
        }
        if lit {
            self.frame(area, 4.0, accent.width(1.2).glow(0.0));
        }
        if is_chosen {
            self.line(area.min, area.min.with_y(area.max.y), accent.width(3.0).glow(0.0));
        }
        pressed
    }

    /// The backing of a widget or a card.
    pub(crate) fn plate(&mut self, area: Rect, lit: bool) {
        let accent = self.accent;
        self.panel(area, CORNER, GLASS);
        if lit {
            self.frame(area, CORNER, accent.glow(9.0));
        } else {
            self.frame(area, CORNER, FAINT);
        }
    }

    /// A button. Says whether it was pressed.
    pub fn button(&mut self, area: Rect, label: &str) -> bool {
        self.keyed_button(area, label, label)
    }

    /// A button whose label changes, or is shared with another.
    pub fn keyed_button(&mut self, area: Rect, key: impl Hash, label: &str) -> bool {
        self.choice(area, key, label, false)
    }

    /// A button that is underlined while it is the `chosen` one of its row.
    pub fn choice(&mut self, area: Rect, key: impl Hash, label: &str, chosen: bool) -> bool {
        let (lit, pressed) = self.choice_spot(area, key, label, chosen);
        self.plate(area, lit);
        let accent = self.accent;
        let room = area.width() - 10.0;
        let mut size = self.shrunk(label, self.text_size(area), room);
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
            let height = area.max.y - 4.0;
            self.line(vec2(area.min.x + 12.0, height), vec2(area.max.x - 12.0, height), accent);
        }
        pressed
    }

    /// A row of choices, one of which is `chosen`. Where a phone has no room for them all, it is a
    /// [`Self::picker`].
    pub fn tabs(&mut self, area: Rect, key: &str, labels: &[&str], chosen: usize) -> Option<usize> {
        let grid = uvec2(labels.len().max(1) as u32, 1);
        let room = area.cell(grid, 6.0, 0).width() - 10.0;
        if self.is_phone() && labels.iter().any(|label| text_width(label, TWO_LINE_SIZE) > room) {
            return self.picker(area, key, labels[chosen], chosen, labels.len());
        }
        let mut pressed = None;
        for (index, label) in labels.iter().enumerate() {
            if self.choice(area.cell(grid, 6.0, index), (key, index), label, index == chosen) {
                pressed = Some(index);
            }
        }
        pressed
    }

    /// The `label` of the `chosen` one of `count` things, between buttons for its neighbours.
    pub fn picker(
        &mut self,
        mut area: Rect,
        key: &str,
        label: &str,
        chosen: usize,
        count: usize,
    ) -> Option<usize> {
        let back = self.keyed_button(area.cut_left(48.0), (key, "previous"), "◀");
        self.call_it(format_args!("Before {label}"));
        let on = self.keyed_button(area.cut_right(48.0), (key, "next"), "▶");
        self.call_it(format_args!("After {label}"));
        let room = area.width() - 10.0;
        let size = self.shrunk(label, 19.0, room);
        self.text(area.center(), size, TEXT, fitted(label, size, room)).centred().bold();
        if back {
            (chosen + count).checked_sub(1)?.checked_rem(count)
        } else if on {
            (chosen + 1).checked_rem(count)
        } else {
            None
        }
    }

    /// A label with a switch at its right end. Says whether it was flipped.
    pub fn switch(&mut self, area: Rect, label: &str, on: bool) -> bool {
        let (lit, answer) = self.add(label, label, area, Kind::Switch(on));
        self.plate(area, lit);
        let mut row = area.inset(vec2(12.0, 0.0));
        let size = self.text_size(area);
        let track = row.cut_right(2.2 * size).middle(vec2(2.2, 1.1) * size);
        let pen = if on { self.accent } else { DIM };
        self.label(row.with_less_right(4.0), size, TEXT, label);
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
    pub(crate) fn track(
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
    pub(crate) fn slider(
        &mut self,
        area: Rect,
        label: &str,
        reading: &str,
        value: f32,
        scale: Scale,
    ) -> Option<f32> {
        let mut row = area.inset(vec2(12.0, 0.0));
        let size = self.text_size(area);
        let name = row.cut_left(0.42 * area.width());
        let number = row.cut_right(4.4 * size);
        let (lit, moved) = self.track(row, label, value, scale);
        self.give_it_the_value(reading);
        self.silence(area);
        self.plate(area, lit);
        self.label(name.with_less_right(8.0), size, TEXT, label);
        self.text(number.right(), size, TEXT, reading).right();
        let thumb = row.left().lerp(row.right(), scale.share(value));
        let accent = self.accent;
        self.line(row.left(), row.right(), FAINT.width(3.0));
        self.line(row.left(), thumb, accent.width(3.0).glow(0.0));
        self.disc(thumb, 0.38 * size, if lit { TEXT } else { accent.glow(0.0) });
        moved.map(|to| ((to / scale.step).round() * scale.step).clamp(scale.min, scale.max))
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

    /// The width that [`Self::hint`] takes.
    pub fn hint_width(size: f32, key: &str, does: &str) -> f32 {
        text_width(key, size) + text_width(does, size) + 2.7 * size
    }
}
