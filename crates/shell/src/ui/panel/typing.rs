//! A page that asks for a name or a number. It has keys of its own, so a mouse or a gamepad will do.

use bevy::prelude::*;
use glass_host::devices::{Devices, Edit, Reach};
use glass_kit::palette::ORANGE;

use super::{
    rows::{Button, Rows},
    show::{Leaf, show_rows},
};
use crate::ui::{TextField, Ui, layout::Cut};

#[derive(Clone, Copy, PartialEq)]
pub enum Keypad {
    Letters,
    Digits,
    /// For a machine and a port.
    Address,
    /// For a path or a link, which nobody would spell out.
    None,
}

pub struct Typing {
    field: TextField,
    keypad: Keypad,
    help: String,
    leaf: Leaf,
    is_new: bool,
    is_done: bool,
    /// Why the last answer would not do.
    pub complaint: Option<String>,
}

impl Typing {
    pub fn new(text: &str, most_letters: usize, keypad: Keypad, help: &str) -> Self {
        Self {
            field: TextField::new(text, most_letters),
            keypad,
            help: help.to_owned(),
            leaf: Leaf::default(),
            is_new: true,
            is_done: false,
            complaint: None,
        }
    }

    pub fn keypad(&self) -> Keypad {
        self.keypad
    }

    /// Returns the text once it has been entered.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: Rect,
        label: &str,
        devices: &Devices,
    ) -> Option<String> {
        let mut row = area.cut_row(ui.target(38.0));
        let done = row.cut_right(64.0);
        row.cut_right(5.0);
        // The key that opened the page must not be typed on it.
        let is_new = std::mem::take(&mut self.is_new);
        let no_input = Devices::default();
        let is_entered =
            ui.text_field(row, label, &mut self.field, if is_new { &no_input } else { devices });
        if is_new {
            ui.demand_focus();
        }
        self.is_done = ui.button(done, "Done") || is_entered;
        let mut leaf = self.leaf;
        if let Some(deed) = show_rows(ui, area, "keypad", self.rows(), &mut leaf) {
            deed(self);
        }
        self.leaf = leaf;
        self.is_done.then(|| self.field.text())
    }

    fn rows(&self) -> Rows<Self> {
        let mut rows = Rows::default();
        if let Some(complaint) = &self.complaint {
            rows.coloured(ORANGE, complaint);
        } else if !self.help.is_empty() {
            rows.aside(&self.help);
        }
        let (keys, least_width) = match self.keypad {
            Keypad::Letters => ("ABCDEFGHIJKLMNOPQRSTUVWXYZ␣0123456789_⌫", 32.0),
            Keypad::Digits => ("1234567890.-⌫", 44.0),
            Keypad::Address => ("1234567890.:⌫", 44.0),
            Keypad::None => return rows,
        };
        rows.grid(
            least_width,
            keys.chars().map(|key| Button::new(key, move |typing: &mut Self| typing.press(key))),
        );
        rows
    }

    /// A word begins with a capital.
    fn press(&mut self, key: char) {
        match key {
            '⌫' => self.field.edit(&Edit::Erase(Reach::Left)),
            '␣' => self.field.edit(&Edit::Type(" ".to_owned())),
            _ => {
                self.field.edit(&Edit::Type(key.to_ascii_lowercase().to_string()));
                if self.field.text().chars().count() == 1 {
                    self.field.edit(&Edit::Erase(Reach::Left));
                    self.field.edit(&Edit::Type(key.to_string()));
                }
            }
        }
    }
}
