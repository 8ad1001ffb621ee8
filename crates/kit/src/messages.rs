//! Who sends each message, and who reads it.

use std::{
    any::type_name,
    fmt::{self, Debug},
    ops::Range,
    sync::Arc,
};

use bevy_ecs::{component::ComponentId, prelude::*, query::Access};

use crate::names::{rounded, short_name};

/// A crowd's messages would bury all others.
const MOST_LOGGED: usize = 6;

/// A message of the last tick. `Display` gives its line in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sent {
    /// Its value.
    pub text: String,
    /// The system that wrote it, unless that was done through `Commands`.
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

/// Which of this tick's messages of one type a system wrote.
pub(crate) struct Postmark {
    pub message: ComponentId,
    pub places: Range<usize>,
    pub sender: Arc<str>,
}

#[derive(Resource, Default)]
pub(crate) struct Postmarks(pub Vec<Postmark>);

/// One declared type of message.
pub(crate) struct MessageType {
    /// That of its `Messages`.
    pub id: ComponentId,
    pub name: String,
    /// How many were written in this tick so far.
    pub count: fn(&World) -> usize,
    texts: fn(&World) -> Vec<String>,
    pub readers: Vec<String>,
}

impl MessageType {
    pub fn of<T: Message + Debug>(world: &mut World) -> Self {
        fn written<T: Message>(world: &World) -> impl ExactSizeIterator<Item = &T> {
            world.resource::<Messages<T>>().iter_current_update_messages()
        }
        Self {
            id: world.register_component::<Messages<T>>(),
            name: short_name(type_name::<T>()),
            count: |world| written::<T>(world).len(),
            texts: |world| written::<T>(world).take(MOST_LOGGED).map(|it| rounded(it, 1)).collect(),
            readers: Vec::new(),
        }
    }

    pub fn find_readers<'a>(&mut self, systems: impl Iterator<Item = (&'a str, &'a Access)>) {
        for (name, access) in systems {
            let only_reads =
                access.has_read(self.id) && !access.has_write(self.id) && !access.has_read_all();
            if only_reads && self.readers.iter().all(|reader| reader != name) {
                self.readers.push(name.to_owned());
            }
        }
    }

    pub fn sent(&self, world: &World) -> Vec<Sent> {
        let mut texts = (self.texts)(world);
        let more = (self.count)(world) - texts.len();
        if more > 0 {
            texts.push(format!("{} and {more} more", self.name));
        }
        let postmarks = &world.resource::<Postmarks>().0;
        let sent = |(place, text)| {
            let postmark =
                postmarks.iter().find(|it| it.message == self.id && it.places.contains(&place));
            Sent {
                text,
                sender: postmark.map(|it| it.sender.to_string()),
                readers: self.readers.clone(),
            }
        };
        texts.into_iter().enumerate().map(sent).collect()
    }
}
