//! A machine's whole behaviour, as data.

use std::fmt::Debug;

use super::chart::{Arrow, Chart};

/// The states of a machine: usually a plain enum, whose `Debug` names are shown.
pub trait MachineState: Copy + PartialEq + Debug + Send + Sync + 'static {
    /// What can happen to the machine.
    type Signal: Copy + PartialEq + Debug + Send + Sync + 'static;

    /// The words on a signal's arrows, such as `x >= 150`.
    fn condition(signal: Self::Signal) -> String {
        format!("{signal:?}")
    }
}

/// A machine's whole behaviour. The first matching row wins; a state with no row is final.
#[derive(Clone, Copy, Debug)]
pub struct Table<S: MachineState> {
    name: &'static str,
    pub(super) initial: S,
    rows: &'static [(S, S::Signal, S)],
    reentries: &'static [(S, S::Signal)],
    timers: &'static [(S, u32, S)],
}

/// What makes a machine take an arrow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger<Signal> {
    Signal(Signal),
    Reentry(Signal),
    After(u32),
}

impl<S: MachineState> Table<S> {
    /// A table of (from, signal, to). A row that leads to its own state is ignored.
    pub const fn new(name: &'static str, initial: S, rows: &'static [(S, S::Signal, S)]) -> Self {
        Self { name, initial, rows, reentries: &[], timers: &[] }
    }

    /// Rows of (state, signal) that leave a state and enter it again: its age starts from 0, and
    /// its exit and entry actions run.
    pub const fn reentering(self, reentries: &'static [(S, S::Signal)]) -> Self {
        Self { reentries, ..self }
    }

    /// Rows of (from, ticks, to), taken at the end of a tick once a state is that many ticks old.
    pub const fn timed(self, timers: &'static [(S, u32, S)]) -> Self {
        Self { timers, ..self }
    }

    /// The rows given to [`Self::new`].
    pub const fn rows(&self) -> &'static [(S, S::Signal, S)] {
        self.rows
    }

    /// Rows of all three kinds, in the order of the chart's arrows.
    pub(super) fn arrows(&self) -> impl Iterator<Item = (S, Trigger<S::Signal>, S)> + use<S> {
        let rows = self.rows.iter().map(|&(from, signal, to)| (from, Trigger::Signal(signal), to));
        let reentries =
            self.reentries.iter().map(|&(state, signal)| (state, Trigger::Reentry(signal), state));
        let timers = self.timers.iter().map(|&(from, ticks, to)| (from, Trigger::After(ticks), to));
        rows.chain(reentries).chain(timers)
    }

    /// The arrow that `signal` takes from `state`, by its place among [`Self::arrows`].
    pub(super) fn arrow_on(&self, state: S, signal: S::Signal) -> Option<usize> {
        if let Some(index) = self.reentries.iter().position(|row| *row == (state, signal)) {
            return Some(self.rows.len() + index);
        }
        let index =
            self.rows.iter().position(|(from, heard, _)| *from == state && *heard == signal)?;
        (self.rows[index].2 != state).then_some(index)
    }

    /// The same for a state of this age.
    pub(super) fn arrow_at(&self, state: S, age: u32) -> Option<usize> {
        let index =
            self.timers.iter().position(|(from, ticks, _)| *from == state && age >= *ticks)?;
        Some(self.rows.len() + self.reentries.len() + index)
    }

    /// Every state, the initial one first and the rest as the rows mention them.
    pub fn states(&self) -> Vec<S> {
        let mut states = vec![self.initial];
        for state in self.arrows().flat_map(|(from, _, to)| [from, to]) {
            if !states.contains(&state) {
                states.push(state);
            }
        }
        states
    }

    /// The table as words, for drawing.
    pub fn chart(&self) -> Chart {
        let states = self.states();
        let arrow = |(from, trigger, to)| {
            let condition = match trigger {
                Trigger::Signal(signal) => S::condition(signal),
                Trigger::Reentry(signal) => format!("{} again", S::condition(signal)),
                Trigger::After(1) => "after 1 tick".to_owned(),
                Trigger::After(ticks) => format!("after {ticks} ticks"),
            };
            Arrow { from: place(&states, from), to: place(&states, to), condition }
        };
        Chart {
            name: self.name.into(),
            states: states.iter().map(|state| format!("{state:?}")).collect(),
            arrows: self.arrows().map(arrow).collect(),
            statechart: None,
        }
    }
}

pub(super) fn place<S: MachineState>(states: &[S], state: S) -> usize {
    states.iter().position(|known| *known == state).expect("every state comes from the table")
}
