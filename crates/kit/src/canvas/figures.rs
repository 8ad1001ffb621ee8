//! Numbers as every screen writes them.

use crate::TICKS_A_SECOND;

/// A number with its thousands marked.
///
/// ```
/// assert_eq!(glass_kit::canvas::grouped(1_002_340), "1,002,340");
/// ```
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Ticks as minutes, seconds and hundredths.
///
/// ```
/// assert_eq!(glass_kit::canvas::clock_time(3915), "1:05.25");
/// ```
pub fn clock_time(ticks: u32) -> String {
    let seconds = ticks / TICKS_A_SECOND;
    let rest = ticks % TICKS_A_SECOND;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, rest * 100 / TICKS_A_SECOND)
}
