//! What the inspector lists and plots: messages, changes of state and tick times.

use std::{collections::VecDeque, time::Duration};

use crate::Simulation;

const MOST_LINES: usize = 400;
const MOST_MARKS: usize = 4096;
const MOST_TIMES: usize = 180;

/// What a line of the log tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A system wrote a message.
    Message,
    /// A machine changed state.
    Change,
}

/// One line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// When.
    pub tick: u32,
    /// What kind of thing happened.
    pub source: Source,
    /// What happened.
    pub text: String,
}

/// A bounded record of what went on inside a run.
#[derive(Default)]
pub struct Journal {
    pub(super) open: bool,
    lines: VecDeque<Line>,
    marks: Vec<u32>,
    times: VecDeque<Duration>,
}

impl Journal {
    /// The log, oldest first. It has messages only from while the inspector was open.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.lines.iter()
    }

    /// The ticks in which a machine changed state; in a long run, an even sample of them.
    pub fn marks(&self) -> &[u32] {
        &self.marks
    }

    /// How long the last ticks took, oldest first.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Duration> + Clone {
        self.times.iter().copied()
    }

    /// Adds the messages of the tick just run, which nobody was watching for.
    pub(super) fn catch_up(&mut self, simulation: &Simulation) {
        let tick = simulation.now();
        if self.lines.back().is_none_or(|line| line.tick <= tick) {
            self.rewrite(simulation, true);
        }
    }

    /// Takes note of the tick just run, which took `time` if anyone was watching.
    pub(super) fn note(&mut self, simulation: &Simulation, time: Option<Duration>) {
        if let Some(time) = time {
            self.times.push_back(time);
            self.times.drain(..self.times.len().saturating_sub(MOST_TIMES));
        }
        self.rewrite(simulation, time.is_some());
        self.mark(simulation);
    }

    fn rewrite(&mut self, simulation: &Simulation, with_messages: bool) {
        let tick = simulation.now();
        while self.lines.pop_back_if(|line| line.tick >= tick).is_some() {}
        if with_messages {
            self.write(
                tick,
                Source::Message,
                simulation.messages().iter().map(ToString::to_string),
            );
        }
        self.write(tick, Source::Change, simulation.changes().iter().map(ToString::to_string));
    }

    fn write(&mut self, tick: u32, source: Source, texts: impl IntoIterator<Item = String>) {
        self.lines.extend(texts.into_iter().map(|text| Line { tick, source, text }));
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    pub(super) fn mark(&mut self, simulation: &Simulation) {
        let tick = simulation.now();
        if simulation.changes().is_empty() || self.marks.last().is_some_and(|last| *last >= tick) {
            return;
        }
        self.marks.push(tick);
        if self.marks.len() > MOST_MARKS {
            // Marks this close together share a pixel of any timeline.
            let apart = tick.div_ceil(MOST_MARKS as u32 / 2);
            self.marks.dedup_by_key(|mark| *mark / apart);
        }
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.lines.retain(|line| line.tick <= tick);
        self.marks.retain(|mark| *mark <= tick);
    }
}
