//! Atoms, a game of Glass Arcade: one click starts a chain reaction.
//!
//! A red ball that touches a blue triple splits it into three more reds. Mode `classic` gives one
//! click a round, `puzzle` has levels with goals, `editor` one of your own, and `sandbox` runs the same rules on up to five
//! million atoms, each one an entity. Nothing here links a renderer.
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let atoms = glass_atoms::game(&[]);
//! let mut round = Simulation::new(&Setup::new(&atoms));
//! round.point(vec2(360.0, 240.0));
//! round.tap(atoms.find_action("split").unwrap());
//! round.tick();
//! assert_eq!(round.report()["red"], 3);
//! ```
//!
//! # Reading the source
//!
//! | Read | For |
//! |---|---|
//! | `atom.rs`, `physics.rs` | what an atom is, and how one moves |
//! | `reaction.rs` | the systems that every mode runs |
//! | `trigger.rs`, `round.rs` | the player's triple, and the states of a round |
//! | `classic/`, `puzzle/`, `sandbox/` | each mode: one tick in order, and what it adds |
//! | `store.rs`, `kernel/` | how it is made fast; no rule is decided there |

mod atom;
mod classic;
mod draw;
mod effects;
mod field;
mod figures;
mod history;
mod inspect;
mod kernel;
mod physics;
mod puzzle;
mod reaction;
mod round;
mod sandbox;
mod states;
mod store;
mod trigger;

use glass_kit::{debug::SourceFile, prelude::*};

/// Levels as data, for an editor: their parts, their file, their picture, and a solver.
pub mod levels {
    pub use crate::{
        atom::{Kind, Spin},
        field::AREA as FIELD,
        puzzle::{
            Click, EDITOR, FIRST_DRAFT, LEVEL_FILE, Level,
            draw::draw_level,
            group::{Group, KINDS, MOST_ATOMS, MOST_SPEED, Motion, Shape},
            solver::{Findings, Player, Solver},
        },
    };
}

const SPLIT: Action = Action::new(
    "split",
    "Split",
    &[
        Mouse(MouseButton::Left),
        Key(KeyCode::Space),
        Key(KeyCode::Enter),
        Pad(GamepadButton::South),
    ],
)
.on_release();
const RESTART: Action =
    Action::new("restart", "Restart", &[Key(KeyCode::KeyR), Pad(GamepadButton::North)]);
const PREVIOUS: Action =
    Action::new("previous", "Previous", &[Key(KeyCode::KeyP), Pad(GamepadButton::LeftTrigger)]);
const NEXT: Action =
    Action::new("next", "Next", &[Key(KeyCode::KeyN), Pad(GamepadButton::RightTrigger)]);

/// The game. `levels` holds the text of each puzzle's file; with none, there is no `puzzle` mode.
///
/// # Panics
/// When a run starts on one of `levels` that is not a valid level. A player's own file, given as
/// the option `level_file`, is refused with an error instead.
pub fn game(levels: &'static [&'static str]) -> Game {
    let game = Game::new("atoms", "Atoms")
        .about("One click starts a chain reaction.")
        .accent(BLUE)
        .source(SOURCE)
        .actions(&[SPLIT, RESTART, PREVIOUS, NEXT])
        .mode(classic::mode());
    let game = if levels.is_empty() { game } else { game.mode(puzzle::mode(levels)) };
    game.mode(sandbox::mode()).mode(puzzle::editor_mode())
}

/// The files of its systems, for the inspector to show.
const SOURCE: &[SourceFile] = sources![
    "classic/mod.rs",
    "effects.rs",
    "field.rs",
    "history.rs",
    "inspect.rs",
    "puzzle/mod.rs",
    "puzzle/wall.rs",
    "reaction.rs",
    "round.rs",
    "sandbox/mod.rs",
    "states.rs",
    "store.rs",
    "trigger.rs"
];
