//! The work's own file, which a text editor may change at any time.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use bevy::prelude::*;
use glass_shell::editing::{copy_aside, read_file, write_file};

use super::kind::Work;

/// The file that the first scene or level was read from, so that it can be watched and saved.
#[derive(Resource, Clone, Debug)]
pub struct EditedFile(pub PathBuf);

/// A name for a file, made of these words.
pub fn file_name(words: &str) -> String {
    let words = words.to_lowercase();
    let words: Vec<_> = words
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem: String = words.join("-").chars().take(60).collect();
    format!("{}.toml", if stem.is_empty() { "untitled" } else { &stem })
}

pub struct WatchedFile {
    path: PathBuf,
    /// When it was last changed, and its length.
    stamp: Option<(SystemTime, u64)>,
    /// What we last wrote to it.
    written: Option<String>,
    /// Why it cannot be read as it is now.
    pub fault: Option<String>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl WatchedFile {
    pub fn new(path: PathBuf) -> Self {
        Self { stamp: stamp(&path), path, written: None, fault: None }
    }

    /// The work in it, if it has changed and can be read.
    pub fn take_change<T: Work>(&mut self) -> Option<T> {
        // Some editors remove a file for a moment as they save it.
        let now = stamp(&self.path).filter(|now| Some(*now) != self.stamp)?;
        self.stamp = Some(now);
        let bytes = read_file(&self.path, T::MOST_BYTES).map_err(|error| error.to_string());
        let work = bytes.and_then(|bytes| T::read(&bytes).map_err(|fault| fault.to_string()));
        self.fault = work.as_ref().err().map(|cause| format!("{}: {cause}", self.path.display()));
        work.ok()
    }

    /// Writing loses comments, so whatever we did not write is first copied aside. Returns what to tell
    /// the player.
    pub fn save<T: Work>(&mut self, work: &T) -> Result<String, String> {
        let path = self.path.display().to_string();
        let written = self.write(&work.to_string(), T::MOST_BYTES);
        let aside = written.map_err(|cause| format!("could not save {path}: {cause}"))?;
        let aside = aside.map(|aside| format!(" What it held before is in {}.", aside.display()));
        Ok(format!("Saved as {path}.{}", aside.unwrap_or_default()))
    }

    fn write(&mut self, text: &str, most_bytes: usize) -> io::Result<Option<PathBuf>> {
        let present = read_file(&self.path, most_bytes).ok();
        let is_ours = |ours: &str| present.as_deref() == Some(ours.as_bytes());
        let is_safe = is_ours(text) || self.written.as_deref().is_some_and(is_ours);
        let aside = if is_safe || self.path.is_dir() { None } else { copy_aside(&self.path)? };
        write_file(&self.path, text)?;
        self.stamp = stamp(&self.path);
        self.written = Some(text.to_owned());
        self.fault = None;
        Ok(aside)
    }
}
