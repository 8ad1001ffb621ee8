//! Invaders for Glass Arcade: rules and picture, with no renderer.

mod cannon;
mod draw;
mod field;
mod fleet;
pub mod march;
mod shot;
#[cfg(test)]
mod tests;
