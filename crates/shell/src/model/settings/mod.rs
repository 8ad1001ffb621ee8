//! The player's settings.

pub mod bindings;
mod file;
pub mod handling;
mod saving;
mod values;

pub use saving::plugin;
pub use values::{Group, Knob, SETTINGS, Setting, Settings};
