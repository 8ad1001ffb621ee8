//! The scene that is being made: what there is to open, and the lessons that have been passed.

mod opening;
mod progress;

use glass_scenes::scene::Scene;

pub use opening::{LESSONS_MODE, Opening, WORKSHOP_MODE};
pub use progress::Progress;

pub type Draft = crate::work::Draft<Scene>;
