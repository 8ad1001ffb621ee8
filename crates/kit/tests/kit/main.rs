//! The kit, tried through a toy game.

mod camera;
mod charts;
mod debugger;
mod deck;
mod ghosts;
mod machines;
mod mistakes;
mod objects;
mod order;
mod random;
mod replay_files;
mod runs;
mod snapshots;
mod suite;
mod toy;
mod two_players;
