//! Keyboard, mouse, touch and gamepads as one ordered list of what the player did.

mod event;
mod gamepads;
mod labels;
mod layout;
pub mod names;
mod state;
mod stick;
mod typing;
mod window;

use bevy::{input::gamepad::RawGamepadEvent, prelude::*, window::WindowEvent};

pub use event::{Device, InputEvent};
pub use state::{CHORD_KEYS, Devices, Pacing};
pub use typing::{Edit, Reach};

use crate::systems::HostSystems;

pub(crate) fn plugin(app: &mut App) {
    let mut devices = Devices::default();
    devices.letters.extend(layout::letters());
    app.insert_resource(devices).add_message::<WindowEvent>().add_message::<RawGamepadEvent>();
    let listening = (window::listen, gamepads::listen, state::deal);
    app.add_systems(Update, listening.chain().in_set(HostSystems::Listen));
}
