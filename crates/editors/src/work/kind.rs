//! The kinds of thing that are edited.

use std::fmt::Display;

use glass_atoms::levels::Level;
use glass_kit::document::{Fault, decode};
use glass_scenes::scene::{self, Scene, Warning};

/// `Display` writes its file. It is sound if that file can be read.
pub trait Work: Clone + PartialEq + Display {
    /// How the names of those that are kept begin.
    const PREFIX: &str;
    /// The text on the shelf that holds the name of the one that was changed last.
    const LAST: &str;
    const MOST_BYTES: usize;
    /// What may be amiss with one that is sound.
    type Warning;

    fn read(file: &[u8]) -> Result<Self, Fault>;

    fn title(&self) -> &str;

    fn warnings(&self) -> Vec<Self::Warning>;
}

impl Work for Scene {
    const PREFIX: &str = "scene-";
    const LAST: &str = "last.txt";
    const MOST_BYTES: usize = scene::MOST_BYTES;
    type Warning = Warning;

    fn read(file: &[u8]) -> Result<Self, Fault> {
        Scene::read(file)
    }

    fn title(&self) -> &str {
        &self.name
    }

    fn warnings(&self) -> Vec<Warning> {
        Scene::warnings(self)
    }
}

impl Work for Level {
    const PREFIX: &str = "level-";
    const LAST: &str = "last-level.txt";
    const MOST_BYTES: usize = 1 << 20;
    type Warning = &'static str;

    fn read(file: &[u8]) -> Result<Self, Fault> {
        let decoded = decode(file);
        // Saving it would put the damage in the file.
        match decoded.spoilt.into_iter().next() {
            Some(fault) => Err(fault),
            None => Level::read(&decoded.text),
        }
    }

    fn title(&self) -> &str {
        &self.name
    }

    fn warnings(&self) -> Vec<&'static str> {
        let is_walled_in = |pad: &_| self.walls.iter().any(|wall| wall.union(*pad) == *wall);
        let warning = "A pad lies inside a wall, where no click counts.";
        Vec::from_iter(self.pads.iter().any(is_walled_in).then_some(warning))
    }
}
