//! What each signal does in each state, worked out beforehand.
//!
//! With no parallel state, one leaf tells all that is active. The full algorithm is run once for
//! each leaf and signal, and wherever nothing but the leaf played a part, its steps are kept.

use std::ops::Range;

use super::{StateId, Statechart, WordsId};
use crate::{
    description::StateKind,
    run::{Host, Instance, Step},
    signals::SignalId,
};

/// Beyond these, making the table would take longer than it is likely to save.
const MOST_ENTRIES: usize = 1 << 14;
const MOST_STEPS: usize = 1 << 17;

#[derive(Clone, Debug, Default)]
pub struct Shortcuts {
    signals: usize,
    /// Row by row, a row for each state.
    table: Vec<Option<Shortcut>>,
    steps: Vec<Step>,
    entered: Vec<StateId>,
}

#[derive(Clone, Debug)]
pub struct Shortcut {
    /// How many of the active states, from the outermost, are never left.
    pub kept: u32,
    entered: Range<u32>,
    steps: Range<u32>,
}

#[derive(Default)]
struct Recorder {
    steps: Vec<Step>,
    was_asked: bool,
}

impl Host for Recorder {
    fn step(&mut self, step: Step) {
        self.steps.push(step);
    }

    fn holds(&mut self, _: WordsId) -> bool {
        self.was_asked = true;
        false
    }
}

impl Shortcuts {
    pub(super) fn of(chart: &Statechart) -> Self {
        let signals = chart.signals.count();
        let mut shortcuts = Self { signals, ..Self::default() };
        let is_parallel = |state| chart.node(state).kind == StateKind::Parallel;
        if chart.states().any(is_parallel) || chart.nodes.len() * signals > MOST_ENTRIES {
            return shortcuts;
        }
        let mut work = 0;
        for state in chart.states() {
            for signal in (0..signals as u32).map(SignalId) {
                let mut recorder = Recorder::default();
                let shortcut = shortcuts.try_out(chart, state, signal, &mut recorder);
                shortcuts.table.push(shortcut);
                work += recorder.steps.len();
                if work > MOST_STEPS {
                    return shortcuts;
                }
            }
        }
        shortcuts
    }

    fn try_out(
        &mut self,
        chart: &Statechart,
        leaf: StateId,
        signal: SignalId,
        recorder: &mut Recorder,
    ) -> Option<Shortcut> {
        if !chart.is_leaf(leaf) || chart.node(leaf).kind.is_history() {
            return None;
        }
        let mut instance = Instance::standing_in(chart, leaf);
        instance.signal(chart, signal, recorder).ok()?;
        let leads_to_history = |step: &Step| {
            let is_history = |state: &StateId| chart.node(*state).kind.is_history();
            match *step {
                Step::Took(arrow) => chart.targets(arrow).iter().any(is_history),
                Step::Entered(state) => chart.node(state).initial.iter().any(is_history),
                Step::Left(_) | Step::Do(_) => false,
            }
        };
        if recorder.was_asked
            || instance.holds_more_than_its_states()
            || recorder.steps.iter().any(leads_to_history)
        {
            return None;
        }
        let is_new = |state: &StateId| recorder.steps.contains(&Step::Entered(*state));
        let entered: Vec<_> = instance.active().filter(is_new).collect();
        Some(Shortcut {
            kept: (instance.active().count() - entered.len()) as u32,
            entered: append(&mut self.entered, &entered),
            steps: append(&mut self.steps, &recorder.steps),
        })
    }

    #[inline]
    pub fn find(&self, leaf: StateId, signal: SignalId) -> Option<&Shortcut> {
        self.table.get(leaf.index() * self.signals + signal.0 as usize)?.as_ref()
    }

    #[inline]
    pub fn entered(&self, shortcut: &Shortcut) -> &[StateId] {
        &self.entered[shortcut.entered.start as usize..shortcut.entered.end as usize]
    }

    #[inline]
    pub fn steps(&self, shortcut: &Shortcut) -> &[Step] {
        &self.steps[shortcut.steps.start as usize..shortcut.steps.end as usize]
    }
}

fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}
