//! Reads a file whose lists are too long to parse at once.
//!
//! Parsed TOML takes forty times the room of its text. So batches of a long list's items are
//! parsed one at a time, and the rest of the file without them.

use std::ops::Range;

use toml_parser::{Source, lexer::TokenKind};

use super::{Document, Excerpt, Fault, Node};

/// A token is a word, a sign, a gap or a line's end.
const TOKENS_A_BATCH: usize = 4096;
/// The most that is parsed at once.
const MOST_TOKENS: usize = 500_000;

/// The two ways to write a list.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `input = [{ … }, { … }]`
    Inline,
    /// `[[input]]` above each item.
    Headed,
}

struct Batch {
    list: &'static str,
    form: Form,
    span: Range<usize>,
}

/// A file, with the long stretches of some of its lists set apart.
pub struct LongLists<'a> {
    file: &'a str,
    rest: String,
    gaps: Vec<Range<usize>>,
    batches: Vec<Batch>,
}

impl<'a> LongLists<'a> {
    /// Only the `lists` named may be long.
    pub fn find(file: &'a str, lists: &[&'static str]) -> Result<Self, Fault> {
        let batches = Scanner::new(file, lists).scan()?;
        let gaps: Vec<_> = batches.iter().map(|batch| batch.span.clone()).collect();
        let mut rest = String::new();
        let mut copied = 0;
        for gap in &gaps {
            rest += &file[copied..gap.start];
            copied = gap.end;
        }
        rest += &file[copied..];
        Ok(Self { file, rest, gaps, batches })
    }

    /// The file, in which a long list has only its last items.
    pub fn rest(&self) -> Result<Document<'_>, Fault> {
        Document::parse_excerpt(
            &self.rest,
            Excerpt { gaps: &self.gaps, ..Excerpt::whole(self.file) },
        )
    }

    /// Reads each item of `list` in order. `last_items` is that list in [`Self::rest`].
    pub fn read_each(
        &self,
        list: &str,
        last_items: Node,
        mut read: impl FnMut(Node) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for batch in self.batches.iter().filter(|batch| batch.list == list) {
            let items = &self.file[batch.span.clone()];
            let (before, after) = match batch.form {
                Form::Inline => (format!("{list}=["), "]"),
                Form::Headed => (String::new(), ""),
            };
            let text = format!("{before}{items}{after}");
            let excerpt =
                Excerpt { start: batch.span.start - before.len(), ..Excerpt::whole(self.file) };
            let document = Document::parse_excerpt(&text, excerpt)?;
            for list in document.root().entries()? {
                list.list()?.try_for_each(&mut read)?;
            }
        }
        last_items.list()?.try_for_each(read)
    }
}

/// Walks a file's tokens without keeping them. It leaves all mistakes to the parser.
struct Scanner<'a> {
    file: &'a str,
    lists: &'a [&'static str],
    batches: Vec<Batch>,
    /// The batch that is being filled, and how many tokens stood before it.
    filling: Option<(Batch, usize)>,
    /// Tokens so far, apart from those of finished batches.
    tokens: usize,
    /// A second run of headed items would be read before the end of the first.
    has_seen_headed: bool,
}

impl<'a> Scanner<'a> {
    fn new(file: &'a str, lists: &'a [&'static str]) -> Self {
        Self { file, lists, batches: Vec::new(), filling: None, tokens: 0, has_seen_headed: false }
    }

    fn scan(mut self) -> Result<Vec<Batch>, Fault> {
        let mut depth = 0usize;
        let mut last_word = "";
        let mut in_value = false;
        for token in Source::new(self.file).lex() {
            let start = token.span().start();
            let end = token.span().end();
            self.tokens += 1;
            if self.tokens > MOST_TOKENS {
                return Err(Fault::at(self.file, start, "there is too much here to be read"));
            }
            match (token.kind(), depth) {
                (TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString, 0) => {
                    last_word = self.file[start..end].trim_matches(['"', '\'']);
                }
                (TokenKind::Equals, 0) => in_value = true,
                (TokenKind::Newline, 0) => in_value = false,
                (TokenKind::LeftSquareBracket, 0) if in_value => {
                    self.start(last_word, Form::Inline, end);
                }
                (TokenKind::LeftSquareBracket, 0) => self.take_heading(start),
                (TokenKind::Comma, 1) => self.end_item(Form::Inline, end),
                (TokenKind::RightSquareBracket, 1) => {
                    self.filling.take_if(|(batch, _)| batch.form == Form::Inline);
                }
                _ => {}
            }
            match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    depth = depth.saturating_sub(1);
                }
                _ => {}
            }
        }
        Ok(self.batches)
    }

    fn start(&mut self, name: &str, form: Form, at: usize) {
        if let Some(list) = self.lists.iter().find(|list| list.eq_ignore_ascii_case(name)) {
            self.filling = Some((Batch { list, form, span: at..at }, self.tokens));
        }
    }

    fn take_heading(&mut self, at: usize) {
        let heading = &self.file[at..];
        let name = heading.trim_start_matches(['[', ' ']).split(['.', ']', ' ']).next();
        let name = name.unwrap_or_default();
        let is_item = heading.starts_with("[[");
        match &self.filling {
            Some((batch, _)) if !batch.list.eq_ignore_ascii_case(name) => self.filling = None,
            Some(_) if is_item => self.end_item(Form::Headed, at),
            None if is_item && !self.has_seen_headed => {
                self.start(name, Form::Headed, at);
                self.has_seen_headed = self.filling.is_some();
            }
            _ => {}
        }
    }

    fn end_item(&mut self, form: Form, at: usize) {
        if let Some((batch, tokens_before)) = &mut self.filling
            && batch.form == form
            && self.tokens - *tokens_before >= TOKENS_A_BATCH
        {
            self.batches.push(Batch { span: batch.span.start..at, ..*batch });
            batch.span = at..at;
            self.tokens = *tokens_before;
        }
    }
}
