//! Keyboard, mouse, touch and gamepads as one ordered list of what the player did.

mod layout;
pub mod names;
mod stick;

use std::{collections::VecDeque, time::Duration};

use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, RawGamepadEvent},
        keyboard::Key as Meaning,
        mouse::MouseScrollUnit,
        touch::TouchPhase,
    },
    platform::collections::HashMap,
    prelude::*,
    window::{Ime, WindowEvent},
};
use glass_kit::Control::{self, Key, Mouse, Pad};

use crate::{Step, settings::Settings, ui::Ui};

/// The controls that open and close the pause menu. They cannot be rebound.
pub const MENU: [Control; 3] =
    [Key(KeyCode::Escape), Pad(GamepadButton::Start), Pad(GamepadButton::Select)];
/// A menu takes this many frames to answer a press with new widgets.
const MENU_FRAMES: u8 = 2;

/// One thing done. Places are in interface units.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Down(Control),
    Up(Control),
    Cursor(Vec2),
    /// Notches of the wheel, away from the player.
    Wheel(f32),
    Touch(u64, TouchPhase, Vec2),
    Typed(String),
    /// The window lost the focus, or a gamepad was unplugged.
    Interrupted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

#[derive(Resource, Default)]
pub struct Devices {
    waiting: VecDeque<Deed>,
    rest_frames: u8,
    deeds: Vec<Deed>,
    held: Vec<Control>,
    /// What the hardware last said is down, which is ahead of `held` while deeds are waiting.
    down: Vec<Control>,
    cursor: Option<Vec2>,
    sticks: stick::Sticks,
    letters: HashMap<KeyCode, char>,
    last_used: Device,
    last_deed: Duration,
    last_pointing: Option<Duration>,
    /// Unknown until the window system first says so.
    focused: Option<bool>,
    hidden: bool,
    touched: bool,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Devices { letters: layout::letters().collect(), ..default() });
    app.add_systems(
        Update,
        (listen_to_window, listen_to_gamepads, deal).chain().in_set(Step::Input),
    );
}

impl Devices {
    /// This frame's deeds, in order.
    pub fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    pub fn presses(&self) -> impl Iterator<Item = Control> {
        self.deeds
            .iter()
            .filter_map(|deed| if let Deed::Down(it) = deed { Some(*it) } else { None })
    }

    pub fn held(&self) -> &[Control] {
        &self.held
    }

    /// Whether a control is held, with no release waiting for its turn.
    pub fn stays_down(&self, control: Control) -> bool {
        self.held.contains(&control)
            && !self.waiting.iter().any(|deed| matches!(deed, Deed::Up(it) if *it == control))
    }

    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// The left and the right stick, y down, and zero within the dead zone.
    pub fn sticks(&self) -> [Vec2; 2] {
        self.sticks.tilts()
    }

    pub fn last_used(&self) -> Device {
        self.last_used
    }

    /// When the player last did anything.
    pub fn last_deed(&self) -> Duration {
        self.last_deed
    }

    /// When the mouse last moved.
    pub fn last_pointing(&self) -> Option<Duration> {
        self.last_pointing
    }

    /// Whether anything has been pressed yet.
    pub fn was_touched(&self) -> bool {
        self.touched
    }

    /// Whether the window is hidden, or has lost the focus.
    pub fn is_away(&self) -> bool {
        self.hidden || self.focused == Some(false)
    }

    fn change(&mut self, control: Control, down: bool) {
        if down == self.down.contains(&control) {
            return;
        }
        if down {
            self.down.push(control);
            self.last_used =
                if matches!(control, Pad(_)) { Device::Gamepad } else { Device::Keyboard };
        } else {
            self.down.retain(|held| *held != control);
        }
        self.waiting.push_back(if down { Deed::Down(control) } else { Deed::Up(control) });
    }

    fn interrupt(&mut self) {
        self.waiting.push_back(Deed::Interrupted);
        self.sticks = default();
        for control in self.down.clone() {
            self.change(control, false);
        }
    }
}

fn listen_to_window(
    mut events: MessageReader<WindowEvent>,
    mut devices: ResMut<Devices>,
    ui: Res<Ui>,
) {
    let to_units = |at: Vec2| at / ui.viewport().points_a_unit();
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                let down = input.state == ButtonState::Pressed;
                if let Meaning::Character(text) = &input.logical_key {
                    devices.learn_letter(input.key_code, text);
                }
                if !input.repeat {
                    devices.change(Key(input.key_code), down);
                }
                if let Some(text) = input.text.as_ref().filter(|_| down) {
                    devices.waiting.push_back(Deed::Typed(text.to_string()));
                }
            }
            WindowEvent::Ime(Ime::Commit { value, .. }) => {
                devices.waiting.push_back(Deed::Typed(value.clone()));
            }
            WindowEvent::MouseButtonInput(input) => {
                devices.change(Mouse(input.button), input.state == ButtonState::Pressed);
            }
            WindowEvent::CursorMoved(moved) => {
                devices.waiting.push_back(Deed::Cursor(to_units(moved.position)));
            }
            WindowEvent::MouseWheel(wheel) => {
                let notch = if wheel.unit == MouseScrollUnit::Line { 1.0 } else { 100.0 };
                devices.waiting.push_back(Deed::Wheel(wheel.y / notch));
            }
            WindowEvent::TouchInput(touch) => {
                devices.last_used = Device::Touch;
                devices.waiting.push_back(Deed::Touch(
                    touch.id,
                    touch.phase,
                    to_units(touch.position),
                ));
            }
            WindowEvent::WindowFocused(window) if window.focused => devices.focused = Some(true),
            // Some systems open every window with word that it lacks the focus.
            WindowEvent::WindowFocused(_) if devices.focused == Some(true) => {
                devices.focused = Some(false);
                devices.interrupt();
            }
            WindowEvent::WindowOccluded(window) => {
                devices.hidden = window.occluded;
                if window.occluded {
                    devices.interrupt();
                }
            }
            _ => {}
        }
    }
}

fn listen_to_gamepads(
    mut events: MessageReader<RawGamepadEvent>,
    mut devices: ResMut<Devices>,
    settings: Res<Settings>,
) {
    for event in events.read() {
        match event {
            RawGamepadEvent::Connection(pad)
                if pad.connection == GamepadConnection::Disconnected =>
            {
                devices.interrupt();
            }
            // Gamepads are heard whichever window has the focus.
            _ if devices.is_away() => {}
            RawGamepadEvent::Button(input) => {
                // A trigger that hovers at one depth must not chatter.
                let threshold = if devices.down.contains(&Pad(input.button)) { 0.35 } else { 0.55 };
                devices.change(Pad(input.button), input.value > threshold);
            }
            RawGamepadEvent::Axis(input) => {
                let dead_zone = settings.dead_zone as f32 / 100.0;
                for (button, down) in devices.sticks.tilt(input.axis, input.value, dead_zone) {
                    devices.change(Pad(button), down);
                }
            }
            RawGamepadEvent::Connection(_) => {}
        }
    }
}

/// A game gets all that is waiting. A menu gets one press at a time, so that a quick run of keys
/// reaches each screen that it opens.
fn deal(mut devices: ResMut<Devices>, ui: Res<Ui>, time: Res<Time<Real>>) {
    let devices = &mut *devices;
    devices.deeds.clear();
    devices.rest_frames = devices.rest_frames.saturating_sub(1);
    while devices.rest_frames == 0
        && let Some(deed) = devices.waiting.pop_front()
    {
        match deed {
            Deed::Down(control) => {
                devices.held.push(control);
                if ui.is_navigable() || MENU.contains(&control) {
                    devices.rest_frames = MENU_FRAMES;
                }
            }
            Deed::Up(control) => devices.held.retain(|held| *held != control),
            Deed::Cursor(at) => {
                (devices.cursor, devices.last_pointing) = (Some(at), Some(time.elapsed()))
            }
            _ => {}
        }
        devices.touched |= matches!(deed, Deed::Down(_) | Deed::Touch(..));
        devices.deeds.push(deed);
    }
    if !devices.deeds.is_empty() || !devices.held.is_empty() {
        devices.last_deed = time.elapsed();
    }
}
