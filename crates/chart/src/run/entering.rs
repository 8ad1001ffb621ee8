//! Which states are entered on the way to an arrow's targets, and below them.

use super::{
    instance::Instance,
    selecting::{States, follow_histories},
};
use crate::{
    description::StateKind,
    statechart::{StateId, Statechart},
};

#[derive(Default)]
pub struct Entering {
    /// In document order.
    pub states: States,
    /// The states and histories among them that start in the usual way, and so do those actions.
    pub by_default: States,
}

impl Entering {
    /// Adds `targets`, all that they start in, and all between them and `domain`.
    pub fn add(
        &mut self,
        chart: &Statechart,
        instance: &Instance,
        targets: &[StateId],
        domain: Option<StateId>,
    ) {
        let mut states = States::new();
        follow_histories(chart, instance, targets, &mut states, &mut self.by_default);
        for &state in &states {
            self.add_downwards(chart, instance, state);
        }
        for &state in &states {
            for outer in chart.ancestors(state).take_while(|outer| Some(*outer) != domain) {
                if self.insert(outer) {
                    self.add_other_regions(chart, instance, outer);
                }
            }
        }
    }

    fn add_downwards(&mut self, chart: &Statechart, instance: &Instance, state: StateId) {
        self.insert(state);
        let node = chart.node(state);
        if node.kind == StateKind::Plain && !node.children.is_empty() {
            self.by_default.push(state);
            self.add(chart, instance, &node.initial, Some(state));
        }
        self.add_other_regions(chart, instance, state);
    }

    /// Each region of a parallel state that no target lies in starts in the usual way.
    fn add_other_regions(&mut self, chart: &Statechart, instance: &Instance, state: StateId) {
        if chart.node(state).kind != StateKind::Parallel {
            return;
        }
        for &region in &chart.node(state).children {
            let next = self.states.get(self.states.partition_point(|known| *known < region));
            if next.is_none_or(|next| next.0 >= chart.node(region).end) {
                self.add_downwards(chart, instance, region);
            }
        }
    }

    /// Says whether it was new.
    fn insert(&mut self, state: StateId) -> bool {
        let place = self.states.binary_search(&state).err();
        if let Some(place) = place {
            self.states.insert(place, state);
        }
        place.is_some()
    }
}
