//! The five states and the table between them.
//!
//! Any system may write a [`Signal`]. The kit applies them in one place, at the end of the tick,
//! by the first row that matches.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::FIRE;

/// How long the ship's explosion lasts.
pub const WRECK_TICKS: u32 = 100;
/// Victory comes on screen only after this, so that the last of the firing cannot dismiss it.
const VICTORY_TICKS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Loading,
    GetReady,
    Playing,
    Dead,
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    FieldSet,
    Launch,
    ShipHit,
    FieldClear,
    ShipLeft,
    NextWave,
    Retry,
    EnoughWins,
    BothReady,
}

impl MachineState for Flow {
    type Signal = Cause;

    fn condition(cause: Cause) -> String {
        match cause {
            Cause::FieldSet => "field set",
            Cause::Launch => "fire",
            Cause::ShipHit => "ship hit",
            Cause::FieldClear => "all clear",
            Cause::ShipLeft => "life left",
            Cause::NextWave => "next wave",
            Cause::Retry => "retry",
            Cause::EnoughWins => "enough wins",
            Cause::BothReady => "both ready",
        }
        .to_owned()
    }
}

/// `ShipHit` stands above `FieldClear`, so it wins when both come in one tick.
pub const CLASSIC: Table<Flow> = Table::new(
    "flow",
    Flow::Loading,
    &[
        (Flow::Loading, Cause::FieldSet, Flow::GetReady),
        (Flow::GetReady, Cause::Launch, Flow::Playing),
        (Flow::Playing, Cause::ShipHit, Flow::Dead),
        (Flow::Playing, Cause::FieldClear, Flow::Won),
        (Flow::Dead, Cause::ShipLeft, Flow::GetReady),
        (Flow::Dead, Cause::Retry, Flow::Loading),
        (Flow::Won, Cause::Retry, Flow::Loading),
    ],
);

/// The same but for the last row: here `Won` is the breather between two waves.
pub const ARCADE: Table<Flow> = Table::new(
    "flow",
    Flow::Loading,
    &[
        (Flow::Loading, Cause::FieldSet, Flow::GetReady),
        (Flow::GetReady, Cause::Launch, Flow::Playing),
        (Flow::Playing, Cause::ShipHit, Flow::Dead),
        (Flow::Playing, Cause::FieldClear, Flow::Won),
        (Flow::Dead, Cause::ShipLeft, Flow::GetReady),
        (Flow::Dead, Cause::Retry, Flow::Loading),
        (Flow::Won, Cause::NextWave, Flow::Playing),
    ],
);

/// How long the two ships of a duel wait before each round.
pub const COUNTDOWN_TICKS: u32 = 120;

/// Here `Dead` ends a round, and `Won` the match.
pub const DUEL: Table<Flow> = Table::new(
    "flow",
    Flow::Loading,
    &[
        (Flow::Playing, Cause::ShipHit, Flow::Dead),
        (Flow::Dead, Cause::EnoughWins, Flow::Won),
        (Flow::Dead, Cause::BothReady, Flow::Loading),
        (Flow::Won, Cause::BothReady, Flow::Loading),
    ],
)
.timed(&[(Flow::Loading, 1, Flow::GetReady), (Flow::GetReady, COUNTDOWN_TICKS, Flow::Playing)]);

/// A run condition: things move. Until the player is ready they are frozen.
pub fn in_motion(flow: Single<&Machine<Flow>>) -> bool {
    flow.state().moves()
}

/// A run condition: the ship answers its controls.
pub fn under_control(flow: Single<&Machine<Flow>>, score: Res<Score>) -> bool {
    matches!(flow.state(), Flow::Playing | Flow::Won) && score.outcome.is_none()
}

/// A run condition: the round has been won or lost.
pub fn round_is_over(score: Res<Score>) -> bool {
    score.outcome.is_some()
}

impl Flow {
    pub fn moves(self) -> bool {
        !matches!(self, Self::Loading | Self::GetReady)
    }
}

/// How the round ended, once that is on screen.
pub fn ending(flow: &Machine<Flow>, score: &Score) -> Option<Outcome> {
    score.outcome.filter(|_| flow.age() >= VICTORY_TICKS)
}

pub fn empty_field(mut commands: Commands, objects: Query<Entity, With<Position>>) {
    for object in &objects {
        commands.entity(object).despawn();
    }
}

pub fn start_play(
    flow: Single<&Machine<Flow>>,
    input: Res<Input>,
    score: Res<Score>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    let cause = match flow.state() {
        Flow::Loading => Cause::FieldSet,
        // `pressed`, not `held`: a key that is still down from before does not count.
        _ if !input.pressed(FIRE) => return,
        Flow::GetReady => {
            cues.play(Sound::Start);
            Cause::Launch
        }
        _ if ending(&flow, &score).is_some() => {
            cues.play(Sound::Count);
            Cause::Retry
        }
        _ => return,
    };
    signals.write(Signal(cause));
}
