//! What can be told of a chart without running it.

use crate::{
    description::StateKind,
    statechart::{StateId, Statechart},
};

impl Statechart {
    /// The states that nothing leads to, even if every signal comes and every guard holds.
    pub fn unreachable(&self) -> Vec<StateId> {
        let mut is_reached = vec![false; self.nodes.len()];
        let mut is_aimed_at = is_reached.clone();
        let mut aims = self.initial.clone();
        while let Some(aim) = aims.pop() {
            if std::mem::replace(&mut is_aimed_at[aim.index()], true) {
                continue;
            }
            aims.extend(self.initial(Some(aim)));
            for state in [aim].into_iter().chain(self.ancestors(aim)) {
                if std::mem::replace(&mut is_reached[state.index()], true) {
                    break;
                }
                aims.extend(self.arrows_from(state).flat_map(|arrow| self.targets(arrow)));
                if self.node(state).kind == StateKind::Parallel {
                    aims.extend(&self.node(state).children);
                }
            }
        }
        self.states().filter(|state| !is_reached[state.index()]).collect()
    }

    /// The most states that can be active together.
    pub fn most_active(&self) -> usize {
        let mut most = vec![0; self.nodes.len()];
        for state in self.states().rev() {
            let inside = self.node(state).children.iter().map(|child| most[child.index()]);
            most[state.index()] = 1 + match self.node(state).kind {
                StateKind::Parallel => inside.sum(),
                _ => inside.max().unwrap_or(0),
            };
        }
        most.into_iter().max().unwrap_or(0)
    }

    /// A loop of arrows that wait for nothing and have no guard, if there is one, whether or not
    /// the chart is ever there. The first state comes again at the end.
    pub fn endless_loop(&self) -> Option<Vec<StateId>> {
        // For each state, the walk that first came by.
        let mut walks = vec![None; self.nodes.len()];
        for start in self.states().filter(|state| self.is_leaf(*state)) {
            let mut path = Vec::new();
            let mut next = Some(start);
            while let Some(state) = next.filter(|state| walks[state.index()].is_none()) {
                walks[state.index()] = Some(start);
                path.push(state);
                next = self.leaf_that_follows_at_once(state);
            }
            if let Some(again) = next.filter(|state| walks[state.index()] == Some(start)) {
                let first = path.iter().position(|state| *state == again)?;
                return Some([&path[first..], &[again]].concat());
            }
        }
        None
    }

    fn leaf_that_follows_at_once(&self, leaf: StateId) -> Option<StateId> {
        let outwards = [leaf].into_iter().chain(self.ancestors(leaf));
        let mut edges = outwards.flat_map(|state| self.arrows_from(state)).map(|it| self.edge(it));
        let edge = edges.find(|edge| edge.signals.is_empty()).filter(|it| it.tests.is_empty())?;
        let mut state = edge.targets.first().copied().unwrap_or(leaf);
        while let Some(inner) =
            self.node(state).initial.first().or(self.node(state).children.first())
        {
            state = *inner;
        }
        Some(state)
    }
}
