//! From a file's bytes to its text.

use std::borrow::Cow;

use toml_parser::{Source, lexer::TokenKind};

use super::Fault;

/// The first few show the cause.
const MOST_FAULTS: usize = 20;

/// A file's text.
pub struct Decoded<'a> {
    /// The text, with `�` for whatever was not UTF-8.
    pub text: Cow<'a, str>,
    /// The places where that spoilt more than a comment.
    pub spoilt: Vec<Fault>,
}

/// The text in a file's bytes, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    let spoilt = if had_errors { find_spoilt(&text) } else { Vec::new() };
    Decoded { text, spoilt }
}

fn find_spoilt(text: &str) -> Vec<Fault> {
    let mut spoilt = Vec::new();
    for token in Source::new(text).lex().filter(|token| token.kind() != TokenKind::Comment) {
        let start = token.span().start();
        if let Some(offset) = text[start..token.span().end()].find(char::REPLACEMENT_CHARACTER) {
            let cause = "this letter cannot be read; type it again, and save the file as UTF-8";
            spoilt.push(Fault::at(text, start + offset, cause));
        }
        if spoilt.len() == MOST_FAULTS {
            break;
        }
    }
    spoilt
}
