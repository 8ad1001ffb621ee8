//! A running game.

use std::{hash::BuildHasher, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use glass_kit::{
    Score, Setup,
    deck::{Deck, Ghost, Link, Seat},
    replay::{Replay, Run},
};
use serde::Serialize;

/// A running game, with whoever sits at it: a player at the devices, the autopilot or a tape.
///
/// It comes with a [`Screen`](crate::Screen), a [`View`](crate::View) and
/// [`Controls`](crate::controls::Controls). Read it freely, and change it with a
/// [`CabinetCommand`](crate::CabinetCommand).
#[derive(Component)]
pub struct Cabinet {
    pub(crate) deck: Deck,
    seeding: Seeding,
    /// The share of real time that passes in it.
    pub(crate) pace: f32,
    /// How many runs it had before this one.
    pub(crate) restarts: u32,
    /// The score that observers last heard of.
    pub(crate) told: Score,
    pub(crate) ghost: Option<Ghost>,
}

/// Where the seed of a cabinet's next run comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Seeding {
    /// Each run gets a new one.
    Fresh,
    /// From its setup, so a restart keeps it.
    Fixed,
}

impl Seeding {
    /// A new run has the newest rules, even after a replay of older ones.
    fn apply(self, setup: &Setup) -> Setup {
        let setup = setup.clone().with_newest_rules();
        match self {
            Self::Fresh => setup.seeded(fresh_seed()),
            Self::Fixed => setup,
        }
    }
}

/// A number that differs from call to call and from run to run.
pub fn fresh_seed() -> u64 {
    std::hash::RandomState::new().hash_one(chrono::Utc::now())
}

/// A stopwatch for the deck.
pub(crate) fn stopwatch() -> impl Fn() -> Duration {
    let start = Instant::now();
    move || start.elapsed()
}

impl Cabinet {
    /// A new run.
    pub fn new(setup: &Setup, seat: Seat, seeding: Seeding) -> Self {
        Self::of(Deck::new(Run::new(&seeding.apply(setup)), seat), seeding)
    }

    /// A game for the player, with a new seed for each run.
    pub fn at_random(setup: &Setup) -> Self {
        Self::new(setup, Seat::Player, Seeding::Fresh)
    }

    /// A game that plays itself.
    pub fn on_autopilot(setup: &Setup) -> Self {
        Self::new(setup, Seat::Autopilot, Seeding::Fresh)
    }

    /// A replay, from this tick on.
    pub fn watching(replay: Replay, from: u32) -> Self {
        let mut deck = Deck::new(Run::of(replay), Seat::Spectator);
        deck.move_head(from);
        Self::of(deck, Seeding::Fixed)
    }

    /// A game that was left. It seeks to the end of `replay` and waits there for
    /// [`Order::CarryOn`](crate::Order::CarryOn).
    pub fn continuing(replay: Replay, seeding: Seeding) -> Self {
        let mut deck = Deck::new(Run::of(replay), Seat::Player);
        deck.hold();
        deck.move_head(u32::MAX);
        Self::of(deck, seeding)
    }

    /// A game with a player at another machine, who is told when it is despawned. Its time cannot
    /// be controlled. When the link ends, it shows its replay.
    pub fn linked(link: Box<dyn Link>) -> Self {
        Self::of(Deck::linked(link), Seeding::Fresh)
    }

    /// A replay to race: spawn it with a [`GhostOf`](crate::GhostOf). It plays the round that
    /// begins at `from`, or else the last that was played to its end.
    pub fn ghost(replay: Replay, from: Option<u32>) -> Self {
        let mut deck = Deck::new(Run::of(replay), Seat::Spectator);
        let ghost = Some(Ghost::new(&mut deck, from));
        Self { ghost, ..Self::of(deck, Seeding::Fixed) }
    }

    fn of(deck: Deck, seeding: Seeding) -> Self {
        Self { deck, seeding, pace: 1.0, restarts: 0, told: Score::default(), ghost: None }
    }

    pub(crate) fn restart(&mut self, setup: &Setup) {
        self.deck.restart(&self.seeding.apply(setup));
        self.restarts += 1;
    }

    /// The run with its time controls: the tick on show, the log, the replay so far.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The game's own world, to draw it or to look inside.
    pub fn world(&self) -> &World {
        self.deck.simulation().world()
    }

    /// How the present run began.
    pub fn setup(&self) -> &Setup {
        self.deck.simulation().setup()
    }

    /// The present round's result.
    pub fn score(&self) -> Score {
        self.deck.simulation().score()
    }

    /// Where its next run's seed comes from.
    pub fn seeding(&self) -> Seeding {
        self.seeding
    }
}
