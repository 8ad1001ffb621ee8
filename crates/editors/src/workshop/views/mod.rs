//! The workshop's screen.

mod bars;
mod board;
mod field;
mod frame;
mod keys;
mod screen;
mod side;

pub use screen::{Views, draw};
