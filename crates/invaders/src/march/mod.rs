//! The marching fleet by itself, as a lesson in state machines.
//!
//! ```text
//! MoveRight -> MoveRightDown -> MoveLeft -> MoveLeftDown -> MoveRight
//! ```
//!
//! [`demo`] declares a harmless fleet, and a cannon with which to shoot an edge column away and
//! watch the turn move. It runs the same table and systems as the full game.
//!
//! ```
//! use glass_invaders::march;
//! use glass_kit::prelude::*;
//!
//! let lesson = Game::new("lesson", "Lesson")
//!     .actions(&[march::LEFT, march::RIGHT, march::FIRE])
//!     .mode(Mode::new("march", march::demo).option(march::LOOPING));
//!
//! let mut run = Simulation::new(&Setup::new(&lesson));
//! run.ticks(400);
//! assert_eq!(run.report()["fleet"]["state"], "MoveLeft");
//! ```

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    cannon::{self, Cannon},
    draw,
    field::{LEFT_EDGE, RIGHT_EDGE},
    fleet::{self, Creature, Fleet, Invader, Pace, Ranks},
    shot,
};
pub use crate::{
    cannon::{CANNON_SPEED, FIRE, LEFT, RIGHT, SHOTS},
    field::FIELD,
    fleet::March,
};

/// Whether the last state leads back to the first.
pub const LOOPING: Tunable<bool> = Tunable::switch("looping", true)
    .about("Off, MoveLeftDown is a final state and the fleet leaves the field")
    .needs_restart();
/// The ticks between two steps.
pub const STEP_TICKS: Tunable<u32> =
    Tunable::whole("step_ticks", 7, 1, 60).about("Ticks between two steps of the fleet");
/// How far the fleet comes down at an edge, in field pixels.
pub const DROP: Tunable<u32> =
    Tunable::whole("drop", 12, 2, 40).about("How far the fleet comes down at an edge");

const RANKS: Ranks =
    Ranks { rows: &[Creature::Lantern, Creature::Moth, Creature::Medusa], columns: 9 };
const START: Vec2 = vec2(LEFT_EDGE, 16.0);

/// Declares the fleet, its machine, the cannon, the JSON field `fleet`, an autopilot, and their
/// picture, which fills [`FIELD`] wherever the mode places it.
///
/// A looping fleet goes back to the top before it reaches the cannon, and any fleet that is shot
/// to the last invader is replaced.
pub fn demo(rules: &mut Rules) {
    let looping = rules.options().get(LOOPING);
    let table = if looping { fleet::LOOPING_MARCH } else { fleet::FINITE_MARCH };
    let spawn_fleet = move |mut commands: Commands| {
        commands.spawn(fleet::new_fleet(table, START));
        RANKS.spawn(&mut commands, START);
    };
    fleet::declare(rules, table);
    rules
        .add(cannon::declare)
        .add(shot::declare)
        .show::<Velocity>()
        .setup((spawn_fleet, cannon::place_cannon))
        .tick((cannon::slide_cannon, cannon::fire_cannon))
        .tick((shot::add_shots, shot::fly_shots, shot::strike_invaders, shot::score_hits))
        .tick((set_pace, fleet::march.run_if(fleet_is_in_sight), sound_turns, renew_fleet))
        .draw(draw::field::ground)
        .draw(draw::field::turning_lines)
        .draw(draw::field::invaders)
        .draw(draw::field::cannon_and_shots)
        .autopilot(shoot_an_edge_column);
}

fn set_pace(options: Res<Options>, mut pace: ResMut<Pace>) {
    *pace = Pace {
        ticks_a_step: options.get(STEP_TICKS),
        drop: options.get(DROP) as f32,
        drop_a_step: fleet::STRIDE,
    };
}

fn fleet_is_in_sight(corner: Single<&Position, With<Fleet>>) -> bool {
    corner.y <= FIELD.y
}

fn sound_turns(machine: Single<&Machine<March>>, mut cues: ResMut<Cues>) {
    if machine.age() == 0 {
        cues.play(Sound::Beat.level(0.6));
    }
}

/// Puts full ranks at the top, leaving the machine as it is.
fn renew_fleet(
    options: Res<Options>,
    fleet: Single<(&Machine<March>, &mut Position), With<Fleet>>,
    invaders: Query<Entity, With<Invader>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    let (machine, mut corner) = fleet.into_inner();
    let cycle_begins = machine.state() == March::MoveRight && machine.age() == 0;
    let depth_after_cycle = corner.y + RANKS.size().y + 2.0 * options.get(DROP) as f32;
    if invaders.is_empty() || (cycle_begins && depth_after_cycle > cannon::MUZZLE_Y) {
        for invader in &invaders {
            commands.entity(invader).despawn();
        }
        corner.0 = vec2(corner.x.clamp(LEFT_EDGE, RIGHT_EDGE - RANKS.size().x), START.y);
        RANKS.spawn(&mut commands, corner.0);
        cues.play(Sound::Warp.level(0.5));
        cues.ripple(corner.0 + RANKS.size() / 2.0, 70.0, VIOLET);
    }
}

/// Does what the lesson suggests: takes the last column away, and then watches.
fn shoot_an_edge_column(
    InMut(hands): InMut<Hands>,
    cannon: Single<&Position, With<Cannon>>,
    invaders: Query<(&Invader, &Position)>,
) {
    let target = invaders.iter().find(|(invader, _)| invader.column == RANKS.columns - 1);
    let off = target.map(|(_, at)| at.x - cannon.x);
    hands.hold(LEFT, off.is_some_and(|off| off < -2.0));
    hands.hold(RIGHT, off.is_some_and(|off| off > 2.0));
    hands.hold(FIRE, off.is_some_and(|off| off.abs() < 4.0));
}
