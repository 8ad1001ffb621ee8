//! Bevy's `Messages` of one type, without the type.

use std::{any::Any, fmt::Debug, ops::Range};

use bevy_ecs::{
    entity::{EntityHashMap, MapEntities},
    prelude::*,
};

use crate::names::rounded;

/// What each object's `Entity` has become, where that has changed.
pub type Renaming = EntityHashMap<Entity>;

/// Copies of messages.
pub struct Letters {
    /// A `Vec` of the message's type, oldest first.
    all: Box<dyn Any + Send + Sync>,
    /// How many are from the tick before.
    old: usize,
}

pub trait Mailbox: Send + Sync {
    /// How many there are, from this tick and the last.
    fn len(&self, world: &World) -> usize;
    /// How many are from this tick.
    fn written(&self, world: &World) -> usize;
    /// The values of some of those.
    fn texts(&self, world: &World, places: Range<usize>) -> Vec<String>;
    /// Drops the older ones, and says how many are left.
    fn update(&self, world: &mut World) -> usize;
    /// All but the oldest `skipped`.
    fn copy(&self, world: &World, skipped: usize) -> Letters;
    /// Replaces them all, with messages that are new to every reader.
    fn refill(&self, world: &mut World, with: Option<(&Letters, &mut Renaming)>);
}

pub struct Typed<T> {
    rename: fn(&mut T, &mut Renaming),
}

impl<T> Typed<T> {
    pub fn plain() -> Self {
        Self { rename: |_, _| {} }
    }

    pub fn with_entities() -> Self
    where
        T: MapEntities,
    {
        Self { rename: T::map_entities }
    }
}

impl<T: Message + Clone + Debug> Mailbox for Typed<T> {
    fn len(&self, world: &World) -> usize {
        world.resource::<Messages<T>>().len()
    }

    fn written(&self, world: &World) -> usize {
        world.resource::<Messages<T>>().iter_current_update_messages().len()
    }

    fn texts(&self, world: &World, places: Range<usize>) -> Vec<String> {
        let written = world.resource::<Messages<T>>().iter_current_update_messages();
        written.take(places.end).skip(places.start).map(|message| rounded(message, 1)).collect()
    }

    fn update(&self, world: &mut World) -> usize {
        let mut messages = world.resource_mut::<Messages<T>>();
        let messages = messages.bypass_change_detection();
        messages.update();
        messages.len()
    }

    fn copy(&self, world: &World, skipped: usize) -> Letters {
        let messages = world.resource::<Messages<T>>();
        let all: Vec<T> = messages.get_cursor().read(messages).skip(skipped).cloned().collect();
        Letters { old: all.len().saturating_sub(self.written(world)), all: Box::new(all) }
    }

    fn refill(&self, world: &mut World, with: Option<(&Letters, &mut Renaming)>) {
        let mut messages = world.resource_mut::<Messages<T>>();
        messages.clear();
        let Some((letters, renaming)) = with else { return };
        let all: &Vec<T> = letters.all.downcast_ref().expect("they came from this mailbox");
        let mut renamed = |message: &T| {
            let mut message = message.clone();
            (self.rename)(&mut message, renaming);
            message
        };
        let (old, new) = all.split_at(letters.old);
        messages.write_batch(old.iter().map(&mut renamed));
        messages.update();
        messages.write_batch(new.iter().map(&mut renamed));
    }
}
