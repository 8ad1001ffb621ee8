//! Which arrows a signal takes, and how far each reaches.

use std::ops::Range;

use smallvec::SmallVec;

use super::{host::Host, instance::Instance};
use crate::{
    description::StateKind,
    signals::SignalId,
    statechart::{ArrowId, StateId, Statechart, Test},
};

pub type States = SmallVec<[StateId; 8]>;

/// An arrow that is about to be taken.
pub struct Move {
    pub arrow: ArrowId,
    /// The innermost state that it stays inside. None means the whole chart.
    pub domain: Option<StateId>,
    /// The numbers of the states that it leaves, if they are active.
    pub leaves: Range<u32>,
}

pub type Moves = SmallVec<[Move; 2]>;

/// For each active leaf, the first arrow of the innermost state that has one for `signal`.
/// With no signal, the arrows are those that wait for none.
pub fn select(
    chart: &Statechart,
    instance: &Instance,
    signal: Option<SignalId>,
    host: &mut impl Host,
) -> Moves {
    let mut moves = Moves::new();
    // The leaves of a parallel state share their ancestors' arrows.
    let mut shared: SmallVec<[ArrowId; 2]> = SmallVec::new();
    for leaf in instance.active().filter(|state| chart.is_leaf(*state)) {
        let outwards = [leaf].into_iter().chain(chart.ancestors(leaf));
        let mut arrows = outwards.flat_map(|state| chart.arrows_from(state));
        let found = arrows.find(|arrow| {
            hears(chart, *arrow, signal) && is_allowed(chart, instance, *arrow, host)
        });
        let Some(arrow) = found else { continue };
        if chart.source(arrow) != leaf {
            if shared.contains(&arrow) {
                continue;
            }
            shared.push(arrow);
        }
        add_unless_preempted(chart, &mut moves, Move::of(chart, instance, arrow));
    }
    moves
}

fn hears(chart: &Statechart, arrow: ArrowId, signal: Option<SignalId>) -> bool {
    let awaited = &chart.edge(arrow).signals;
    match signal {
        Some(signal) => awaited.iter().any(|it| chart.signals.matches(*it, signal)),
        None => awaited.is_empty(),
    }
}

pub fn is_allowed(
    chart: &Statechart,
    instance: &Instance,
    arrow: ArrowId,
    host: &mut impl Host,
) -> bool {
    chart.edge(arrow).tests.iter().all(|test| match *test {
        Test::In(state) => instance.is_in(state),
        Test::NotIn(state) => !instance.is_in(state),
        Test::Ask(question) => host.holds(question),
    })
}

/// Of two arrows that would leave the same state, the inner one wins, and else the earlier.
fn add_unless_preempted(chart: &Statechart, moves: &mut Moves, new: Move) {
    let conflicts =
        |old: &Move| old.leaves.start.max(new.leaves.start) < old.leaves.end.min(new.leaves.end);
    let is_outer = |old: &Move| chart.is_inside(chart.source(new.arrow), chart.source(old.arrow));
    if moves.iter().filter(|old| conflicts(old)).all(is_outer) {
        moves.retain(|old| !conflicts(old));
        moves.push(new);
    }
}

impl Move {
    pub fn of(chart: &Statechart, instance: &Instance, arrow: ArrowId) -> Self {
        let edge = chart.edge(arrow);
        if edge.targets.is_empty() {
            return Self { arrow, domain: None, leaves: 0..0 };
        }
        let mut targets = States::new();
        follow_histories(chart, instance, &edge.targets, &mut targets, &mut States::new());
        let holds_all = |outer: &StateId| {
            chart.node(*outer).kind == StateKind::Plain
                && targets.iter().all(|target| chart.is_inside(*target, *outer))
        };
        let itself = edge.is_internal.then_some(edge.source);
        let domain = itself.into_iter().chain(chart.ancestors(edge.source)).find(holds_all);
        Self { arrow, domain, leaves: chart.inside(domain) }
    }
}

/// Adds `targets` to `states`, with what each history stands for in its place. Those that have
/// nothing to remember yet are added to `fresh`.
pub fn follow_histories(
    chart: &Statechart,
    instance: &Instance,
    targets: &[StateId],
    states: &mut States,
    fresh: &mut States,
) {
    for &target in targets {
        let node = chart.node(target);
        if !node.kind.is_history() {
            states.push(target);
        } else if let Some(remembered) =
            instance.memory.as_ref().and_then(|it| it.histories.get(&target))
        {
            states.extend_from_slice(remembered);
        } else {
            fresh.push(target);
            follow_histories(chart, instance, &node.initial, states, fresh);
        }
    }
}
