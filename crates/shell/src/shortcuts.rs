//! The arcade's own actions. Where a game binds the same control, the game has it.

use bevy::prelude::{GamepadButton::*, KeyCode::*};
use glass_kit::{
    Action,
    Control::{Key, Pad},
};

pub const INSPECT: Action = Action::new("inspector", "Inspector", &[Key(F1)]);
pub const INSPECTOR_PAGE: Action = Action::new("inspector_page", "Inspector page", &[Key(F2)]);
pub const REWIND: Action = Action::new("rewind", "Rewind", &[Key(Backspace), Pad(LeftTrigger2)]);
pub const HOLD: Action = Action::new("hold", "Hold time", &[Key(Backslash), Pad(RightTrigger2)]);
pub const STEP_BACK: Action = Action::new("step_back", "Step back", &[Key(Comma)]);
pub const STEP_ON: Action = Action::new("step_on", "Step on", &[Key(Period)]);
pub const SLOWER: Action = Action::new("slower", "Slower", &[Key(BracketLeft)]);
pub const FASTER: Action = Action::new("faster", "Faster", &[Key(BracketRight)]);
pub const RESTART: Action = Action::new("restart", "Restart", &[Key(KeyR)]);
pub const MUTE: Action = Action::new("mute", "Mute", &[Key(F9)]);
pub const FULL_SCREEN: Action = Action::new("full_screen", "Full screen", &[Key(F11)]);

pub const ALWAYS: &[Action] = &[
    INSPECT,
    INSPECTOR_PAGE,
    REWIND,
    HOLD,
    STEP_BACK,
    STEP_ON,
    SLOWER,
    FASTER,
    RESTART,
    MUTE,
    FULL_SCREEN,
];

/// Whether games may take this action's control without that being a clash.
pub fn yields(action: Action) -> bool {
    action == RESTART
}

pub const NEXT_TAB: Action = Action::new("next_tab", "Next demo", &[Key(Tab), Pad(RightTrigger)]);
pub const PREVIOUS_TAB: Action =
    Action::new("previous_tab", "Previous demo", &[Key(PageUp), Pad(LeftTrigger)]);

pub const TABS: &[Action] = &[NEXT_TAB, PREVIOUS_TAB];

/// These move the pointer: left, right, up, down.
pub const AIM: &[Action] = &[
    Action::new("aim_left", "Aim left", &[Key(ArrowLeft), Pad(DPadLeft)]),
    Action::new("aim_right", "Aim right", &[Key(ArrowRight), Pad(DPadRight)]),
    Action::new("aim_up", "Aim up", &[Key(ArrowUp), Pad(DPadUp)]),
    Action::new("aim_down", "Aim down", &[Key(ArrowDown), Pad(DPadDown)]),
];

pub const ZOOM_IN: Action =
    Action::new("zoom_in", "Zoom in", &[Key(Equal), Key(NumpadAdd), Pad(RightTrigger)]);
pub const ZOOM_OUT: Action =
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
