//! Runs a chart, by the algorithm in Appendix D of the W3C's SCXML.

mod entering;
mod host;
mod instance;
mod macrostep;
mod selecting;

pub use host::{Host, Step, Unsettled};
pub use instance::Instance;
