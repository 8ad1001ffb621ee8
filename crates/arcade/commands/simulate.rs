//! `simulate`: a replay with no display, GPU or sound.

use std::{io::Write, num::NonZeroU32, path::Path};

use glass_kit::{Games, replay::Run};
use glass_shell::{ReplayFile, read_replay};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::launch::{Failure, warn};

pub fn print(
    out: &mut impl Write,
    file: &Path,
    every: Option<NonZeroU32>,
    games: &Games,
) -> Result<(), Failure> {
    let ReplayFile { replay, warnings } = read_replay(file, games)?;
    for warning in warnings.iter() {
        warn(warning);
    }
    let mut run = Run::of(replay);
    // It shows only on a terminal, and only once the run has proved long.
    let style = ProgressStyle::with_template("{wide_bar} tick {pos} of {len}, {eta} left");
    let bar = ProgressBar::new(run.end().into()).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.expect("the template is fixed"));

    while run.now() < run.end() {
        run.tick();
        if let Some(mismatch) = run.mismatch() {
            return Err(Failure::Other(format!("{}: {mismatch}", file.display())));
        }
        if run.now().is_multiple_of(16) && bar.elapsed().as_millis() > 500 {
            bar.set_position(run.now().into());
        }
        if run.now() < run.end() && every.is_some_and(|every| run.now() % every == 0) {
            let report = run.simulation_mut().report();
            bar.suspend(|| writeln!(out, "{report}"))?;
        }
    }
    bar.finish_and_clear();
    for mistake in run.simulation().mistakes() {
        warn(&mistake.to_string());
    }
    Ok(writeln!(out, "{}", run.simulation_mut().report())?)
}
