//! The interface, which knows nothing of games. Screens describe themselves anew in each frame, by
//! calls such as `if ui.button(area, "Resume") { … }`. Behind each call stands one of Bevy's
//! headless widgets, which does the pointing and focusing, while the look is drawn on a canvas like
//! any game's.

mod focus;
pub mod layout;
mod lists;
mod nodes;
pub mod panel;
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
    app.add_plugins((state::plugin, nodes::plugin, focus::plugin, text::plugin));
}
