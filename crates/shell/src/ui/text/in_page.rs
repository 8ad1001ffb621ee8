//! The text field of a page: the browser's own, laid over the canvas by `web/text.js`.

use bevy::prelude::*;
use glass_host::devices::{Devices, Edit};
use wasm_bindgen::prelude::*;

use super::look::{MARGIN, text_size};
use crate::ui::state::Ui;

#[wasm_bindgen(js_namespace = ["glassArcade", "field"])]
extern "C" {
    fn fill(text: &str, most_characters: usize);
    /// `place` is left, top, width, height, margin and the text's size. Says whether it was used.
    fn show(label: &str, has_focus: bool, place: &[f32]) -> bool;
    fn hide();
    fn text() -> String;
    fn insert(text: &str);
    fn erase();
    /// Puts text on the clipboard, and says whether the browser has one to offer.
    pub fn copy_text(text: &str) -> bool;
}

/// A page can read the clipboard only when its visitor pastes.
pub fn pasted_text() -> Option<String> {
    None
}

/// The page has one field, and holds its text.
#[derive(Default)]
pub struct TextField;

impl TextField {
    /// It starts with all of `text` selected, so typing replaces it.
    pub fn new(text: &str, most_characters: usize) -> Self {
        fill(text, most_characters);
        Self
    }

    /// What is in it.
    pub fn text(&self) -> String {
        text()
    }

    /// Keys go straight to the browser's field, so this hears only on-screen letters.
    pub fn edit(&mut self, edit: &Edit) {
        match edit {
            Edit::Type(text) => insert(text),
            Edit::Erase(_) => erase(),
            _ => {}
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, area: Rect, label: &str, _: &Devices) -> bool {
        let place = [area.min.x, area.min.y, area.width(), area.height(), MARGIN, text_size(area)];
        ui.caret = Some(area.min);
        show(label, ui.focused == ui.preferred, &place.map(|units| units * ui.to_window().scale))
    }
}

pub fn tell_the_system(mut was_shown: Local<bool>, ui: Res<Ui>) {
    if std::mem::replace(&mut *was_shown, ui.caret.is_some()) && ui.caret.is_none() {
        hide();
    }
}
