#![doc = include_str!("../README.md")]
#![no_std]

mod declare;
#[doc(hidden)]
pub mod derive;
mod flags;
mod parse;
mod print;
#[cfg(feature = "serde")]
mod stored;

pub use declare::Grouped;
pub use flags::{Flags, Invalid, Refusal};
pub use parse::Unreadable;
