//! The scene's own file, which a text editor may change at any time.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use glass_scenes::scene::{MOST_BYTES, Scene};
use glass_shell::editing::{copy_aside, read_file, write_file};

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

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The scene in it, if it has changed and can be read.
    pub fn take_change(&mut self) -> Option<Scene> {
        // Some editors remove a file for a moment as they save it.
        let now = stamp(&self.path).filter(|now| Some(*now) != self.stamp)?;
        self.stamp = Some(now);
        let bytes = read_file(&self.path, MOST_BYTES).map_err(|error| error.to_string());
        let scene = bytes.and_then(|bytes| Scene::read(bytes).map_err(|fault| fault.to_string()));
        self.fault = scene.as_ref().err().map(|cause| format!("{}: {cause}", self.path.display()));
        scene.ok()
    }

    /// Writing loses comments, so whatever we did not write is first copied aside. Says where to.
    pub fn save(&mut self, text: &str) -> io::Result<Option<PathBuf>> {
        let present = read_file(&self.path, MOST_BYTES).ok();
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
