//! A field for one line of text. In a window we edit and draw it ourselves. In a page it is the
//! browser's own, since only that can raise a phone's keyboard.

#[cfg(not(target_arch = "wasm32"))]
mod editor;
#[cfg_attr(target_arch = "wasm32", path = "in_page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "in_window.rs")]
mod field;
mod look;

use bevy::prelude::*;
use glass_host::devices::{Devices, Edit, InputEvent};

pub use field::{TextField, copy_text, pasted_text};

use super::state::{Kind, Steering, Ui};
use crate::model::step::Step;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, field::tell_the_system.in_set(Step::Output));
}

impl Ui {
    /// Shows a field, and says whether Enter was pressed in it. Whatever is typed on the screen
    /// goes to it.
    pub(crate) fn text_field(
        &mut self,
        area: Rect,
        label: &str,
        field: &mut TextField,
        devices: &Devices,
    ) -> bool {
        self.steering = Steering::Typing;
        let (lit, answer) = self.add(label, label, area, Kind::Text);
        self.prefer();
        self.give_it_the_value(field.text());
        self.plate(area, lit);
        let has_focus = self.focused == self.preferred;
        let mut is_used = false;
        for event in devices.events() {
            match event {
                // The arrow keys are for whichever widget has the focus.
                InputEvent::Edit(Edit::Move(_) | Edit::Select(_)) if !has_focus => {}
                InputEvent::Edit(edit) => {
                    field.edit(edit);
                    is_used = true;
                }
                _ => {}
            }
        }
        is_used |= field.show(self, area, label, devices);
        if is_used {
            self.demanding = self.preferred;
        }
        answer.is_some()
    }
}
