//! Work that is always sound, with its undo.

use super::kind::Work;

/// The oldest steps are forgotten beyond this.
const MOST_UNDO_BYTES: usize = 32 << 20;

pub struct Draft<T: Work> {
    work: T,
    text: String,
    warnings: Vec<T::Warning>,
    undo: Vec<String>,
    redo: Vec<String>,
}

impl<T: Work> Draft<T> {
    pub fn new(work: T) -> Self {
        Self {
            text: work.to_string(),
            warnings: work.warnings(),
            work,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn work(&self) -> &T {
        &self.work
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn warnings(&self) -> &[T::Warning] {
        &self.warnings
    }

    /// Puts another in its place, if that is sound.
    pub fn replace(&mut self, work: &T) -> Result<(), String> {
        let work = T::read(work.to_string().as_bytes()).map_err(|fault| fault.cause)?;
        if work != self.work {
            let before = self.show(work);
            self.undo.push(before);
            self.redo.clear();
        }
        while self.undo.iter().map(String::len).sum::<usize>() > MOST_UNDO_BYTES {
            self.undo.remove(0);
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(work) = self.undo.pop().and_then(|text| T::read(text.as_bytes()).ok()) {
            let before = self.show(work);
            self.redo.push(before);
        }
    }

    pub fn redo(&mut self) {
        if let Some(work) = self.redo.pop().and_then(|text| T::read(text.as_bytes()).ok()) {
            let before = self.show(work);
            self.undo.push(before);
        }
    }

    /// Returns the text of the one before.
    fn show(&mut self, work: T) -> String {
        self.warnings = work.warnings();
        self.work = work;
        std::mem::replace(&mut self.text, self.work.to_string())
    }
}
