//! Keeps settings, scores and replays: in files, or in the storage of a browser.

mod backlog;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod folder;
mod kept;
mod medium;
#[cfg(target_arch = "wasm32")]
mod packing;
mod shelf;

pub use backlog::{Backlog, Chore};
pub use folder::Folder;
pub use kept::{Found, Kept, Store, Unsaved};
pub use medium::{Medium, check_writable, copy_aside, read_file, write_file};
pub use shelf::Shelf;
