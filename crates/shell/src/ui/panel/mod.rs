//! Pages of words and buttons, which work alike with a mouse, a finger and keys. A page says what
//! its rows are in each frame, and each button holds what it does to the page's owner, of type `E`.

#![expect(missing_docs, reason = "a row's or a button's builder is named for what it adds")]

mod rows;
mod show;
mod typing;

pub use rows::{Button, Deed, Link, Row, Rows};
pub(crate) use show::width_to_read;
pub use show::{Leaf, show_rows};
pub use typing::{Keypad, Typing};
