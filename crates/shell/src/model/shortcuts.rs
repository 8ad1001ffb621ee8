//! The arcade's own actions. Where a game binds the same control, the game has it.

use bevy::prelude::{
    GamepadButton::{self, *},
    KeyCode::*,
};
use glass_kit::{
    Action,
    Control::{self, Key, Pad},
};

/// The controls that open and close the pause menu. They cannot be rebound.
pub const MENU: [Control; 3] = [Key(Escape), Pad(Start), Pad(GamepadButton::Select)];

pub const INSPECT: Action = Action::new("inspector", "Inspector", &[Key(F1)]);
pub const INSPECTOR_PAGE: Action = Action::new("inspector_page", "Inspector page", &[Key(F2)]);
pub const REWIND: Action = Action::new("rewind", "Rewind", &[Key(Backspace), Pad(LeftTrigger2)]);
pub const HOLD: Action = Action::new("hold", "Hold time", &[Key(Backslash), Pad(RightTrigger2)]);
pub const STEP_BACK: Action = Action::new("step_back", "Step back", &[Key(Comma)]);
pub const STEP_ON: Action = Action::new("step_on", "Step on", &[Key(Period)]);
pub const SLOWER: Action = Action::new("slower", "Slower", &[Key(BracketLeft)]);
pub const FASTER: Action = Action::new("faster", "Faster", &[Key(BracketRight)]);
pub const RESTART: Action = Action::new("restart", "Restart", &[Key(KeyR)]);
pub const PICTURE: Action = Action::new("picture", "Save a picture", &[Key(F7)]);
pub const CLIP: Action = Action::new("clip", "Save a clip", &[Key(F8)]);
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
    PICTURE,
    CLIP,
];

/// Whether games may take this action's control without that being a clash.
pub fn yields(action: Action) -> bool {
    action == RESTART
}

pub const NEXT_TAB: Action = Action::new("next_tab", "Next demo", &[Key(Tab), Pad(RightTrigger)]);
pub const PREVIOUS_TAB: Action =
    Action::new("previous_tab", "Previous demo", &[Key(PageUp), Pad(LeftTrigger)]);

pub const TABS: &[Action] = &[NEXT_TAB, PREVIOUS_TAB];
