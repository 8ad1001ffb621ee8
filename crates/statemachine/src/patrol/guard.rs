//! The guard walks round the edge of the field, clockwise, for ever.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use super::{FAR, NEAR};

pub const START: Vec2 = Vec2::splat(NEAR);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Right,
    Down,
    Left,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Border {
    Right,
    Bottom,
    Left,
    Top,
}

pub const GUARD: Table<Guard> = Table::new(
    "guard",
    Guard::Right,
    &[
        (Guard::Right, Border::Right, Guard::Down),
        (Guard::Down, Border::Bottom, Guard::Left),
        (Guard::Left, Border::Left, Guard::Up),
        (Guard::Up, Border::Top, Guard::Right),
    ],
);

impl MachineState for Guard {
    type Signal = Border;

    fn condition(border: Border) -> String {
        match border {
            Border::Right => format!("x ≥ {FAR}"),
            Border::Bottom => format!("y ≥ {FAR}"),
            Border::Left => format!("x ≤ {NEAR}"),
            Border::Top => format!("y ≤ {NEAR}"),
        }
    }
}

/// In a tick the guard either changes state or moves, never both.
pub fn move_guard(guard: Single<(&mut Machine<Guard>, &mut Position)>, mut cues: ResMut<Cues>) {
    let (mut machine, mut at) = guard.into_inner();
    let (step, has_arrived, border) = match machine.state() {
        Guard::Right => (Vec2::X, at.x >= FAR, Border::Right),
        Guard::Down => (Vec2::Y, at.y >= FAR, Border::Bottom),
        Guard::Left => (Vec2::NEG_X, at.x <= NEAR, Border::Left),
        Guard::Up => (Vec2::NEG_Y, at.y <= NEAR, Border::Top),
    };
    if has_arrived {
        machine.signal(border);
        cues.play(Sound::Turn.level(0.4));
    } else {
        at.0 += step;
    }
}
