//! Keeps the work at each change, under a name of its own, so that opening one scene costs no other.

use std::io;

use glass_host::fresh_seed;
use glass_kit::Checksum;
use glass_scenes::scene::Scene;
use glass_shell::editing::Shelf;

const SCENE: &str = "scene-";
/// It holds the name of the scene that was changed last.
const LAST: &str = "last.txt";

/// The name for work that began from this text. The same link or file then finds it again.
pub fn name_for(origin: &str) -> String {
    format!("{SCENE}{}.toml", Checksum::of(&origin))
}

pub fn fresh_name() -> String {
    name_for(&fresh_seed().to_string())
}

pub fn last_scene(shelf: &Shelf) -> Option<String> {
    let last = shelf.read(LAST).ok()??;
    shelf.names().into_iter().find(|name| name == last.trim())
}

/// Each that can be read, with its name on the shelf.
pub fn kept_scenes(shelf: &Shelf) -> Vec<(String, Scene)> {
    let names = shelf.names().into_iter().filter(|name| name.starts_with(SCENE));
    let read = |name: String| Scene::read(shelf.read(&name).ok()??).ok().map(|scene| (name, scene));
    let mut scenes: Vec<_> = names.filter_map(read).collect();
    scenes.sort_by(|(_, one), (_, other)| one.name.cmp(&other.name));
    scenes
}

pub struct Keeper {
    name: String,
    /// What the shelf had under that name when we last looked.
    stored: Option<String>,
    /// The text that needs no keeping, since it is there already or can be had again.
    safe: String,
}

impl Keeper {
    /// Returns the work that was kept under `name`, or why it cannot be read. That is then left as it is.
    pub fn open(
        shelf: &Shelf,
        name: String,
        origin: &Scene,
    ) -> (Self, Result<Option<Scene>, String>) {
        let stored = shelf.read(&name).map_err(|error| error.to_string());
        let read = |text: &String| Scene::read(text).map_err(|fault| fault.to_string());
        match stored.clone().and_then(|stored| stored.as_ref().map(read).transpose()) {
            Ok(kept) => {
                let safe = kept.as_ref().unwrap_or(origin).to_string();
                (Self { name, stored: stored.unwrap_or_default(), safe }, Ok(kept))
            }
            Err(cause) => {
                let cause =
                    format!("{}: {cause}. That file is kept as it is.", shelf.describe(&name));
                (Self { name: fresh_name(), stored: None, safe: origin.to_string() }, Err(cause))
            }
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says whether another window had changed the same work, so that this is now a copy.
    pub fn keep(&mut self, shelf: &Shelf, text: &str) -> io::Result<bool> {
        if text == self.safe {
            return Ok(false);
        }
        let found = shelf.read(&self.name)?;
        let is_taken = found.is_some() && found != self.stored;
        let name = if is_taken { fresh_name() } else { self.name.clone() };
        shelf.write(&name, text)?;
        *self = Self { name, stored: Some(text.to_owned()), safe: text.to_owned() };
        if self.name.starts_with(SCENE) && shelf.read(LAST)?.as_ref() != Some(&self.name) {
            shelf.write(LAST, &self.name)?;
        }
        Ok(is_taken)
    }

    /// The work's file now has `scene`, so later changes belong to that. A lesson keeps its name.
    pub fn follow_file(&mut self, shelf: &Shelf, scene: &Scene) {
        if self.name.starts_with(SCENE) {
            let safe = scene.to_string();
            if self.stored.as_ref() == Some(&safe)
                && shelf.read(&self.name).is_ok_and(|it| it == self.stored)
            {
                // If it stays, it is only a copy of the file.
                _ = shelf.remove(&self.name);
            }
            *self = Self { name: name_for(&safe), stored: None, safe };
        }
    }
}
