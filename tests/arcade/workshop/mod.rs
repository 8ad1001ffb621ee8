//! The workshop and its lessons, worked as a learner would.

mod editing;
pub mod hands;
mod keeping;
mod lessons;
