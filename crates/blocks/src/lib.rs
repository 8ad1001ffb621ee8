//! Falling blocks for Glass Arcade: rules and picture, with no renderer.
//!
//! All modes keep their settled cells in one data model, a grid of 10 columns and 20 rows, and
//! derive their picture from it.
//!
//! | Mode | What it is |
//! |---|---|
//! | `marathon` | Clear rows for as long as you can, while the pieces fall ever faster |
//! | `sprint` | Clear 40 rows against the clock |
//! | `ultra` | Score as much as you can in two minutes |
//! | `dig` | Clear 18 rows of rubble against the clock |
//! | `versus` | Two players send each other rows, until one has no room |
//! | `rain` | Single blocks fall by themselves: the grid model with nothing else |
//!
//! To read the source, start with `grid.rs` and `rain.rs`. Then `stacking.rs` lists a tick of the
//! full game in order, and each line of it leads to the file that holds that rule.
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let game = glass_blocks::game();
//! let mut run = Simulation::new(&Setup::new(&game).with("queue", "T")?);
//! run.ticks(180);
//! run.tap(game.find_action("hard_drop")?);
//! run.tick();
//! assert_eq!(run.report()["cells"][19], "...TTT....");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod autopilot;
mod dealer;
mod draw;
mod edition;
mod effects;
mod fall;
mod figures;
mod finesse;
mod flow;
mod garbage;
mod goal;
mod grid;
mod piece;
mod play;
mod rain;
mod rubble;
mod scoring;
mod stacking;
mod steer;
mod stray_drop;
#[cfg(test)]
mod tests;
mod versus;
mod well;

use glass_kit::{debug::SourceFile, prelude::*};

use crate::goal::Goal;

/// The game, with its modes `marathon`, `sprint`, `ultra`, `dig`, `versus` and `rain`.
pub fn game() -> Game {
    let marathon = stacking_mode("marathon", Goal::Endure)
        .about("Clear rows for as long as you can. Every ten bring a faster level.")
        .version(edition::NEWEST_VERSION);
    let sprint = stacking_mode("sprint", Goal::Rows)
        .about("Clear 40 rows against the clock.")
        .version(edition::NEWEST_VERSION)
        .option(goal::ROWS)
        .ranking(Ranking::Fastest)
        .plot(figures::ROWS)
        .ghost(figures::clock, draw::ghost);
    let ultra = stacking_mode("ultra", Goal::Points)
        .about("Two minutes to score all you can. Four rows, spins and combos pay best.")
        .option(goal::SECONDS);
    let dig = stacking_mode("dig", Goal::Rubble)
        .about("Dig down through 18 rows of rubble against the clock.")
        .option(rubble::RUBBLE_ROWS)
        .ranking(Ranking::Fastest)
        .plot(figures::DUG)
        .ghost(figures::clock, draw::ghost);
    let versus = with_marathons_options(Mode::new("versus", versus::declare))
        .about("Two wells. The rows that you clear rise under your rival, unless they strike back.")
        .two_players()
        .field(draw::VERSUS_ON_SCREEN)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::VERSUS_UPRIGHT)
        .option(versus::WINS);
    let rain = Mode::new("rain", declare_rain)
        .about("Blocks fall by themselves, beside the data that they are drawn from.")
        .field(draw::FIELD_ON_SCREEN)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::RAIN_UPRIGHT)
        .uses(&[rain::RESTART])
        .option(rain::STEP_TICKS)
        .ranking(Ranking::Unranked);
    Game::new("blocks", "Blocks")
        .about("Turn falling panes of glass and fit them into full rows.")
        .accent(PINK)
        .source(SOURCE)
        .actions(&steer::ACTIONS)
        .actions(&[rain::RESTART])
        .mode(marathon)
        .mode(sprint)
        .mode(ultra)
        .mode(dig)
        .mode(versus)
        .mode(rain)
}

fn declare_rain(rules: &mut Rules) {
    rules.add(rain::declare).add(draw::rain);
}

fn stacking_mode(name: &'static str, goal: Goal) -> Mode {
    with_marathons_options(Mode::new(name, move |rules| stacking::declare(rules, goal)))
        .field(draw::FIELD_ON_SCREEN)
        .upright(draw::UPRIGHT.x, draw::UPRIGHT.y, draw::FIELD_UPRIGHT)
        .stats(figures::stats(goal))
}

fn with_marathons_options(mode: Mode) -> Mode {
    mode.uses(&steer::ACTIONS)
        .option(steer::REPEAT_DELAY)
        .option(steer::REPEAT_RATE)
        .option(steer::SOFT_DROP_RATE)
        .option(steer::CHARGE_SURVIVES_PIECE)
        .option(steer::CHARGE_SURVIVES_TAP)
        .option(scoring::LEVEL)
        .option(fall::GRAVITY)
        .option(dealer::QUEUE)
}

/// The files of its systems, for the inspector to show.
const SOURCE: &[SourceFile] = sources![
    "dealer.rs",
    "effects.rs",
    "fall.rs",
    "figures.rs",
    "flow.rs",
    "garbage.rs",
    "goal.rs",
    "grid.rs",
    "play.rs",
    "rain.rs",
    "rubble.rs",
    "scoring.rs",
    "steer.rs",
    "stray_drop.rs",
    "versus.rs",
    "well.rs"
];
