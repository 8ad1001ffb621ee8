//! `chart`: runs a statechart with no display, or prints it in another format.

use std::{io::Write, path::Path};

use glass_kit::chart::{Instance, Statechart, Step, read, write};
use glass_shell::editing::read_file;
use serde_json::json;

use super::cli::ChartFormat;
use crate::launch::{Failure, choose::usage};

/// A day. A chart that sends itself signals for ever has to be run through all of a wait.
const LONGEST_WAIT: u32 = 24 * 60 * 60 * glass_kit::TICKS_A_SECOND;
/// A line lists no more actions than this.
const MOST_ACTIONS: usize = 1000;

pub fn load(file: &Path) -> Result<Statechart, Failure> {
    let failure = |cause: String| Failure::Other(format!("{}: {cause}", file.display()));
    let bytes = read_file(file, read::MOST_BYTES).map_err(|error| failure(error.to_string()))?;
    let chart = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("scxml" | "xml") => read::scxml(bytes),
        Some("toml") => read::toml(bytes),
        _ => return Err(failure("the name of a chart's file ends in .scxml or .toml".to_owned())),
    };
    chart.map_err(|fault| failure(fault.to_string()))
}

pub fn text(chart: &Statechart, format: ChartFormat) -> String {
    match format {
        ChartFormat::Scxml => write::scxml(chart),
        ChartFormat::Toml => write::toml(chart.description()),
        ChartFormat::Mermaid => write::mermaid(&[chart]),
        ChartFormat::Dot => write::dot(&[chart]),
        ChartFormat::Svg => write::svg(chart),
    }
}

/// The ticks that a step waits for, or nothing if it is a signal.
fn wait_of(step: &str) -> Result<Option<u32>, Failure> {
    let Some(number) = step.strip_prefix('+') else { return Ok(None) };
    let ticks = number.parse().ok().filter(|ticks| *ticks <= LONGEST_WAIT);
    ticks
        .map(Some)
        .ok_or_else(|| usage(format!("a wait is +0 to +{LONGEST_WAIT} ticks, not {step:?}")))
}

/// The words of the actions that are the program's to carry out.
struct Actions<'a>(&'a Statechart, Vec<&'a str>);

impl glass_kit::chart::Host for Actions<'_> {
    fn step(&mut self, step: Step) {
        if let Step::Do(words) = step
            && self.1.len() < MOST_ACTIONS
        {
            self.1.push(self.0.words(words));
        }
    }
}

pub fn run(
    out: &mut impl Write,
    file: &Path,
    chart: &Statechart,
    steps: &[String],
) -> Result<(), Failure> {
    let waits: Vec<_> = steps.iter().map(|step| wait_of(step)).collect::<Result<_, _>>()?;
    let mut instance = Instance::default();
    for step in [None].into_iter().chain(steps.iter().zip(waits).map(Some)) {
        let mut actions = Actions(chart, Vec::new());
        let outcome = match step {
            None => instance.start(chart, &mut actions),
            Some((_, Some(ticks))) => instance.wait(chart, ticks, &mut actions),
            Some((signal, None)) => instance.signal(chart, chart.signal(signal), &mut actions),
        };
        outcome.map_err(|unsettled| Failure::Other(format!("{}: {unsettled}", file.display())))?;
        let line = json!({
            "step": step.map(|(step, _)| step),
            "tick": instance.now(),
            "active": instance.leaves(chart),
            "actions": actions.1,
            "finished": instance.is_finished(chart),
        });
        writeln!(out, "{line}")?;
    }
    Ok(())
}
