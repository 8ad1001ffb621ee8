//! What a simulation says about itself, as JSON fields.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::Player;

/// The fields of one line of `simulate`.
#[derive(Debug, Default)]
pub struct Report(pub(crate) Map<String, Value>);

impl Report {
    /// Sets a field. `tick`, `state`, `score` and `checksum` are there already.
    pub fn field(&mut self, name: &str, value: impl Serialize) {
        self.0.insert(name.to_owned(), as_json(value));
    }

    /// Sets a field of one of the `players`. In a mode for one, it is a field like any other.
    pub fn field_of(&mut self, player: Player, name: &str, value: impl Serialize) {
        match self.0.get_mut("players") {
            Some(players) => players[player as usize][name] = as_json(value),
            None => self.field(name, value),
        }
    }
}

/// By way of text, so that an `f32` keeps its short form: 0.1, not 0.10000000149.
fn as_json(value: impl Serialize) -> Value {
    let value = serde_json::to_string(&value).and_then(|text| serde_json::from_str(&text));
    value.expect("a report's field is plain data")
}
