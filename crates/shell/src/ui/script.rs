//! All that a screen has to say beside its widgets, gathered as it is drawn.

use bevy::prelude::*;
use glass_kit::canvas::{Canvas, Shape};

/// One run of words as it was drawn.
pub(super) struct Words {
    /// How many marks were drawn before it.
    pub place: usize,
    pub text: String,
    pub area: Rect,
    pub is_bold: bool,
}

/// Words that stand for a drawing.
pub(super) struct List {
    pub place: usize,
    pub name: String,
    pub items: Vec<String>,
    pub area: Rect,
}

#[derive(Default)]
pub(super) struct Script {
    pub words: Vec<Words>,
    pub lists: Vec<List>,
    /// Words in these areas are told in another way.
    pub silences: Vec<Rect>,
    /// What is to be said at once, wherever the reader is.
    pub news: Vec<String>,
}

impl Script {
    pub fn note_words(&mut self, canvas: &Canvas, marks_before: usize) {
        let text_marks = canvas.marks().iter().enumerate().filter_map(|(index, mark)| {
            let Shape::Text { bold, .. } = mark.shape else { return None };
            Some((marks_before + index, bold))
        });
        for ((place, is_bold), (text, area, pen)) in text_marks.zip(canvas.texts()) {
            if pen.opacity > 0.0 && !text.trim().is_empty() {
                self.words.push(Words { place, text: text.trim().to_owned(), area, is_bold });
            }
        }
    }
}
