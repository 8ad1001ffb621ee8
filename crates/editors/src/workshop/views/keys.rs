//! Whose the keys are, and the editor's shortcuts.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_host::devices::{Devices, Edit, InputEvent};
use glass_kit::Control::{Key, Mouse, Pad};
use glass_shell::editing::{Steering, Ui};

use crate::workshop::{
    editor::{Content, Editor},
    pages::delete_selection,
    work::Draft,
};

/// Who gets the arrow keys, Enter and the space bar.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Keys {
    #[default]
    ForScene,
    ForEditor,
}

impl Keys {
    pub fn answer(&mut self, ui: &mut Ui, editor: &mut Editor, devices: &Devices) {
        let is_typing =
            editor.pages.last().is_some_and(|page| matches!(page.content, Content::Typing(..)));
        // The key that closed a menu over the editor was the menu's.
        for event in devices.events().iter().filter(|_| !ui.is_new_screen()) {
            match event {
                InputEvent::Down(Key(KeyCode::Escape) | Pad(GamepadButton::East))
                    if editor.can_go_back() =>
                {
                    editor.go_back()
                }
                InputEvent::Down(Key(KeyCode::Escape) | Pad(GamepadButton::East) | Mouse(_))
                | InputEvent::Touch(_, TouchPhase::Started, _) => *self = Self::ForScene,
                _ if is_typing => {}
                InputEvent::Down(Key(KeyCode::Tab) | Pad(GamepadButton::RightTrigger))
                    if *self == Self::ForScene =>
                {
                    *self = Self::ForEditor;
                    editor.top_leaf().is_new = true;
                }
                InputEvent::Down(Key(KeyCode::Delete)) if editor.pages.is_empty() => {
                    delete_selection(editor)
                }
                InputEvent::Edit(Edit::Undo) => editor.change_draft(Draft::undo),
                InputEvent::Edit(Edit::Redo) => editor.change_draft(Draft::redo),
                _ => {}
            }
        }
        ui.steering = if *self == Self::ForEditor { Steering::Menu } else { Steering::Off };
    }
}
