//! Reads TOML as people type it, and says where and why when it cannot.
//!
//! Keys match in any letter case, whole and decimal numbers stand in for each other, and a key
//! that is not expected is an error. Every file of the arcade is read through this.

mod decode;
mod fault;
mod long_lists;
mod node;
pub mod packed;
mod text;
mod unknown;

use std::{fmt::Display, ops::Range};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

pub use decode::{Decoded, decode};
pub use fault::Fault;
pub use long_lists::LongLists;
pub use node::{Fields, Node};
pub use text::{MOST_NAME_CHARACTERS, composed, one_line, parse_switch, quoted, tidied};
pub use unknown::Unknown;

/// Where the text that was parsed lies in its file.
#[derive(Clone, Copy)]
struct Excerpt<'a> {
    file: &'a str,
    start: usize,
    /// The stretches of the file that were left out, in order.
    gaps: &'a [Range<usize>],
}

impl<'a> Excerpt<'a> {
    fn whole(file: &'a str) -> Self {
        Self { file, start: 0, gaps: &[] }
    }

    fn in_file(self, offset: usize) -> usize {
        let past_gap = |at, gap: &Range<usize>| if at >= gap.start { at + gap.len() } else { at };
        self.gaps.iter().fold(self.start + offset, past_gap)
    }

    fn fault(self, offset: usize, cause: impl Display) -> Fault {
        Fault::at(self.file, self.in_file(offset), cause)
    }

    fn slice(self, span: Range<usize>) -> &'a str {
        self.file.get(self.in_file(span.start)..self.in_file(span.end)).unwrap_or_default()
    }

    /// The parser's complaint, with advice on the usual causes.
    fn explain(self, error: &toml::de::Error) -> Fault {
        let span = error.span().unwrap_or_default();
        let mut fault = self.fault(span.start, error.message());
        let line = self.file.lines().nth(fault.line - 1).unwrap_or_default().trim();
        // Web pages and word processors put these in place of plain spaces and quotes.
        let look_alike = |it: &char| !it.is_ascii() && it.is_whitespace() || "“”‘’".contains(*it);
        if let Some(found) = line.chars().find(look_alike) {
            fault.cause += &format!("; retype {found:?} as a plain space or quote");
        }
        let is_single_heading = line.starts_with('[') && !line.starts_with("[[");
        if is_single_heading && error.message().contains("duplicate") {
            fault.cause += &format!("; a heading that repeats has double brackets: [{line:.40}]");
        } else if self.in_file(span.end) >= self.file.trim_end().len() {
            fault.cause += "; is the file cut short?";
        }
        fault
    }
}

/// A parsed TOML text.
pub struct Document<'a> {
    excerpt: Excerpt<'a>,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    /// Parses `text`.
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        Self::parse_excerpt(text, Excerpt::whole(text))
    }

    /// Parses as much of `text` as makes sense, and lists the first fault of each other line.
    /// A value on one of those lines may have been misread.
    pub fn salvage(text: &'a str) -> (Self, Vec<Fault>) {
        // Finding a fault's line takes a pass over the text, and noise has a fault in each byte.
        const MOST_FAULTS: usize = 200;
        let excerpt = Excerpt::whole(text);
        let (root, errors) = DeTable::parse_recoverable(text);
        let mut faults: Vec<_> =
            errors.iter().take(MOST_FAULTS).map(|error| excerpt.explain(error)).collect();
        faults.sort_by_key(|fault| fault.line);
        faults.dedup_by_key(|fault| fault.line);
        (Self::of(root, excerpt), faults)
    }

    fn parse_excerpt(text: &'a str, excerpt: Excerpt<'a>) -> Result<Self, Fault> {
        let root = DeTable::parse(text).map_err(|error| excerpt.explain(&error))?;
        Ok(Self::of(root, excerpt))
    }

    fn of(root: Spanned<DeTable<'a>>, excerpt: Excerpt<'a>) -> Self {
        Self { excerpt, root: Spanned::new(0..0, DeValue::Table(root.into_inner())) }
    }

    /// The top-level table.
    pub fn root(&self) -> Node<'_> {
        Node { excerpt: self.excerpt, key: "the file", value: &self.root }
    }
}
