//! All that follows from one signal, until the chart has settled.

use std::collections::VecDeque;

use super::{
    entering::Entering,
    host::{Host, Step, Unsettled},
    instance::Instance,
    selecting::{Move, is_allowed, select},
};
use crate::{
    description::StateKind,
    signals::SignalId,
    statechart::{ArrowId, Deed, StateId, Statechart},
};

/// More delayed signals than this can only come of a loop that multiplies them.
const MOST_DELAYED: usize = 100_000;
/// A longer loop is named by its start.
const MOST_NAMED: usize = 12;

pub struct Macrostep<'a, H> {
    chart: &'a Statechart,
    instance: &'a mut Instance,
    host: &'a mut H,
    raised: VecDeque<SignalId>,
    sent: VecDeque<SignalId>,
    work: usize,
    /// The arrows taken since it began to look like a loop.
    suspects: Vec<ArrowId>,
}

impl<'a, H: Host> Macrostep<'a, H> {
    pub fn new(chart: &'a Statechart, instance: &'a mut Instance, host: &'a mut H) -> Self {
        let raised = VecDeque::new();
        let sent = VecDeque::new();
        Self { chart, instance, host, raised, sent, work: 0, suspects: Vec::new() }
    }

    pub fn enter_all(self, targets: &[StateId]) -> Result<(), Unsettled> {
        self.enter_again(targets, &[])
    }

    /// Those of `before` that are to be active are so again, with no entry action.
    pub fn enter_again(
        mut self,
        targets: &[StateId],
        before: &[(StateId, u32)],
    ) -> Result<(), Unsettled> {
        let mut entering = Entering::default();
        entering.add(self.chart, self.instance, targets, None);
        for &state in &entering.states {
            match before.binary_search_by_key(&state, |(known, _)| *known) {
                Ok(place) => self.instance.active.push(before[place]),
                Err(_) => self.enter(state, &entering),
            }
        }
        self.settle()
    }

    pub fn hear(mut self, signal: SignalId) -> Result<(), Unsettled> {
        self.take_arrows_for(Some(signal));
        self.settle()
    }

    pub fn hear_what_is_due(mut self) -> Result<(), Unsettled> {
        let now = self.instance.now;
        let delayed = &mut self.instance.memory.get_or_insert_default().delayed;
        let count = delayed.partition_point(|(due, _)| *due <= now);
        self.sent.extend(delayed.drain(..count).map(|(_, signal)| signal));
        self.settle()
    }

    pub fn take(mut self, arrow: ArrowId) -> Result<(), Unsettled> {
        if self.instance.is_in(self.chart.source(arrow))
            && is_allowed(self.chart, self.instance, arrow, self.host)
        {
            self.microstep(&[Move::of(self.chart, self.instance, arrow)]);
        }
        self.settle()
    }

    /// Arrows that wait for nothing come first, then raised signals, and then sent ones.
    pub fn settle(mut self) -> Result<(), Unsettled> {
        while !self.instance.is_finished(self.chart) {
            let delayed = self.instance.memory.as_ref().map_or(0, |memory| memory.delayed.len());
            if self.work > self.chart.most_work || delayed > MOST_DELAYED {
                self.forget_delayed();
                return Err(self.name_the_loop());
            }
            if self.chart.has_eventless_arrows && self.take_arrows_for(None) {
                continue;
            }
            match self.raised.pop_front().or_else(|| self.sent.pop_front()) {
                Some(signal) => _ = self.take_arrows_for(Some(signal)),
                None => return Ok(()),
            }
        }
        self.forget_delayed();
        Ok(())
    }

    fn forget_delayed(&mut self) {
        if let Some(memory) = &mut self.instance.memory {
            memory.delayed.clear();
        }
    }

    /// Says whether there were any.
    fn take_arrows_for(&mut self, signal: Option<SignalId>) -> bool {
        let moves = select(self.chart, self.instance, signal, self.host);
        if !moves.is_empty() {
            self.microstep(&moves);
        }
        !moves.is_empty()
    }

    fn microstep(&mut self, moves: &[Move]) {
        let chart = self.chart;
        // No two moves leave the same state, and the later one's states come later.
        for one in moves {
            self.remember(one);
        }
        for one in moves.iter().rev() {
            self.leave(one);
        }
        for one in moves {
            self.work += 1;
            if self.work > chart.most_work / 2 {
                self.suspects.push(one.arrow);
            }
            self.host.step(Step::Took(one.arrow));
            self.perform(&chart.edge(one.arrow).actions);
        }
        let mut entering = Entering::default();
        for one in moves {
            entering.add(chart, self.instance, chart.targets(one.arrow), one.domain);
        }
        for &state in &entering.states {
            self.enter(state, &entering);
        }
    }

    /// The places among the active states of those whose numbers are in a range.
    fn places(&self, numbers: std::ops::Range<u32>) -> std::ops::Range<usize> {
        let before = |number| self.instance.active.partition_point(|(state, _)| state.0 < number);
        before(numbers.start)..before(numbers.end)
    }

    /// Each history of a state that is about to be left takes note of where it was.
    fn remember(&mut self, one: &Move) {
        let chart = self.chart;
        for place in self.places(one.leaves.clone()) {
            let (state, _) = self.instance.active[place];
            for &history in &chart.node(state).histories {
                let is_remembered = |inner: &StateId| match chart.node(history).kind {
                    StateKind::DeepHistory => chart.is_leaf(*inner),
                    _ => chart.parent(*inner) == Some(state),
                };
                let inside = &self.instance.active[self.places(chart.inside(Some(state)))];
                let states = inside.iter().map(|(inner, _)| *inner).filter(is_remembered).collect();
                self.instance.memory.get_or_insert_default().histories.insert(history, states);
            }
        }
    }

    fn leave(&mut self, one: &Move) {
        let chart = self.chart;
        for place in self.places(one.leaves.clone()).rev() {
            let (state, _) = self.instance.active.remove(place);
            self.work += 1;
            self.host.step(Step::Left(state));
            self.perform(&chart.node(state).exit);
        }
    }

    fn enter(&mut self, state: StateId, entering: &Entering) {
        let chart = self.chart;
        let node = chart.node(state);
        let place = self.places(0..state.0).end;
        self.instance.active.insert(place, (state, self.instance.now));
        self.work += 1;
        self.host.step(Step::Entered(state));
        self.perform(&node.entry);
        for starter in [&state].into_iter().chain(&node.histories) {
            let actions = &chart.node(*starter).initial_actions;
            if !actions.is_empty() && entering.by_default.contains(starter) {
                self.perform(actions);
            }
        }
        match node.parent {
            _ if node.kind != StateKind::Final => {}
            Some(parent) => self.raise_done(parent),
            // The chart stops here, and does what it would on leaving.
            None => self.perform(&node.exit),
        }
    }

    fn raise_done(&mut self, state: StateId) {
        self.raised.push_back(self.chart.node(state).done);
        let outer = self.chart.parent(state);
        if let Some(outer) = outer.filter(|it| self.chart.node(*it).kind == StateKind::Parallel)
            && self.is_done(outer)
        {
            self.raised.push_back(self.chart.node(outer).done);
        }
    }

    fn is_done(&self, state: StateId) -> bool {
        let mut children = self.chart.node(state).children.iter().copied();
        if self.chart.node(state).kind == StateKind::Parallel {
            return children.all(|region| self.is_done(region));
        }
        children.any(|it| self.chart.node(it).kind == StateKind::Final && self.instance.is_in(it))
    }

    fn perform(&mut self, deeds: &[Deed]) {
        self.work += deeds.len();
        for deed in deeds {
            match *deed {
                Deed::Do(words) => self.host.step(Step::Do(words)),
                Deed::Raise(signal) => self.raised.push_back(signal),
                Deed::Send(signal, 0) => self.sent.push_back(signal),
                Deed::Send(signal, ticks) => {
                    // One that is due after the last tick that can be counted never comes.
                    if let Some(due) = self.instance.now.checked_add(ticks) {
                        let delayed = &mut self.instance.memory.get_or_insert_default().delayed;
                        let place = delayed.partition_point(|(other, _)| *other <= due);
                        delayed.insert(place, (due, signal));
                    }
                }
            }
        }
    }

    /// The arrows between the last one and the time before that it was taken.
    fn name_the_loop(&self) -> Unsettled {
        let mut round: Vec<_> = match self.suspects.split_last() {
            Some((last, earlier)) => {
                let start = earlier.iter().rposition(|arrow| arrow == last).unwrap_or(0);
                earlier[start..].iter().map(|arrow| self.chart.source(*arrow)).collect()
            }
            None => Vec::new(),
        };
        if round.is_empty() {
            round.extend(self.instance.active().next_back());
        }
        // The same loop gets the same name wherever it was stopped.
        let first = (0..round.len()).min_by_key(|place| round[*place]).unwrap_or(0);
        round.rotate_left(first);
        let name = |state: &StateId| self.chart.state(*state).name.clone();
        let mut states: Vec<_> = round.iter().take(MOST_NAMED).map(name).collect();
        if round.len() > MOST_NAMED {
            states.push("…".to_owned());
        }
        states.extend(round.first().map(name));
        Unsettled { states }
    }
}
