//! A result as it reads in a list.

use glass_kit::canvas::{clock_time, grouped};

/// The time taken where there is one, and otherwise the points.
pub fn spell(points: u64, ticks: Option<u32>) -> String {
    ticks.map_or_else(|| grouped(points), clock_time)
}
