//! The player's controls, and how a held key repeats.

use bevy_ecs::prelude::*;
use bevy_math::IVec2;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{fall::Phase, piece::Turn, play::Play};

pub const LEFT: Action = Action::new(
    "left",
    "Left",
    &[Key(KeyCode::ArrowLeft), Key(KeyCode::KeyA), Pad(GamepadButton::DPadLeft)],
);
pub const RIGHT: Action = Action::new(
    "right",
    "Right",
    &[Key(KeyCode::ArrowRight), Key(KeyCode::KeyD), Pad(GamepadButton::DPadRight)],
);
pub const ROTATE_CW: Action = Action::new(
    "rotate_cw",
    "Turn",
    &[Key(KeyCode::ArrowUp), Key(KeyCode::KeyX), Key(KeyCode::KeyW), Pad(GamepadButton::South)],
);
pub const ROTATE_CCW: Action = Action::new(
    "rotate_ccw",
    "Turn back",
    &[Key(KeyCode::KeyZ), Key(KeyCode::KeyQ), Pad(GamepadButton::East)],
);
pub const SOFT_DROP: Action = Action::new(
    "soft_drop",
    "Lower",
    &[Key(KeyCode::ArrowDown), Key(KeyCode::KeyS), Pad(GamepadButton::DPadDown)],
);
pub const HARD_DROP: Action = Action::new(
    "hard_drop",
    "Drop",
    &[Key(KeyCode::Space), Pad(GamepadButton::North), Pad(GamepadButton::DPadUp)],
);
pub const HOLD: Action = Action::new(
    "hold",
    "Hold",
    &[
        Key(KeyCode::KeyC),
        Key(KeyCode::ShiftLeft),
        Pad(GamepadButton::LeftTrigger),
        Pad(GamepadButton::RightTrigger),
    ],
);
pub const ACTIONS: [Action; 7] = [LEFT, RIGHT, ROTATE_CW, ROTATE_CCW, SOFT_DROP, HARD_DROP, HOLD];

pub const REPEAT_DELAY: Tunable<u32> = Tunable::whole("repeat_delay", 10, 1, 30)
    .about("Ticks before a held Left or Right repeats")
    .fair();
pub const REPEAT_RATE: Tunable<u32> = Tunable::whole("repeat_rate", 2, 0, 15)
    .about("Ticks between repeats; 0 goes to the wall at once")
    .fair();
pub const SOFT_DROP_RATE: Tunable<u32> = Tunable::whole("soft_drop_rate", 2, 0, 15)
    .about("Ticks a row in a soft drop; 0 goes to the floor at once")
    .fair();

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Side {
    Left,
    Right,
}

impl Side {
    fn of(action: Action) -> Option<Self> {
        [Self::Left, Self::Right].into_iter().find(|side| side.action() == action)
    }

    fn action(self) -> Action {
        if self == Self::Left { LEFT } else { RIGHT }
    }

    fn step(self) -> IVec2 {
        if self == Self::Left { IVec2::NEG_X } else { IVec2::X }
    }

    fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// The keys that repeat, each with the ticks since it went down.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct HeldKeys {
    sideways: Option<(Side, u32)>,
    down: Option<u32>,
}

impl HeldKeys {
    /// The whole rows that a held soft drop brings in every tick.
    fn soft_drop_rows_a_tick(&self, options: &Options) -> u32 {
        match (self.down, options.get(SOFT_DROP_RATE)) {
            (Some(_), 0) => u32::MAX,
            (Some(_), 1) => 1,
            _ => 0,
        }
    }
}

/// The side pressed last wins, and when it is let go the other takes over if it is still held.
/// This runs in the countdown too, so that a repeat can be under way as the first piece appears.
pub fn time_held_keys(input: Res<Input>, mut held: ResMut<HeldKeys>) {
    held.sideways = held.sideways.map(|(side, ticks)| (side, ticks.saturating_add(1)));
    held.down = held.down.map(|ticks| ticks.saturating_add(1));
    for gesture in input.gestures() {
        match *gesture {
            Gesture::Press(action) if action == SOFT_DROP => held.down = Some(0),
            Gesture::Release(action) if action == SOFT_DROP => held.down = None,
            Gesture::Press(action) => {
                held.sideways = Side::of(action).map(|side| (side, 0)).or(held.sideways);
            }
            Gesture::Release(action) => {
                if let Some((side, _)) = held.sideways.take_if(|(side, _)| side.action() == action)
                {
                    let other = side.other();
                    held.sideways =
                        if input.held(other.action()) { Some((other, 0)) } else { None };
                }
            }
            _ => {}
        }
    }
}

/// Acts on each press once, in the order made.
pub fn obey_presses(input: Res<Input>, options: Res<Options>, mut play: Play) {
    for gesture in input.gestures() {
        let Gesture::Press(action) = *gesture else { continue };
        if play.phase() == Phase::Locked {
            break;
        } else if let Some(side) = Side::of(action) {
            play.shift(side.step(), 1);
        } else if action == ROTATE_CW {
            play.turn(Turn::Clockwise);
        } else if action == ROTATE_CCW {
            play.turn(Turn::Anticlockwise);
        } else if action == SOFT_DROP {
            play.soft_drop(steps_due(0, options.get(SOFT_DROP_RATE)));
        } else if action == HARD_DROP {
            play.hard_drop();
        } else if action == HOLD {
            play.hold();
        }
    }
}

pub fn repeat_held_keys(held: Res<HeldKeys>, options: Res<Options>, mut play: Play) {
    if play.phase() == Phase::Locked {
        return;
    }
    if let Some((side, ticks)) = held.sideways
        && let Some(ticks) = ticks.checked_sub(options.get(REPEAT_DELAY))
    {
        match options.get(REPEAT_RATE) {
            0 => play.sweep(side.step(), held.soft_drop_rows_a_tick(&options)),
            rate => play.shift(side.step(), steps_due(ticks, rate)),
        }
    }
    if let Some(ticks @ 1..) = held.down {
        play.soft_drop(steps_due(ticks, options.get(SOFT_DROP_RATE)));
    }
}

/// One step in every `rate` ticks, or as many as there is room for at a rate of 0.
fn steps_due(ticks: u32, rate: u32) -> u32 {
    if rate == 0 {
        u32::MAX
    } else if ticks.is_multiple_of(rate) {
        1
    } else {
        0
    }
}
