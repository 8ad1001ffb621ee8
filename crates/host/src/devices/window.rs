//! Listens to the window: keyboard, mouse, touch and focus.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key as Meaning, KeyboardInput},
        mouse::{MouseScrollUnit, MouseWheel},
    },
    prelude::*,
    window::{Ime, WindowEvent},
};
use glass_kit::Control::{Key, Mouse};

use super::{
    event::{Device, InputEvent},
    state::{CHORD_KEYS, Devices, Source},
    typing::{Edit, Modifiers},
};

/// How far one notch of a wheel scrolls, where that is given in the window system's pixels.
const POINTS_A_NOTCH: f32 = 100.0;
/// Browsers that count in lines scroll three for a notch.
const LINES_A_NOTCH: f32 = if cfg!(target_arch = "wasm32") { 3.0 } else { 1.0 };

pub fn listen(
    mut events: MessageReader<WindowEvent>,
    mut devices: ResMut<Devices>,
    windows: Query<&Window>,
) {
    for event in events.read() {
        let heard = match event {
            WindowEvent::KeyboardInput(input) => {
                devices.hear_key(input);
                continue;
            }
            WindowEvent::MouseButtonInput(input) => {
                let down = input.state == ButtonState::Pressed;
                devices.change(Source::Window, Mouse(input.button), down);
                continue;
            }
            WindowEvent::Ime(Ime::Preedit { value, .. }) => {
                InputEvent::Edit(Edit::Compose(value.clone()))
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => {
                InputEvent::Edit(Edit::Type(value.clone()))
            }
            WindowEvent::CursorMoved(moved) => InputEvent::Cursor(moved.position),
            WindowEvent::MouseWheel(wheel) => InputEvent::Wheel(notches(
                wheel,
                windows.get(wheel.window).map_or(1.0, Window::scale_factor),
            )),
            WindowEvent::TouchInput(touch) => {
                devices.last_used = Device::Touch;
                InputEvent::Touch(touch.id, touch.phase, touch.position)
            }
            WindowEvent::WindowFocused(window) if window.focused => {
                devices.focused = Some(true);
                InputEvent::Returned
            }
            // Some systems open every window with word that it lacks the focus.
            WindowEvent::WindowFocused(_) if devices.focused == Some(true) => {
                devices.focused = Some(false);
                devices.interrupt();
                continue;
            }
            WindowEvent::WindowOccluded(window) if window.occluded => {
                devices.hidden = true;
                devices.interrupt();
                continue;
            }
            WindowEvent::WindowOccluded(_) => {
                devices.hidden = false;
                InputEvent::Returned
            }
            _ => continue,
        };
        devices.waiting.push_back(heard);
    }
}

fn notches(wheel: &MouseWheel, pixels_a_point: f32) -> f32 {
    match wheel.unit {
        MouseScrollUnit::Line => wheel.y / LINES_A_NOTCH,
        MouseScrollUnit::Pixel => wheel.y / pixels_a_point / POINTS_A_NOTCH,
    }
}

impl Devices {
    fn hear_key(&mut self, input: &KeyboardInput) {
        let key = input.key_code;
        if input.state == ButtonState::Released {
            return self.change(Source::Window, Key(key), false);
        }
        if let Meaning::Character(text) = &input.logical_key {
            self.learn_letter(key, text);
        }
        let modifiers = self.modifiers();
        self.waiting.extend(Edit::of(input, modifiers).map(InputEvent::Edit));
        if input.repeat {
            return;
        }
        if !self.is_chord(key) {
            self.change(Source::Window, Key(key), true);
        } else if modifiers.alt && key == KeyCode::Enter {
            self.waiting.push_back(InputEvent::AltEnter);
        }
    }

    /// Whether a key that goes down now is part of a shortcut, and so not itself.
    fn is_chord(&self, key: KeyCode) -> bool {
        let chord_keys = CHORD_KEYS.as_flattened();
        let makes_chord =
            |held: &KeyCode| self.is_down(Key(*held)) && !self.bound_modifiers.contains(held);
        !chord_keys.contains(&key) && chord_keys.iter().any(makes_chord)
    }

    fn modifiers(&self) -> Modifiers {
        let is_down = |pair: [KeyCode; 2]| pair.into_iter().any(|key| self.is_down(Key(key)));
        let [control, alt, meta] = CHORD_KEYS.map(is_down);
        Modifiers { shift: is_down([KeyCode::ShiftLeft, KeyCode::ShiftRight]), control, alt, meta }
    }
}
