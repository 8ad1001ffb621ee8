//! One thing that the player did.

use bevy::{input::touch::TouchPhase, prelude::*};
use glass_kit::Control;

use super::typing::Edit;

/// One thing that the player did. Places are in the window's logical pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// A key or a button went down.
    Down(Control),
    /// It came up.
    Up(Control),
    /// A button of one gamepad went down or came up. `Down` and `Up` tell of all gamepads as one.
    OnPad {
        /// Which.
        pad: Entity,
        /// The left stick counts as the direction pad.
        button: GamepadButton,
        /// It went down.
        is_down: bool,
    },
    /// The mouse moved to this place.
    Cursor(Vec2),
    /// Notches of the wheel, away from the player.
    Wheel(f32),
    /// A finger, by its number.
    Touch(u64, TouchPhase, Vec2),
    /// What a key would do in a text field.
    Edit(Edit),
    /// The shortcut for full screen that most games have.
    AltEnter,
    /// The window lost the focus, or a gamepad was unplugged.
    Interrupted,
    /// The window has the focus again.
    Returned,
}

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    /// Any of them.
    Gamepad,
    /// A touch screen.
    Touch,
}
