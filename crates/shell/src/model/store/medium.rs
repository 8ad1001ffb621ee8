//! Where bytes are kept on this platform.

#[cfg(target_arch = "wasm32")]
pub use super::browser::{Medium, check_writable, copy_aside, read_file, write_file};
#[cfg(not(target_arch = "wasm32"))]
pub use super::disk::{Medium, check_writable, copy_aside, read_file, write_file};
