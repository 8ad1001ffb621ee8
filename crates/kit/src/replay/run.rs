//! A simulation with a tape: it records what is new and plays back what is known.

use std::time::Duration;

use super::{
    Reel, Replay,
    keeper::Keeper,
    round::Round,
    write::{CHECKSUM_BYTES, event_bytes},
};
use crate::{
    Checksum, Setup, Simulation, TICKS_A_SECOND,
    debug::{Line, Witness},
    results::Curve,
};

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
    pub(super) simulation: Simulation,
    pub(super) tape: Replay,
    /// The length of the tape's file, once recording has needed it.
    bytes: Option<usize>,
    /// The checksum at the end of the tape, for when the simulation is elsewhere.
    closing: Option<Checksum>,
    is_full: bool,
    mismatch: Option<Mismatch>,
    pub(super) round: Round,
    /// Nothing where the rules' state cannot all be copied.
    pub(super) keeper: Option<Keeper>,
    /// Whether the simulation has been through a snapshot.
    pub(super) is_restored: bool,
    /// The last tick whose checksum has been met or recorded.
    agreed_until: u32,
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
            round: Round::default(),
            keeper: Some(Keeper::default()),
            is_restored: false,
            agreed_until: 0,
        }
    }

    /// Another run at the start of this one's tape.
    pub(crate) fn rewound(&self) -> Self {
        Self { closing: self.closing, ..Self::of(self.tape.clone()) }
    }

    /// Takes up the tape of the run that this was [`rewound`](Self::rewound) from, as it is now.
    pub(crate) fn follow(&mut self, leader: &Self) {
        self.tape = leader.tape.clone();
        self.closing = leader.closing;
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
        self.round.began
    }

    /// The tick in which it was won or lost, if it is over.
    pub fn round_ended(&self) -> Option<u32> {
        self.round.ended
    }

    /// How the figure that its mode plots has grown in it.
    pub fn round_curve(&self) -> Curve {
        self.round.trace.curve(self.simulation.progress())
    }

    /// Whether anything has been pressed since it began.
    pub(crate) fn round_is_played(&self) -> bool {
        self.round.is_played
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
        self.tick_witnessed(None);
    }

    /// The same, and returns the lines that the inspector's log would have for it.
    pub fn tick_and_log(&mut self) -> Vec<Line> {
        let mut witness = Witness::new(&|| Duration::ZERO, None);
        self.tick_witnessed(Some(&mut witness));
        witness.testify(&self.simulation).lines
    }

    pub(crate) fn tick_witnessed(&mut self, witness: Option<&mut Witness>) {
        let tick = self.now() + 1;
        let before = self.simulation.score();
        let is_known = tick <= self.tape.ticks;
        if is_known {
            self.simulation.pending.clear();
            self.simulation.pending.extend(self.tape.input.at(tick).cloned());
            self.simulation.tick_witnessed(witness);
        } else if let Some(bytes) = self.bytes_after(tick) {
            self.record(tick, witness);
            self.bytes = Some(bytes);
        } else {
            self.note_closing_checksum();
            self.is_full = true;
            self.simulation.tick_witnessed(witness);
        }
        self.round.follow(&self.simulation, before);
        if is_known {
            self.compare_checksums(tick);
        }
    }

    fn compare_checksums(&mut self, tick: u32) {
        if self.tape.checksums.at(tick).next().is_none() {
            return;
        }
        let found = self.simulation.checksum();
        let differing = self.tape.checksums.at(tick).copied().find(|stored| *stored != found);
        let Some(stored) = differing else {
            if self.mismatch.is_none() {
                self.agreed_until = self.agreed_until.max(tick);
            }
            return;
        };
        if self.is_restored && tick <= self.agreed_until {
            return self.give_up_snapshots();
        }
        let agreed = self.tape.checksums.tick_before(tick);
        self.mismatch.get_or_insert(Mismatch { tick, agreed, stored, found });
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

    fn record(&mut self, tick: u32, witness: Option<&mut Witness>) {
        // The tape changes last, so that it is still whole if the rules panic.
        let events = self.simulation.pending.clone();
        self.simulation.tick_witnessed(witness);
        for event in events {
            self.tape.input.push(tick, event);
        }
        self.tape.ticks = tick;
        self.closing = None;
        if tick.is_multiple_of(CHECKSUM_TICKS) {
            self.tape.checksums.push(tick, self.simulation.checksum());
            self.agreed_until = tick;
        }
    }

    /// Forgets the rest of the tape, so that new input counts from here on.
    pub fn take_over(&mut self) {
        let now = self.now();
        if now < self.tape.ticks {
            self.tape.forget_after(now);
            self.bytes = None;
            self.closing = None;
            self.agreed_until = self.agreed_until.min(now);
            self.forget_later_snapshots();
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
