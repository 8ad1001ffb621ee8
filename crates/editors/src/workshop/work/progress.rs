//! Which lessons have been passed, and the name that work is handed in under.
//!
//! Each is a text of its own on the shelf, so two windows cannot undo each other's.

use std::io;

use glass_shell::editing::Shelf;

const PASSED: &str = "passed-";
const AUTHOR: &str = "name.txt";

#[derive(Default)]
pub struct Progress {
    pub passed: Vec<u32>,
    pub author: String,
}

impl Progress {
    pub fn load(shelf: &Shelf) -> Self {
        let number = |name: &String| name.strip_prefix(PASSED)?.strip_suffix(".toml")?.parse().ok();
        Self {
            passed: shelf.names().iter().filter_map(number).collect(),
            author: shelf.read(AUTHOR).ok().flatten().unwrap_or_default().trim().to_owned(),
        }
    }

    /// The answer that passed is the record of it.
    pub fn pass(&mut self, shelf: &Shelf, lesson: u32, answer: &str) -> io::Result<()> {
        self.passed.push(lesson);
        shelf.write(&format!("{PASSED}{lesson}.toml"), answer)
    }

    pub fn sign(&mut self, shelf: &Shelf, author: &str) -> io::Result<()> {
        author.clone_into(&mut self.author);
        shelf.write(AUTHOR, author)
    }
}
