//! The four states of a game, the table between them, and the player's lives.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::cannon::{self, FIRE};

pub const LIVES: Tunable<u32> =
    Tunable::whole("lives", 3, 1, 6).about("The cannons that you start with").needs_restart();

pub const EXTRA_LIFE_POINTS: u64 = 1500;
pub const WRECK_TICKS: u32 = 90;
/// Fire is usually being mashed as a game ends, and that should not start the next.
pub const RETRY_GUARD_TICKS: u32 = 45;
/// A retry takes one press, so it waits only this long before play begins.
const READY_TICKS: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    WaitForNewGame,
    InGame,
    LostALife,
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlowSignal {
    Start,
    FleetLanded,
    CannonHit,
    LifeLeft,
    NoLifeLeft,
    Retry,
    BothReady,
}

impl MachineState for Flow {
    type Signal = FlowSignal;

    fn condition(signal: FlowSignal) -> String {
        match signal {
            FlowSignal::Start => "fire, or a retry",
            FlowSignal::FleetLanded => "fleet lands",
            FlowSignal::CannonHit => "cannon hit",
            FlowSignal::LifeLeft => "a life left",
            FlowSignal::NoLifeLeft => "no life left",
            FlowSignal::Retry => "fire",
            FlowSignal::BothReady => "both ready",
        }
        .into()
    }
}

/// A landing comes before a hit, so it wins when both happen in one tick.
const FLOW: Table<Flow> = Table::new(
    "flow",
    Flow::WaitForNewGame,
    &[
        (Flow::WaitForNewGame, FlowSignal::Start, Flow::InGame),
        (Flow::InGame, FlowSignal::FleetLanded, Flow::GameOver),
        (Flow::InGame, FlowSignal::CannonHit, Flow::LostALife),
        (Flow::LostALife, FlowSignal::LifeLeft, Flow::InGame),
        (Flow::LostALife, FlowSignal::NoLifeLeft, Flow::GameOver),
        (Flow::GameOver, FlowSignal::Retry, Flow::WaitForNewGame),
    ],
);

/// With two cannons, the game does not stop for the loss of one.
pub const TOGETHER: Table<Flow> = Table::new(
    "flow",
    Flow::WaitForNewGame,
    &[
        (Flow::WaitForNewGame, FlowSignal::Start, Flow::InGame),
        (Flow::InGame, FlowSignal::FleetLanded, Flow::GameOver),
        (Flow::InGame, FlowSignal::NoLifeLeft, Flow::GameOver),
        (Flow::GameOver, FlowSignal::BothReady, Flow::WaitForNewGame),
    ],
)
.timed(&[(Flow::WaitForNewGame, 180, Flow::InGame)]);

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Lives {
    /// The cannon in play counts as one.
    pub left: u32,
    pub has_had_extra_life: bool,
    pub has_played: bool,
}

pub fn declare(rules: &mut Rules) {
    // The checksums know it by its earlier name.
    rules.flow(FLOW).resource(Lives::default()).track_as::<Lives>("Player").report(report_lives);
}

fn report_lives(InMut(report): InMut<Report>, lives: Res<Lives>) {
    report.field("lives", lives.left);
}

/// The ways out of the three states that only wait.
pub fn ask_to_move_on(
    input: Res<Input>,
    lives: Res<Lives>,
    flow: Single<&Machine<Flow>>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    let fired = input.pressed(FIRE);
    let age = flow.age();
    let happened = match flow.state() {
        Flow::WaitForNewGame if fired || (lives.has_played && age >= READY_TICKS) => {
            cues.play(Sound::Start);
            FlowSignal::Start
        }
        Flow::LostALife if age >= WRECK_TICKS && lives.left > 0 => {
            cues.play(Sound::Warp.level(0.6));
            cues.ripple(cannon::HOME, 24.0, CYAN);
            FlowSignal::LifeLeft
        }
        Flow::LostALife if age >= WRECK_TICKS => FlowSignal::NoLifeLeft,
        Flow::GameOver if fired && age >= RETRY_GUARD_TICKS => FlowSignal::Retry,
        _ => return,
    };
    signals.write(Signal(happened));
}

pub fn reset_lives_and_score(
    options: Res<Options>,
    mut lives: ResMut<Lives>,
    mut score: ResMut<Score>,
) {
    lives.left = options.get(LIVES);
    lives.has_had_extra_life = false;
    *score = Score::default();
}

/// Runs on entering `LostALife`, so any number of bombs in one tick cost one life.
pub fn lose_a_life(mut lives: ResMut<Lives>) {
    lives.left -= 1;
}

pub fn award_extra_life(score: Res<Score>, mut lives: ResMut<Lives>, mut cues: ResMut<Cues>) {
    if score.points >= EXTRA_LIFE_POINTS && !lives.has_had_extra_life {
        lives.has_had_extra_life = true;
        lives.left += 1;
        cues.play(Sound::ExtraLife);
        cues.float(cannon::HOME - Vec2::Y * 50.0, CYAN, "EXTRA CANNON");
    }
}

pub fn end_game(mut lives: ResMut<Lives>, mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    lives.left = 0;
    lives.has_played = true;
    score.outcome = Some(Outcome::Lost);
    cues.play(Sound::GameOver);
}
