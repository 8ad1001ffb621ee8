//! Moves the head, and brings the simulation after it.

use std::time::Duration;

use super::{Deck, Stopwatch, frames::REMEMBERED_TICKS};
use crate::replay::Run;

/// The time a frame may spend on seeking or loading.
const SEEK_BUDGET: Duration = Duration::from_millis(40);
/// The time a frame may spend on marking a replay's timeline.
const SURVEY_BUDGET: Duration = Duration::from_millis(2);
/// A crowd's pictures are slow to draw, so a seek remembers only a few of them.
const REMEMBERED_TICKS_OF_A_CROWD: u32 = 30;

/// The simulation is on its way to the head.
#[derive(Clone, Copy)]
pub(super) struct Seek {
    /// Where it was before.
    left: u32,
    /// The tick that it has been running from.
    set_out: u32,
}

impl Deck {
    /// Puts the head on a tick of the tape. A run that has outgrown its tape stays where it is.
    pub fn move_head(&mut self, tick: u32) {
        if !self.run.is_full() && !self.is_linked() {
            let tick = tick.min(self.run.end());
            self.head_moved |= tick != self.head;
            self.head = tick;
        }
    }

    /// Gives up a seek. The head goes back to where it was, unless the way there is longer still.
    pub fn cancel_seek(&mut self) {
        let left = self.seek.take().map(|seek| seek.left).filter(|_| !self.run.lacks_snapshots());
        self.head = left.unwrap_or(self.run.now());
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
        if self.loading.is_some() || self.is_in_step() {
            return self.loading;
        }
        let now = self.run.now();
        let set_out = self.seek.map_or(now, |seek| seek.set_out);
        let whole = self.head.saturating_sub(set_out).max(1);
        Some(if now > self.head { 0.0 } else { now.saturating_sub(set_out) as f32 / whole as f32 })
    }

    /// Does a slice of the work, and says whether there was none to do.
    pub(super) fn catch_up(&mut self, watch: Stopwatch) -> bool {
        let moving = std::mem::take(&mut self.head_moved);
        if self.is_in_step() {
            self.seek = None;
            return true;
        }
        // While the head sweeps over remembered pictures, a seek would only be thrown away.
        if moving && self.has_frame() {
            return false;
        }
        let start = watch();
        let now = self.run.now();
        let seek = self.seek.get_or_insert(Seek { left: now, set_out: now });
        if self.run.leap_towards(self.head) {
            seek.set_out = self.run.now();
            self.history.effects.clear();
        }
        loop {
            let loading = self.run.simulation_mut().load();
            self.loading = self.loading.and(loading);
            if loading.is_none() && self.run.now() == self.head {
                self.seek = None;
                return false;
            }
            if loading.is_none() {
                self.replay_tick(watch);
            }
            if watch() - start > SEEK_BUDGET {
                return false;
            }
        }
    }

    fn replay_tick(&mut self, watch: Stopwatch) {
        let Self { run, history, head, blank, .. } = self;
        run.tick_and_keep(watch, Run::tick);
        let tick = run.now();
        if tick + REMEMBERED_TICKS < *head {
            return history.journal.mark(run.simulation());
        }
        history.journal.note(run.simulation());
        history.effects.note(run.simulation());
        // Where a seek is slow, its last stretch is remembered, so that a rewind can go on through it.
        let is_remembered =
            run.lacks_snapshots() || (run.is_crowd() && tick + REMEMBERED_TICKS_OF_A_CROWD > *head);
        if is_remembered && tick.is_multiple_of(6) && history.frames.wants(tick) {
            history.frames.keep(tick, history.effects.frame(run.simulation(), blank.clone()));
        }
    }

    pub(super) fn survey(&mut self, watch: Stopwatch) {
        let Some(survey) = &mut self.survey else { return };
        let start = watch();
        while survey.now() < survey.end() && watch() - start < SURVEY_BUDGET {
            survey.tick_and_keep(watch, Run::tick);
            self.history.journal.mark(survey.simulation());
        }
        let Some(mut survey) = self.survey.take_if(|survey| survey.now() == survey.end()) else {
            return;
        };
        // It has snapshots of the whole tape, so it takes the place of the run on show.
        if !survey.lacks_snapshots() && !survey.is_crowd() && self.head < survey.end() {
            survey.seek(self.head);
            self.run = survey;
        }
    }
}
