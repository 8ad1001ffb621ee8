//! A scene as data: a field, and kinds of actor, each with a look, some places and a chart.

mod data;
mod edits;
mod parts;
mod read;
mod warnings;
mod write;

pub use data::{Counter, Kind, MOST_ACTORS, MOST_BYTES, Place, Scene};
pub use parts::{Part, PhraseList};
pub(crate) use read::{read_scene, with_root};
pub use warnings::Warning;
