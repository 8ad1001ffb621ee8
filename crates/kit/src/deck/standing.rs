//! How far the player's round has really got, whatever tick is on show.

use super::{Deck, Happening};
use crate::{Results, Score, replay::Replay, results::Curve};

/// A round at the furthest tick that was played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The tick in which the round began.
    pub began: u32,
    /// The ticks of it that the player has played, and not watched before taking over.
    pub length: u32,
    /// Its score.
    pub score: Score,
    /// Its figures.
    pub results: Results,
    /// How the one that is plotted grew.
    pub curve: Curve,
    /// Whether it was rewound, slowed or retuned on the way.
    pub practice: bool,
    /// The run up to that tick.
    pub replay: Replay,
    /// The replay ends too early, because the run outgrew its tape.
    pub is_cut_short: bool,
}

/// The part of a [`Standing`] that is noted after each of the player's ticks.
#[derive(Clone)]
pub(super) struct Reached {
    began: u32,
    tick: u32,
    score: Score,
    results: Results,
    curve: Curve,
}

impl Deck {
    /// The round in play. There is none before the player has done anything, or once it is over.
    pub fn standing(&self) -> Option<Standing> {
        let Reached { began, tick, score, results, curve } = self.reached.clone()?;
        Some(Standing {
            began,
            length: tick.saturating_sub(began.max(self.taken_over_at)),
            score,
            results,
            curve,
            practice: self.practice,
            replay: self.run.replay().until(tick),
            is_cut_short: self.run.is_full(),
        })
    }

    /// Makes the tape's last round the player's own, as it was when they left it. The deck must
    /// be in step at the end of the tape.
    pub fn carry_on(&mut self, practice: bool) {
        self.practice = practice;
        self.reached = Some(self.reached_now());
    }

    /// Whether the round in play was rewound, slowed or retuned.
    pub fn is_practice(&self) -> bool {
        self.practice
    }

    /// What was won fairly until now stays so.
    pub(super) fn turn_to_practice(&mut self) {
        if !self.practice {
            self.pass_milestone();
            self.practice = true;
        }
    }

    pub(super) fn pass_milestone(&mut self) {
        if let Some(standing) = self.standing() {
            self.reached = None;
            self.happenings.push(Happening::Milestone(Box::new(standing)));
        }
    }

    /// Takes note of a tick that the player has just played, from the score `before`.
    pub(super) fn note_progress(&mut self, before: Score) {
        let now = self.reached_now();
        if now.began == self.run.now() {
            self.pass_milestone();
            self.practice = !self.simulation().options().are_fair();
            self.happenings.push(Happening::RoundBegun);
        } else if before.outcome.is_some() {
            // The result is on show, and nothing can change it.
        } else if now.score.outcome.is_some() {
            self.reached = Some(now);
            self.pass_milestone();
        } else if self.run.round_is_played() || now.score.points > 0 {
            self.reached = Some(now);
        }
    }

    fn reached_now(&self) -> Reached {
        Reached {
            began: self.run.round_began(),
            tick: self.run.now(),
            score: self.simulation().score(),
            results: self.simulation().results(),
            curve: self.run.round_curve(),
        }
    }
}
