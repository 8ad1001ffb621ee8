//! What any editor does with its work: undo, keeping it at each change, its file and its link.

mod draft;
mod file;
mod keeping;
mod kind;
mod link;
mod looking;

pub use draft::Draft;
pub use file::{EditedFile, WatchedFile, file_name};
pub use keeping::{Keeper, fresh_name, kept, last_kept, name_for};
pub use kind::Work;
pub use link::link_to_copy;
pub use looking::NextLook;
