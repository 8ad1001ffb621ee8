//! The chart on show: laid out, lit by its running actors, and worked with the pointer.

mod gestures;
mod picture;
mod show;

pub use show::Board;
