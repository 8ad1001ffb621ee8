//! A simulation with a tape: it records what is new and plays back what is known.

use super::Replay;
use crate::{Checksum, Setup, Simulation, TICKS_A_SECOND};

/// Ticks between the checksums of a recording.
const CHECKSUM_TICKS: u32 = TICKS_A_SECOND;
/// A recording stops here, which keeps its file within [`Replay::MOST_BYTES`].
const MOST_EVENTS: usize = 500_000;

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
    mismatch: Option<Mismatch>,
}

impl Run {
    /// A new run with an empty tape.
    pub fn new(setup: &Setup) -> Self {
        Self::of(Replay { setup: setup.clone(), ticks: 0, input: vec![], checksums: vec![] })
    }

    /// A run at the start of a replay.
    pub fn of(tape: Replay) -> Self {
        Self { simulation: Simulation::new(&tape.setup), tape, mismatch: None }
    }

    /// Another run at the start of this one's tape.
    pub(crate) fn rewound(&self) -> Self {
        Self::of(self.tape.clone())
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

    /// Runs one tick.
    pub fn tick(&mut self) {
        let tick = self.now() + 1;
        if tick <= self.tape.ticks {
            self.play_back(tick);
        } else if self.has_room_for(tick) {
            self.record(tick);
        } else {
            self.simulation.tick();
        }
    }

    fn play_back(&mut self, tick: u32) {
        let events = self.tape.input[of_tick(&self.tape.input, tick)].iter();
        self.simulation.pending.clear();
        self.simulation.pending.extend(events.map(|(_, event)| event.clone()));
        self.simulation.tick();

        let due = of_tick(&self.tape.checksums, tick);
        let agreed = self.tape.checksums[..due.start].last().map(|(tick, _)| *tick);
        for &(_, stored) in &self.tape.checksums[due] {
            let found = self.simulation.checksum();
            if found != stored {
                self.mismatch.get_or_insert(Mismatch { tick, agreed, stored, found });
            }
        }
    }

    fn has_room_for(&self, tick: u32) -> bool {
        tick == self.tape.ticks + 1
            && tick <= Replay::MOST_TICKS
            && self.tape.input.len() + self.simulation.pending.len() <= MOST_EVENTS
    }

    fn record(&mut self, tick: u32) {
        self.tape.input.extend(self.simulation.pending.iter().map(|event| (tick, event.clone())));
        self.simulation.tick();
        self.tape.ticks = tick;
        if tick.is_multiple_of(CHECKSUM_TICKS) {
            self.tape.checksums.push((tick, self.simulation.checksum()));
        }
    }

    /// Goes to a tick of the tape. Going back replays from the start.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.end());
        if tick < self.now() {
            self.simulation = Simulation::new(&self.tape.setup);
        }
        while self.now() < tick {
            self.tick();
        }
    }

    /// Forgets the rest of the tape, so that new input counts from here on.
    pub fn take_over(&mut self) {
        let now = self.now();
        self.tape.ticks = self.tape.ticks.min(now);
        self.tape.input.truncate(of_tick(&self.tape.input, now).end);
        self.tape.checksums.truncate(of_tick(&self.tape.checksums, now).end);
    }

    /// The whole tape. At its end, that tick's checksum is added.
    pub fn replay(&mut self) -> Replay {
        let mut replay = self.tape.clone();
        let checked = replay.checksums.last().map_or(0, |(tick, _)| *tick);
        if self.now() == replay.ticks && checked < replay.ticks {
            replay.checksums.push((replay.ticks, self.simulation.checksum()));
        }
        replay
    }
}

fn of_tick<T>(sorted: &[(u32, T)], tick: u32) -> std::ops::Range<usize> {
    sorted.partition_point(|(at, _)| *at < tick)..sorted.partition_point(|(at, _)| *at <= tick)
}
