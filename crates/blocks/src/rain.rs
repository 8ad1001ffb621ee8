//! Mode `rain`: single blocks fall down random columns until one column is full.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    flow::LINGER_TICKS,
    grid::{self, Block, COLUMNS, Grid, ROWS, SQUARE},
    scoring::{self, Tally},
};

pub const RESTART: Action = Action::new(
    "restart",
    "Restart",
    &[Key(KeyCode::KeyR), Key(KeyCode::Enter), Pad(GamepadButton::West)],
);

pub const STEP_TICKS: Tunable<u32> =
    Tunable::whole("step_ticks", 6, 1, 60).about("Ticks between two steps of the block");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rain {
    Playing,
    GameOver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RainSignal {
    ColumnFull,
    Restart,
}

impl MachineState for Rain {
    type Signal = RainSignal;

    fn condition(signal: RainSignal) -> String {
        match signal {
            RainSignal::ColumnFull => "row 1 is filled",
            RainSignal::Restart => "restart",
        }
        .into()
    }
}

const FLOW: Table<Rain> = Table::new(
    "flow",
    Rain::Playing,
    &[
        (Rain::Playing, RainSignal::ColumnFull, Rain::GameOver),
        (Rain::GameOver, RainSignal::Restart, Rain::Playing),
    ],
);

/// The block that is falling. It is not in the grid until it lands.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Raindrop {
    pub cell: IVec2,
    /// Ticks since its last step.
    waited: u32,
}

#[derive(Message, Clone, Debug)]
struct Landed {
    cell: IVec2,
}

pub fn declare(rules: &mut Rules) {
    rules
        .flow(FLOW)
        .add(grid::declare)
        .track::<Raindrop>()
        .show::<Position>()
        .message::<Landed>()
        .setup(build_well)
        .on_enter(Rain::Playing, (scoring::reset_score, grid::clear_wells, start_block))
        .tick((step_block, settle_block).run_if(while_in(Rain::Playing)))
        .tick(start_block.run_if(on_message::<Landed>))
        .tick((scoring::reset_score, grid::clear_wells, start_block).run_if(restarts_in_mid_round))
        .tick(ask_to_restart.run_if(while_in(Rain::GameOver)))
        .on_enter(Rain::GameOver, end_round)
        .autopilot(restart_in_a_while);
}

fn build_well(mut commands: Commands) {
    commands.spawn((Name::new("Well"), Player::One, Grid::default(), Tally::default()));
}

fn start_block(
    grid: Single<&Grid>,
    last: Query<Entity, With<Raindrop>>,
    mut random: ResMut<Random>,
    mut flow: MessageWriter<Signal<Rain>>,
    mut commands: Commands,
) {
    for block in &last {
        commands.entity(block).despawn();
    }
    let cell = ivec2(random.below(COLUMNS as u32) as i32, 0);
    let body = (Position(grid::centre(cell)), HitShape::Box(Vec2::splat(SQUARE)));
    commands.spawn((Name::new("Block"), Raindrop { cell, waited: 0 }, body));
    if !grid.is_free(cell + IVec2::Y) {
        flow.write(Signal(RainSignal::ColumnFull));
    }
}

fn step_block(
    options: Res<Options>,
    grid: Single<&Grid>,
    block: Single<(&mut Raindrop, &mut Position)>,
    mut landed: MessageWriter<Landed>,
) {
    let (mut block, mut at) = block.into_inner();
    block.waited += 1;
    if block.waited >= options.get(STEP_TICKS) {
        *block = Raindrop { cell: block.cell + IVec2::Y, waited: 0 };
        at.0 = grid::centre(block.cell);
        if !grid.is_free(block.cell + IVec2::Y) {
            landed.write(Landed { cell: block.cell });
        }
    }
}

fn settle_block(
    mut landed: MessageReader<Landed>,
    mut grid: Single<&mut Grid>,
    mut tally: Single<&mut Tally>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    for &Landed { cell } in landed.read() {
        grid.fill(cell, Block::Single);
        tally.landed += 1;
        score.points += 1;
        cues.play(Sound::Landing.pitch(1.0 + (ROWS - cell.y) as f32 / ROWS as f32).level(0.6));
        cues.ripple(grid::centre(cell), 22.0, CYAN);
        cues.burst(grid::centre(cell) + Vec2::Y * SQUARE / 2.0, 18.0, 6, CYAN);
    }
}

/// In mid-round there is no state to leave, so the table is not asked. A block that has just
/// found its column full ends the round first.
fn restarts_in_mid_round(
    input: Res<Input>,
    flow: Single<&Machine<Rain>>,
    block: Single<&Raindrop>,
    grid: Single<&Grid>,
) -> bool {
    input.pressed(RESTART) && flow.state() == Rain::Playing && grid.is_free(block.cell + IVec2::Y)
}

fn ask_to_restart(input: Res<Input>, mut flow: MessageWriter<Signal<Rain>>) {
    if input.pressed(RESTART) {
        flow.write(Signal(RainSignal::Restart));
    }
}

fn end_round(mut score: ResMut<Score>, mut cues: ResMut<Cues>) {
    score.outcome = Some(Outcome::Lost);
    cues.play(Sound::GameOver);
}

fn restart_in_a_while(InMut(hands): InMut<Hands>, flow: Single<&Machine<Rain>>) {
    if flow.state() == Rain::GameOver && flow.age() >= LINGER_TICKS {
        hands.tap(RESTART);
    }
}
