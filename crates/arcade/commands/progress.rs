//! The progress of a command that plays a replay.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It shows only on a terminal.
pub fn bar(ticks: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {eta} left");
    let bar = ProgressBar::new(ticks.into()).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is fixed"))
}

/// A run that is over at once never shows its bar.
pub fn show(bar: &ProgressBar, tick: u32) {
    if tick.is_multiple_of(16) && bar.elapsed().as_millis() > 500 {
        bar.set_position(tick.into());
    }
}
