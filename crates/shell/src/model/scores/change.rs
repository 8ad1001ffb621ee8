//! A change to the scores, and how changes reach the store without losing anything.

use bevy::log::debug;
use glass_kit::replay::Replay;

use super::{
    book::Book,
    library::Recording,
    names::{PlayerName, ReplayName, RoundId},
    verdict::Verdict,
};
use crate::model::store::{Chore, Folder, Found, Store, Unsaved};

#[derive(Clone, Debug)]
pub enum Change {
    Round(Box<Verdict>),
    Rename(RoundId, PlayerName),
    /// The player will not continue the game that this is the replay of.
    GiveUp(ReplayName),
    /// A run joins the library, with its replay.
    Shelve(Recording, Box<[(ReplayName, Replay); 1]>),
    /// One that is there, or in a top ten, is named, kept or let go.
    Relabel(Recording),
    DeleteReplay(ReplayName),
}

impl Change {
    pub fn write_in(&self, book: &mut Book) {
        match self {
            Self::Round(verdict) => verdict.write_in(book),
            Self::Rename(round, name) => book.rename(round, name),
            Self::GiveUp(replay) => book.unfinished.retain(|left| !left.replay.leads_to(replay)),
            Self::Shelve(recording, _) => book.library.put(recording.clone()),
            // Another copy of the arcade may have cleared it away meanwhile.
            Self::Relabel(recording) if book.replays().all(|it| *it != recording.replay) => {}
            Self::Relabel(recording) => book.library.put(recording.clone()),
            Self::DeleteReplay(replay) => book.delete_replay(replay),
        }
    }

    pub fn replays(&self) -> &[(ReplayName, Replay)] {
        match self {
            Self::Round(verdict) => &verdict.replays,
            Self::Shelve(_, replay) => &replay[..],
            _ => &[],
        }
    }

    fn without(&self, lost: &[ReplayName]) -> Self {
        match self {
            Self::Round(verdict) => Self::Round(Box::new(verdict.clone().without(lost))),
            Self::Shelve(recording, _) if lost.contains(&recording.replay) => {
                Self::DeleteReplay(recording.replay.clone())
            }
            other => other.clone(),
        }
    }
}

/// All the sound files as one book.
pub fn gather(found: &Found<Book>) -> Book {
    let mut book = Book::default();
    for file in &found.sound {
        book.absorb(file.value.clone());
    }
    book
}

impl Chore for Change {
    /// The book as it is now stored.
    type News = Book;

    fn replaces(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Round(new), Self::Round(old)) if new.sitting == old.sitting)
    }

    /// New replays go first, then the book, and old replays last. Wherever that stops, the book
    /// names only files that are there.
    fn carry_out(changes: &[Self], store: &Store) -> (Book, Result<(), Unsaved>) {
        // Another copy of the arcade may have written to the book, and may be about to.
        let _lock = store.lock();
        let found = store.find();
        let stored = gather(&found);
        let replays = || changes.iter().flat_map(Self::replays);
        let changed_without = |lost: &[ReplayName]| {
            let mut book = stored.clone();
            for change in changes.iter() {
                change.without(lost).write_in(&mut book);
            }
            book
        };
        let write_book = || {
            let names = replays().map(|(name, _)| name.clone());
            let lost: Vec<_> =
                names.filter(|it| !store.has(Folder::Replays, it.as_str())).collect();
            let book = changed_without(&lost);
            if book != stored {
                store.replace(&found, &book)?;
                debug!("scores saved");
            }
            Ok(book)
        };

        let wanted = changed_without(&[]);
        let mut written = Vec::new();
        let mut outcome = replays().try_for_each(|(name, replay)| {
            let file = name.as_str();
            if wanted.replays().any(|named| named == name) && !store.has(Folder::Replays, file) {
                let unsaved = |cause| store.unsaved(Folder::Replays, file, cause);
                store.write_replay(file, replay).map_err(unsaved)?;
                written.push(name.clone());
            }
            Ok(())
        });
        let book = write_book().unwrap_or_else(|unsaved: Unsaved| {
            outcome = Err(unsaved);
            // If only the last sync failed, the new book is in place after all.
            let book = gather(&store.find());
            // The replays may have taken the room that the score needs.
            remove_unnamed(&written, &book, store);
            write_book().unwrap_or(book)
        });
        remove_unnamed(stored.replays().chain(&written), &book, store);
        (book, outcome)
    }
}

fn remove_unnamed<'a>(
    replays: impl IntoIterator<Item = &'a ReplayName>,
    book: &Book,
    store: &Store,
) {
    for replay in replays {
        if book.replays().all(|named| named != replay) {
            // What is left over does no harm, so failing to remove it is not worth a word.
            let _ = store.remove(Folder::Replays, replay.as_str());
        }
    }
}
