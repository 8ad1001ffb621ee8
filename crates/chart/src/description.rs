//! A chart as plain data, in which states refer to each other by name.

use std::fmt;

/// A chart as it is written. [`Statechart::new`](crate::Statechart::new) checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Description {
    /// What the chart is called.
    pub name: String,
    /// Where it starts. If there is none, it starts in its first state.
    pub initial: Vec<String>,
    /// Every state, at any depth. Their order counts only among those that have one parent.
    pub states: Vec<State>,
}

/// What being in a state means for the states inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StateKind {
    /// Exactly one of them is active, if there are any.
    #[default]
    Plain,
    /// All of them are active.
    Parallel,
    /// Its parent is done, which raises `done.state.PARENT`. At the top, the chart stops.
    Final,
    /// It is never active. An arrow to it leads to the sibling that was active last.
    History,
    /// The same, down to the innermost states.
    DeepHistory,
}

/// A state's place in its parent's picture, as a column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// From the left.
    pub column: u16,
    /// From the top.
    pub row: u16,
}

/// One state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// No other state of the chart has it.
    pub name: String,
    /// The state that it is inside.
    pub parent: Option<String>,
    /// How the states inside it behave.
    pub kind: StateKind,
    /// Where it starts, if not in its first child. For a history, where it leads the first time.
    pub initial: Vec<String>,
    /// What is done on the way to `initial`.
    pub initial_actions: Vec<Action>,
    /// What is done on entering it.
    pub entry: Vec<Action>,
    /// What is done on leaving it.
    pub exit: Vec<Action>,
    /// What the program is to keep doing while it is active.
    pub activities: Vec<String>,
    /// Of those that could be taken, the first is.
    pub arrows: Vec<Arrow>,
    /// Its place in the picture, if it was given one.
    pub cell: Option<Cell>,
}

/// A transition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrow {
    /// Any of these takes it. `a` also hears `a.b`, and `*` hears all. With none, it is taken at once.
    pub signals: Vec<String>,
    /// All of these must hold.
    pub guards: Vec<Guard>,
    /// With none, it does its actions and leaves no state.
    pub targets: Vec<String>,
    /// What is done between leaving and entering.
    pub actions: Vec<Action>,
    /// It does not leave its own state on the way to one inside that.
    pub is_internal: bool,
}

/// A condition on an arrow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guard {
    /// This state is active.
    In(String),
    /// This state is not.
    NotIn(String),
    /// The program says yes to these words: see [`Host::holds`](crate::Host::holds).
    Ask(String),
}

/// Something that is done once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A signal to the chart itself, which is heard before any that was sent.
    Raise(String),
    /// The same, but heard once the chart has settled and so many ticks have passed.
    Send(String, u32),
    /// Words for the program: see [`Step::Do`](crate::Step::Do).
    Do(String),
}

impl Description {
    /// A chart with no states.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Starts in this state, and not in the first.
    pub fn starting_in(mut self, state: &str) -> Self {
        self.initial.push(state.to_owned());
        self
    }

    /// Adds a state.
    pub fn state(mut self, state: State) -> Self {
        self.states.push(state);
        self
    }

    /// The state of this name.
    pub fn find(&self, name: &str) -> Option<&State> {
        self.states.iter().find(|state| state.name == name)
    }

    /// Every place where one state is named by another or by the chart, to change them all.
    pub fn references_mut(&mut self) -> Vec<&mut String> {
        let mut references: Vec<_> = self.initial.iter_mut().collect();
        for state in &mut self.states {
            references.extend(&mut state.parent);
            references.extend(&mut state.initial);
            for arrow in &mut state.arrows {
                references.extend(&mut arrow.targets);
                for guard in &mut arrow.guards {
                    if let Guard::In(name) | Guard::NotIn(name) = guard {
                        references.push(name);
                    }
                }
            }
        }
        references
    }
}

impl StateKind {
    /// All of them.
    pub const ALL: [Self; 5] =
        [Self::Plain, Self::Parallel, Self::Final, Self::History, Self::DeepHistory];

    /// Its word in a file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Parallel => "parallel",
            Self::Final => "final",
            Self::History => "history",
            Self::DeepHistory => "deep history",
        }
    }

    /// Whether it is a history, shallow or deep.
    pub fn is_history(self) -> bool {
        matches!(self, Self::History | Self::DeepHistory)
    }
}

impl State {
    /// A plain state at the top of its chart.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Puts it inside another.
    pub fn inside(self, parent: &str) -> Self {
        Self { parent: Some(parent.to_owned()), ..self }
    }

    /// Makes it parallel, final or a history.
    pub fn of_kind(self, kind: StateKind) -> Self {
        Self { kind, ..self }
    }

    /// Starts in this state, and not in its first child.
    pub fn starting_in(mut self, state: &str) -> Self {
        self.initial.push(state.to_owned());
        self
    }

    /// Adds an action on the way to the state that it starts in.
    pub fn on_start(mut self, action: Action) -> Self {
        self.initial_actions.push(action);
        self
    }

    /// Adds an entry action.
    pub fn on_entry(mut self, action: Action) -> Self {
        self.entry.push(action);
        self
    }

    /// Adds an exit action.
    pub fn on_exit(mut self, action: Action) -> Self {
        self.exit.push(action);
        self
    }

    /// Adds an activity.
    pub fn doing(mut self, activity: &str) -> Self {
        self.activities.push(activity.to_owned());
        self
    }

    /// Adds an arrow out of it.
    pub fn arrow(mut self, arrow: Arrow) -> Self {
        self.arrows.push(arrow);
        self
    }
}

impl Arrow {
    /// An arrow that this signal takes.
    pub fn on(signal: &str) -> Self {
        Self::at_once().or_on(signal)
    }

    /// An arrow that waits for no signal.
    pub fn at_once() -> Self {
        Self::default()
    }

    /// Lets another signal take it too.
    pub fn or_on(mut self, signal: &str) -> Self {
        self.signals.push(signal.to_owned());
        self
    }

    /// Adds a target. Several must lie in different regions of a parallel state.
    pub fn to(mut self, target: &str) -> Self {
        self.targets.push(target.to_owned());
        self
    }

    /// Adds a guard.
    pub fn when(mut self, guard: Guard) -> Self {
        self.guards.push(guard);
        self
    }

    /// Adds an action.
    pub fn then(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    /// Makes it internal.
    pub fn internal(self) -> Self {
        Self { is_internal: true, ..self }
    }

    /// Its words in a diagram, as lines: signals, `[guards]` and `/ actions`.
    pub fn label(&self) -> Vec<String> {
        let mut lines = self.signals.clone();
        for line in lines.iter_mut().skip(1) {
            line.insert_str(0, "or ");
        }
        if lines.is_empty() && self.guards.is_empty() {
            lines.push("at once".to_owned());
        }
        lines.extend(self.guards.iter().map(|guard| format!("[{guard}]")));
        lines.extend(self.actions.iter().map(|action| format!("/ {action}")));
        lines
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::In(state) => write!(f, "in {state}"),
            Self::NotIn(state) => write!(f, "not in {state}"),
            Self::Ask(words) => f.write_str(words),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Raise(signal) => write!(f, "raise {signal}"),
            Self::Send(signal, 0) => write!(f, "send {signal}"),
            Self::Send(signal, ticks) => write!(f, "send {signal} after {ticks}"),
            Self::Do(words) => f.write_str(words),
        }
    }
}
