//! A message in words.

use std::{fmt, ops::Range};

use bevy_ecs::prelude::*;

use super::Post;

/// A crowd's messages would bury all others.
const MOST_LOGGED: usize = 12;

/// A message of the last tick. `Display` gives its line in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sent {
    /// Its value.
    pub text: String,
    /// The system that wrote it, unless the kit did.
    pub sender: Option<String>,
    /// The systems that have a reader for its type.
    pub readers: Vec<String>,
}

impl fmt::Display for Sent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(sender) = &self.sender {
            write!(f, "{sender} ")?;
        }
        if !self.readers.is_empty() {
            write!(f, "⇒ {} ", self.readers.join(", "))?;
        }
        write!(f, "· {}", self.text)
    }
}

impl Post {
    /// Some of this tick's messages of one type, each with the places that it stands for. Of a
    /// crowd, the last stands for all the rest.
    pub fn sent(
        &self,
        message: usize,
        places: Range<usize>,
        world: &World,
    ) -> Vec<(Range<usize>, Sent)> {
        let known = &self.types[message];
        let end = places.end.min(places.start + MOST_LOGGED);
        let texts = known.texts(world, places.start..end);
        let mut lines: Vec<_> =
            (places.start..end).map(|place| place..place + 1).zip(texts).collect();
        if end < places.end {
            lines.push((end..places.end, format!("{} and {} more", known.name, places.end - end)));
        }
        let sent = |(places, text): (Range<usize>, String)| {
            let mut postmarks = self.postmarks.iter();
            let postmark =
                postmarks.find(|it| it.message == message && it.places.contains(&places.start));
            let sender = postmark.map(|it| it.sender.to_string());
            (places, Sent { text, sender, readers: known.readers.clone() })
        };
        lines.into_iter().map(sent).collect()
    }
}
