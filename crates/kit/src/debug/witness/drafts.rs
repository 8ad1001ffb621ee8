//! A tick's lines while it runs, when objects are still known by their `Entity`.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{
    Sight,
    cast::{Cast, Member},
};
use crate::{
    debug::line::{Detail, Ground, Grounds, Line, LineKind, Place},
    machine::Change,
    names::with_entities_named,
};

/// Of objects with one name, so many get a line each when a system spawns or removes them.
const MOST_ALIKE: usize = 12;
/// A tick has no more lines than this for its objects' changes of state.
const MOST_CHANGES: usize = 24;

pub struct Draft {
    pub kind: LineKind,
    pub topic: Arc<str>,
    /// Each `Entity` in it is yet to be named.
    pub text: String,
    /// The object whose machine has changed.
    pub owner: Option<Entity>,
    pub detail: Detail,
    /// A place in [`Drafts::runs`].
    pub run: Option<usize>,
}

impl Draft {
    pub fn new(kind: LineKind, topic: &str, text: String) -> Self {
        Self { kind, topic: topic.into(), text, owner: None, detail: Detail::None, run: None }
    }
}

/// One run of a system that did something worth a line.
struct SystemRun {
    system: usize,
    taken_in: Vec<Ground>,
    changed: Vec<Entity>,
}

#[derive(Default)]
pub struct Drafts {
    all: Vec<Draft>,
    runs: Vec<SystemRun>,
    changes: usize,
}

impl Drafts {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, draft: Draft) {
        self.all.push(draft);
    }

    pub fn add_change(&mut self, entity: Entity, is_flow: bool, change: &Change) {
        let owner = (!is_flow).then_some(entity);
        self.changes += usize::from(!is_flow);
        if is_flow || self.changes <= MOST_CHANGES {
            let text =
                Change { object: owner.map(|it| it.to_string()), ..change.clone() }.to_string();
            self.add(Draft { owner, ..Draft::new(LineKind::Change, &change.chart.name, text) });
        }
    }

    /// The indices of one object's changes of state, or of the flows'.
    pub fn changes_of(&self, owner: Option<Entity>) -> impl Iterator<Item = usize> {
        let is_its = move |index: &usize| {
            self.all[*index].kind == LineKind::Change && self.all[*index].owner == owner
        };
        (0..self.all.len()).filter(is_its)
    }

    pub fn add_objects(&mut self, kind: LineKind, deed: &str, members: &[Member]) {
        let mut counts: Vec<(&str, usize)> = Vec::new();
        for Member { entity, name, .. } in members {
            let place =
                counts.iter().position(|(known, _)| *known == &**name).unwrap_or_else(|| {
                    counts.push((name, 0));
                    counts.len() - 1
                });
            counts[place].1 += 1;
            if counts[place].1 <= MOST_ALIKE {
                self.add(Draft::new(kind, name, format!("{deed} {entity}")));
            }
        }
        for (name, count) in counts.into_iter().filter(|(_, count)| *count > MOST_ALIKE) {
            self.add(Draft::new(
                kind,
                name,
                format!("{deed} {} more of {name}", count - MOST_ALIKE),
            ));
        }
    }

    /// The drafts from `first` on are the work of this system.
    pub fn put_down_to(
        &mut self,
        system: usize,
        first: usize,
        taken_in: Vec<Ground>,
        changed: Vec<Entity>,
    ) {
        for draft in &mut self.all[first..] {
            draft.run = Some(self.runs.len());
        }
        self.runs.push(SystemRun { system, taken_in, changed });
    }

    pub fn into_lines(self, tick: u32, cast: &Cast, sight: Sight) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, draft) in self.all.iter().enumerate() {
            let mut named = Vec::new();
            let text = with_entities_named(&draft.text, |entity| {
                named.push(entity);
                cast.label(entity, sight)
            });
            lines.push(Line {
                place: Place { tick, index },
                kind: draft.kind,
                text,
                topic: draft.topic.clone(),
                system: draft.run.map(|run| self.runs[run].system),
                objects: named.iter().filter_map(|entity| cast.number(*entity, sight)).collect(),
                at: named.first().and_then(|entity| cast.place(*entity, sight)),
                detail: draft.detail.clone(),
                grounds: None,
            });
        }
        for (place, run) in self.runs.into_iter().enumerate() {
            let own: Vec<_> =
                (0..lines.len()).filter(|index| self.all[*index].run == Some(place)).collect();
            let removals = own
                .iter()
                .map(|index| &lines[*index])
                .filter(|line| line.kind == LineKind::Despawn);
            let mut touched: Vec<_> = removals.flat_map(|line| line.objects.clone()).collect();
            // It serves only to tell which of several messages a line came of.
            if run.taken_in.iter().any(|ground| matches!(ground, Ground::Read(_))) {
                touched.extend(run.changed.iter().filter_map(|entity| cast.number(*entity, sight)));
            }
            let grounds = Arc::new(Grounds { taken_in: run.taken_in, touched });
            for index in own {
                lines[index].grounds = Some(grounds.clone());
            }
        }
        lines
    }
}
