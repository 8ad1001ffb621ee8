//! The five keys that a scene can read.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::words;

/// In the order of [`words::Key::ALL`].
pub const ACTIONS: [Action; 5] = [
    Action::new("space", "Space", &[Key(KeyCode::Space), Pad(GamepadButton::South)]),
    Action::new(
        "left",
        "Left",
        &[Key(KeyCode::ArrowLeft), Key(KeyCode::KeyA), Pad(GamepadButton::DPadLeft)],
    ),
    Action::new(
        "right",
        "Right",
        &[Key(KeyCode::ArrowRight), Key(KeyCode::KeyD), Pad(GamepadButton::DPadRight)],
    ),
    Action::new(
        "up",
        "Up",
        &[Key(KeyCode::ArrowUp), Key(KeyCode::KeyW), Pad(GamepadButton::DPadUp)],
    ),
    Action::new(
        "down",
        "Down",
        &[Key(KeyCode::ArrowDown), Key(KeyCode::KeyS), Pad(GamepadButton::DPadDown)],
    ),
];

/// The action that a scene knows as this key.
pub fn action_of(key: words::Key) -> Action {
    ACTIONS[key as usize]
}

/// What the keys did in this tick, read once for all actors.
#[derive(Clone, Copy)]
pub struct Keys {
    pub pressed: [bool; 5],
    pub released: [bool; 5],
    /// Each of x and y is -1, 0 or 1.
    pub way: Vec2,
}

impl Keys {
    pub fn of(input: &Input) -> Self {
        let push = |key| f32::from(input.active(action_of(key)));
        Self {
            pressed: ACTIONS.map(|action| input.pressed(action)),
            released: ACTIONS.map(|action| input.released(action)),
            way: vec2(
                push(words::Key::Right) - push(words::Key::Left),
                push(words::Key::Down) - push(words::Key::Up),
            ),
        }
    }
}

/// No autopilot can know what a scene wants, so this one tries each key in turn, at uneven times.
pub fn try_the_keys(InMut(hands): InMut<Hands>, tick: Res<Tick>) {
    const TICKS_A_TRY: u32 = 25;
    if tick.0.is_multiple_of(TICKS_A_TRY) {
        let mut dice = Random::new(tick.0.into());
        for action in ACTIONS {
            hands.hold(action, dice.chance(0.35));
        }
    }
}
