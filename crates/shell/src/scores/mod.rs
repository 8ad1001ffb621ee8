//! Scores, and how they are changed without losing any.

mod book;
mod names;

use bevy::prelude::*;
use glass_kit::canvas::{clock_time, grouped};

pub use book::{Board, Book, Entry, TOP, Terms, Unfinished};
pub use names::{PlayerName, ReplayName};

use crate::{
    notices::Notices,
    store::{Folder, Found, Store, Unsaved},
};

#[derive(Resource, Default)]
pub struct Scores {
    book: Book,
    /// The last write failed, so the book holds things that the file lacks.
    unsaved: bool,
    /// The player's latest entry, which a change of name applies to.
    pub latest: Option<ReplayName>,
}

fn gather(found: &Found<Book>) -> Book {
    let mut book = Book::default();
    found.sound.iter().for_each(|(_, part)| book.absorb(part.clone()));
    book
}

impl Scores {
    pub fn load(store: &Store, notices: &mut Notices) -> Self {
        let found = store.find();
        found.problems.iter().for_each(|problem| notices.warn(problem));
        Self { book: gather(&found), ..default() }
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    /// Applies `edit` to the file as it is now, under a lock, since another copy of the arcade may
    /// have written to it. Replays that the book then does not name are removed: `fresh`, or older.
    pub fn change(
        &mut self,
        store: &Store,
        fresh: &ReplayName,
        edit: impl FnOnce(&mut Book),
    ) -> Result<(), Unsaved> {
        let lock = store.0.lock();
        let found = store.find();
        let mut book = gather(&found);
        if self.unsaved {
            book.absorb(std::mem::take(&mut self.book));
        }
        let before: Vec<_> = book.replays().chain([fresh]).cloned().collect();
        edit(&mut book);
        (self.book, self.unsaved) = (book, true);

        let _lock = lock.map_err(|cause| store.unsaved(Folder::Data, "scores.toml", cause))?;
        store.write(&found, &self.book)?;
        self.unsaved = false;
        // What is left over does no harm, so failing to remove it is not worth a word.
        for (name, _) in
            found.sound.iter().filter(|(name, _)| Some(name) != found.writable.as_ref())
        {
            let _ = store.0.remove(Folder::Data, name);
        }
        for replay in before.iter().filter(|old| self.book.replays().all(|kept| kept != *old)) {
            let _ = store.0.remove(Folder::Replays, replay.as_str());
        }
        Ok(())
    }
}

impl Entry {
    /// The points, or the time.
    pub fn result(&self) -> String {
        self.ticks.map_or_else(|| grouped(self.points), clock_time)
    }
}
