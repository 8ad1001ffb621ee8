//! How a run gets to any tick of its tape: from the nearest snapshot, and then tick by tick.

use std::time::Duration;

use super::{Run, keeper::Keeper, round::Round};
use crate::{Mistake, Simulation, TICKS_A_SECOND, deck::Stopwatch};

/// A seek starts at least this far back. The sparks of that last second are then on show, and a
/// checksum is passed that would tell of a snapshot with something missing.
const LEAD_TICKS: u32 = TICKS_A_SECOND;
/// A snapshot waits this much longer than it is due, for a tick with no message on its way.
const PATIENCE: f32 = 1.2;

impl Run {
    /// Goes to a tick of the tape.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.end());
        self.leap_towards(tick);
        while self.now() < tick {
            self.tick();
        }
    }

    /// Gets as near before `tick` as it can without running one, and says whether it has moved.
    pub(crate) fn leap_towards(&mut self, tick: u32) -> bool {
        let now = self.now();
        let lead = if self.is_crowd() { 0 } else { LEAD_TICKS };
        let start =
            |keeper: &Keeper| Some(keeper.before(tick.saturating_sub(lead))?.snapshot.tick());
        let start = self.keeper.as_ref().and_then(start);
        if tick >= now && start.is_none_or(|start| start <= now) {
            return false;
        }
        self.note_closing_checksum();
        match self.keeper.as_ref().zip(start).and_then(|(keeper, start)| keeper.before(start)) {
            Some(kept) => {
                self.simulation.restore(&kept.snapshot);
                self.round = kept.round;
                self.is_restored = true;
            }
            None => self.start_again(),
        }
        true
    }

    /// A snapshot belongs to one simulation, so those that there are go with it.
    fn start_again(&mut self) {
        let mistakes = self.simulation.mistakes();
        self.simulation = Simulation::new(&self.tape.setup);
        for mistake in mistakes {
            self.simulation.services.mistakes.note(mistake);
        }
        self.round = Round::default();
        self.keeper = self.keeper.take().map(|_| Keeper::default());
        self.is_restored = false;
    }

    /// Runs a tick by means of `tick`, and takes a snapshot before or after it if one is due.
    pub(crate) fn tick_and_keep(&mut self, watch: Stopwatch, tick: impl FnOnce(&mut Self)) {
        if self.now() == 0 {
            self.keep_if_due(None, watch);
        }
        let start = self.is_crowd().then(watch);
        tick(self);
        self.keep_if_due(start.map(|start| watch() - start), watch);
    }

    fn keep_if_due(&mut self, took: Option<Duration>, watch: Stopwatch) {
        let is_full = self.is_full();
        let Self { keeper: Some(keeper), simulation, .. } = self else { return };
        let overdue = keeper.note(simulation.now(), took);
        if is_full || overdue < 1.0 {
            return;
        }
        if overdue < PATIENCE && !keeper.is_crowd && !simulation.is_quiet() {
            return;
        }
        let start = watch();
        match simulation.snapshot() {
            Ok(snapshot) => keeper.keep(snapshot, self.round, watch() - start),
            // The audit has told the author.
            Err(_) => self.keeper = None,
        }
    }

    /// The way from a snapshot has led to another checksum than the way from the start did.
    pub(super) fn give_up_snapshots(&mut self) {
        self.keeper = None;
        self.simulation.services.mistakes.note(Mistake::SnapshotDiffers);
        self.replay_to_here();
    }

    pub(super) fn forget_later_snapshots(&mut self) {
        let now = self.now();
        if let Some(keeper) = &mut self.keeper {
            keeper.forget_after(now);
        }
        // Queries walk archetypes in the order that they were first made. One that was made in the
        // future which is now gone could stand in another place than when the tape is played.
        if self.simulation.audit.reshaped > now {
            self.replay_to_here();
        }
    }

    fn replay_to_here(&mut self) {
        let now = self.now();
        let pending = std::mem::take(&mut self.simulation.pending);
        self.start_again();
        while self.now() < now {
            self.tick_and_keep(&|| Duration::ZERO, Self::tick);
        }
        self.simulation.pending = pending;
    }

    /// Whether its world is so large that snapshots must be far apart.
    pub(crate) fn is_crowd(&self) -> bool {
        self.keeper.as_ref().is_some_and(|keeper| keeper.is_crowd)
    }

    /// Whether each seek back has to start from the first tick.
    pub(crate) fn lacks_snapshots(&self) -> bool {
        self.keeper.is_none()
    }

    pub(crate) fn snapshot_bytes(&self) -> usize {
        self.keeper.as_ref().map_or(0, Keeper::bytes)
    }
}
