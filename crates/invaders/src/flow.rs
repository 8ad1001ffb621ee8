//! The four states of a game, the table between them, and the player's lives.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::cannon::{self, FIRE};

pub const LIVES: Tunable<u32> =
    Tunable::whole("lives", 3, 1, 6).about("The cannons that you start with").needs_restart();

pub const EXTRA_LIFE_POINTS: u64 = 1500;
const WRECK_TICKS: u32 = 90;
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

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Player {
    /// The cannon in play counts as one.
    pub lives: u32,
    pub has_had_extra_life: bool,
    pub has_played: bool,
}

pub fn declare(rules: &mut Rules) {
    rules.flow(FLOW).state(Player::default()).report(report_lives);
}

fn report_lives(InMut(report): InMut<Report>, player: Res<Player>) {
    report.field("lives", player.lives);
}

/// The ways out of the three states that only wait.
pub fn ask_to_move_on(
    input: Res<Input>,
    player: Res<Player>,
    flow: Single<&Machine<Flow>>,
    mut signals: MessageWriter<Signal<Flow>>,
    mut cues: ResMut<Cues>,
) {
    let fired = input.pressed(FIRE);
    let age = flow.age();
    let happened = match flow.state() {
        Flow::WaitForNewGame if fired || (player.has_played && age >= READY_TICKS) => {
            cues.play(Sound::Start);
            FlowSignal::Start
        }
        Flow::LostALife if age >= WRECK_TICKS && player.lives > 0 => {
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
    mut player: ResMut<Player>,
    mut score: ResMut<Score>,
) {
    player.lives = options.get(LIVES);
    player.has_had_extra_life = false;
    *score = Score::default();
}

/// Runs on entering `LostALife`, so any number of bombs in one tick cost one life.
pub fn lose_a_life(mut player: ResMut<Player>) {
    player.lives -= 1;
}

pub fn award_extra_life(score: Res<Score>, mut player: ResMut<Player>, mut cues: ResMut<Cues>) {
    if score.points >= EXTRA_LIFE_POINTS && !player.has_had_extra_life {
        player.has_had_extra_life = true;
        player.lives += 1;
        cues.play(Sound::ExtraLife);
        cues.float(cannon::HOME - Vec2::Y * 50.0, CYAN, "EXTRA CANNON");
    }
}

pub fn end_game(mut player: ResMut<Player>, mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    player.lives = 0;
    player.has_played = true;
    score.outcome = Some(Outcome::Lost);
    cues.play(Sound::GameOver);
}
