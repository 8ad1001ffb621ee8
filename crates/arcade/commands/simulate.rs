//! `simulate`: a replay with no display, GPU or sound.

use std::{fmt::Display, io::Write, num::NonZeroU32, path::Path};

use glass_kit::{
    Games,
    debug::{Line, LineKind},
    replay::Run,
    suite::SyncTest,
};
use glass_shell::{ReplayFile, read_replay};

use super::progress;
use crate::launch::{Failure, warn};

/// The command's flags.
pub struct Wishes {
    pub every: Option<NonZeroU32>,
    pub log: bool,
    pub sync_test: bool,
}

pub fn print(
    out: &mut impl Write,
    file: &Path,
    wishes: Wishes,
    games: &Games,
) -> Result<(), Failure> {
    let fault = |cause: &dyn Display| Failure::Other(format!("{}: {cause}", file.display()));
    let ReplayFile { replay, warnings } = read_replay(file, games)?;
    for warning in warnings.iter() {
        warn(warning);
    }
    let mut sync_test = wishes.sync_test.then(|| SyncTest::new(&replay));
    let mut log = wishes.log.then(Vec::new);
    let mut run = Run::of(replay);
    let bar = progress::bar(run.end());

    while run.now() < run.end() {
        match &mut log {
            Some(log) => {
                log.extend(run.tick_and_log().iter().filter(is_printed).map(Line::to_string))
            }
            None => run.tick(),
        }
        if let Some(mismatch) = run.mismatch() {
            return Err(fault(&mismatch));
        }
        if let Some(test) = &mut sync_test {
            test.tick().map_err(|desync| fault(&desync))?;
        }
        progress::show(&bar, run.now());
        if run.now() < run.end() && wishes.every.is_some_and(|every| run.now() % every == 0) {
            let report = report(&mut run, &mut log);
            bar.suspend(|| writeln!(out, "{report}"))?;
        }
    }
    bar.finish_and_clear();
    for mistake in run.simulation().mistakes() {
        warn(&mistake.to_string());
    }
    Ok(writeln!(out, "{}", report(&mut run, &mut log))?)
}

fn is_printed(line: &&Line) -> bool {
    matches!(line.kind, LineKind::Message | LineKind::Change)
}

/// It takes the lines that have gathered in `log`.
fn report(run: &mut Run, log: &mut Option<Vec<String>>) -> serde_json::Value {
    let mut report = run.simulation_mut().report();
    if let Some(lines) = log {
        report["log"] = std::mem::take(lines).into();
    }
    report
}
