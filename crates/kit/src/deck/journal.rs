//! What is kept of a run for the inspector and the timeline, whether or not anyone is looking.

use std::{collections::VecDeque, time::Duration};

use crate::{Simulation, debug::Log};

const MOST_MARKS: usize = 4096;
const MOST_TIMES: usize = 180;

/// A bounded record of what went on inside a run.
#[derive(Default)]
pub struct Journal {
    pub(super) log: Log,
    marks: Vec<u32>,
    times: VecDeque<Duration>,
    /// For each system, all the time that it has taken.
    system_times: Vec<Duration>,
    ticks_timed: u32,
}

impl Journal {
    /// The log. Until the inspector is opened, it has only the latest changes of state.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The ticks in which a machine changed state; in a long run, an even sample of them.
    pub fn marks(&self) -> &[u32] {
        &self.marks
    }

    /// How long the systems of the last ticks took, oldest first.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Duration> + Clone {
        self.times.iter().copied()
    }

    /// How long a system has taken in a tick, on average, while the inspector was open.
    pub fn time_of(&self, system: usize) -> Option<Duration> {
        self.system_times.get(system)?.checked_div(self.ticks_timed)
    }

    pub(super) fn note_times(&mut self, times: &[(usize, Duration)]) {
        for (system, time) in times {
            self.system_times.resize(self.system_times.len().max(system + 1), Duration::ZERO);
            self.system_times[*system] += *time;
        }
        self.ticks_timed += 1;
    }

    /// Adds a tick that was played, as the scout's are not, to the plot.
    pub(super) fn plot_time(&mut self, time: Duration) {
        self.times.push_back(time);
        self.times.drain(..self.times.len().saturating_sub(MOST_TIMES));
    }

    /// Takes note of the tick just run.
    pub(super) fn note(&mut self, simulation: &Simulation) {
        self.log.sketch(simulation.now(), simulation.changes());
        self.mark(simulation);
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
        self.log.forget_after(tick);
        self.marks.retain(|mark| *mark <= tick);
    }
}
