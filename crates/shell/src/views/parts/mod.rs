//! What more than one view draws.

pub mod controls;
pub mod game;
pub mod names;
pub mod paths;
pub mod progress;
