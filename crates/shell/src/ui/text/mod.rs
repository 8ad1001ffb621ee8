//! A field for one line of text. In a window we edit and draw it ourselves. In a page it is the
//! browser's own, since only that can raise a phone's keyboard.

#[cfg(not(target_arch = "wasm32"))]
mod editor;
#[cfg_attr(target_arch = "wasm32", path = "in_page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "in_window.rs")]
mod field;

use bevy::prelude::*;

pub use field::TextField;

use super::{Kind, Steering, Ui};
use crate::{
    Step,
    input::{Deed, Devices, Edit},
};

const MARGIN: f32 = 20.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, field::tell_the_system.in_set(Step::Output));
}

fn text_size(area: Rect) -> f32 {
    0.42 * area.height()
}

impl Ui {
    /// Shows a field, and says whether Enter was pressed in it. Whatever is typed on the screen
    /// goes to it.
    pub fn text_field(
        &mut self,
        area: Rect,
        label: &str,
        field: &mut TextField,
        devices: &Devices,
    ) -> bool {
        self.steering = Steering::Typing;
        let (lit, answer) = self.add(label, label, area, Kind::Text);
        self.prefer();
        self.plate(area, lit);
        let has_focus = self.focused == self.preferred;
        let mut is_used = false;
        for deed in devices.deeds() {
            match deed {
                // The arrow keys are for whichever widget has the focus.
                Deed::Edit(Edit::Move(_) | Edit::Select(_)) if !has_focus => {}
                Deed::Edit(edit) => {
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
