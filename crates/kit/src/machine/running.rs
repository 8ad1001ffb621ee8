//! A machine in one of its states.

use std::{
    fmt::{self, Debug},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use serde::{Serialize, Serializer};

use super::{
    chart::{Chart, Ignored, MachineView},
    table::{MachineState, Table, Trigger, place},
};

/// A running machine: a component of one object, or of a whole game's flow.
#[derive(Component, Clone)]
pub struct Machine<S: MachineState> {
    pub(super) table: Table<S>,
    pub(super) chart: Arc<Chart>,
    state: S,
    age: u32,
    last_row: Option<usize>,
    ignored: Option<(S::Signal, u32)>,
    /// The rows taken since the simulation last looked.
    pub(super) taken: Vec<usize>,
    /// The simulation has not looked yet, so its initial state has had no entry action.
    pub(super) is_new: bool,
}

impl<S: MachineState> Machine<S> {
    /// A machine in its table's initial state.
    pub fn new(table: Table<S>) -> Self {
        Self {
            table,
            chart: Arc::new(table.chart()),
            state: table.initial,
            age: 0,
            last_row: None,
            ignored: None,
            taken: Vec::new(),
            is_new: true,
        }
    }

    /// The present state.
    pub fn state(&self) -> S {
        self.state
    }

    /// Ticks begun since it entered this state: 0 in the tick of the change, 1 in the next.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// Takes the row for `signal` at once, and returns the new state. A signal that the present
    /// state has no row for is ignored, and so is a plain row that leads to the present state.
    pub fn signal(&mut self, signal: S::Signal) -> Option<S> {
        self.signal_any(&[signal])
    }

    /// Of the rows that `signals` would each take alone, takes the first in the table.
    pub(crate) fn signal_any(&mut self, signals: &[S::Signal]) -> Option<S> {
        let row =
            signals.iter().filter_map(|signal| self.table.arrow_on(self.state, *signal)).min();
        let heard = row.and_then(|row| self.table.arrows().nth(row)).map(|(_, trigger, _)| trigger);
        let is_unheard = |signal: &&S::Signal| {
            heard != Some(Trigger::Signal(**signal)) && heard != Some(Trigger::Reentry(**signal))
        };
        if let Some(signal) = signals.iter().rfind(is_unheard) {
            self.ignored = Some((*signal, 0));
        }
        self.take(row?);
        Some(self.state)
    }

    /// The timed row that is due, if any.
    pub(super) fn due_row(&self) -> Option<usize> {
        self.table.arrow_at(self.state, self.age)
    }

    pub(super) fn take(&mut self, row: usize) {
        let (_, _, to) = self.table.arrows().nth(row).expect("the row is one of the table's");
        self.state = to;
        self.age = 0;
        self.last_row = Some(row);
        self.taken.push(row);
    }

    /// The machine as it is now, for drawing.
    pub fn view(&self) -> MachineView {
        MachineView {
            state: Some(place(&self.table.states(), self.state)),
            age: self.age,
            last_arrow: self.last_row,
            ignored: (self.ignored)
                .map(|(signal, age)| Ignored { condition: S::condition(signal), age }),
            ..MachineView::idle(self.chart.clone())
        }
    }

    pub(super) fn grow_older(&mut self) {
        self.age = self.age.saturating_add(1);
        if let Some((_, age)) = &mut self.ignored {
            *age = age.saturating_add(1);
        }
    }
}

impl<S: MachineState> Debug for Machine<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Machine").field("state", &self.state).field("age", &self.age).finish()
    }
}

impl<S: MachineState> Serialize for Machine<S> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        (format!("{:?}", self.state), self.age).serialize(writer)
    }
}

/// A message that asks a game's flow to change. See [`Rules::flow`](crate::Rules::flow).
#[derive(Message, Clone, Copy)]
pub struct Signal<S: MachineState>(pub S::Signal);

impl<S: MachineState> Debug for Signal<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Signal").field(&self.0).finish()
    }
}

/// Gives a flow the signals of this tick.
pub(crate) fn apply_signals<S: MachineState>(
    mut signals: MessageReader<Signal<S>>,
    mut flow: Single<&mut Machine<S>>,
) {
    let signals: Vec<_> = signals.read().map(|signal| signal.0).collect();
    flow.signal_any(&signals);
}

/// A run condition: the game's flow is in `state`.
pub fn while_in<S: MachineState>(state: S) -> impl FnMut(Query<&Machine<S>>) -> bool + Clone {
    move |machines: Query<&Machine<S>>| machines.iter().any(|machine| machine.state == state)
}
