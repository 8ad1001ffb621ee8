//! The screens of Glass Arcade on which people build things, as plugins of its shell.
//!
//! | Path | Holds |
//! |---|---|
//! | `workshop` | the editor of scenes and lessons |
//! | `levels` | the editor of Atoms' levels |
//! | `work` | undo, keeping and files, for both |
//! | `pointer` | the mouse and fingers as presses, drags and zooms |

mod buttons;
mod levels;
mod pointer;
mod work;
mod workshop;

pub use levels::LevelEditorPlugin;
pub use work::EditedFile;
pub use workshop::WorkshopPlugin;
