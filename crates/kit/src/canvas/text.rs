//! Text on a canvas. The typeface is monospaced, so it can be measured without a renderer.

use std::fmt::{Display, Write};

use bevy_math::{Rect, Vec2, vec2};

use super::{Align, Canvas, NO_CONTROL, Shape};
use crate::palette::Pen;

/// The width of every letter, as a share of the text's size.
const ADVANCE: f32 = 0.602;
/// The distance between the lines of a paragraph, as a share of the text's size.
const LEADING: f32 = 1.45;

/// How wide one line of `text` is at `size`.
pub fn text_width(text: &str, size: f32) -> f32 {
    text.chars().count() as f32 * size * ADVANCE
}

/// Breaks `text` into lines no wider than `width`, between words where it can.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<&str> {
    let columns = ((width / (size * ADVANCE)) as usize).max(1);
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        while let Some((end, next)) = rest.char_indices().nth(columns) {
            let space = rest[..end + next.len_utf8()].rfind(' ').filter(|at| *at > 0);
            let (line, tail) = rest.split_at(space.unwrap_or(end));
            lines.push(line);
            rest = tail.trim_start();
        }
        lines.push(rest);
    }
    lines
}

/// A line of text just drawn, which can still be aligned or made bold.
pub struct Lettering<'a> {
    align: &'a mut Align,
    bold: &'a mut bool,
}

impl Lettering<'_> {
    /// Puts its middle at its place.
    pub fn centred(self) -> Self {
        *self.align = Align::Centre;
        self
    }

    /// Puts its right end at its place.
    pub fn right(self) -> Self {
        *self.align = Align::Right;
        self
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        *self.bold = true;
        self
    }
}

impl Canvas {
    /// One line of text, `size` high, with the middle of its left end at `at`.
    pub fn text(&mut self, at: Vec2, size: f32, pen: Pen, text: impl Display) -> Lettering<'_> {
        let start = self.letters.len() as u32;
        write!(self.letters, "{text}").expect("writing to a string cannot fail");
        if self.letters[start as usize..].contains(NO_CONTROL) {
            self.letters.truncate(start as usize);
        }
        let span = [start, self.letters.len() as u32];
        let at = self.placement.apply(at);
        let size = size * self.placement.scale;
        self.mark(Shape::Text { at, size, align: Align::Left, bold: false, span }, pen);
        match self.marks.last_mut().map(|mark| &mut mark.shape) {
            Some(Shape::Text { align, bold, .. }) => Lettering { align, bold },
            _ => unreachable!("text was just marked"),
        }
    }

    /// Text wrapped to `width`, with its top left corner at `corner`. Returns its height.
    pub fn paragraph(&mut self, corner: Vec2, width: f32, size: f32, pen: Pen, text: &str) -> f32 {
        let parts = text.split_inclusive('\n').filter(|part| !part.contains(NO_CONTROL));
        let text: String = parts.collect();
        let lines = wrap(&text, size, width);
        for (row, line) in lines.iter().enumerate() {
            self.text(corner + Vec2::Y * size * LEADING * (row as f32 + 0.5), size, pen, line);
        }
        size * LEADING * lines.len() as f32
    }

    /// The text of a [`Shape::Text`].
    pub fn letters(&self, [start, end]: [u32; 2]) -> &str {
        &self.letters[start as usize..end as usize]
    }

    /// Every line of text, with the part of the screen that it covers and its pen.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect, Pen)> {
        self.marks.iter().filter_map(|mark| {
            let Shape::Text { at, size, align, span, .. } = mark.shape else {
                return None;
            };
            let text = self.letters(span);
            let extent = vec2(text_width(text, size), size);
            let corner = at - extent * vec2(align.share(), 0.5);
            Some((text, Rect::from_corners(corner, corner + extent), mark.pen))
        })
    }
}
