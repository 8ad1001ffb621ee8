//! A lesson is a scene with a task. The judge runs a learner's scene, so any right answer passes.

mod data;
mod facts;
mod handed_in;
mod judge;
mod read;
mod steps;

pub use data::{LESSONS, Lesson};
pub use handed_in::{Mark, mark};
