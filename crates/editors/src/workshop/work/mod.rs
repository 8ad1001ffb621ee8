//! The scene that is being made: its undo, where it is kept, its file and its link.

mod draft;
mod file;
mod keeping;
mod opening;
mod progress;

pub use draft::Draft;
pub use file::WatchedFile;
pub use keeping::{Keeper, fresh_name, kept_scenes, last_scene, name_for};
pub use opening::{LESSONS_MODE, Opening, WORKSHOP_MODE};
pub use progress::Progress;
