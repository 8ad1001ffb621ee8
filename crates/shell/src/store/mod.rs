//! Keeps settings, scores and replays, and never overwrites what it could not read.
//!
//! A damaged or newer `scores.toml` stays as it is, and `scores.2.toml` stands in for it until it
//! is mended or removed. The same goes for settings.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "disk.rs")]
mod medium;

use std::io;

use bevy::prelude::*;
use glass_kit::document::decode;

pub use medium::*;

/// A file that begins with the one line must end with the other, so that a cut anywhere shows.
const FIRST_LINE: &str =
    "# Written by Glass Arcade. Keep the last line: it shows that the file is whole.";
const LAST_LINE: &str = "# End of file.";
const MOST_BYTES: usize = 4 << 20;
const MOST_STAND_INS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Settings,
    Data,
    Replays,
}

/// A file of TOML that the arcade keeps.
pub trait Kept: Default {
    const FOLDER: Folder;
    const STEM: &str;

    /// Whatever can be read of `text`, and a line on each thing that cannot.
    fn read(text: &str) -> (Self, Vec<String>);

    fn write(&self) -> String;
}

/// What was found of one kind of file.
pub struct Found<T> {
    /// The sound files, with their names.
    pub sound: Vec<(String, T)>,
    /// What could be read of the first file, if it is damaged.
    pub salvaged: Option<T>,
    /// The first name that is free or holds a sound file.
    pub writable: Option<String>,
    pub problems: Vec<String>,
}

#[derive(Resource)]
pub struct Store(pub Medium);

impl Store {
    pub fn find<T: Kept>(&self) -> Found<T> {
        let mut found = Found { sound: vec![], salvaged: None, writable: None, problems: vec![] };
        let mut damaged = Vec::new();
        for number in 1..=MOST_STAND_INS {
            let name = match number {
                1 => format!("{}.toml", T::STEM),
                _ => format!("{}.{number}.toml", T::STEM),
            };
            let (value, faults) = match self.0.read(T::FOLDER, &name, MOST_BYTES) {
                Ok(bytes) => read_whole(&decode(&bytes)),
                Err(error) if is_absent(&error) => {
                    found.writable.get_or_insert(name);
                    continue;
                }
                Err(error) => (T::default(), vec![error.to_string()]),
            };
            if faults.is_empty() {
                found.writable.get_or_insert(name.clone());
                found.sound.push((name, value));
            } else {
                damaged.push(format!(
                    "{}: {}",
                    self.0.describe(T::FOLDER, &name),
                    faults.join("; ")
                ));
                found.salvaged.get_or_insert(value);
            }
        }
        let stand_in = found.writable.as_deref().unwrap_or("no file");
        let told =
            |fault| format!("{fault}. That file is kept as it is; {stand_in} is used instead.");
        found.problems = damaged.into_iter().map(told).collect();
        found
    }

    /// Writes `value` where [`Self::find`] says that nothing would be lost.
    pub fn write<T: Kept>(&self, found: &Found<T>, value: &T) -> Result<(), Unsaved> {
        let name = found.writable.clone().unwrap_or_else(|| format!("{}.toml", T::STEM));
        let text = format!("{FIRST_LINE}\n{}\n{LAST_LINE}\n", value.write().trim_end());
        let written = match found.writable {
            Some(_) => self.0.write(T::FOLDER, &name, &text),
            None => Err(io::Error::other("it and all of its stand-ins are damaged")),
        };
        written.map_err(|cause| self.unsaved(T::FOLDER, &name, cause))
    }

    pub fn unsaved(&self, folder: Folder, name: &str, cause: io::Error) -> Unsaved {
        Unsaved { file: self.0.describe(folder, name), cause }
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

fn read_whole<T: Kept>(text: &str) -> (T, Vec<String>) {
    let (value, mut faults) = T::read(text);
    if text.starts_with(FIRST_LINE) && !text.contains(LAST_LINE) {
        faults = vec!["its last line is missing, so it seems to be cut short".into()];
    }
    (value, faults)
}

#[derive(Debug, thiserror::Error)]
#[error("Could not save {file}: {cause}")]
pub struct Unsaved {
    file: String,
    cause: io::Error,
}
