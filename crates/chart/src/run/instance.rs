//! One running copy of a chart.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use smallvec::SmallVec;

use super::{
    host::{Host, Unsettled},
    macrostep::Macrostep,
};
use crate::{
    description::StateKind,
    signals::SignalId,
    statechart::{ArrowId, Shortcut, StateId, Statechart},
};

/// Where one copy of a chart is. It is small, and can be cloned, compared and serialised.
///
/// Each method takes the chart that the instance was started with. After an [`Unsettled`], it is
/// in some state of the loop, and the signals that were on their way are forgotten.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    /// Each active state, in document order, with the tick in which it was entered.
    pub(super) active: SmallVec<[(StateId, u32); 4]>,
    pub(super) now: u32,
    /// Most charts never need this, and a crowd is quicker without it.
    pub(super) memory: Option<Box<Memory>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Memory {
    /// For each history, the states that it leads to.
    pub histories: BTreeMap<StateId, Vec<StateId>>,
    /// Signals that were sent with a delay, each with its tick, soonest first.
    pub delayed: Vec<(u32, SignalId)>,
}

impl Instance {
    /// Enters the chart's initial states. Until then it is in none, and hears nothing.
    pub fn start(&mut self, chart: &Statechart, host: &mut impl Host) -> Result<(), Unsettled> {
        *self = Self::default();
        Macrostep::new(chart, self, host).enter_all(&chart.initial)
    }

    /// Hears a signal, and runs until the chart has settled.
    #[inline]
    pub fn signal(
        &mut self,
        chart: &Statechart,
        signal: SignalId,
        host: &mut impl Host,
    ) -> Result<(), Unsettled> {
        let leaf = self.active.last().map(|(leaf, _)| *leaf);
        match leaf.and_then(|leaf| chart.shortcuts.find(leaf, signal)) {
            Some(shortcut) => {
                self.take_shortcut(chart, shortcut, host);
                Ok(())
            }
            None => self.signal_in_full(chart, signal, host),
        }
    }

    #[inline(never)]
    fn signal_in_full(
        &mut self,
        chart: &Statechart,
        signal: SignalId,
        host: &mut impl Host,
    ) -> Result<(), Unsettled> {
        Macrostep::new(chart, self, host).hear(signal)
    }

    #[inline]
    fn take_shortcut(&mut self, chart: &Statechart, shortcut: &Shortcut, host: &mut impl Host) {
        let entered = chart.shortcuts.entered(shortcut);
        let kept = shortcut.kept as usize;
        if kept + entered.len() != self.active.len() {
            self.active.resize(kept + entered.len(), (StateId(0), 0));
        }
        for (place, state) in self.active[kept..].iter_mut().zip(entered) {
            *place = (*state, self.now);
        }
        for step in chart.shortcuts.steps(shortcut) {
            host.step(*step);
        }
    }

    /// Takes this very arrow, if its state is active and its guards hold.
    pub fn take(
        &mut self,
        chart: &Statechart,
        arrow: ArrowId,
        host: &mut impl Host,
    ) -> Result<(), Unsettled> {
        Macrostep::new(chart, self, host).take(arrow)
    }

    /// Takes the arrows that wait for no signal, in case the host now answers a guard differently.
    pub fn settle(&mut self, chart: &Statechart, host: &mut impl Host) -> Result<(), Unsettled> {
        Macrostep::new(chart, self, host).settle()
    }

    /// Lets so many ticks pass, and hears each delayed signal at its tick.
    #[inline]
    pub fn wait(
        &mut self,
        chart: &Statechart,
        ticks: u32,
        host: &mut impl Host,
    ) -> Result<(), Unsettled> {
        let until = self.now.saturating_add(ticks);
        while let Some(due) = self.next_due().filter(|due| *due <= until) {
            self.now = due;
            Macrostep::new(chart, self, host).hear_what_is_due()?;
        }
        self.now = until;
        Ok(())
    }

    #[inline]
    fn next_due(&self) -> Option<u32> {
        self.memory.as_ref()?.delayed.first().map(|(due, _)| *due)
    }

    /// Goes on in another version of its chart. `counterpart` says what each state has become.
    /// States that were active stay so and keep their ages. Any that must join them are entered.
    pub fn carry_over(
        &mut self,
        chart: &Statechart,
        counterpart: impl Fn(StateId) -> Option<StateId>,
        host: &mut impl Host,
    ) -> Result<(), Unsettled> {
        let carried = |(state, since): &(StateId, u32)| Some((counterpart(*state)?, *since));
        let mut before: Vec<_> = self.active.iter().filter_map(carried).collect();
        before.retain(|(state, _)| !chart.node(*state).kind.is_history());
        before.sort();
        let old_histories = self.memory.take().map(|memory| memory.histories).unwrap_or_default();
        for (history, states) in old_histories {
            let history = counterpart(history).filter(|it| chart.node(*it).kind.is_history());
            let states: Vec<_> = states.into_iter().filter_map(&counterpart).collect();
            if let Some(history) = history {
                self.carry_history(chart, history, states);
            }
        }
        self.active.clear();
        let mut targets = compatible(chart, before.iter().map(|(state, _)| *state));
        if targets.is_empty() {
            targets.clone_from(&chart.initial);
        }
        Macrostep::new(chart, self, host).enter_again(&targets, &before)
    }

    fn carry_history(&mut self, chart: &Statechart, history: StateId, mut states: Vec<StateId>) {
        states.sort();
        let parent = chart.inside(chart.parent(history));
        states.retain(|state| parent.contains(&state.0) && !chart.node(*state).kind.is_history());
        let states = compatible(chart, states.into_iter());
        if !states.is_empty() {
            self.memory.get_or_insert_default().histories.insert(history, states);
        }
    }

    /// Every active state, in document order.
    #[inline]
    pub fn active(&self) -> impl DoubleEndedIterator<Item = StateId> {
        self.active.iter().map(|(state, _)| *state)
    }

    /// The same, each with the ticks since it was entered.
    #[inline]
    pub fn ages(&self) -> impl DoubleEndedIterator<Item = (StateId, u32)> {
        self.active.iter().map(|(state, since)| (*state, self.now - since))
    }

    /// The names of the active states that have none inside them.
    pub fn leaves<'a>(&self, chart: &'a Statechart) -> Vec<&'a str> {
        let leaves = self.active().filter(|state| chart.is_leaf(*state));
        leaves.map(|state| chart.state(state).name.as_str()).collect()
    }

    /// Whether a state is active.
    pub fn is_in(&self, state: StateId) -> bool {
        self.age(state).is_some()
    }

    /// The ticks since a state was entered, if it is active.
    pub fn age(&self, state: StateId) -> Option<u32> {
        let place = self.active.binary_search_by_key(&state, |(active, _)| *active).ok()?;
        Some(self.now - self.active[place].1)
    }

    /// Whether it has reached a final state at the top of the chart. It stays there.
    pub fn is_finished(&self, chart: &Statechart) -> bool {
        self.active().next().is_some_and(|top| chart.node(top).kind == StateKind::Final)
    }

    /// The ticks since it started.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// One that is in `leaf` and its ancestors, without having entered them.
    pub(crate) fn standing_in(chart: &Statechart, leaf: StateId) -> Self {
        let mut active: SmallVec<_> = chart.ancestors(leaf).map(|state| (state, 0)).collect();
        active.reverse();
        active.push((leaf, 0));
        Self { active, ..Self::default() }
    }

    pub(crate) fn holds_more_than_its_states(&self) -> bool {
        self.memory.is_some()
    }
}

/// The innermost of `states`, which are in document order, that can be active with those before.
fn compatible(chart: &Statechart, states: impl Iterator<Item = StateId>) -> Vec<StateId> {
    let mut chosen: Vec<StateId> = Vec::new();
    for state in states {
        chosen.pop_if(|last| chart.is_inside(state, *last));
        let fits = chosen.last().is_none_or(|last| {
            let common = chart.ancestors(*last).find(|outer| chart.is_inside(state, *outer));
            *last != state
                && common.is_some_and(|outer| chart.node(outer).kind == StateKind::Parallel)
        });
        if fits {
            chosen.push(state);
        }
    }
    chosen
}

impl Serialize for Instance {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        (self.active.as_slice(), self.now, &self.memory).serialize(writer)
    }
}
