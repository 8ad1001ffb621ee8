//! What a simulation says about itself, as JSON fields.

use serde::Serialize;
use serde_json::{Map, Value};

/// The fields of one line of `simulate`.
#[derive(Debug, Default)]
pub struct Report(pub(crate) Map<String, Value>);

impl Report {
    /// Sets a field. `tick`, `state`, `score` and `checksum` are there already.
    pub fn field(&mut self, name: &str, value: impl Serialize) {
        // By way of text, so that an `f32` keeps its short form: 0.1, not 0.10000000149.
        let value = serde_json::to_string(&value).and_then(|text| serde_json::from_str(&text));
        self.0.insert(name.to_owned(), value.expect("a report's field is plain data"));
    }
}
