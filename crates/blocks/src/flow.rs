//! The states of a round of the full game, and each mode's table between them.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{steer::HARD_DROP, stray_drop::DropGuard};

pub const COUNTS: u32 = 3;
pub const TICKS_A_COUNT: u32 = 40;
/// A round often ends amid a flurry of drops, and none of those should start the next.
pub const RETRY_GUARD_TICKS: u32 = 60;
/// How long an autopilot leaves the end on screen.
pub const LINGER_TICKS: u32 = 150;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    Countdown,
    Playing,
    /// Only in `versus`, where a match has several.
    RoundOver,
    GameOver,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlowSignal {
    CountedDown,
    GoalReached,
    TimeUp,
    NoRoom,
    Retry,
    EnoughWins,
    BothReady,
}

impl MachineState for Flow {
    type Signal = FlowSignal;

    fn condition(signal: FlowSignal) -> String {
        match signal {
            FlowSignal::CountedDown => "3, 2, 1",
            FlowSignal::GoalReached => "rows cleared",
            FlowSignal::TimeUp => "time up",
            FlowSignal::NoRoom => "no room",
            FlowSignal::Retry => "drop pressed",
            FlowSignal::EnoughWins => "enough wins",
            FlowSignal::BothReady => "both ready",
        }
        .into()
    }
}

pub const MARATHON: Table<Flow> = Table::new(
    "flow",
    Flow::Countdown,
    &[
        (Flow::Countdown, FlowSignal::CountedDown, Flow::Playing),
        (Flow::Playing, FlowSignal::NoRoom, Flow::GameOver),
        (Flow::GameOver, FlowSignal::Retry, Flow::Countdown),
    ],
);

/// The goal comes first, so the last row counts even if it leaves no room for another piece.
pub const SPRINT: Table<Flow> = Table::new(
    "flow",
    Flow::Countdown,
    &[
        (Flow::Countdown, FlowSignal::CountedDown, Flow::Playing),
        (Flow::Playing, FlowSignal::GoalReached, Flow::Won),
        (Flow::Playing, FlowSignal::NoRoom, Flow::GameOver),
        (Flow::Won, FlowSignal::Retry, Flow::Countdown),
        (Flow::GameOver, FlowSignal::Retry, Flow::Countdown),
    ],
);

pub const ULTRA: Table<Flow> = Table::new(
    "flow",
    Flow::Countdown,
    &[
        (Flow::Countdown, FlowSignal::CountedDown, Flow::Playing),
        (Flow::Playing, FlowSignal::TimeUp, Flow::Won),
        (Flow::Playing, FlowSignal::NoRoom, Flow::GameOver),
        (Flow::Won, FlowSignal::Retry, Flow::Countdown),
        (Flow::GameOver, FlowSignal::Retry, Flow::Countdown),
    ],
);

pub const VERSUS: Table<Flow> = Table::new(
    "flow",
    Flow::Countdown,
    &[
        (Flow::Countdown, FlowSignal::CountedDown, Flow::Playing),
        (Flow::Playing, FlowSignal::NoRoom, Flow::RoundOver),
        (Flow::RoundOver, FlowSignal::EnoughWins, Flow::Won),
        (Flow::RoundOver, FlowSignal::BothReady, Flow::Countdown),
        (Flow::Won, FlowSignal::BothReady, Flow::Countdown),
    ],
);

pub fn count_down(
    flow: Single<&Machine<Flow>>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    if flow.age() >= COUNTS * TICKS_A_COUNT {
        signals.write(Signal(FlowSignal::CountedDown));
        cues.play(Sound::Start);
    } else if flow.age() % TICKS_A_COUNT == 1 {
        cues.play(Sound::Count);
    }
}

pub fn offers_retry(flow: &Machine<Flow>, guard: &DropGuard) -> bool {
    let has_ended = matches!(flow.state(), Flow::GameOver | Flow::Won);
    has_ended && flow.age() >= RETRY_GUARD_TICKS && !guard.is_up()
}

pub fn ask_to_retry(
    input: Res<Input>,
    guard: Single<&DropGuard>,
    flow: Single<&Machine<Flow>>,
    mut signals: MessageWriter<Signal<Flow>>,
) {
    if offers_retry(&flow, &guard) && input.pressed(HARD_DROP) {
        signals.write(Signal(FlowSignal::Retry));
    }
}

pub fn lose(mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Lost);
    cues.play(Sound::GameOver);
    cues.shake(0.5);
}

pub fn win(mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Won);
    cues.play(Sound::Victory);
}
