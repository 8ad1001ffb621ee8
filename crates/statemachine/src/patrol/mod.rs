//! Two squares, each driven by its own machine. Neither knows of the other: the runner waits until
//! a collision listener tells it that something has touched it.

pub mod collision;
mod draw;
pub mod guard;
pub mod runner;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{page, trail::Trail};
use collision::{Afterwards, Collision, Listener, Listeners};
use guard::{GUARD, Guard};
use runner::{RUNNER, Runner};

pub const HIDE: Action = Action::new(
    "hide",
    "Hide runner",
    &[Key(KeyCode::KeyH), Key(KeyCode::Space), Pad(GamepadButton::South)],
);
pub const ACTIONS: [Action; 1] = [HIDE];

const SIZE: Vec2 = Vec2::splat(20.0);
/// The least and the greatest x or y of a square's top left corner.
const NEAR: f32 = 10.0;
const FAR: f32 = 150.0;
const TRAIL_TICKS: usize = 48;
const GREETER: &str = "greet once";

const LESSON: &str = "Each square is in exactly one state, which says how it moves. The runner \
    sleeps in a Wait state until the guard touches it, and ignores the collisions that follow. \
    Hide it, and the guard walks straight through.";

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Square {
    Guard,
    Runner,
}

/// Not drawn, and touches nothing. Its machine runs on.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Hidden;

/// The last overlap that was reported, for the picture.
#[derive(Resource, Clone, Debug, Default)]
struct Flash(Option<(Rect, Tick)>);

pub fn mode() -> Mode {
    Mode::new("patrol", declare)
        .about("Two machines that meet through collision listeners")
        .field(draw::FIELD)
        .upright(page::UPRIGHT_WIDTH, 1050.0, draw::UPRIGHT)
        .uses(&ACTIONS)
        .option(runner::RADIUS)
        .ranking(Ranking::Unranked)
}

fn declare(rules: &mut Rules) {
    let pair = [Square::Guard, Square::Runner];
    let listeners = [
        Listener::new(GREETER, pair, greet_once),
        Listener::new("signal runner", pair, runner::hear_collision),
        Listener::new("flash overlap", pair, flash_overlap),
    ];
    rules
        .machine(GUARD)
        .machine(RUNNER)
        .message::<Collision>()
        .track::<Square>()
        .track::<Position>()
        .track::<Hidden>()
        .show::<Trail>()
        .track::<runner::Lap>()
        .state(Listeners(listeners.into()))
        .resource(Flash::default())
        .show::<Flash>()
        .setup(place_squares)
        .tick((hide_runner, collision::check_collisions, collision::tell_listeners))
        .tick((guard::move_guard, runner::move_runner, leave_trails))
        .draw(page::heading("Patrol: two machines and a collision", LESSON))
        .add(draw::declare)
        .report(report_squares)
        .autopilot(hide_now_and_then);
}

fn place_squares(mut commands: Commands) {
    let body = |at| (Position(at), HitShape::CornerBox(SIZE), Trail::of_length(TRAIL_TICKS));
    commands.spawn((Name::new("Guard"), Square::Guard, Machine::new(GUARD), body(guard::START)));
    commands.spawn((
        Name::new("Runner"),
        Square::Runner,
        Machine::new(RUNNER),
        runner::Lap::default(),
        body(runner::START),
    ));
}

fn hide_runner(
    input: Res<Input>,
    runner: Single<(Entity, &Position, Has<Hidden>), With<Machine<Runner>>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    let (runner, at, hidden) = *runner;
    let presses = input.gestures().iter().filter(|gesture| **gesture == Gesture::Press(HIDE));
    if presses.count() % 2 == 0 {
        return;
    }
    if hidden {
        commands.entity(runner).remove::<Hidden>();
    } else {
        commands.entity(runner).insert(Hidden);
    }
    cues.play(Sound::Warp.pitch(if hidden { 1.4 } else { 0.9 }).level(0.5));
    cues.burst(at.0 + SIZE / 2.0, 20.0, 16, RED);
}

/// Removes itself while collisions are being reported. The listeners after it still hear that one.
fn greet_once(world: &mut World, collision: Collision) -> Afterwards {
    let mut cues = world.resource_mut::<Cues>();
    cues.float(collision.overlap.center() - SIZE, GREEN, "first contact");
    Afterwards::Leave
}

fn flash_overlap(world: &mut World, Collision { overlap, .. }: Collision) -> Afterwards {
    let now = *world.resource::<Tick>();
    let last = world.resource_mut::<Flash>().0.replace((overlap, now));
    if last.is_none_or(|(_, then)| then.0 + 1 < now.0) {
        let mut cues = world.resource_mut::<Cues>();
        cues.play(Sound::Pop);
        cues.ripple(overlap.center(), 26.0, YELLOW);
    }
    Afterwards::Stay
}

fn leave_trails(mut squares: Query<(&Position, &mut Trail)>) {
    for (at, mut trail) in &mut squares {
        trail.extend(at.0);
    }
}

fn report_squares(
    InMut(report): InMut<Report>,
    guard: Single<(&Position, &Machine<Guard>, Has<Hidden>)>,
    runner: Single<(&Position, &Machine<Runner>, Has<Hidden>)>,
) {
    #[derive(Serialize)]
    struct Fields {
        x: i32,
        y: i32,
        state: String,
        hidden: bool,
    }
    fn fields<S: MachineState>((at, machine, hidden): (&Position, &Machine<S>, bool)) -> Fields {
        Fields { x: at.x as i32, y: at.y as i32, state: format!("{:?}", machine.state()), hidden }
    }
    report.field("guard", fields(*guard));
    report.field("runner", fields(*runner));
}

/// After one whole cycle, hides the runner for as long as the guard takes to pass through it.
fn hide_now_and_then(
    InMut(hands): InMut<Hands>,
    tick: Res<Tick>,
    hidden: Single<Has<Hidden>, With<Machine<Runner>>>,
) {
    const CYCLE_TICKS: u32 = 1128;
    if (CYCLE_TICKS + 160..CYCLE_TICKS + 260).contains(&(tick.0 % (3 * CYCLE_TICKS))) != *hidden {
        hands.tap(HIDE);
    }
}
