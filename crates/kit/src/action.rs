//! The things a player can do, and the controls that do them by default.

use bevy_input::{gamepad::GamepadButton, keyboard::KeyCode, mouse::MouseButton};

/// A key or button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key, by its place on the keyboard whatever the layout.
    Key(KeyCode),
    /// A mouse button. A touch counts as the left one.
    Mouse(MouseButton),
    /// A gamepad button. The left stick counts as the direction pad.
    Pad(GamepadButton),
}

impl Control {
    /// Whether the arcade keeps it for pause, tabs, the inspector or time travel.
    pub(crate) fn is_reserved(self) -> bool {
        use {GamepadButton::*, KeyCode::*};
        matches!(
            self,
            Self::Key(Escape | Tab | Backspace | Comma | Period | BracketLeft | BracketRight)
                | Self::Key(
                    Backslash | F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12
                )
                | Self::Pad(Start | GamepadButton::Select | Mode | LeftTrigger2 | RightTrigger2)
        )
    }
}

/// Something a player can do. Rules see actions, never keys. Two actions of one name are equal.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    name: &'static str,
    label: &'static str,
    controls: &'static [Control],
    on_release: bool,
}

impl Action {
    /// An action called `name` in files and `label` on screen, with its default controls.
    pub const fn new(
        name: &'static str,
        label: &'static str,
        controls: &'static [Control],
    ) -> Self {
        Self { name, label, controls, on_release: false }
    }

    /// It happens when its control is let go, as a click does. The rules get its press and its
    /// release together, and neither if the touch is cancelled or the game is paused first.
    pub const fn on_release(self) -> Self {
        Self { on_release: true, ..self }
    }

    /// See [`Self::on_release`].
    pub const fn is_on_release(self) -> bool {
        self.on_release
    }

    /// Its name in replays and settings.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its name on screen.
    pub const fn label(self) -> &'static str {
        self.label
    }

    /// Its controls until the player chooses others.
    pub const fn controls(self) -> &'static [Control] {
        self.controls
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Action {}
