//! The picture. Nothing here changes the game.

mod art;
pub mod field;
