//! The deck's part in the inspector: breakpoints, and the search for the next hit.

use super::{Deck, Findings, Motion, Seat, Stopwatch, Study};

/// Which way to look for a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To an earlier tick.
    Back,
    /// To a later one.
    On,
}

/// How the search for a hit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Search {
    /// The scout has yet to get far enough.
    Waiting(Direction),
    /// There is none that way from this tick.
    Failed(Direction, u32),
}

impl Deck {
    /// Turns all that the inspector needs on or off. While it is off, nothing stops the game.
    pub fn inspect(&mut self, is_open: bool) {
        self.history.debugger.open(is_open);
        if !is_open {
            self.search = None;
        }
    }

    /// Says what the inspector wants to know.
    pub fn study(&mut self, study: Study) {
        if study.breakpoints != self.history.debugger.study.breakpoints {
            self.search = None;
        }
        self.history.debugger.set_study(study);
    }

    /// What has been found of that so far.
    pub fn findings(&self) -> &Findings {
        &self.history.debugger.findings
    }

    /// How much of the search for it is done, while that goes on.
    pub fn study_progress(&self) -> Option<f32> {
        self.history.debugger.progress(&self.run, self.held_at())
    }

    /// Holds time, and goes to the nearest hit of a breakpoint. If the tape has no later one, a
    /// player plays on from its end until there is one.
    pub fn go_to_hit(&mut self, direction: Direction) {
        if !self.history.debugger.study.breakpoints.is_empty() && !self.is_linked() {
            self.hold();
            self.search = Some(Search::Waiting(direction));
        }
    }

    /// How that stands, unless it has got there.
    pub fn search(&self) -> Option<Search> {
        self.search
            .filter(|search| !matches!(search, Search::Failed(_, tick) if *tick != self.head))
    }

    fn held_at(&self) -> Option<u32> {
        (self.motion == Motion::Held).then_some(self.head)
    }

    pub(super) fn investigate(&mut self, watch: Stopwatch) {
        let held_at = self.held_at();
        let history = &mut self.history;
        history.debugger.scout(&self.run, held_at, &mut history.journal, watch);

        let Some(Search::Waiting(direction)) =
            self.search.take_if(|it| matches!(it, Search::Waiting(_)))
        else {
            return;
        };
        let findings = self.findings();
        let (hit, needed) = match direction {
            Direction::Back => {
                (findings.hits().range(..self.head).next_back(), self.head.saturating_sub(1))
            }
            Direction::On => {
                let hit = findings.hits().range(self.head + 1..).next();
                (hit, hit.map_or(self.run.end(), |(tick, _)| *tick))
            }
        };
        match hit.map(|(tick, _)| *tick) {
            _ if held_at.is_none() => {}
            _ if findings.watched < needed.min(self.run.end()) => {
                self.search = Some(Search::Waiting(direction))
            }
            Some(tick) => self.move_head(tick),
            None if direction == Direction::On && self.seat == Seat::Player => {
                self.move_head(self.run.end());
                self.resume();
            }
            None => self.search = Some(Search::Failed(direction, self.head)),
        }
    }
}
