//! Words, measured. The typeface is taken to be monospaced.

use glam::{Vec2, vec2};

/// The height of a state's name.
pub const NAME_SIZE: f32 = 16.0;
/// That of all other words.
pub const WORDS_SIZE: f32 = 14.0;
/// The width of every letter, as a share of its height.
pub const ADVANCE: f32 = 0.602;
pub const LINE_PITCH: f32 = 17.0;

pub fn width(words: &str, size: f32) -> f32 {
    words.chars().count() as f32 * size * ADVANCE
}

/// The room that these lines need.
pub fn extent<'a>(lines: impl ExactSizeIterator<Item = &'a String>) -> Vec2 {
    let height = LINE_PITCH * lines.len() as f32;
    vec2(lines.map(|line| width(line, WORDS_SIZE)).fold(0.0, f32::max).ceil(), height)
}

/// Breaks `words` at spaces into lines of about so many letters.
pub fn wrapped(words: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < letters => {
                *line += " ";
                *line += word;
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
