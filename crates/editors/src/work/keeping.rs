//! Keeps the work at each change, under a name of its own, so that opening one costs no other.

use std::io;

use glass_host::fresh_seed;
use glass_kit::Checksum;
use glass_shell::editing::Shelf;

use super::kind::Work;

/// The name for work that began from this text. The same link or file then finds it again.
pub fn name_for<T: Work>(origin: &str) -> String {
    format!("{}{}.toml", T::PREFIX, Checksum::of(&origin))
}

pub fn fresh_name<T: Work>() -> String {
    name_for::<T>(&fresh_seed().to_string())
}

pub fn last_kept<T: Work>(shelf: &Shelf) -> Option<String> {
    let last = shelf.read(T::LAST).ok()??;
    shelf.names().into_iter().find(|name| name == last.trim())
}

/// Each that can be read, with its name on the shelf.
pub fn kept<T: Work>(shelf: &Shelf) -> Vec<(String, T)> {
    let names = shelf.names().into_iter().filter(|name| name.starts_with(T::PREFIX));
    let read =
        |name: String| T::read(shelf.read(&name).ok()??.as_bytes()).ok().map(|work| (name, work));
    let mut all: Vec<_> = names.filter_map(read).collect();
    all.sort_by(|(_, one), (_, other)| one.title().cmp(other.title()));
    all
}

pub struct Keeper {
    name: String,
    /// What the shelf had under that name when we last looked.
    stored: Option<String>,
    /// The text that needs no keeping, since it is there already or can be had again.
    safe: String,
    is_failing: bool,
}

impl Keeper {
    /// Returns the work that was kept under `name`, or why it cannot be read. That is then left as it is.
    pub fn open<T: Work>(
        shelf: &Shelf,
        name: String,
        origin: &T,
    ) -> (Self, Result<Option<T>, String>) {
        let stored = shelf.read(&name).map_err(|error| error.to_string());
        let read = |text: &String| T::read(text.as_bytes()).map_err(|fault| fault.to_string());
        match stored.clone().and_then(|stored| stored.as_ref().map(read).transpose()) {
            Ok(kept) => {
                let safe = kept.as_ref().unwrap_or(origin).to_string();
                (
                    Self { name, stored: stored.unwrap_or_default(), safe, is_failing: false },
                    Ok(kept),
                )
            }
            Err(cause) => {
                let cause =
                    format!("{}: {cause}. That file is kept as it is.", shelf.describe(&name));
                (
                    Self {
                        name: fresh_name::<T>(),
                        stored: None,
                        safe: origin.to_string(),
                        is_failing: false,
                    },
                    Err(cause),
                )
            }
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Keeps the work. Returns anything that the player should be told of that, or warned of.
    pub fn keep<T: Work>(&mut self, shelf: &Shelf, text: &str) -> Option<Result<String, String>> {
        let outcome = self.write::<T>(shelf, text);
        match (&outcome, std::mem::replace(&mut self.is_failing, outcome.is_err())) {
            (Ok(true), _) => Some(Ok(
                "Another window has changed this too, so yours is now a copy. File lists both."
                    .into(),
            )),
            (Ok(false), true) => Some(Ok("Your work is being kept again.".into())),
            (Err(cause), false) => Some(Err(format!(
                "Your work cannot be kept: {cause}. Save it from File, or copy its link."
            ))),
            _ => None,
        }
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    /// Says whether another window had changed the same work, so that this is now a copy.
    fn write<T: Work>(&mut self, shelf: &Shelf, text: &str) -> io::Result<bool> {
        if text == self.safe {
            return Ok(false);
        }
        let found = shelf.read(&self.name)?;
        let is_taken = found.is_some() && found != self.stored;
        let name = if is_taken { fresh_name::<T>() } else { self.name.clone() };
        shelf.write(&name, text)?;
        *self = Self { name, stored: Some(text.to_owned()), safe: text.to_owned(), ..*self };
        if self.name.starts_with(T::PREFIX) && shelf.read(T::LAST)?.as_ref() != Some(&self.name) {
            shelf.write(T::LAST, &self.name)?;
        }
        Ok(is_taken)
    }

    /// The work's file now has `work`, so later changes belong to that. A lesson keeps its name.
    pub fn follow_file<T: Work>(&mut self, shelf: &Shelf, work: &T) {
        if self.name.starts_with(T::PREFIX) {
            let safe = work.to_string();
            if self.stored.as_ref() == Some(&safe)
                && shelf.read(&self.name).is_ok_and(|it| it == self.stored)
            {
                // If it stays, it is only a copy of the file.
                _ = shelf.remove(&self.name);
            }
            *self = Self { name: name_for::<T>(&safe), stored: None, safe, ..*self };
        }
    }
}
