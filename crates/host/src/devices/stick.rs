//! The sticks of a gamepad. The left one also counts as the direction pad.

use bevy::prelude::*;

const DIRECTIONS: [(GamepadButton, Vec2); 4] = [
    (GamepadButton::DPadLeft, Vec2::NEG_X),
    (GamepadButton::DPadRight, Vec2::X),
    (GamepadButton::DPadUp, Vec2::NEG_Y),
    (GamepadButton::DPadDown, Vec2::Y),
];

#[derive(Default)]
pub struct Sticks {
    tilts: [Vec2; 2],
    dead_zone: f32,
    down: [bool; 4],
}

impl Sticks {
    pub fn tilts(&self) -> [Vec2; 2] {
        self.tilts.map(|tilt| if tilt.length() > self.dead_zone { tilt } else { Vec2::ZERO })
    }

    /// Takes an axis's new value, and returns the directions that went down or up.
    pub fn tilt(
        &mut self,
        axis: GamepadAxis,
        value: f32,
        dead_zone: f32,
    ) -> Vec<(GamepadButton, bool)> {
        self.dead_zone = dead_zone;
        match axis {
            GamepadAxis::LeftStickX => self.tilts[0].x = value,
            GamepadAxis::LeftStickY => self.tilts[0].y = -value,
            GamepadAxis::RightStickX => self.tilts[1].x = value,
            GamepadAxis::RightStickY => self.tilts[1].y = -value,
            _ => {}
        }
        let tilt = self.tilts[0];
        let mut changes = Vec::new();
        for ((button, direction), down) in DIRECTIONS.into_iter().zip(&mut self.down) {
            // A push to the side that strays a little upwards must not drop a piece.
            let needed = dead_zone.max(0.6 * tilt.length());
            // Letting go takes a little more than pressing did, so the edge does not chatter.
            let pushed = tilt.dot(direction) > if *down { 0.8 * needed } else { needed };
            if std::mem::replace(down, pushed) != pushed {
                changes.push((button, pushed));
            }
        }
        changes
    }
}
