//! A machine without its types, so that one diagram can draw any of them.

use std::{fmt, sync::Arc};

use glass_chart::Statechart;

/// A table or a statechart as words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chart {
    /// The machine's name.
    pub name: String,
    /// The states' names. In a table, the first is the initial state.
    pub states: Vec<String>,
    /// One for each row of the table, in its order.
    pub arrows: Vec<Arrow>,
    /// All the rest of a machine that is not a flat table. Its states and arrows are in this order.
    pub statechart: Option<Arc<Statechart>>,
}

impl Chart {
    /// Whether nothing leads out of `state`.
    pub fn is_final(&self, state: usize) -> bool {
        self.arrows.iter().all(|arrow| arrow.from != state)
    }
}

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrow {
    /// The state that it leaves, as a place in [`Chart::states`].
    pub from: usize,
    /// The state that it enters.
    pub to: usize,
    /// When.
    pub condition: String,
}

/// A machine at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MachineView {
    /// Its table.
    pub chart: Arc<Chart>,
    /// The active state; none while no object has this machine.
    pub state: Option<usize>,
    /// In a statechart, every active state with its age. `state` is the last of them.
    pub active: Vec<(usize, u32)>,
    /// Ticks since `last_arrow` was taken, which in a table is the age of the state.
    pub age: u32,
    /// The arrow last taken.
    pub last_arrow: Option<usize>,
    /// The last signal that had no effect.
    pub ignored: Option<Ignored>,
    /// Where several objects have this machine, how many are in each state. Otherwise it is empty.
    pub counts: Vec<u32>,
    /// Which of those `state` is of.
    pub object: Option<String>,
}

impl MachineView {
    /// A machine that is not running.
    pub fn idle(chart: Arc<Chart>) -> Self {
        Self {
            chart,
            state: None,
            active: Vec::new(),
            age: 0,
            last_arrow: None,
            ignored: None,
            counts: Vec::new(),
            object: None,
        }
    }

    /// The active state's name.
    pub fn state_name(&self) -> Option<&str> {
        self.state.map(|state| self.chart.states[state].as_str())
    }
}

/// A signal that the state it arrived in has no row for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ignored {
    /// The signal's words.
    pub condition: String,
    /// Ticks since it arrived.
    pub age: u32,
}

/// A machine's change of state. `Display` gives its line in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The machine's table.
    pub chart: Arc<Chart>,
    /// The row taken.
    pub arrow: usize,
    /// The object that has the machine, in words. A flow has none.
    pub object: Option<String>,
}

impl Change {
    /// The name of the state that was entered.
    pub fn to(&self) -> &str {
        &self.chart.states[self.chart.arrows[self.arrow].to]
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(object) = &self.object {
            write!(f, "{object} · ")?;
        }
        let from = &self.chart.states[self.chart.arrows[self.arrow].from];
        write!(f, "{}: {from} → {}", self.chart.name, self.to())
    }
}
