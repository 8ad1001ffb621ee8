//! The actions that move a game's pointer and its camera. They are the arcade's own, so where a
//! game binds the same control, the game has it.

use bevy::prelude::{GamepadButton::*, KeyCode::*};
use glass_kit::{
    Action,
    Control::{Key, Pad},
};

/// These move the pointer: left, right, up, down.
pub const AIM: &[Action] = &[
    Action::new("aim_left", "Aim left", &[Key(ArrowLeft), Pad(DPadLeft)]),
    Action::new("aim_right", "Aim right", &[Key(ArrowRight), Pad(DPadRight)]),
    Action::new("aim_up", "Aim up", &[Key(ArrowUp), Pad(DPadUp)]),
    Action::new("aim_down", "Aim down", &[Key(ArrowDown), Pad(DPadDown)]),
];

/// The fifth of [`ROAM`].
pub const ZOOM_IN: Action =
    Action::new("zoom_in", "Zoom in", &[Key(Equal), Key(NumpadAdd), Pad(RightTrigger)]);
const ZOOM_OUT: Action =
    Action::new("zoom_out", "Zoom out", &[Key(Minus), Key(NumpadSubtract), Pad(LeftTrigger)]);

/// These move the camera: left, right, up, down, in, out.
pub const ROAM: &[Action] = &[
    Action::new("pan_left", "Pan left", &[Key(KeyA)]),
    Action::new("pan_right", "Pan right", &[Key(KeyD)]),
    Action::new("pan_up", "Pan up", &[Key(KeyW)]),
    Action::new("pan_down", "Pan down", &[Key(KeyS)]),
    ZOOM_IN,
    ZOOM_OUT,
];
