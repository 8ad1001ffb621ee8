//! One line of text with a caret, a selection and undo.

use std::ops::Range;

use glass_host::devices::Reach;
use glass_kit::document::composed;
use unicode_segmentation::UnicodeSegmentation;

/// Places are byte offsets, always between whole letters.
#[derive(Clone, Default, PartialEq)]
struct State {
    text: String,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
}

#[derive(Default)]
pub struct Editor {
    now: State,
    most_characters: usize,
    undone: Vec<State>,
    earlier: Vec<State>,
    /// The last change was typing, so more of it is undone along with it.
    is_typing: bool,
}

impl Editor {
    /// It starts with all of `text` selected, so typing replaces it.
    pub fn new(text: &str, most_characters: usize) -> Self {
        let now = State { text: text.to_owned(), caret: text.len(), anchor: 0 };
        Self { now, most_characters, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    pub fn select(&mut self, anchor: usize, caret: usize) {
        self.now.anchor = anchor;
        self.now.caret = caret;
        self.is_typing = false;
    }

    pub fn extend_to(&mut self, caret: usize) {
        self.select(self.now.anchor, caret);
    }

    pub fn go(&mut self, reach: Reach) {
        let selection = self.selection();
        let to = match reach {
            Reach::Left if !selection.is_empty() => selection.start,
            Reach::Right if !selection.is_empty() => selection.end,
            _ => self.place(reach),
        };
        self.select(to, to);
    }

    pub fn place(&self, reach: Reach) -> usize {
        let State { text, caret, .. } = &self.now;
        let letters = || text.grapheme_indices(true).map(|(start, _)| start);
        let words = || text.unicode_word_indices().map(|(start, word)| start..start + word.len());
        match reach {
            Reach::Left => letters().rfind(|start| start < caret).unwrap_or(0),
            Reach::Right => letters().find(|start| start > caret).unwrap_or(text.len()),
            Reach::WordLeft => words().map(|word| word.start).rfind(|it| it < caret).unwrap_or(0),
            Reach::WordRight => {
                words().map(|word| word.end).find(|it| it > caret).unwrap_or(text.len())
            }
            Reach::Start => 0,
            Reach::End => text.len(),
        }
    }

    /// The place between letters that is nearest to a column, counted in characters.
    pub fn place_at_column(&self, column: f32) -> usize {
        let text = self.text();
        let places = text.grapheme_indices(true).map(|(start, _)| start).chain([text.len()]);
        let distance = |place: &usize| (text[..*place].chars().count() as f32 - column).abs();
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    pub fn select_word(&mut self) {
        let mut pieces = self.now.text.split_word_bound_indices();
        let piece = pieces.rfind(|(start, _)| *start <= self.now.caret);
        if let Some(word) = piece.map(|(start, word)| start..start + word.len()) {
            self.select(word.start, word.end);
        }
    }

    /// Puts as much of `typed` as there is room for in place of the selection.
    pub fn insert(&mut self, typed: &str) {
        let selection = self.selection();
        let one_line = typed.trim_matches(['\r', '\n']).replace("\r\n", " ");
        let one_line = one_line.replace(char::is_control, " ");
        let after = &self.now.text[selection.end..];
        let room = self.most_characters.saturating_sub(after.chars().count());
        let mut before = self.now.text[..selection.start].to_owned();
        for letter in one_line.graphemes(true) {
            let longer = composed(&format!("{before}{letter}"));
            if longer.chars().count() > room {
                break;
            }
            before = longer;
        }
        let next =
            State { text: format!("{before}{after}"), caret: before.len(), anchor: before.len() };
        let is_a_letter = typed.graphemes(true).count() == 1 && typed != " ";
        if next != self.now {
            let previous = std::mem::replace(&mut self.now, next);
            if !(self.is_typing && is_a_letter) {
                self.earlier.push(previous);
            }
            self.undone.clear();
            self.is_typing = is_a_letter;
        }
    }

    /// Erases the selection, or if there is none, as far as `reach`.
    pub fn erase(&mut self, reach: Reach) {
        let caret = self.now.caret;
        let has_selection = !self.selection().is_empty();
        if !has_selection {
            self.select(self.place(reach), caret);
        }
        let erases = !self.selection().is_empty();
        self.insert("");
        if let Some(previous) = self.earlier.last_mut().filter(|_| erases && !has_selection) {
            previous.anchor = caret;
        }
    }

    pub fn undo(&mut self) {
        if let Some(previous) = self.earlier.pop() {
            self.undone.push(std::mem::replace(&mut self.now, previous));
            self.is_typing = false;
        }
    }

    pub fn redo(&mut self) {
        if let Some(next) = self.undone.pop() {
            self.earlier.push(std::mem::replace(&mut self.now, next));
        }
    }
}
