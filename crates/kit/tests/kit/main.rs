//! The kit, tried through a toy game.

mod deck;
mod machines;
mod random;
mod replay_files;
mod runs;
mod suite;
mod toy;
