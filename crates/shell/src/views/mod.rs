//! What the player sees: menus, the play screen and the inspector. A view reads whatever it likes,
//! changes only its own state, and asks for all else by message.

mod everywhere;
mod inspector;
mod menus;
mod notices;
mod parts;
mod play;

use bevy::prelude::*;

pub use parts::paths::typed_path;
pub use play::{EditorSystems, Workbench, editing};

use crate::model::step::Step;

pub fn plugin(app: &mut App) {
    app.add_plugins((menus::plugin, play::plugin, inspector::plugin));
    app.add_systems(Update, (everywhere::answer, notices::draw).in_set(Step::Above));
}
