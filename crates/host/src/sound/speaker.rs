//! What is to be heard, and how loud.

use bevy::prelude::*;
use glass_kit::cue::Note;

/// A cabinet with this makes no sound.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Silent;

/// The loops that a cabinet has sounding. They end with it.
#[derive(Component, Default)]
pub struct Hums(pub(crate) Vec<Note>);

impl Hums {
    /// Each loop's note.
    pub fn notes(&self) -> &[Note] {
        &self.0
    }
}

/// How loud the host is, from 0 to 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    /// The games' own sounds.
    pub effects: f32,
    /// The hum of the arcade behind them, which is off unless an app asks for it.
    pub ambience: f32,
    /// Nothing at all is sent out. A browser lets no sound out before a gesture, and would save it
    /// all up until then.
    pub is_shut: bool,
}

impl Default for Volume {
    fn default() -> Self {
        Self { effects: 1.0, ambience: 0.0, is_shut: false }
    }
}

/// What is to be heard in this frame. An app can add to it.
#[derive(Resource, Default)]
pub struct Speaker {
    pub(super) notes: Vec<Note>,
}

impl Speaker {
    /// Equal sounds in one frame are merged into the loudest.
    pub fn play(&mut self, note: impl Into<Note>) {
        let note = note.into();
        match self.notes.iter_mut().find(|other| other.sound == note.sound) {
            Some(other) if other.level < note.level => *other = note,
            Some(_) => {}
            None => self.notes.push(note),
        }
    }
}
