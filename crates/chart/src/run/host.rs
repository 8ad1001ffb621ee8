//! What passes between a running chart and the program that runs it.

use crate::statechart::{ArrowId, StateId, WordsId};

/// One thing that a chart does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// It is leaving a state, whose exit actions follow.
    Left(StateId),
    /// It is taking an arrow, whose actions follow.
    Took(ArrowId),
    /// It has entered a state, whose entry actions follow.
    Entered(StateId),
    /// It has come to an [`Action::Do`](crate::Action::Do).
    Do(WordsId),
}

/// The program that runs a chart. `()` is one that does nothing, and a `Vec<Step>` takes notes.
pub trait Host {
    /// Hears of each step as it is made.
    fn step(&mut self, step: Step);

    /// Answers a [`Guard::Ask`](crate::Guard::Ask). Unless this is written, the answer is no.
    fn holds(&mut self, _question: WordsId) -> bool {
        false
    }
}

impl Host for () {
    fn step(&mut self, _: Step) {}
}

impl Host for Vec<Step> {
    fn step(&mut self, step: Step) {
        self.push(step);
    }
}

/// A chart went on and on without waiting for anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the chart never settles: it goes round {}", states.join(" → "))]
#[non_exhaustive]
pub struct Unsettled {
    /// The states whose arrows it kept taking, with the first again at the end.
    pub states: Vec<String>,
}
