//! Atoms: one click starts a chain reaction.

mod atom;
mod classic;
mod draw;
mod effects;
mod field;
mod history;
mod inspect;
mod kernel;
mod physics;
mod reaction;
mod round;
mod store;
mod trigger;

use glass_kit::prelude::*;

const SPLIT: Action = Action::new(
    "split",
    "Split",
    &[
        Mouse(MouseButton::Left),
        Key(KeyCode::Space),
        Key(KeyCode::Enter),
        Pad(GamepadButton::South),
    ],
);
const RESTART: Action =
    Action::new("restart", "Restart", &[Key(KeyCode::KeyR), Pad(GamepadButton::North)]);

/// The game. `levels` holds the text of each puzzle's file; with none, there is no `puzzle` mode.
pub fn game(_levels: &'static [&'static str]) -> Game {
    Game::new("atoms", "Atoms")
        .about("One click starts a chain reaction.")
        .accent(BLUE)
        .actions(&[SPLIT, RESTART])
        .mode(classic::mode())
}
