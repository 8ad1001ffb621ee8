//! The interface, which knows nothing of games. Screens describe themselves anew in each frame, by
//! calls such as `if ui.button(area, "Resume") { … }`. The look is drawn on a canvas like any game's,
//! and the same description is what the pointer, the focus and a screen reader go by.

mod focus;
pub mod layout;
mod lists;
pub mod panel;
mod pointing;
mod reader;
mod script;
mod state;
mod text;
mod viewport;
mod widgets;

use bevy::prelude::*;

pub use focus::works_widgets;
pub use state::{FINGER, Scale, Steering, Ui};
pub use text::{TextField, copy_text, pasted_text};
pub use widgets::fitted;

pub fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, pointing::plugin, focus::plugin, text::plugin, reader::plugin));
}
