//! Where an editor keeps its work.

use std::io;

use glass_kit::document::decode;

use super::{folder::Folder, kept::Store};

const MOST_BYTES: usize = 4 << 20;

/// Texts by name, as files of a folder or in the browser's storage. A write is whole or not at all.
#[derive(Clone)]
pub struct Shelf(pub(crate) Store);

impl Shelf {
    /// All that are there, sorted.
    pub fn names(&self) -> Vec<String> {
        let mut names = self.0.names(Folder::Workshop);
        names.sort();
        names
    }

    /// The text of this name, if there is one.
    pub fn read(&self, name: &str) -> io::Result<Option<String>> {
        match self.0.read(Folder::Workshop, name, MOST_BYTES) {
            Ok(bytes) => Ok(Some(decode(&bytes).text.into_owned())),
            Err(_) if !self.0.has(Folder::Workshop, name) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Keeps a text.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        self.0.write(Folder::Workshop, name, text)
    }

    /// Throws one away.
    pub fn remove(&self, name: &str) -> io::Result<()> {
        self.0.remove(Folder::Workshop, name)
    }

    /// Where one is, in words.
    pub fn describe(&self, name: &str) -> String {
        self.0.describe(Folder::Workshop, name)
    }

    /// Hands the player a file to keep, and says where it is.
    pub fn export(&self, name: &str, text: &str) -> io::Result<String> {
        self.0.export(Folder::Workshop, name, text.as_bytes())
    }
}
