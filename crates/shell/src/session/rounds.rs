//! The rounds of the run in play, and what the scores have yet to hear of them.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use chrono::{Local, Utc};
use glass_host::Seeding;
use glass_kit::{
    Ranking,
    deck::{Happening, Standing},
};

use crate::model::scores::{Change, Circumstances, PlayerName, Round, Unfinished, decide, seed_of};

/// The seed of the day, which is the date in UTC, such as 20261225.
pub fn daily() -> u64 {
    seed_of(Utc::now().date_naive())
}

#[derive(Component)]
pub struct Rounds {
    /// By the tick in which each began. A rewind can return to any of them.
    by_beginning: BTreeMap<u32, Round>,
    /// Those that the scores have not yet heard the latest of.
    changed: Vec<u32>,
    /// The lowest game speed in the present round.
    pub(super) slowest: u32,
    /// The day's seed, when the run began.
    daily: u64,
    pub(super) since_kept: Duration,
    /// What the cabinet has reported in this frame.
    pub(super) happenings: Vec<Happening>,
    /// The unfinished game that the run is about to go on with.
    pub(super) continuing: Option<Unfinished>,
    /// The run's number among those that `--record` has written.
    pub(super) recorded_as: Option<u32>,
    /// How many runs the cabinet had before this one.
    pub(super) run: u32,
    /// The last tick whose lines were logged.
    pub(super) logged: u32,
    pub(super) has_told_of_mismatch: bool,
    /// It was over the network, and its end has been seen to.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub(super) has_parted: bool,
}

impl Default for Rounds {
    fn default() -> Self {
        Self {
            by_beginning: BTreeMap::new(),
            changed: Vec::new(),
            slowest: 100,
            daily: daily(),
            since_kept: Duration::ZERO,
            happenings: Vec::new(),
            continuing: None,
            recorded_as: None,
            run: 0,
            logged: 0,
            has_told_of_mismatch: false,
            has_parted: false,
        }
    }
}

impl Rounds {
    /// Whether that unfinished game is one of them.
    pub fn include(&self, left: &Unfinished) -> bool {
        self.by_beginning.values().any(|round| round.is(left))
    }

    /// The round that began in this tick, once it has been played.
    pub fn get(&self, began: u32) -> Option<&Round> {
        self.by_beginning.get(&began)
    }

    /// Makes the round that has got as far as `standing` the one that was `left`.
    pub(super) fn carry_on(&mut self, left: &Unfinished, standing: Standing, name: &PlayerName) {
        let began = standing.began;
        self.by_beginning
            .insert(began, Round::continuing(left, standing, &self.circumstances(name)));
    }

    /// Takes note of how far a round has got, and returns it unless its mode keeps nothing.
    pub(super) fn note(
        &mut self,
        standing: Standing,
        seeding: Seeding,
        name: &PlayerName,
    ) -> Option<&mut Round> {
        let setup = standing.replay.setup();
        if setup.mode().ranked_by() == Ranking::Unranked {
            return None;
        }
        let now = self.circumstances(name);
        let is_daily = standing.began == 0 && setup.seed().get() == self.daily;
        if !self.changed.contains(&standing.began) {
            self.changed.push(standing.began);
        }
        let round = self.by_beginning.entry(standing.began);
        let round = round.or_insert_with(|| Round::new(setup, seeding, is_daily));
        round.reach(standing, &now);
        Some(round)
    }

    /// The verdict on each round that has changed since the last call.
    pub(super) fn take_verdicts(&mut self) -> Vec<Change> {
        let changed = self.changed.drain(..).filter_map(|began| self.by_beginning.get(&began));
        changed.map(|round| Change::Round(Box::new(decide(round)))).collect()
    }

    /// The tape after `tick` is gone, and so are the rounds that began there.
    pub(super) fn forget_after(&mut self, tick: u32) {
        if !self.by_beginning.split_off(&(tick + 1)).is_empty() {
            for round in self.by_beginning.values_mut() {
                round.revisit();
            }
        }
    }

    fn circumstances(&self, name: &PlayerName) -> Circumstances {
        Circumstances { name: name.clone(), date: Local::now().date_naive(), speed: self.slowest }
    }
}
