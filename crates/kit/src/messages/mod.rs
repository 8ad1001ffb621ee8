//! Who sends each message, and who has read it.

mod mailbox;
mod sent;

use std::{any::type_name, fmt::Debug, ops::Range, sync::Arc};

use bevy_ecs::{component::ComponentId, entity::MapEntities, prelude::*};
pub(crate) use mailbox::{Letters, Renaming};
use mailbox::{Mailbox, Typed};
pub use sent::Sent;

use crate::{names::short_name, query_order, watched::Reach};

/// All the declared types of message.
#[derive(Default)]
pub(crate) struct Post {
    pub types: Vec<MessageType>,
    /// Which of this tick's messages each system wrote.
    pub postmarks: Vec<Postmark>,
}

pub(crate) struct Postmark {
    /// A place in [`Post::types`].
    pub message: usize,
    pub places: Range<usize>,
    pub sender: Arc<str>,
}

/// One declared type of message. A message lasts for the rest of its tick and all of the next.
pub(crate) struct MessageType {
    /// That of its `Messages`.
    pub id: ComponentId,
    pub name: String,
    mailbox: Box<dyn Mailbox>,
    /// The names of the systems that have a reader for it.
    pub readers: Vec<String>,
    /// For each reader of the rules, how many of the messages it has had, from the oldest. Bevy
    /// keeps this in the reader itself, where no snapshot can reach it.
    cursors: Vec<usize>,
    /// How many of the messages are from the last tick.
    old: usize,
    /// How many of the last tick's, and of this tick's, a restore has left out as read by all.
    left_out: [usize; 2],
    /// Since a restore, the readers' own cursors are wrong, and each is shown only what it is due.
    is_mending: bool,
}

/// One reader of one type of message.
#[derive(Clone, Copy)]
pub(crate) struct Inbox {
    pub message: usize,
    cursor: usize,
}

/// The messages of one type that some reader has yet to get.
pub(crate) struct InFlight {
    message: usize,
    left_out: usize,
    letters: Letters,
    cursors: Vec<usize>,
}

impl Post {
    pub fn declare<T: Message + Clone + Debug>(&mut self, world: &mut World) {
        if !world.contains_resource::<Messages<T>>() {
            query_order::as_a_message_is_declared(world);
            self.types.push(MessageType {
                id: world.init_resource::<Messages<T>>(),
                name: short_name(type_name::<T>()),
                mailbox: Box::new(Typed::<T>::plain()),
                readers: Vec::new(),
                cursors: Vec::new(),
                old: 0,
                left_out: [0; 2],
                is_mending: false,
            });
        }
    }

    pub fn declare_with_entities<T: Message + Clone + Debug + MapEntities>(
        &mut self,
        world: &mut World,
    ) {
        self.declare::<T>(world);
        let id = world.register_component::<Messages<T>>();
        for message in self.types.iter_mut().filter(|message| message.id == id) {
            message.mailbox = Box::new(Typed::<T>::with_entities());
        }
    }

    /// Takes note of a system that may be a reader, and returns the types that it reads.
    pub fn note_reader(&mut self, reach: &Reach) -> Vec<usize> {
        let access = &reach.access;
        let mut read = Vec::new();
        for (place, message) in self.types.iter_mut().enumerate() {
            if access.has_read(message.id)
                && !access.has_write(message.id)
                && !access.has_read_all()
            {
                read.push(place);
                if message.readers.iter().all(|reader| **reader != *reach.name) {
                    message.readers.push(reach.name.to_string());
                }
            }
        }
        read
    }

    pub fn open_inbox(&mut self, message: usize) -> Inbox {
        let cursors = &mut self.types[message].cursors;
        cursors.push(0);
        Inbox { message, cursor: cursors.len() - 1 }
    }

    /// Drops the messages of the tick before last.
    pub fn start_tick(&mut self, world: &mut World) {
        self.postmarks.clear();
        for message in &mut self.types {
            let dropped = std::mem::replace(&mut message.old, message.mailbox.update(world));
            message.left_out = [message.left_out[1], 0];
            for cursor in &mut message.cursors {
                *cursor = cursor.saturating_sub(dropped);
            }
            if message.is_mending && message.read_by_all() >= message.old {
                message.mailbox.refill(world, None);
                message.cursors.fill(0);
                message.old = 0;
                message.is_mending = false;
            }
        }
    }

    /// What a reader has yet to get: places among the last tick's messages, and among this tick's.
    pub fn unread(&self, inbox: Inbox, world: &World) -> [Range<usize>; 2] {
        let message = &self.types[inbox.message];
        let read = message.cursors[inbox.cursor];
        let left_out = message.left_out[0];
        [
            left_out + read..left_out + message.old,
            read.saturating_sub(message.old)..message.count(world),
        ]
    }

    /// Call this before a reader runs, and give what it returns to [`Self::put_back`].
    pub fn before_reading(&self, inbox: Inbox, world: &mut World) -> Option<Letters> {
        let message = &self.types[inbox.message];
        if !message.is_mending {
            return None;
        }
        let all = message.mailbox.copy(world, 0);
        let due = message.mailbox.copy(world, message.cursors[inbox.cursor]);
        message.mailbox.refill(world, Some((&due, &mut Renaming::default())));
        Some(all)
    }

    pub fn put_back(&self, inbox: Inbox, all: Option<Letters>, world: &mut World) {
        if let Some(all) = all {
            self.types[inbox.message].mailbox.refill(world, Some((&all, &mut Renaming::default())));
        }
    }

    pub fn mark_as_read(&mut self, inbox: Inbox, world: &World) {
        let message = &mut self.types[inbox.message];
        message.cursors[inbox.cursor] = message.mailbox.len(world);
    }

    /// Between ticks: the messages that are still to reach a reader.
    pub fn in_flight(&self, world: &World) -> Vec<InFlight> {
        let mut in_flight = Vec::new();
        for (place, message) in self.types.iter().enumerate() {
            let first = message.read_by_all().max(message.old);
            if first < message.mailbox.len(world) {
                in_flight.push(InFlight {
                    message: place,
                    left_out: message.left_out[1] + first - message.old,
                    letters: message.mailbox.copy(world, first),
                    cursors: message
                        .cursors
                        .iter()
                        .map(|read| read.saturating_sub(first))
                        .collect(),
                });
            }
        }
        in_flight
    }

    pub fn restore(&mut self, in_flight: &[InFlight], world: &mut World, renaming: &mut Renaming) {
        self.postmarks.clear();
        for message in &mut self.types {
            message.mailbox.refill(world, None);
            message.cursors.fill(0);
            message.old = 0;
            message.left_out = [0; 2];
            message.is_mending = false;
        }
        for InFlight { message, left_out, letters, cursors } in in_flight {
            let message = &mut self.types[*message];
            message.left_out[1] = *left_out;
            message.mailbox.refill(world, Some((letters, renaming)));
            message.cursors.clone_from(cursors);
            message.is_mending = cursors.iter().any(|read| *read > 0);
        }
    }
}

impl MessageType {
    fn read_by_all(&self) -> usize {
        self.cursors.iter().copied().min().unwrap_or(usize::MAX)
    }

    /// How many were written in this tick so far.
    pub fn count(&self, world: &World) -> usize {
        self.mailbox.written(world)
    }

    /// The values of some of those.
    pub fn texts(&self, world: &World, places: Range<usize>) -> Vec<String> {
        self.mailbox.texts(world, places)
    }
}
