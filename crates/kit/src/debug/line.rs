//! One line of a run's log.

use std::{fmt, ops::Range, sync::Arc};

use bevy_math::Vec2;

use crate::{Gesture, ObjectId, Player};

/// What a line tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// The player pressed or released something, or changed an option.
    Input,
    /// A message was written.
    Message,
    /// A machine changed state.
    Change,
    /// An object appeared.
    Spawn,
    /// An object was removed.
    Despawn,
    /// The score changed.
    Score,
}

/// Where a line is in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Its tick.
    pub tick: u32,
    /// How many lines of that tick come before it.
    pub index: usize,
}

/// Something that happened. `Display` gives it with its tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// When.
    pub place: Place,
    /// What kind of thing.
    pub kind: LineKind,
    /// What happened.
    pub text: String,
    /// The message's type, the object's name or the machine's.
    pub topic: Arc<str>,
    /// The system that did it, as a place in [`Simulation::systems`](crate::Simulation::systems).
    pub system: Option<usize>,
    /// The objects that it names. The first is the one that it is about.
    pub objects: Vec<ObjectId>,
    /// Where in the field that one was.
    pub at: Option<Vec2>,
    pub(super) detail: Detail,
    pub(super) grounds: Option<Arc<Grounds>>,
}

/// By what a later line can refer to this one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Detail {
    #[default]
    None,
    Gesture(Player, Gesture),
    Messages(Posted),
}

/// Some of one tick's messages of one type.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Posted {
    pub tick: u32,
    pub message: usize,
    pub places: Range<usize>,
}

/// One thing that a system, or one of its run conditions, was seen to take in.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ground {
    Read(Posted),
    Saw(Player, Gesture),
    /// It is an entry or exit action of the change with this index in the same tick.
    Entered(usize),
}

/// What is known of one run of one system.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Grounds {
    pub taken_in: Vec<Ground>,
    /// The objects that it changed or removed.
    pub touched: Vec<ObjectId>,
}

impl Line {
    /// Its text, but for a message without the systems that sent it and read it.
    pub fn value(&self) -> &str {
        let value = self.text.split_once("· ").filter(|_| self.kind == LineKind::Message);
        value.map_or(&self.text, |(_, value)| value)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {}: {}", self.place.tick, self.text)
    }
}
