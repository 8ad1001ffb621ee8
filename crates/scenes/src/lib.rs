//! Small games made of statecharts and no code, and lessons that judge them. There is no renderer.
//!
//! | Folder | Holds |
//! |---|---|
//! | [`words`] | the phrases that a scene's charts are written in |
//! | [`scene`] | a scene as data and as a file, the edits that can be made to one, and its warnings |
//! | [`play`] | the rules that run a scene, and its picture |
//! | [`lesson`] | a scene with a task, and the judge |
//!
//! ```
//! use glass_kit::prelude::*;
//!
//! let scene = "name = 'Walk'
//!     [[kind]]
//!     name = 'walker'
//!     actors = [{ at = [100, 100] }]
//!     [[kind.state]]
//!     name = 'Right'
//!     do = 'move right 2'";
//! let mut walk = Simulation::new(&glass_scenes::play::setup_for(scene)?);
//! walk.ticks(10);
//! assert_eq!(walk.report()["actors"][0]["x"], 120.0);
//! # Ok::<(), glass_kit::options::OptionError>(())
//! ```

pub mod lesson;
mod modes;
pub mod play;
pub mod scene;
pub mod words;

use glass_kit::{debug::SourceFile, sources};
pub use modes::{
    EXAMPLE, EXAMPLES, LESSON, LESSON_FILE, lesson_of, lessons, starting_scene, workshop,
};

/// The files of its systems, for the inspector to show.
pub const SOURCE: &[SourceFile] = sources![
    "play/casting.rs",
    "play/crowd.rs",
    "play/deeds.rs",
    "play/editing.rs",
    "play/keys.rs",
    "play/moving.rs",
    "play/sensing.rs",
    "play/show.rs",
    "play/view.rs"
];
