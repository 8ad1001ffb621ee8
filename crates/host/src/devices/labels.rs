//! What a control is called on screen.

use bevy::prelude::*;
use glass_kit::Control::{self, Key, Mouse, Pad};

use super::{event::Device, state::Devices};

impl Devices {
    /// What is printed on the key or button.
    pub fn label(&self, control: Control) -> String {
        match control {
            Key(key) => match self.letters.get(&key) {
                Some(letter) if !format!("{key:?}").starts_with("Numpad") => {
                    letter.to_uppercase().collect()
                }
                _ => key_label(key),
            },
            Mouse(MouseButton::Left) => "Click".into(),
            Mouse(button) => format!("{button:?} click"),
            Pad(button) => pad_label(button),
            _ => "?".into(),
        }
    }

    /// The first of `controls` on the device last used. A touch screen has none.
    pub fn best_label(&self, controls: &[Control]) -> Option<String> {
        if self.last_used == Device::Touch {
            return None;
        }
        let on_pad = self.last_used == Device::Gamepad;
        let best = controls.iter().find(|control| matches!(control, Pad(_)) == on_pad);
        best.map(|control| self.label(*control))
    }
}

fn key_label(key: KeyCode) -> String {
    use KeyCode::*;
    let name = format!("{key:?}");
    let label = match key {
        ArrowLeft => "←",
        ArrowRight => "→",
        ArrowUp => "↑",
        ArrowDown => "↓",
        Escape => "Esc",
        Comma => ",",
        Period => ".",
        BracketLeft => "[",
        BracketRight => "]",
        Backslash => "\\",
        Slash => "/",
        Minus => "-",
        Equal => "=",
        ShiftLeft => "Shift",
        ShiftRight => "R Shift",
        Quote => "'",
        Semicolon => ";",
        ControlLeft => "Ctrl",
        _ => name.trim_start_matches("Key").trim_start_matches("Digit"),
    };
    label.to_owned()
}

fn pad_label(button: GamepadButton) -> String {
    use GamepadButton::*;
    let label = match button {
        South => "(A)",
        East => "(B)",
        West => "(X)",
        North => "(Y)",
        LeftTrigger => "LB",
        RightTrigger => "RB",
        LeftTrigger2 => "LT",
        RightTrigger2 => "RT",
        LeftThumb => "L3",
        RightThumb => "R3",
        Select => "Back",
        DPadLeft => "◀",
        DPadRight => "▶",
        DPadUp => "▲",
        DPadDown => "▼",
        other => return format!("{other:?}"),
    };
    label.to_owned()
}
