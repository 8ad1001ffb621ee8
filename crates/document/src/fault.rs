//! What is wrong with a document, and where.

use std::fmt::Display;

/// What is wrong with a document, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct Fault {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// A fault at this byte of `text`.
    pub fn at(text: &str, offset: usize, cause: impl Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        Self {
            line: before.matches('\n').count() + 1,
            column: before.chars().rev().take_while(|letter| *letter != '\n').count() + 1,
            cause: cause.to_string(),
        }
    }

    /// If no line of `text` gives any of `keys`, says instead that it is not a `kind` at all: the
    /// first mistake in a picture or a web page is no help.
    pub fn or_wrong_kind(mut self, text: &str, kind: &str, keys: &[&str]) -> Self {
        let gives_a_key = |line: &str| {
            let typed = line.split(['=', ':']).next().unwrap_or_default();
            let typed = typed.trim_matches(|letter: char| !letter.is_alphanumeric());
            keys.iter().any(|key| key.eq_ignore_ascii_case(typed))
        };
        if !text.lines().any(gives_a_key) {
            let keys = keys.join(" and ");
            self.cause = format!("this is not a {kind}, which is TOML text with {keys}");
        }
        self
    }
}
