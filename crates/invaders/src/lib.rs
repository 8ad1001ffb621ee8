//! Invaders for Glass Arcade: rules and picture, with no renderer.
//!
//! A fleet marches from side to side and ever lower, and quickens as you thin it out. Two state
//! machines run the game, each from a table: one marches the fleet, and one is the flow from
//! `WaitForNewGame` to `GameOver`. Each diver has a nested chart as well. The [`march`] module offers the first by itself, as a lesson.
//!
//! To read the source, start with `arcade.rs`. It lists one tick in order, and each line of it
//! leads to the file that holds that rule.
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let game = glass_invaders::game();
//! let mut run = Simulation::new(&Setup::new(&game));
//! assert_eq!(run.report()["state"], "WaitForNewGame");
//! run.press(game.find_action("fire")?);
//! run.ticks(40);
//! assert_eq!(run.report()["state"], "InGame");
//! assert_eq!(run.report()["score"], 10);
//! # Ok::<(), glass_kit::Unknown>(())
//! ```

mod arcade;
mod autopilot;
mod bomb;
mod cannon;
mod craft;
mod crew;
mod diver;
mod draw;
mod field;
mod figures;
mod fleet;
mod flow;
mod formation;
pub mod march;
mod shield;
mod shot;
#[cfg(test)]
mod tests;
mod together;
mod wave;

use glass_kit::{debug::SourceFile, prelude::*};

/// The game, with its modes `arcade` and `together`.
pub fn game() -> Game {
    let arcade = Mode::new("arcade", arcade::declare)
        .about("Hold off ranks, divers and volleys from behind four crumbling shields.")
        .version(2);
    let together = Mode::new("together", together::declare)
        .about("Two cannons, one fleet. Beat a wave, and a partner who has fallen is back.")
        .two_players();

    Game::new("invaders", "Invaders")
        .about("A fleet of glowing creatures marches down, faster as you thin it out.")
        .accent(GREEN)
        .source(SOURCE)
        .actions(&[cannon::LEFT, cannon::RIGHT, cannon::FIRE])
        .mode(with_what_both_have(arcade))
        .mode(with_what_both_have(together))
}

fn with_what_both_have(mode: Mode) -> Mode {
    mode.field(draw::FIELD_ON_SCREEN)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::FIELD_UPRIGHT)
        .stats(figures::STATS)
        .option(flow::LIVES)
        .option(wave::FIRST_WAVE)
        .option(cannon::CANNON_SPEED)
        .option(cannon::SHOTS)
        .option(bomb::BOMBS)
        .option(bomb::BOMB_SPEED)
}

/// The files of its systems, for the inspector to show.
pub const SOURCE: &[SourceFile] = sources![
    "arcade.rs",
    "bomb.rs",
    "cannon.rs",
    "craft.rs",
    "crew.rs",
    "diver.rs",
    "figures.rs",
    "fleet.rs",
    "flow.rs",
    "march/mod.rs",
    "shield.rs",
    "shot.rs",
    "wave.rs"
];
