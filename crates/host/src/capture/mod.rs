//! Pictures and clips of a game, as files. They need no display and no GPU.

mod clip;
mod gif_colours;
mod picture;

pub use clip::{Clip, ClipError};
pub use picture::png;
