//! Moves the head, and brings the simulation after it.

use std::time::Duration;

use super::{Deck, History, Stopwatch, frames::REMEMBERED_TICKS};
use crate::{canvas::Canvas, replay::Run};

/// The time a frame may spend on seeking or loading.
const SEEK_BUDGET: Duration = Duration::from_millis(40);
/// The time a frame may spend on marking a replay's timeline.
const SURVEY_BUDGET: Duration = Duration::from_millis(2);

impl Deck {
    /// Puts the head on a tick of the tape. A run that has outgrown its tape stays where it is.
    pub fn move_head(&mut self, tick: u32) {
        if !self.run.is_full() {
            let tick = tick.min(self.run.end());
            self.head_moved |= tick != self.head;
            self.head = tick;
        }
    }

    /// Gives up a seek, and puts the head where the simulation is.
    pub fn cancel_seek(&mut self) {
        if self.head != self.run.now() {
            self.head = self.run.now();
            self.rerun = None;
            self.history.effects.clear();
        }
    }

    /// Whether the simulation is ready, and at the head.
    pub fn is_in_step(&self) -> bool {
        self.loading.is_none() && self.head == self.run.now()
    }

    /// Whether [`Self::frame`] has a picture for the head.
    pub fn has_frame(&self) -> bool {
        self.is_in_step() || self.history.frames.near(self.head).is_some()
    }

    /// How much of a set-up or a seek is done, while one is under way.
    pub fn progress(&self) -> Option<f32> {
        let reached = match &self.rerun {
            _ if self.loading.is_some() || self.is_in_step() => return self.loading,
            Some(rerun) => rerun.now(),
            None if self.head > self.run.now() => self.run.now(),
            None => 0,
        };
        Some((reached as f32 / self.head.max(1) as f32).min(1.0))
    }

    /// Does a slice of the work, and says whether there was none to do.
    pub(super) fn catch_up(&mut self, watch: Stopwatch) -> bool {
        let moving = std::mem::take(&mut self.head_moved);
        if self.head >= self.run.now() {
            self.rerun = None;
        }
        if self.is_in_step() {
            return true;
        }
        // While the head sweeps over remembered pictures, a seek would only be thrown away.
        if moving && self.has_frame() {
            return false;
        }
        if self.head < self.run.now() && self.rerun.as_ref().is_none_or(|it| it.now() > self.head) {
            self.run.note_closing_checksum();
            self.rerun = Some(self.run.rewound());
            self.history.effects.clear();
        }

        let start = watch();
        let run = self.rerun.as_mut().unwrap_or(&mut self.run);
        loop {
            let loading = run.simulation_mut().load();
            self.loading = self.loading.and(loading);
            if loading.is_none() && run.now() == self.head {
                if let Some(rerun) = self.rerun.take() {
                    self.run = rerun;
                }
                return false;
            }
            if loading.is_none() {
                Self::replay_tick(run, self.head, &mut self.history, &self.blank, watch);
            }
            if watch() - start > SEEK_BUDGET {
                return false;
            }
        }
    }

    fn replay_tick(
        run: &mut Run,
        head: u32,
        history: &mut History,
        blank: &Canvas,
        watch: Stopwatch,
    ) {
        if run.now() + REMEMBERED_TICKS < head {
            run.tick();
            history.journal.mark(run.simulation());
            return;
        }
        // The last stretch is remembered, so that a rewind can go straight on through it.
        history.tick(run, watch);
        let tick = run.now();
        if tick.is_multiple_of(3) && history.frames.wants(tick) {
            history.frames.keep(tick, history.effects.frame(run.simulation(), blank.clone()));
        }
    }

    pub(super) fn survey(&mut self, watch: Stopwatch) {
        let Some(survey) = &mut self.survey else { return };
        let start = watch();
        while survey.now() < survey.end() && watch() - start < SURVEY_BUDGET {
            survey.tick();
            self.history.journal.mark(survey.simulation());
        }
        self.survey.take_if(|survey| survey.now() == survey.end());
    }
}
