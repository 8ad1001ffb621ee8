//! Finds and replaces the files of TOML, and never overwrites what it could not read.
//!
//! A damaged or newer `scores.toml` stays as it is, and `scores.2.toml` stands in for it until it
//! is mended or removed. The same goes for settings.

use std::{io, ops::Deref, sync::Arc, time::Duration};

use bevy::prelude::*;
use glass_kit::{
    Checksum,
    document::{Decoded, Fault, decode},
};

use super::{folder::Folder, medium::Medium};

/// A file that begins with the one line must end with the other, so that a cut anywhere shows.
const FIRST_LINE: &str =
    "# Written by Glass Arcade. Keep the last line: it shows that the file is whole.";
const LAST_LINE: &str = "# End of file.";
/// In a stand-in, a digest of the damaged file follows this.
const STANDS_IN_FOR: &str = "# Stands in for a damaged file: ";
const MOST_BYTES: usize = 4 << 20;
const MOST_STAND_INS: usize = 20;
const MOST_FAULTS_TOLD: usize = 12;

/// A file of TOML that the arcade keeps.
pub trait Kept: Default {
    const FOLDER: Folder;
    const STEM: &str;

    /// Whatever can be read of `text`. It adds the rest to `faults`, and trusts no line that is
    /// among them already.
    fn read(text: &str, faults: &mut Vec<Fault>) -> Self;

    fn write(&self) -> String;
}

/// What was found of one kind of file.
pub struct Found<T> {
    pub sound: Vec<SoundFile<T>>,
    /// The first file, if it is damaged.
    pub damaged: Option<DamagedFile<T>>,
    /// The first name that is free or holds a sound file.
    writable: Option<String>,
    pub problems: Vec<String>,
}

pub struct SoundFile<T> {
    name: String,
    pub value: T,
    /// It stood in for the damaged file before that was last edited.
    pub is_stale: bool,
}

pub struct DamagedFile<T> {
    name: String,
    digest: Checksum,
    /// What could be read of it.
    pub salvaged: T,
}

#[derive(Resource, Clone)]
pub struct Store(Arc<Medium>);

impl Deref for Store {
    type Target = Medium;

    fn deref(&self) -> &Medium {
        &self.0
    }
}

impl Store {
    pub fn new(medium: Medium) -> Self {
        Self(Arc::new(medium))
    }

    pub fn find<T: Kept>(&self) -> Found<T> {
        let mut found = Found { sound: vec![], damaged: None, writable: None, problems: vec![] };
        for number in 1..=MOST_STAND_INS {
            let name = match number {
                1 => format!("{}.toml", T::STEM),
                _ => format!("{}.{number}.toml", T::STEM),
            };
            let bytes = self.read(T::FOLDER, &name, MOST_BYTES);
            let (value, faults) = match &bytes {
                Ok(bytes) => read_whole(bytes),
                Err(error) if is_absent(error) => {
                    found.writable.get_or_insert(name);
                    continue;
                }
                Err(error) => (T::default(), vec![error.to_string()]),
            };
            let bytes = bytes.unwrap_or_default();
            if faults.is_empty() {
                let damaged = found.damaged.as_ref();
                let is_stale = damaged.is_some_and(|it| !self.stands_in_for(it, &name, &bytes));
                found.writable.get_or_insert(name.clone());
                found.sound.push(SoundFile { name, value, is_stale });
            } else {
                let file = self.describe(T::FOLDER, &name);
                found.problems.push(format!("{file}: {}", faults.join("; ")));
                let digest = Checksum::of(&bytes);
                found.damaged.get_or_insert(DamagedFile { name, digest, salvaged: value });
            }
        }
        let stand_in = found.writable.as_deref().unwrap_or("no file");
        for problem in &mut found.problems {
            *problem += &format!(". That file is kept as it is, and changes go to {stand_in}.");
        }
        found
    }

    /// Whether a stand-in was written beside the damaged file as it is now.
    fn stands_in_for<T: Kept>(&self, damaged: &DamagedFile<T>, name: &str, bytes: &[u8]) -> bool {
        /// Copying a folder leaves its files this close in time, in any order.
        const SLACK: Duration = Duration::from_secs(2);
        let text = decode(bytes).text;
        if let Some(digest) = text.lines().find_map(|line| line.strip_prefix(STANDS_IN_FOR)) {
            return digest.trim() == damaged.digest.to_string();
        }
        // The first release wrote no digest.
        match (self.modified(T::FOLDER, name), self.modified(T::FOLDER, &damaged.name)) {
            (Some(stand_in), Some(damaged)) => stand_in > damaged + SLACK,
            _ => true,
        }
    }

    /// Writes `value` where [`Self::find`] says that nothing would be lost. It takes the place of
    /// every sound file that was found.
    pub fn replace<T: Kept>(&self, found: &Found<T>, value: &T) -> Result<(), Unsaved> {
        let Some(name) = &found.writable else {
            let cause = io::Error::other("it and all of its stand-ins are damaged");
            return Err(self.unsaved(T::FOLDER, &format!("{}.toml", T::STEM), cause));
        };
        let mut text = format!("{FIRST_LINE}\n");
        if let Some(damaged) = &found.damaged {
            text += &format!("{STANDS_IN_FOR}{}\n", damaged.digest);
        }
        text += &format!("{}\n{LAST_LINE}\n", value.write().trim_end());
        self.write(T::FOLDER, name, &text).map_err(|cause| self.unsaved(T::FOLDER, name, cause))?;
        for file in found.sound.iter().filter(|file| file.name != *name) {
            // What is left over does no harm, so failing to remove it is not worth a word.
            let _ = self.remove(T::FOLDER, &file.name);
        }
        Ok(())
    }

    pub fn unsaved(&self, folder: Folder, name: &str, cause: io::Error) -> Unsaved {
        Unsaved { what: self.describe_to_player(folder, name), cause }
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn read_whole<T: Kept>(bytes: &[u8]) -> (T, Vec<String>) {
    let Decoded { text, spoilt: mut faults } = decode(bytes);
    let value = T::read(&text, &mut faults);
    if text.starts_with(FIRST_LINE) && !text.contains(LAST_LINE) {
        return (value, vec!["its last line is missing, so it seems to be cut short".into()]);
    }
    faults.sort_by_key(|fault| fault.line);
    faults.dedup_by_key(|fault| fault.line);
    (value, faults.iter().take(MOST_FAULTS_TOLD).map(Fault::to_string).collect())
}

#[derive(Debug, thiserror::Error)]
#[error("Could not save {what}: {cause}")]
pub struct Unsaved {
    pub what: String,
    pub cause: io::Error,
}
