//! Asteroids for Glass Arcade: rules and picture, with no renderer.
//!
//! A ship with no brakes flies among meteors that break into smaller ones. `classic` is one field
//! to clear. `arcade` runs the same systems and adds waves, saucers, mines, comets, a shield, pickups
//! and hyperspace. `duel` sets two ships against each other.
//!
//! The systems speak to each other in messages. The ship knows nothing of who makes its shots,
//! and nothing changes the game's state but a signal to its table:
//!
//! ```text
//! ship, saucer -AddShot-> shot -> hit -Hit-> meteor, saucer, ship -+-AddExplosion-> explosion
//!                                                                  +-AddPoints----> tally
//!                                                                  +-Signal-------> flow
//! ```
//!
//! To read the source, start with `modes.rs`, which lists a tick's systems in order, then
//! `flow.rs`.
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let game = glass_asteroids::game();
//! let mut run = Simulation::new(&Setup::new(&game).seeded(7));
//! run.tick();
//! assert_eq!(run.report()["state"], "GetReady");
//!
//! run.tap(game.find_action("fire")?);
//! run.tick();
//! assert_eq!(run.report()["state"], "Playing");
//! assert_eq!(run.report()["meteors"], 10);
//! # Ok::<(), glass_kit::Unknown>(())
//! ```

mod autopilot;
mod comet;
mod draw;
mod duel;
mod explosion;
mod field;
mod figures;
mod flow;
mod gear;
mod hit;
mod hyperspace;
mod meteor;
mod mine;
mod modes;
mod pickup;
mod report;
mod saucer;
mod ship;
mod shot;
mod tally;
#[cfg(test)]
mod tests;
mod wave;

use glass_kit::{debug::SourceFile, prelude::*};

// For an app that draws the game in its own way, as `examples/sprites.rs` does.
pub use meteor::{Meteor, Spin};
pub use ship::Ship;
pub use shot::Shot;

const THRUST: Action = Action::new(
    "thrust",
    "Thrust",
    &[
        Key(KeyCode::ArrowUp),
        Key(KeyCode::KeyW),
        Pad(GamepadButton::East),
        Pad(GamepadButton::DPadUp),
        Pad(GamepadButton::LeftTrigger),
    ],
);
const LEFT: Action = Action::new(
    "left",
    "Left",
    &[Key(KeyCode::ArrowLeft), Key(KeyCode::KeyA), Pad(GamepadButton::DPadLeft)],
);
const RIGHT: Action = Action::new(
    "right",
    "Right",
    &[Key(KeyCode::ArrowRight), Key(KeyCode::KeyD), Pad(GamepadButton::DPadRight)],
);
const FIRE: Action = Action::new(
    "fire",
    "Fire",
    &[Key(KeyCode::Space), Pad(GamepadButton::South), Pad(GamepadButton::RightTrigger)],
);
// Not on the direction pad: a stick that slips downward must not risk the ship.
const HYPERSPACE: Action = Action::new(
    "hyperspace",
    "Jump",
    &[Key(KeyCode::ArrowDown), Key(KeyCode::KeyS), Pad(GamepadButton::North)],
);
const SHIELD: Action = Action::new(
    "shield",
    "Shield",
    &[Key(KeyCode::KeyX), Key(KeyCode::ShiftLeft), Pad(GamepadButton::West)],
);

/// The game `asteroids`, with its modes `classic`, `arcade` and `duel`.
pub fn game() -> Game {
    let classic = Mode::new("classic", modes::classic)
        .about("Ten meteors, three ships, no brakes. Clear the field.")
        .uses(&[THRUST, LEFT, RIGHT, FIRE])
        .stats(figures::OF_CLASSIC)
        .ghost(figures::clock, draw::draw_ghost)
        .option(meteor::METEORS);
    let arcade = Mode::new("arcade", modes::arcade)
        .about("Endless waves, with saucers, mines and comets. A shield and pickups help.")
        .version(3)
        .stats(figures::OF_ARCADE)
        .ghost(figures::clock, draw::draw_ghost)
        .option(wave::FIRST_WAVE)
        .option(hyperspace::JUMP_RISK);
    let duel = Mode::new("duel", modes::duel)
        .about(
            "Two ships, with meteors for cover. Wreck your rival's three before they wreck yours.",
        )
        .two_players()
        .uses(&[THRUST, LEFT, RIGHT, FIRE, HYPERSPACE])
        .option(duel::METEOR_PAIRS)
        .option(hyperspace::JUMP_RISK);

    Game::new("asteroids", "Asteroids")
        .about("Turn, thrust and fire among meteors that break into more.")
        .accent(VIOLET)
        .source(SOURCE)
        .actions(&[THRUST, LEFT, RIGHT, FIRE, HYPERSPACE, SHIELD])
        .mode(with_what_all_have(classic))
        .mode(with_what_all_have(arcade))
        .mode(with_what_all_have(duel))
}

fn with_what_all_have(mode: Mode) -> Mode {
    mode.upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::FIELD_UPRIGHT)
        .option(tally::LIVES)
        .option(ship::INVULNERABLE)
        .option(ship::ACCELERATION)
        .option(ship::TOP_SPEED)
        .option(ship::TURN_RATE)
        .option(ship::FRICTION)
        .option(ship::RELOAD_TICKS)
        .option(ship::SHOT_SPEED)
}

/// The files of its systems, for the inspector to show.
const SOURCE: &[SourceFile] = sources![
    "comet.rs",
    "duel.rs",
    "explosion.rs",
    "figures.rs",
    "gear.rs",
    "mine.rs",
    "pickup.rs",
    "field.rs",
    "flow.rs",
    "hit.rs",
    "hyperspace.rs",
    "meteor.rs",
    "saucer.rs",
    "ship.rs",
    "shot.rs",
    "tally.rs",
    "wave.rs"
];
