//! A simulation with a tape: it records what is new and plays back what is known.

use super::{
    Reel, Replay,
    write::{CHECKSUM_BYTES, event_bytes},
};
use crate::{Checksum, Gesture, Setup, Simulation, TICKS_A_SECOND};

/// Ticks between the checksums of a recording.
const CHECKSUM_TICKS: u32 = TICKS_A_SECOND;

/// The first stored checksum that a run failed to meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the run first differs from its recording at tick {tick}: the checksum is {found}, and \
     {stored} was stored{}",
    agreed.map(|tick| format!(" (the one at tick {tick} still agreed)")).unwrap_or_default()
)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tick after which the checksums differ.
    pub tick: u32,
    /// The last tick whose stored checksum was met.
    pub agreed: Option<u32>,
    /// What the file says.
    pub stored: Checksum,
    /// What the simulation says.
    pub found: Checksum,
}

/// A game being played or watched. Before the end of its tape it follows the tape; from the end
/// on it records whatever its simulation is given.
pub struct Run {
    simulation: Simulation,
    tape: Replay,
    /// The length of the tape's file, once recording has needed it.
    bytes: Option<usize>,
    /// The checksum at the end of the tape, for when the simulation is elsewhere.
    closing: Option<Checksum>,
    is_full: bool,
    mismatch: Option<Mismatch>,
    round_began: u32,
    round_is_played: bool,
}

impl Run {
    /// A new run with an empty tape.
    pub fn new(setup: &Setup) -> Self {
        Self::of(Replay {
            setup: setup.clone(),
            ticks: 0,
            input: Reel::new(),
            checksums: Reel::new(),
        })
    }

    /// A run at the start of a replay.
    pub fn of(tape: Replay) -> Self {
        Self {
            simulation: Simulation::new(&tape.setup),
            tape,
            bytes: None,
            closing: None,
            is_full: false,
            mismatch: None,
            round_began: 0,
            round_is_played: false,
        }
    }

    /// Another run at the start of this one's tape.
    pub(crate) fn rewound(&self) -> Self {
        Self { closing: self.closing, ..Self::of(self.tape.clone()) }
    }

    /// The game.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The game, to give it input or to look inside. Tick it through [`Self::tick`] only.
    pub fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// How many ticks have run.
    pub fn now(&self) -> u32 {
        self.simulation.now()
    }

    /// How many ticks the tape holds. It falls behind [`Self::now`] only once the tape is full.
    pub fn end(&self) -> u32 {
        self.tape.ticks
    }

    /// The first stored checksum that was not met, if any.
    pub fn mismatch(&self) -> Option<Mismatch> {
        self.mismatch
    }

    /// The tick in which the present round began.
    pub fn round_began(&self) -> u32 {
        self.round_began
    }

    /// Whether anything has been pressed since then.
    pub(crate) fn round_is_played(&self) -> bool {
        self.round_is_played
    }

    /// Whether the run has outgrown what a file can hold, and is no longer recorded.
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    /// Whether the tape has less room left than it has used.
    pub fn is_half_full(&self) -> bool {
        self.now() > Replay::MOST_TICKS / 2
            || self.bytes.is_some_and(|bytes| bytes > Replay::MOST_BYTES / 2)
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        let tick = self.now() + 1;
        let before = self.simulation.score();
        if tick <= self.tape.ticks {
            self.play_back(tick);
        } else if let Some(bytes) = self.bytes_after(tick) {
            self.record(tick);
            self.bytes = Some(bytes);
        } else {
            self.note_closing_checksum();
            self.is_full = true;
            self.simulation.tick();
        }

        let mut gestures = self.simulation.input().gestures().iter();
        self.round_is_played |= gestures.any(|gesture| matches!(gesture, Gesture::Press(_)));
        if self.simulation.score().starts_afresh_after(before) {
            self.round_began = tick;
            self.round_is_played = false;
        }
    }

    fn play_back(&mut self, tick: u32) {
        self.simulation.pending.clear();
        self.simulation.pending.extend(self.tape.input.at(tick).cloned());
        self.simulation.tick();

        for &stored in self.tape.checksums.at(tick) {
            let found = self.simulation.checksum();
            if found != stored {
                let agreed = self.tape.checksums.tick_before(tick);
                self.mismatch.get_or_insert(Mismatch { tick, agreed, stored, found });
            }
        }
    }

    /// The length of the file with this tick in it, if such a file could still be read.
    fn bytes_after(&mut self, tick: u32) -> Option<usize> {
        if tick != self.tape.ticks + 1 || tick > Replay::MOST_TICKS {
            return None;
        }
        let mut bytes = *self.bytes.get_or_insert_with(|| self.tape.bytes());
        for event in &self.simulation.pending {
            bytes += event_bytes(&self.tape.setup, tick, event);
        }
        if tick.is_multiple_of(CHECKSUM_TICKS) {
            bytes += CHECKSUM_BYTES;
        }
        Some(bytes).filter(|bytes| *bytes <= Replay::MOST_BYTES)
    }

    fn record(&mut self, tick: u32) {
        // The tape changes last, so that it is still whole if the rules panic.
        let events = self.simulation.pending.clone();
        self.simulation.tick();
        for event in events {
            self.tape.input.push(tick, event);
        }
        self.tape.ticks = tick;
        self.closing = None;
        if tick.is_multiple_of(CHECKSUM_TICKS) {
            self.tape.checksums.push(tick, self.simulation.checksum());
        }
    }

    /// Goes to a tick of the tape. Going back replays from the start.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.end());
        if tick < self.now() {
            self.note_closing_checksum();
            *self = Self { mismatch: self.mismatch, ..self.rewound() };
        }
        while self.now() < tick {
            self.tick();
        }
    }

    /// Forgets the rest of the tape, so that new input counts from here on.
    pub fn take_over(&mut self) {
        let now = self.now();
        if now < self.tape.ticks {
            self.tape.forget_after(now);
            self.bytes = None;
            self.closing = None;
        }
    }

    /// Call it before the simulation leaves the end of the tape.
    pub(crate) fn note_closing_checksum(&mut self) {
        self.closing = self.closing_checksum();
    }

    /// None if the tape has one there already.
    fn closing_checksum(&self) -> Option<Checksum> {
        let end = self.tape.ticks;
        let is_checked = end == 0 || self.tape.checksums.at(end).next().is_some();
        let is_needed = self.now() == end && !is_checked;
        self.closing.or_else(|| is_needed.then(|| self.simulation.checksum()))
    }

    /// The whole tape, with a checksum at its end.
    pub fn replay(&self) -> Replay {
        let mut replay = self.tape.clone();
        if let Some(closing) = self.closing_checksum() {
            replay.checksums.push(replay.ticks, closing);
        }
        replay
    }
}
