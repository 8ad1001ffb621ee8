//! From a file to a chart. A mistake gets its line and its cause.

mod scxml;
mod states;
mod vocabulary;

use glass_document::{Decoded, Document, decode, tidied};
pub use glass_document::{Fault, Node};

pub use states::from_tables;
pub use vocabulary::{AnyWords, Vocabulary, guard_on_state};

use crate::statechart::Statechart;

/// The size of the largest file.
pub const MOST_BYTES: usize = 1 << 20;
/// The newest version of the TOML format, which is the one written.
pub(crate) const FORMAT: u32 = 1;

/// Reads a chart in our TOML, given as bytes or as text.
pub fn toml(file: impl AsRef<[u8]>) -> Result<Statechart, Fault> {
    let Decoded { text, spoilt } = decode(within_limit(file.as_ref())?);
    if let Some(fault) = spoilt.into_iter().next() {
        return Err(fault);
    }
    read_toml(&text).map_err(|fault| fault.or_wrong_kind(&text, "chart", &["name"]))
}

fn read_toml(text: &str) -> Result<Statechart, Fault> {
    let document = Document::parse(text)?;
    let root = document.root();
    if root.get("format").is_some() {
        root.format(FORMAT)?;
    }
    let file = root.table(&["format", "name", "initial", "state"])?;
    let name = file.optional("name").map_or(Ok("chart"), Node::text)?;
    from_tables(&tidied(name), root, &AnyWords)
}

/// Reads a chart in SCXML, given as bytes or as text.
pub fn scxml(file: impl AsRef<[u8]>) -> Result<Statechart, Fault> {
    scxml::read(&decode(within_limit(file.as_ref())?).text)
}

fn within_limit(bytes: &[u8]) -> Result<&[u8], Fault> {
    if bytes.len() > MOST_BYTES {
        return Err(Fault::at("", 0, format!("a chart may be at most {} MiB", MOST_BYTES >> 20)));
    }
    Ok(bytes)
}
