//! What a chart must be like to run.

use std::collections::BTreeSet;

use super::{StateId, Statechart};
use crate::{
    description::{Description, StateKind},
    flaw::{Flaw, MOST_LETTERS, MOST_STATES},
};

pub fn names(description: &Description) -> Result<(), Flaw> {
    if description.states.is_empty() {
        return Err(Flaw::new("a chart needs at least one state"));
    }
    if description.states.len() > MOST_STATES {
        let cause = format!("a chart may have at most {MOST_STATES} states");
        return Err(Flaw::new(cause).at(Some(MOST_STATES), None));
    }
    let mut seen = BTreeSet::new();
    for (place, state) in description.states.iter().enumerate() {
        name("state", &state.name).map_err(|flaw| flaw.at(Some(place), None))?;
        if !seen.insert(&state.name) {
            let cause = format!("two states are called {:?}", state.name);
            return Err(Flaw::new(cause).at(Some(place), None));
        }
        for (index, arrow) in state.arrows.iter().enumerate() {
            for signal in &arrow.signals {
                name("signal", signal).map_err(|flaw| flaw.at(Some(place), Some(index)))?;
            }
        }
    }
    Ok(())
}

fn name(of_what: &str, name: &str) -> Result<(), Flaw> {
    if name.trim().is_empty() || name.chars().count() > MOST_LETTERS {
        return Err(Flaw::new(format!("a {of_what} needs a name of 1 to {MOST_LETTERS} letters")));
    }
    Ok(())
}

pub fn shape(chart: &Statechart) -> Result<(), Flaw> {
    together(chart, &chart.initial)?;
    for id in chart.states() {
        let place = Some(chart.node(id).place);
        state(chart, id).map_err(|flaw| flaw.at(place, None))?;
        for (index, arrow) in chart.arrows_from(id).enumerate() {
            together(chart, chart.targets(arrow)).map_err(|flaw| flaw.at(place, Some(index)))?;
        }
    }
    Ok(())
}

fn state(chart: &Statechart, id: StateId) -> Result<(), Flaw> {
    let node = chart.node(id);
    let written = chart.state(id);
    let refuse = |cause: &str| Err(Flaw::new(format!("{:?} {cause}", written.name)));
    let holds_states = !chart.inside(Some(id)).is_empty();
    let parent_kind = node.parent.map(|parent| chart.node(parent).kind);
    // A history leads to the states beside it, and any other state to those inside it.
    let mut scope = id;
    match node.kind {
        StateKind::Final if holds_states || !written.arrows.is_empty() => {
            return refuse("is final, so it can have no arrows and no states inside it");
        }
        StateKind::Final if parent_kind == Some(StateKind::Parallel) => {
            return refuse("is final, so it belongs inside one of the parallel regions");
        }
        StateKind::Parallel if !node.initial.is_empty() => {
            return refuse("is parallel, so it starts in all of its regions and has no initial");
        }
        StateKind::History | StateKind::DeepHistory => {
            let actions = written.entry.len() + written.exit.len() + written.activities.len();
            if holds_states || !written.arrows.is_empty() || actions > 0 {
                return refuse(
                    "is a history, so it can have no arrows, actions or states inside it",
                );
            }
            match node.parent.filter(|parent| !chart.is_leaf(*parent)) {
                Some(parent) => scope = parent,
                None => {
                    return refuse("is a history, so it belongs in a state that has others inside");
                }
            }
            if node.initial.iter().any(|first| chart.node(scope).histories.contains(first)) {
                return refuse("is a history, so it cannot start in a history beside it");
            }
        }
        _ => {}
    }
    if let Some(outsider) = node.initial.iter().find(|first| !chart.is_inside(**first, scope)) {
        let outsider = &chart.state(*outsider).name;
        let scope = &chart.state(scope).name;
        return refuse(&format!("cannot start in {outsider:?}, which is not inside {scope:?}"));
    }
    together(chart, &node.initial)
}

/// States can be entered together only if they lie in different regions of a parallel state.
fn together(chart: &Statechart, states: &[StateId]) -> Result<(), Flaw> {
    // A history stands for all of its parent.
    let meant = |state: &StateId| match chart.node(*state) {
        node if node.kind.is_history() => node.parent.unwrap_or(*state),
        _ => *state,
    };
    let mut states: Vec<_> = states.iter().map(meant).collect();
    states.sort();
    for pair in states.windows(2) {
        let common = chart.ancestors(pair[0]).find(|outer| chart.is_inside(pair[1], *outer));
        let are_apart = pair[0] != pair[1] && !chart.is_inside(pair[1], pair[0]);
        if !are_apart || common.is_none_or(|outer| chart.node(outer).kind != StateKind::Parallel) {
            return Err(Flaw::new(format!(
                "{:?} and {:?} cannot be entered together, since they are not in different \
                 regions of a parallel state",
                chart.state(pair[0]).name,
                chart.state(pair[1]).name
            )));
        }
    }
    Ok(())
}
