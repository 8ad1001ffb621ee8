//! What is being edited, what is selected, and which pages are open.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use glass_chart::{Arrow, Cell, State};
use glass_kit::Game;
use glass_scenes::{
    lesson::Lesson,
    scene::{Kind, Scene},
};
use glass_shell::editing::{
    Shelf,
    panel::{self, Keypad, Leaf, Typing},
};

use super::work::{Draft, Opening, Progress};
use crate::work::{Keeper, WatchedFile};

pub type Rows = panel::Rows<Editor>;
pub type Button = panel::Button<Editor>;

/// Something of the kind on show.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    State(String),
    /// By its state, and its place among that state's arrows.
    Arrow(String, usize),
    /// One of the places where its actors start.
    Place(usize),
}

pub struct Page {
    pub title: String,
    pub content: Content,
    pub leaf: Leaf,
    /// It takes the chart's room too.
    pub is_wide: bool,
}

pub enum Content {
    Rows(Box<dyn Fn(&Editor) -> Rows + Send + Sync>),
    Typing(Box<Typing>, Answer),
}

/// Uses what was typed, or says why it will not do.
pub type Answer = Arc<dyn Fn(&mut Editor, &str) -> Result<(), String> + Send + Sync>;

/// What only the session can do.
pub enum Errand {
    Tell(String),
    Warn(String),
    Restart,
    Menu,
    /// With the name to keep it under, if not the usual one, and its file.
    Open(Box<Opening>, Option<String>, Option<PathBuf>),
}

pub struct Course {
    pub lesson: Lesson,
    /// Its text, if it is a teacher's.
    pub file: Option<String>,
    pub hints_shown: usize,
    /// What the judge said of the scene as it is now.
    pub verdict: Option<Result<(), String>>,
}

pub struct Editor {
    pub game: Game,
    pub shelf: Shelf,
    pub draft: Draft,
    /// The scene as its link, file or lesson gave it.
    pub origin: Scene,
    pub keeper: Keeper,
    pub file: Option<WatchedFile>,
    pub course: Option<Course>,
    pub progress: Progress,
    /// A replay is on, and the draft only follows it.
    pub is_watching: bool,
    /// The place of the kind on show.
    pub kind: usize,
    pub selection: Selection,
    /// Where each of its states is in the picture.
    pub cells: Vec<(String, Cell)>,
    /// A click on the field puts an actor there.
    pub is_placing: bool,
    /// The middle of the part of the field that is in view.
    pub view_middle: Vec2,
    /// Over the page of whatever is selected.
    pub pages: Vec<Page>,
    pub details_leaf: Leaf,
    pub notes_leaf: Leaf,
    pub errands: Vec<Errand>,
}

impl Editor {
    pub fn scene(&self) -> &Scene {
        self.draft.work()
    }

    pub fn kind(&self) -> &Kind {
        &self.scene().kinds[self.kind]
    }

    /// The selected state, or the one that the selected arrow leaves.
    pub fn state(&self) -> Option<&State> {
        match &self.selection {
            Selection::State(name) | Selection::Arrow(name, _) => self.kind().chart.find(name),
            Selection::Nothing | Selection::Place(_) => None,
        }
    }

    pub fn arrow(&self) -> Option<&Arrow> {
        let Selection::Arrow(_, place) = self.selection else { return None };
        self.state()?.arrows.get(place)
    }

    pub fn can_edit_chart(&self) -> bool {
        !self.is_watching
            && self.course.as_ref().is_none_or(|it| it.lesson.lets_edit(self.kind().name()))
    }

    pub fn can_edit_all(&self) -> bool {
        !self.is_watching && self.course.as_ref().is_none_or(|it| it.lesson.is_free())
    }

    pub fn select(&mut self, selection: Selection) {
        if selection != self.selection || !self.pages.is_empty() {
            self.details_leaf = Leaf { number: 0, is_new: true };
        }
        self.selection = selection;
        self.is_placing = false;
        self.pages.clear();
    }

    pub fn turn_to(&mut self, kind: usize) {
        if kind != self.kind {
            self.kind = kind;
            self.cells.clear();
        }
        self.select(Selection::Nothing);
    }

    pub fn tell(&mut self, text: impl ToString) {
        self.errands.push(Errand::Tell(text.to_string()));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.errands.push(Errand::Warn(text.to_string()));
    }

    /// Changes the scene, unless that would leave it unsound.
    pub fn try_edit(&mut self, change: impl FnOnce(&mut Scene)) -> Result<(), String> {
        if self.is_watching {
            return Err("this is a replay, so take it over first".to_owned());
        }
        let mut scene = self.scene().clone();
        change(&mut scene);
        self.draft.replace(&scene)?;
        self.after_change();
        Ok(())
    }

    /// The same for the chart on show, whose place `change` is given. Its states stay where they are.
    pub fn try_edit_chart(&mut self, change: impl FnOnce(&mut Scene, usize)) -> Result<(), String> {
        if !self.can_edit_chart() && !self.is_watching {
            return Err(format!("this lesson leaves the {} as it is", self.kind().name()));
        }
        let kind = self.kind;
        let cells = std::collections::BTreeMap::from_iter(self.cells.clone());
        self.try_edit(|scene| {
            for state in &mut scene.kinds[kind].chart.states {
                state.cell = cells.get(&state.name).copied().or(state.cell);
            }
            change(scene, kind);
        })
    }

    /// These three tell the player if the change cannot be made, and say whether it was.
    pub fn edit(&mut self, change: impl FnOnce(&mut Scene)) -> bool {
        let outcome = self.try_edit(change);
        self.tell_of(outcome)
    }

    pub fn edit_chart(&mut self, change: impl FnOnce(&mut Scene, usize)) -> bool {
        let outcome = self.try_edit_chart(change);
        self.tell_of(outcome)
    }

    /// For [`Self::state`].
    pub fn edit_state(&mut self, change: impl FnOnce(&mut State)) -> bool {
        let Some(name) = self.state().map(|state| state.name.clone()) else { return false };
        self.edit_chart(|scene, kind| _ = scene.state_mut(kind, &name).map(change))
    }

    fn tell_of(&mut self, outcome: Result<(), String>) -> bool {
        outcome.map_err(|cause| self.tell(format!("That cannot be done: {cause}."))).is_ok()
    }

    /// Puts another version in the scene's place, by undo or from a file.
    pub fn change_draft(&mut self, change: impl FnOnce(&mut Draft)) {
        let shown = self.kind().name().to_owned();
        change(&mut self.draft);
        self.kind = self.scene().find_kind(&shown).unwrap_or(self.kind);
        self.pages.clear();
        self.after_change();
        let is_there = match self.selection {
            Selection::Nothing => true,
            Selection::State(_) => self.state().is_some(),
            Selection::Arrow(..) => self.arrow().is_some(),
            Selection::Place(place) => place < self.kind().places.len(),
        };
        if !is_there {
            self.select(Selection::Nothing);
        }
    }

    fn after_change(&mut self) {
        self.kind = self.kind.min(self.scene().kinds.len() - 1);
        self.cells.clear();
        if let Some(course) = &mut self.course {
            course.verdict = None;
        }
    }

    /// Opens a page over the others.
    pub fn open(
        &mut self,
        title: impl ToString,
        rows: impl Fn(&Self) -> Rows + Send + Sync + 'static,
    ) {
        self.push(title.to_string(), Content::Rows(Box::new(rows)), false);
    }

    pub fn open_wide(
        &mut self,
        title: impl ToString,
        rows: impl Fn(&Self) -> Rows + Send + Sync + 'static,
    ) {
        self.push(title.to_string(), Content::Rows(Box::new(rows)), true);
    }

    /// Opens a page that asks for text. It closes before `answer` is called, and opens again if that fails.
    pub fn ask(
        &mut self,
        title: impl ToString,
        typing: Typing,
        answer: impl Fn(&mut Self, &str) -> Result<(), String> + Send + Sync + 'static,
    ) {
        let is_wide = typing.keypad() == Keypad::None;
        self.push(title.to_string(), Content::Typing(Box::new(typing), Arc::new(answer)), is_wide);
    }

    fn push(&mut self, title: String, content: Content, is_wide: bool) {
        self.pages.push(Page { title, content, leaf: Leaf { number: 0, is_new: true }, is_wide });
    }

    /// Closes the top page, or else goes from an arrow to its state, and from that to its kind.
    pub fn go_back(&mut self) {
        if self.pages.pop().is_some() {
            self.top_leaf().is_new = true;
        } else if let Selection::Arrow(state, _) = self.selection.clone() {
            self.select(Selection::State(state));
        } else {
            self.select(Selection::Nothing);
        }
    }

    pub fn top_leaf(&mut self) -> &mut Leaf {
        self.pages.last_mut().map_or(&mut self.details_leaf, |page| &mut page.leaf)
    }

    pub fn can_go_back(&self) -> bool {
        !self.pages.is_empty() || self.selection != Selection::Nothing || self.is_placing
    }

    pub fn close_pages(&mut self) {
        self.pages.clear();
        self.details_leaf.is_new = true;
    }
}
