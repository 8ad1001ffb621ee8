//! How long rounds last, for tuning a game's difficulty.

use std::fmt;

use crate::{Outcome, Setup, Simulation, Skill, TICKS_A_SECOND};

/// What [`spread`] found. `Display` gives it in a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    /// The length of each round, shortest first.
    seconds: Vec<u32>,
    won: usize,
    cut_short: usize,
}

/// Lets an autopilot of this skill play one round for each of so many seeds, of at most `most_seconds`.
pub fn spread(setup: &Setup, skill: Skill, seeds: u64, most_seconds: u32) -> Spread {
    let mut spread = Spread { seconds: Vec::new(), won: 0, cut_short: 0 };
    for seed in 0..seeds.max(1) {
        let mut round = Simulation::new(&setup.clone().seeded(seed));
        while round.score().outcome.is_none() && round.now() < most_seconds * TICKS_A_SECOND {
            round.autopilot_with(skill);
            round.tick();
        }
        spread.seconds.push(round.now() / TICKS_A_SECOND);
        match round.score().outcome {
            Some(Outcome::Won) => spread.won += 1,
            Some(Outcome::Lost) => {}
            None => spread.cut_short += 1,
        }
    }
    spread.seconds.sort_unstable();
    spread
}

impl Spread {
    /// The seconds within which this percentage of the rounds ended.
    pub fn percentile(&self, percent: usize) -> u32 {
        self.seconds[(self.seconds.len() * percent / 100).min(self.seconds.len() - 1)]
    }

    /// How many were won.
    pub fn won(&self) -> usize {
        self.won
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [short, median, long] = [10, 50, 90].map(|percent| self.percentile(percent));
        let Self { won, cut_short, .. } = self;
        let rounds = self.seconds.len();
        write!(f, "{short}, {median}, {long} s; of {rounds}, {won} won and {cut_short} cut short")
    }
}
