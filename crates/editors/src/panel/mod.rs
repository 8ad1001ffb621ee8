//! Pages of words and buttons. A page says what its rows are in each frame, and each button holds
//! what it does to the editor, whose type is `E`.

mod rows;
mod show;
mod typing;

pub use rows::{Button, Row, Rows};
pub use show::{Leaf, show_rows};
pub use typing::{Keypad, Typing};
