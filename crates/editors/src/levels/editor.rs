//! The level that is being made, what is selected, and which page is open.

use std::sync::Arc;

use glass_atoms::levels::{Findings, Kind, Level, Solver};
use glass_shell::editing::{
    Shelf,
    panel::{self, Leaf, Typing},
};

use super::parts::{Part, Tool};
use crate::work::{Draft, Keeper, WatchedFile, Work};

pub type Rows = panel::Rows<Editor>;
pub type Button = panel::Button<Editor>;
/// Uses what was typed, or says why it will not do.
pub type Answer = Arc<dyn Fn(&mut Editor, &str) -> Result<(), String> + Send + Sync>;

pub enum Page {
    /// Whatever is selected.
    Part,
    Level,
    Search,
    File,
    /// The levels on the shelf, each with its name there.
    Kept(Vec<(String, Level)>),
    /// Whether to throw the one of this name away.
    Doubt(String),
}

/// What the computer knows of the level as it is.
pub enum Search {
    NotAsked,
    Running(Box<Solver>),
    Done(Findings),
}

/// What only the session can do.
pub enum Errand {
    Tell(String),
    Warn(String),
    Try,
    Menu,
}

pub struct Editor {
    pub shelf: Shelf,
    pub draft: Draft<Level>,
    pub keeper: Keeper,
    pub file: Option<WatchedFile>,
    pub tool: Tool,
    pub selection: Option<Part>,
    pub page: Page,
    pub leaf: Leaf,
    /// A question that covers the page, with its title.
    pub question: Option<(&'static str, Box<Typing>, Answer)>,
    pub search: Search,
    /// The game is on show in place of the editor.
    pub is_trying: bool,
    pub errands: Vec<Errand>,
}

impl Editor {
    /// Opens a level, with any changes to it that were kept under `name`.
    pub fn open(shelf: Shelf, name: String, origin: Level) -> Self {
        let (keeper, kept) = Keeper::open(&shelf, name, &origin);
        let mut editor = Self {
            shelf,
            draft: Draft::new(origin),
            keeper,
            file: None,
            tool: Tool::Atom(Kind::Plain),
            selection: None,
            page: Page::Part,
            leaf: Leaf::default(),
            question: None,
            search: Search::NotAsked,
            is_trying: false,
            errands: Vec::new(),
        };
        match kept {
            Ok(Some(kept)) if kept != *editor.level() => {
                editor.adopt(&kept);
                editor.tell("Your changes are as you left them. Undo shows the original.");
            }
            Ok(_) => {}
            Err(cause) => editor.warn(cause),
        }
        editor
    }

    pub fn level(&self) -> &Level {
        self.draft.work()
    }

    /// The level as it would be after a change, or why it cannot be so.
    pub fn changed(&self, change: impl FnOnce(&mut Level)) -> Result<Level, String> {
        let mut level = self.level().clone();
        change(&mut level);
        let targets = level.targets();
        if targets == 0 {
            return Err("a level needs an atom that is not a ward".to_owned());
        }
        level.stars = level.stars.map(|splits| splits.min(targets));
        let before = self.level();
        if !plays_alike(&level, before) || level.stars[2] > before.stars[2] {
            level.answer.clear();
        }
        <Level as Work>::read(level.to_string().as_bytes()).map_err(|fault| fault.cause)
    }

    pub fn try_edit(&mut self, change: impl FnOnce(&mut Level)) -> Result<(), String> {
        self.changed(change).map(|level| self.adopt(&level))
    }

    /// Makes a change, or says why not. Returns whether it was made.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) -> bool {
        self.try_edit(change).map_err(|cause| self.tell(format!("Not so: {cause}."))).is_ok()
    }

    /// Takes a whole level as it is, with its answer.
    pub fn adopt(&mut self, level: &Level) {
        let mut outcome = Ok(());
        self.change_draft(|draft| outcome = draft.replace(level));
        if let Err(cause) = outcome {
            self.warn(cause);
        }
    }

    /// Adds a part, and selects it.
    pub fn add(&mut self, add: impl FnOnce(&mut Level) -> Part) {
        let mut added = None;
        if self.edit(|level| added = Some(add(level))) {
            self.select(added);
        }
    }

    pub fn change_draft(&mut self, change: impl FnOnce(&mut Draft<Level>)) {
        let before = self.level().clone();
        change(&mut self.draft);
        if !plays_alike(self.level(), &before) {
            self.search = Search::NotAsked;
        }
        // Its place in the list may now be another's.
        if Part::all(self.level()) != Part::all(&before) {
            self.selection = None;
        }
    }

    pub fn delete_selection(&mut self) {
        if let Some(part) = self.selection {
            self.edit(|level| part.remove(level));
        }
    }

    pub fn select(&mut self, part: Option<Part>) {
        if !matches!(self.page, Page::Part) || part.is_some() != self.selection.is_some() {
            self.turn_to(Page::Part);
        }
        self.selection = part;
    }

    pub fn turn_to(&mut self, page: Page) {
        self.page = page;
        self.leaf = Leaf::default();
        self.question = None;
    }

    pub fn ask(
        &mut self,
        title: &'static str,
        typing: Typing,
        answer: impl Fn(&mut Self, &str) -> Result<(), String> + Send + Sync + 'static,
    ) {
        self.question = Some((title, Box::new(typing), Arc::new(answer)));
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.errands.push(Errand::Tell(text.to_string()));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.errands.push(Errand::Warn(text.to_string()));
    }
}

/// Whether the same clicks split the same atoms in both.
fn plays_alike(one: &Level, other: &Level) -> bool {
    one.groups == other.groups
        && one.walls == other.walls
        && one.pads == other.pads
        && one.seed == other.seed
        && one.clicks == other.clicks
}
