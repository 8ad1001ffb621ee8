//! The runner makes one trip for each touch: right, back again, and once round a circle.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use super::{
    FAR, NEAR,
    collision::{Afterwards, Collision},
};

pub const START: Vec2 = vec2(NEAR, 80.0);
pub const RADIUS: Tunable<u32> =
    Tunable::whole("radius", 46, 10, 70).about("The radius of the runner's circle");
/// The angle is counted in steps, so that the lap's end does not hang on rounding.
const STEPS_A_LAP: u32 = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runner {
    Right,
    WaitCollisionRight,
    Left,
    WaitCollisionLeft,
    Circle,
    /// The same place as `WaitCollisionLeft`. It is a state of its own because what follows differs.
    WaitCollisionLeft2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunnerSignal {
    AtRight,
    AtLeft,
    LapDone,
    Collision,
}

pub const RUNNER: Table<Runner> = Table::new(
    "runner",
    Runner::Right,
    &[
        (Runner::Right, RunnerSignal::AtRight, Runner::WaitCollisionRight),
        (Runner::WaitCollisionRight, RunnerSignal::Collision, Runner::Left),
        (Runner::Left, RunnerSignal::AtLeft, Runner::WaitCollisionLeft),
        (Runner::WaitCollisionLeft, RunnerSignal::Collision, Runner::Circle),
        (Runner::Circle, RunnerSignal::LapDone, Runner::WaitCollisionLeft2),
        (Runner::WaitCollisionLeft2, RunnerSignal::Collision, Runner::Right),
    ],
);

impl MachineState for Runner {
    type Signal = RunnerSignal;

    fn condition(signal: RunnerSignal) -> String {
        match signal {
            RunnerSignal::AtRight => format!("x ≥ {FAR}"),
            RunnerSignal::AtLeft => format!("x ≤ {NEAR}"),
            RunnerSignal::LapDone => "t ≥ 2π".into(),
            RunnerSignal::Collision => "collision".into(),
        }
    }
}

/// Where the circle began, and how far round it the runner is.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Lap {
    home: Vec2,
    steps: u32,
}

/// Passes on every collision. The table decides whether it matters.
pub fn hear_collision(world: &mut World, _: Collision) -> Afterwards {
    let mut runners = world.query::<(&mut Machine<Runner>, &mut Lap, &Position)>();
    for (mut machine, mut lap, at) in runners.iter_mut(world) {
        if machine.signal(RunnerSignal::Collision) == Some(Runner::Circle) {
            *lap = Lap { home: at.0, steps: 0 };
        }
    }
    Afterwards::Stay
}

pub fn move_runner(
    options: Res<Options>,
    runner: Single<(&mut Machine<Runner>, &mut Position, &mut Lap)>,
    mut cues: ResMut<Cues>,
) {
    let (mut machine, mut at, mut lap) = runner.into_inner();
    let mut arrive = |machine: &mut Machine<Runner>, signal| {
        machine.signal(signal);
        cues.play(Sound::Step.level(0.5));
    };
    match machine.state() {
        Runner::Right if at.x >= FAR => arrive(&mut machine, RunnerSignal::AtRight),
        Runner::Right => at.x += 1.0,
        Runner::Left if at.x <= NEAR => arrive(&mut machine, RunnerSignal::AtLeft),
        Runner::Left => at.x -= 1.0,
        Runner::Circle if lap.steps > STEPS_A_LAP => {
            at.0 = lap.home;
            arrive(&mut machine, RunnerSignal::LapDone);
        }
        Runner::Circle => {
            let (sin, cos) = ops::sin_cos(TAU * lap.steps as f32 / STEPS_A_LAP as f32);
            at.0 = lap.home + (options.get(RADIUS) as f32 * vec2(1.0 - cos, -sin)).trunc();
            lap.steps += 1;
        }
        Runner::WaitCollisionRight | Runner::WaitCollisionLeft | Runner::WaitCollisionLeft2 => {}
    }
}
