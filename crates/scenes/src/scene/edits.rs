//! The changes to a scene that reach beyond the thing changed. A `kind` is a place among its kinds.
//!
//! They may leave a scene that is not sound, such as two states of one name. Reading its text tells.

use std::collections::BTreeSet;

use glass_chart::{Description, State, StateKind};

use super::data::Scene;
use crate::words::{Phrase, Slot};

/// Puts `new` wherever a slot of this sort has `old`.
fn rename_in(phrase: &mut Phrase, slot: Slot, old: &str, new: &str) {
    for (own, value) in phrase.verb.slots.iter().zip(&mut phrase.values) {
        if *own == slot && value == old {
            new.clone_into(value);
        }
    }
}

/// A state and all that are inside it.
fn family(chart: &Description, name: &str) -> BTreeSet<String> {
    let mut family = BTreeSet::from([name.to_owned()]);
    loop {
        let is_new_member = |state: &&State| {
            state.parent.as_ref().is_some_and(|it| family.contains(it))
                && !family.contains(&state.name)
        };
        let members: Vec<_> =
            chart.states.iter().filter(is_new_member).map(|it| it.name.clone()).collect();
        if members.is_empty() {
            return family;
        }
        family.extend(members);
    }
}

/// Where `parent`, or the chart, starts.
fn initial_of<'a>(chart: &'a mut Description, parent: Option<&str>) -> &'a mut Vec<String> {
    match chart.states.iter_mut().find(|state| Some(state.name.as_str()) == parent) {
        Some(state) => &mut state.initial,
        None => &mut chart.initial,
    }
}

/// Forgets each start that is no longer inside the state that has it.
fn mend_starts(chart: &mut Description) {
    for place in 0..chart.states.len() {
        let state = &chart.states[place];
        if state.initial.is_empty() {
            continue;
        }
        let scope = if state.kind.is_history() { state.parent.as_ref() } else { Some(&state.name) };
        let mut inside = scope.map(|scope| family(chart, scope)).unwrap_or_default();
        inside.retain(|name| Some(name) != scope && state.kind != StateKind::Parallel);
        chart.states[place].initial.retain(|first| inside.contains(first));
    }
}

impl Scene {
    /// The state of this name.
    pub fn state_mut(&mut self, kind: usize, name: &str) -> Option<&mut State> {
        self.kinds[kind].chart.states.iter_mut().find(|state| state.name == name)
    }

    /// Adds a state, and returns the name that it was given.
    pub fn add_state(&mut self, kind: usize, parent: Option<&str>) -> String {
        let chart = &mut self.kinds[kind].chart;
        let mut names = (chart.states.len() + 1..).map(|number| format!("State {number}"));
        let name = names.find(|name| chart.find(name).is_none()).expect("some number is free");
        chart.states.push(State { parent: parent.map(str::to_owned), ..State::new(&name) });
        name
    }

    /// Renames a state wherever it is named.
    pub fn rename_state(&mut self, kind: usize, old: &str, new: &str) {
        self.change_phrases(|phrase, meant| {
            if meant == kind {
                rename_in(phrase, Slot::State, old, new);
            }
            true
        });
        let chart = &mut self.kinds[kind].chart;
        for name in chart.references_mut().into_iter().filter(|name| *name == old) {
            new.clone_into(name);
        }
        if let Some(state) = self.state_mut(kind, old) {
            new.clone_into(&mut state.name);
        }
    }

    /// Deletes a state, those inside it, and whatever leads to them or names them.
    pub fn delete_state(&mut self, kind: usize, name: &str) {
        let gone = family(&self.kinds[kind].chart, name);
        self.change_phrases(|phrase, meant| {
            meant != kind || phrase.value_of(Slot::State).is_none_or(|state| !gone.contains(state))
        });
        let chart = &mut self.kinds[kind].chart;
        chart.states.retain(|state| !gone.contains(&state.name));
        chart.initial.retain(|first| !gone.contains(first));
        for state in &mut chart.states {
            state.arrows.retain(|arrow| !arrow.targets.iter().any(|target| gone.contains(target)));
        }
        mend_starts(chart);
    }

    /// Puts a state inside another, or at the top. The actor still starts where it did.
    pub fn nest_state(&mut self, kind: usize, name: &str, parent: Option<&str>) {
        let chart = &mut self.kinds[kind].chart;
        let Some(place) = chart.states.iter().position(|state| state.name == name) else { return };
        let first_at_top = chart.states.iter().find(|state| state.parent.is_none());
        if chart.initial.is_empty() && first_at_top.is_some_and(|first| first.name == name) {
            chart.initial.push(name.to_owned());
        }
        // As the last of its new siblings, it does not become the one that they start in.
        let state = chart.states.remove(place);
        chart.states.push(State { parent: parent.map(str::to_owned), cell: None, ..state });
        mend_starts(chart);
    }

    /// Makes a state the one that its parent starts in.
    pub fn start_in(&mut self, kind: usize, name: &str) {
        let chart = &mut self.kinds[kind].chart;
        let parent = chart.find(name).and_then(|state| state.parent.clone());
        *initial_of(chart, parent.as_deref()) = vec![name.to_owned()];
    }

    /// Makes a state plain, parallel, final or a history.
    pub fn set_state_kind(&mut self, kind: usize, name: &str, state_kind: StateKind) {
        if let Some(state) = self.state_mut(kind, name) {
            state.kind = state_kind;
        }
        mend_starts(&mut self.kinds[kind].chart);
    }

    /// Renames a kind wherever it is named.
    pub fn rename_kind(&mut self, kind: usize, new: &str) {
        let old = self.kinds[kind].name().to_owned();
        self.change_phrases(|phrase, _| {
            rename_in(phrase, Slot::Kind, &old, new);
            true
        });
        if self.camera == Some(old) {
            self.camera = Some(new.to_owned());
        }
        new.clone_into(&mut self.kinds[kind].chart.name);
    }

    /// Deletes a kind, and whatever names it.
    pub fn delete_kind(&mut self, kind: usize) {
        let name = self.kinds[kind].name().to_owned();
        self.change_phrases(|phrase, _| phrase.value_of(Slot::Kind) != Some(&name));
        self.camera.take_if(|followed| *followed == name);
        self.kinds.remove(kind);
    }

    /// Deletes a counter, and whatever names it.
    pub fn delete_counter(&mut self, name: &str) {
        self.change_phrases(|phrase, _| phrase.value_of(Slot::Counter) != Some(name));
        self.counters.retain(|counter| counter.name != name);
    }
}
