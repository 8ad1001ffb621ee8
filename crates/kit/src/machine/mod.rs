//! State machines driven by a table of (from, signal, to). The inspector draws that same table.
//!
//! ```
//! # use glass_kit::prelude::*;
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Door { Shut, Open }
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Hand { Pull, Push }
//!
//! impl MachineState for Door {
//!     type Signal = Hand;
//! }
//!
//! const DOOR: Table<Door> = Table::new("door", Door::Shut, &[
//!     (Door::Shut, Hand::Pull, Door::Open),
//!     (Door::Open, Hand::Push, Door::Shut),
//! ]);
//!
//! let mut door = Machine::new(DOOR);
//! assert_eq!(door.signal(Hand::Push), None);
//! assert_eq!(door.signal(Hand::Pull), Some(Door::Open));
//! ```

mod chart;

use std::{
    fmt::{self, Debug},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use serde::{Serialize, Serializer};

pub use chart::{Arrow, Chart, Ignored, MachineView};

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
    initial: S,
    rows: &'static [(S, S::Signal, S)],
}

impl<S: MachineState> Table<S> {
    /// A table of (from, signal, to).
    pub const fn new(name: &'static str, initial: S, rows: &'static [(S, S::Signal, S)]) -> Self {
        Self { name, initial, rows }
    }

    /// Its rows.
    pub const fn rows(&self) -> &'static [(S, S::Signal, S)] {
        self.rows
    }

    /// Every state, the initial one first and the rest as the rows mention them.
    pub fn states(&self) -> Vec<S> {
        let mut states = vec![self.initial];
        for state in self.rows.iter().flat_map(|&(from, _, to)| [from, to]) {
            if !states.contains(&state) {
                states.push(state);
            }
        }
        states
    }

    /// The table as words, for drawing.
    pub fn chart(&self) -> Chart {
        let states = self.states();
        let index = |state| place(&states, state);
        Chart {
            name: self.name.into(),
            states: states.iter().map(|state| format!("{state:?}")).collect(),
            arrows: (self.rows.iter())
                .map(|&(from, signal, to)| Arrow {
                    from: index(from),
                    to: index(to),
                    condition: S::condition(signal),
                })
                .collect(),
        }
    }
}

fn place<S: MachineState>(states: &[S], state: S) -> usize {
    states.iter().position(|known| *known == state).expect("every state comes from the table")
}

/// A running machine: a component of one object, or of a whole game's flow.
#[derive(Component, Clone)]
pub struct Machine<S: MachineState> {
    table: Table<S>,
    chart: Arc<Chart>,
    state: S,
    age: u32,
    last_row: Option<usize>,
    ignored: Option<(S::Signal, u32)>,
    /// The rows taken since the simulation last looked.
    pub(crate) taken: Vec<usize>,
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
    /// state has no row for is ignored, and so is a row that leads to the present state.
    pub fn signal(&mut self, signal: S::Signal) -> Option<S> {
        self.signal_any(&[signal])
    }

    /// Of the rows that `signals` would each take alone, takes the first in the table.
    pub(crate) fn signal_any(&mut self, signals: &[S::Signal]) -> Option<S> {
        let rows = self.table.rows;
        let row_for = |signal: &S::Signal| {
            rows.iter().position(|(from, heard, _)| *from == self.state && heard == signal)
        };
        let row = signals.iter().filter_map(row_for).filter(|row| rows[*row].2 != self.state).min();
        let unheard = |signal: &&S::Signal| row.is_none_or(|row| rows[row].1 != **signal);
        if let Some(signal) = signals.iter().rfind(unheard) {
            self.ignored = Some((*signal, 0));
        }
        let row = row?;
        self.state = rows[row].2;
        self.age = 0;
        self.last_row = Some(row);
        self.taken.push(row);
        Some(self.state)
    }

    /// The machine as it is now, for drawing.
    pub fn view(&self) -> MachineView {
        MachineView {
            chart: self.chart.clone(),
            state: Some(place(&self.table.states(), self.state)),
            age: self.age,
            last_arrow: self.last_row,
            ignored: (self.ignored)
                .map(|(signal, age)| Ignored { condition: S::condition(signal), age }),
        }
    }

    pub(crate) fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    pub(crate) fn grow_older(&mut self) {
        self.age = self.age.saturating_add(1);
        if let Some((_, age)) = &mut self.ignored {
            *age = age.saturating_add(1);
        }
    }
}

impl<S: MachineState> Debug for Machine<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Machine({:?} for {} ticks)", self.state, self.age)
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

/// A run condition: the game's flow is in `state`.
pub fn while_in<S: MachineState>(state: S) -> impl FnMut(Query<&Machine<S>>) -> bool + Clone {
    move |machines: Query<&Machine<S>>| machines.iter().any(|machine| machine.state == state)
}
