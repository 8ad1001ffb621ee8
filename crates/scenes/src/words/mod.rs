//! The phrases that a scene's charts are written in, such as `move right 2` and `near thief 80`.
//!
//! One table of [`Verb`]s reads them, writes them, and gives the editor its menus.

mod choices;
mod grammar;
mod phrase;

pub use choices::{Colour, Comparison, Direction, Key, Shape, Side, Steering};
pub use grammar::{ACTIONS, ACTIVITIES, GUARDS, SIGNALS};
pub(crate) use grammar::{COMPARISON, COUNT, DISTANCE, KEY, TICKS};
pub use phrase::{MOST_NAME_LETTERS, Names, Number, Phrase, Slot, Verb, plain_name};
