//! The player's controls, and how a held key repeats.

use bevy_ecs::prelude::*;
use bevy_math::IVec2;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    fall::Phase,
    piece::Turn,
    play::{Early, Locked, Move, Moved, Play, Plays},
};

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
pub const ROTATE_180: Action = Action::new(
    "rotate_180",
    "Half turn",
    &[Key(KeyCode::KeyV), Key(KeyCode::KeyE), Pad(GamepadButton::West)],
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
pub const ACTIONS: [Action; 8] =
    [LEFT, RIGHT, ROTATE_CW, ROTATE_CCW, SOFT_DROP, HARD_DROP, HOLD, ROTATE_180];

pub const REPEAT_DELAY: Tunable<u32> = Tunable::whole("repeat_delay", 10, 0, 30)
    .about("Ticks before a held Left or Right repeats")
    .handling("Repeat delay");
pub const REPEAT_RATE: Tunable<u32> = Tunable::whole("repeat_rate", 2, 0, 15)
    .about("Ticks between repeats; 0 goes to the wall at once")
    .handling("Repeat rate");
pub const SOFT_DROP_RATE: Tunable<u32> = Tunable::whole("soft_drop_rate", 2, 0, 15)
    .about("Ticks a row in a soft drop; 0 goes to the floor at once")
    .handling("Soft drop");
pub const CHARGE_SURVIVES_PIECE: Tunable<bool> = Tunable::switch("charge_survives_piece", true)
    .about("A held key need not wait again for a new piece")
    .handling("Charge survives a new piece");
pub const CHARGE_SURVIVES_TAP: Tunable<bool> = Tunable::switch("charge_survives_tap", false)
    .about("A held key need not wait again after a tap the other way")
    .handling("Charge survives a tap back");

fn turn_of(action: Action) -> Option<Turn> {
    let turns =
        [(ROTATE_CW, Turn::Clockwise), (ROTATE_CCW, Turn::Anticlockwise), (ROTATE_180, Turn::Half)];
    turns.into_iter().find(|(own, _)| *own == action).map(|(_, turn)| turn)
}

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
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct HeldKeys {
    sideways: Option<(Side, u32)>,
    down: Option<u32>,
    /// The ticks of a side that has been overruled. The checksums are older than this.
    #[serde(skip)]
    overruled: u32,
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
pub fn time_held_keys(
    input: Res<Input>,
    options: Res<Options>,
    mut wells: Query<(&Player, &mut HeldKeys)>,
) {
    for (&player, mut held) in &mut wells {
        time_keys(&mut held, input.of(player), options.of(player));
    }
}

fn time_keys(held: &mut HeldKeys, input: &Input, options: &Options) {
    held.overruled = held.overruled.saturating_add(1);
    held.sideways = held.sideways.map(|(side, ticks)| (side, ticks.saturating_add(1)));
    held.down = held.down.map(|ticks| ticks.saturating_add(1));
    for gesture in input.gestures() {
        match *gesture {
            Gesture::Press(action) if action == SOFT_DROP => held.down = Some(0),
            Gesture::Release(action) if action == SOFT_DROP => held.down = None,
            Gesture::Press(action) => {
                if let Some(side) = Side::of(action) {
                    let before = held.sideways.replace((side, 0));
                    held.overruled = before.map_or(0, |(_, ticks)| ticks);
                }
            }
            Gesture::Release(action) => {
                if let Some((side, _)) = held.sideways.take_if(|(side, _)| side.action() == action)
                {
                    let other = side.other();
                    let ticks = if options.get(CHARGE_SURVIVES_TAP) { held.overruled } else { 0 };
                    held.sideways = input.held(other.action()).then_some((other, ticks));
                }
            }
            _ => {}
        }
    }
}

/// In the countdown even a tap waits for the first piece.
pub fn note_early_presses(input: Res<Input>, mut wells: Query<(&Player, &mut Early)>) {
    for (&player, mut early) in &mut wells {
        for gesture in input.of(player).gestures() {
            if let Gesture::Press(action) = *gesture {
                early.turn = turn_of(action).or(early.turn);
                early.hold |= action == HOLD;
            }
        }
    }
}

/// Acts on each press once, in the order made.
pub fn obey_presses(input: Res<Input>, mut plays: Plays) {
    plays.for_each(|play| obey(input.of(*play.well.player), play));
}

fn obey(input: &Input, play: &mut Play) {
    for gesture in input.gestures() {
        let action = match *gesture {
            Gesture::Press(action) => action,
            // A press that could not act waits only while its key is down.
            Gesture::Release(action) => {
                play.well.early.turn.take_if(|turn| Some(*turn) == turn_of(action));
                play.well.early.hold &= action != HOLD;
                continue;
            }
            _ => continue,
        };
        if play.phase() == Phase::Locked {
            break;
        } else if let Some(side) = Side::of(action) {
            play.well.presses.count += 1;
            play.shift(side.step(), 1);
        } else if let Some(turn) = turn_of(action).filter(|turn| play.turns().contains(turn)) {
            play.turn(turn);
        } else if action == SOFT_DROP {
            play.soft_drop(steps_due(0, play.options.get(SOFT_DROP_RATE)));
        } else if action == HARD_DROP {
            play.hard_drop();
        } else if action == HOLD {
            play.hold();
        }
    }
}

pub fn lose_charge(
    options: Res<Options>,
    mut locks: MessageReader<Locked>,
    mut moves: MessageReader<Moved>,
    mut wells: Query<(&Player, &mut HeldKeys)>,
) {
    let holds = moves.read().filter(|moved| matches!(moved.how, Move::Held));
    let mut with_new_pieces: Vec<_> = holds.map(|moved| moved.by).collect();
    with_new_pieces.extend(locks.read().map(|locked| locked.by));
    for (player, mut held) in &mut wells {
        if with_new_pieces.contains(player) && !options.of(*player).get(CHARGE_SURVIVES_PIECE) {
            held.sideways = held.sideways.map(|(side, _)| (side, 0));
            held.overruled = 0;
        }
    }
}

pub fn repeat_held_keys(mut plays: Plays) {
    plays.for_each(repeat_keys);
}

fn repeat_keys(play: &mut Play) {
    let held = play.well.held_keys;
    let options = play.options;
    if play.phase() == Phase::Locked {
        return;
    }
    if let Some((side, held_ticks)) = held.sideways
        && let Some(ticks) = held_ticks.checked_sub(options.get(REPEAT_DELAY))
    {
        match options.get(REPEAT_RATE) {
            0 => play.sweep(side.step(), held.soft_drop_rows_a_tick(options)),
            // With no delay, the press itself was the first step.
            _ if held_ticks == 0 => {}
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
