//! A run's snapshots, spaced so that any tick is quick to reach, within a budget of memory.

use std::time::Duration;

use super::round::Round;
use crate::{Snapshot, TICKS_A_SECOND};

/// An ordinary game has a snapshot this often, until there are too many.
const SPACING_TICKS: u32 = 5 * TICKS_A_SECOND;
const MOST_KEPT: usize = 512;
const MOST_BYTES: usize = 32 << 20;
/// A world whose snapshot is larger than this is a crowd. Its ticks differ much in cost, so its
/// snapshots are spaced by the time that the ticks between them took.
const CROWD_BYTES: usize = 1 << 20;
const MOST_BYTES_OF_A_CROWD: usize =
    if cfg!(target_arch = "wasm32") { 128 << 20 } else { 480 << 20 };
/// A crowd's ticks take this many times as long as its snapshots do.
const TICKS_TO_SNAPSHOTS: u32 = 40;
/// But no seek should have more ticks to run than take this long.
const LONGEST_GAP: Duration = Duration::from_millis(680);

/// A snapshot, with what the run itself knew then.
pub(super) struct Kept {
    pub snapshot: Snapshot,
    pub round: Round,
    /// How long all the ticks before it took.
    work: Duration,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct Keeper {
    /// In the order of their ticks.
    kept: Vec<Kept>,
    /// The furthest tick that was run, and how long it took to get there.
    furthest: u32,
    work: Duration,
    last_took: Duration,
    pub is_crowd: bool,
}

impl Keeper {
    /// Takes note of a tick, and of how long it took if this is a crowd. Returns how overdue a
    /// snapshot is, where 1 is just due.
    pub fn note(&mut self, tick: u32, took: Option<Duration>) -> f32 {
        let Some(last) = self.kept.last() else { return f32::INFINITY };
        if tick <= self.furthest {
            return 0.0;
        }
        self.furthest = tick;
        self.work += took.unwrap_or(Duration::from_micros(1));
        let by_ticks = (tick - last.snapshot.tick()) as f32 / SPACING_TICKS as f32;
        if !self.is_crowd {
            return by_ticks;
        }
        let due =
            (self.last_took * TICKS_TO_SNAPSHOTS).clamp(Duration::from_millis(20), LONGEST_GAP);
        (self.work - last.work).div_duration_f32(due).max(by_ticks / 4.0)
    }

    pub fn keep(&mut self, snapshot: Snapshot, round: Round, took: Duration) {
        let bytes = snapshot.bytes();
        self.is_crowd = bytes > CROWD_BYTES;
        self.last_took = took;
        self.furthest = snapshot.tick();
        self.kept.push(Kept { snapshot, round, work: self.work, bytes });
        let most_bytes = if self.is_crowd { MOST_BYTES_OF_A_CROWD } else { MOST_BYTES };
        while self.kept.len() > MOST_KEPT || self.bytes() > most_bytes {
            // The one that saves the least work. The first and the last stay while any other does.
            let gap = |place: &usize| self.kept[place + 1].work - self.kept[place - 1].work;
            let least = (1..self.kept.len() - 1).min_by_key(gap);
            if least.is_none() && self.kept.len() == 1 {
                break;
            }
            self.kept.remove(least.unwrap_or(0));
        }
    }

    /// The last that is at or before `tick`.
    pub fn before(&self, tick: u32) -> Option<&Kept> {
        self.kept[..self.kept.partition_point(|kept| kept.snapshot.tick() <= tick)].last()
    }

    pub fn forget_after(&mut self, tick: u32) {
        self.kept.retain(|kept| kept.snapshot.tick() <= tick);
        self.furthest = self.furthest.min(tick);
        self.work = self.kept.last().map_or(Duration::ZERO, |kept| kept.work);
    }

    pub fn bytes(&self) -> usize {
        // A crowd's snapshots share much, and each one's part of that changes as others go.
        let bytes = |kept: &Kept| if self.is_crowd { kept.snapshot.bytes() } else { kept.bytes };
        self.kept.iter().map(bytes).sum()
    }
}
