//! A chart that has been checked, with numbers in place of names.

mod build;
mod check;
mod shortcuts;

use std::{collections::BTreeMap, ops::Range};

use serde::Serialize;

use crate::{
    description::{Arrow, Description, State, StateKind},
    signals::{SignalId, Signals},
};
pub(crate) use shortcuts::{Shortcut, Shortcuts};

/// A state of one chart. They are numbered in document order: a parent, then all that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct StateId(pub(crate) u32);

/// An arrow of one chart. They are numbered in the order of their states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ArrowId(pub(crate) u32);

/// The words of an action or a guard that the program is to carry out or answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WordsId(pub(crate) u32);

impl StateId {
    /// Its place among [`Statechart::states`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl ArrowId {
    /// Its place among [`Statechart::arrows`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl WordsId {
    /// Its place among [`Statechart::all_words`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A chart that is ready to run. Any number of [`Instance`](crate::Instance)s can share it.
#[derive(Clone, Debug)]
pub struct Statechart {
    description: Description,
    ids: BTreeMap<String, StateId>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) initial: Vec<StateId>,
    pub(crate) signals: Signals,
    words: Vec<String>,
    pub(crate) has_eventless_arrows: bool,
    /// More work than this for one signal means that the chart will never settle.
    pub(crate) most_work: usize,
    pub(crate) shortcuts: Shortcuts,
}

/// What the engine needs of a state.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Its place in the description.
    pub place: usize,
    pub kind: StateKind,
    pub parent: Option<StateId>,
    /// The states inside it are those after it, up to here.
    pub end: u32,
    /// Without its histories.
    pub children: Vec<StateId>,
    pub histories: Vec<StateId>,
    pub initial: Vec<StateId>,
    pub initial_actions: Vec<Deed>,
    pub entry: Vec<Deed>,
    pub exit: Vec<Deed>,
    pub arrows: Range<u32>,
    /// `done.state.NAME`.
    pub done: SignalId,
}

/// What the engine needs of an arrow.
#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub source: StateId,
    pub signals: Vec<SignalId>,
    pub tests: Vec<Test>,
    pub targets: Vec<StateId>,
    pub actions: Vec<Deed>,
    pub is_internal: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    In(StateId),
    NotIn(StateId),
    Ask(WordsId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Deed {
    Raise(SignalId),
    Send(SignalId, u32),
    Do(WordsId),
}

impl Statechart {
    /// What it was made from.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.description.name
    }

    /// Every state, in document order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + use<> {
        (0..self.nodes.len() as u32).map(StateId)
    }

    /// The state of this name.
    pub fn find(&self, name: &str) -> Option<StateId> {
        self.ids.get(name).copied()
    }

    /// A state as it was written.
    pub fn state(&self, state: StateId) -> &State {
        &self.description.states[self.node(state).place]
    }

    /// The state that `state` is inside.
    pub fn parent(&self, state: StateId) -> Option<StateId> {
        self.node(state).parent
    }

    /// The states that `state` is inside, innermost first.
    pub fn ancestors(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(self.parent(state), |inner| self.parent(*inner))
    }

    /// The states directly inside `parent`, or at the top, with any histories.
    pub fn children(&self, parent: Option<StateId>) -> impl Iterator<Item = StateId> {
        let range = self.inside(parent);
        let within = move |number: u32| (number < range.end).then_some(StateId(number));
        std::iter::successors(within(range.start), move |child| within(self.node(*child).end))
    }

    /// Whether `inner` is inside `outer`, at any depth.
    pub fn is_inside(&self, inner: StateId, outer: StateId) -> bool {
        outer < inner && inner.0 < self.node(outer).end
    }

    /// Whether no state inside it can be active.
    pub fn is_leaf(&self, state: StateId) -> bool {
        self.node(state).children.is_empty()
    }

    /// Where `parent`, or the whole chart, starts. For a history, where it leads the first time.
    pub fn initial(&self, parent: Option<StateId>) -> &[StateId] {
        parent.map_or(&self.initial, |parent| &self.node(parent).initial)
    }

    /// Every arrow.
    pub fn arrows(&self) -> impl ExactSizeIterator<Item = ArrowId> + use<> {
        (0..self.edges.len() as u32).map(ArrowId)
    }

    /// The arrows that leave `state`, in their order.
    pub fn arrows_from(&self, state: StateId) -> impl Iterator<Item = ArrowId> + use<> {
        self.node(state).arrows.clone().map(ArrowId)
    }

    /// An arrow as it was written.
    pub fn arrow(&self, arrow: ArrowId) -> &Arrow {
        &self.state(self.source(arrow)).arrows[self.place_of_arrow(arrow)]
    }

    /// An arrow's place among those of its state.
    pub fn place_of_arrow(&self, arrow: ArrowId) -> usize {
        (arrow.0 - self.node(self.source(arrow)).arrows.start) as usize
    }

    /// The state that an arrow leaves.
    pub fn source(&self, arrow: ArrowId) -> StateId {
        self.edge(arrow).source
    }

    /// The states that it leads to.
    pub fn targets(&self, arrow: ArrowId) -> &[StateId] {
        &self.edge(arrow).targets
    }

    /// The signal of this name. One that no arrow waits for is a signal too, and is ignored.
    pub fn signal(&self, name: &str) -> SignalId {
        self.signals.find(name)
    }

    /// The words of a [`Step::Do`](crate::Step::Do), or of a question to the host.
    pub fn words(&self, words: WordsId) -> &str {
        &self.words[words.index()]
    }

    /// All of those, so that a program can work out once what each means.
    pub fn all_words(&self) -> &[String] {
        &self.words
    }

    pub(crate) fn node(&self, state: StateId) -> &Node {
        &self.nodes[state.index()]
    }

    pub(crate) fn edge(&self, arrow: ArrowId) -> &Edge {
        &self.edges[arrow.index()]
    }

    /// The numbers of all states inside `outer`, or of all states.
    pub(crate) fn inside(&self, outer: Option<StateId>) -> Range<u32> {
        outer.map_or(0..self.nodes.len() as u32, |outer| outer.0 + 1..self.node(outer).end)
    }
}

impl PartialEq for Statechart {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl Eq for Statechart {}
