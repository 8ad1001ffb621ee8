//! Listens to the gamepads. Any of them can play, and one at rest takes nothing from another.

use bevy::{
    input::gamepad::{GamepadConnection, RawGamepadEvent},
    prelude::*,
};
use glass_kit::Control::Pad;

use super::state::{Devices, Source};

const USUAL_DEAD_ZONE: f32 = 0.3;

pub fn listen(mut events: MessageReader<RawGamepadEvent>, mut devices: ResMut<Devices>) {
    for event in events.read() {
        match event {
            RawGamepadEvent::Connection(pad)
                if pad.connection == GamepadConnection::Disconnected =>
            {
                devices.unplugged.push(pad.gamepad);
                devices.interrupt();
            }
            RawGamepadEvent::Connection(pad) => devices.unplugged.retain(|it| *it != pad.gamepad),
            // Gamepads are heard whichever window has the focus.
            _ if devices.is_away() => {}
            RawGamepadEvent::Button(input) => {
                let source = Source::Buttons(input.gamepad);
                // A trigger that hovers at one depth must not chatter.
                let was_down = devices.down.contains(&(source, Pad(input.button)));
                let threshold = if was_down { 0.35 } else { 0.55 };
                devices.change(source, Pad(input.button), input.value > threshold);
            }
            RawGamepadEvent::Axis(input) => {
                let dead_zone = devices.dead_zone.unwrap_or(USUAL_DEAD_ZONE);
                let sticks = devices.sticks.entry(input.gamepad).or_default();
                for (button, down) in sticks.tilt(input.axis, input.value, dead_zone) {
                    devices.change(Source::Stick(input.gamepad), Pad(button), down);
                }
            }
        }
    }
}
