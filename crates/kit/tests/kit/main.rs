//! The kit, tried through a toy game.

mod camera;
mod charts;
mod deck;
mod machines;
mod mistakes;
mod objects;
mod random;
mod replay_files;
mod runs;
mod suite;
mod toy;
