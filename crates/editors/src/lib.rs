//! The screens of Glass Arcade on which people build things, as plugins of its shell.
//!
//! | Path | Holds |
//! |---|---|
//! | `workshop` | the editor of scenes and lessons |
//! | `pointer` | the mouse and fingers as presses, drags and zooms |

mod pointer;
mod workshop;

pub use workshop::{SceneFile, WorkshopPlugin};
