//! One tick, a system at a time, with each field that each system changed.

use std::{collections::BTreeMap, ops::Range};

use bevy_ecs::{component::ComponentId, prelude::*};

use super::{
    fields::{FieldValue, fields_of},
    subject::{Field, Subject},
    witness::{Cast, Sight},
};
use crate::{names::with_entities_named, watched::Reach};

/// What each system did in one tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Anatomy {
    /// The tick.
    pub tick: u32,
    /// In the order that they ran. A system that was skipped has none.
    pub steps: Vec<SystemStep>,
}

/// One run of one system.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SystemStep {
    /// Its place in [`Simulation::systems`](crate::Simulation::systems). With none, it is the
    /// kit's own work of ageing machines and taking their timed arrows.
    pub system: Option<usize>,
    /// The indices of its lines among the tick's.
    pub lines: Range<usize>,
    /// What it changed.
    pub changes: Vec<FieldChange>,
}

/// A field that has another value than before.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldChange {
    /// Which.
    pub field: Field,
    /// The name of the object or the resource that has it.
    pub owner: String,
    /// What it was, if it was there.
    pub before: Option<String>,
    /// What it is, if it is there.
    pub after: Option<String>,
}

impl Anatomy {
    /// All the tick's changes, in their order.
    pub fn changes(&self) -> impl Iterator<Item = &FieldChange> {
        self.steps.iter().flat_map(|step| &step.changes)
    }
}

/// A component of an object, or a resource.
type Part = (Entity, ComponentId);

/// An anatomy in the making.
#[derive(Default)]
pub(super) struct Dissection {
    values: BTreeMap<Part, String>,
    steps: Vec<RawStep>,
}

struct RawStep {
    system: Option<usize>,
    lines: Range<usize>,
    /// Each with its value before and after.
    changes: Vec<(Part, [Option<String>; 2])>,
}

impl Dissection {
    pub fn begin(&mut self, cast: &Cast, sight: Sight) {
        self.compare(None, cast, sight);
    }

    pub fn after(
        &mut self,
        system: Option<(usize, &Reach)>,
        lines: Range<usize>,
        cast: &Cast,
        sight: Sight,
    ) {
        let changes = self.compare(system.map(|(_, reach)| reach), cast, sight);
        if system.is_some() || !changes.is_empty() || !lines.is_empty() {
            self.steps.push(RawStep { system: system.map(|(place, _)| place), lines, changes });
        }
    }

    fn compare(
        &mut self,
        by: Option<&Reach>,
        cast: &Cast,
        sight: Sight,
    ) -> Vec<(Part, [Option<String>; 2])> {
        let resources =
            sight.world.resource_entities().iter().map(|(_, it)| sight.world.entity(it));
        let mut changes = Vec::new();
        for holder in cast.present(sight.world).chain(resources) {
            let all_its =
                (holder.id(), ComponentId::new(0))..=(holder.id(), ComponentId::new(usize::MAX));
            // An object that has just been spawned has a line of its own.
            let is_new = self.values.range(all_its).next().is_none();
            for known in
                sight.services.known.iter().filter(|it| by.is_none_or(|by| by.may_change(it.id)))
            {
                let part = (holder.id(), known.id);
                let after = (known.debug)(holder);
                if self.values.get(&part) == after.as_ref() {
                    continue;
                }
                let before = match &after {
                    Some(after) => self.values.insert(part, after.clone()),
                    None => self.values.remove(&part),
                };
                if !is_new {
                    changes.push((part, [before, after]));
                }
            }
        }
        changes
    }

    pub fn into_anatomy(self, tick: u32, cast: &Cast, sight: Sight) -> Anatomy {
        let step = |RawStep { system, lines, changes }| {
            let changes = changes
                .into_iter()
                .flat_map(|(part, values)| field_changes(part, values, cast, sight));
            SystemStep { system, lines, changes: changes.collect() }
        };
        Anatomy { tick, steps: self.steps.into_iter().map(step).collect() }
    }
}

fn field_changes(
    (entity, id): Part,
    values: [Option<String>; 2],
    cast: &Cast,
    sight: Sight,
) -> Vec<FieldChange> {
    let Some(name) = sight.services.known(id).map(|known| &known.name) else { return Vec::new() };
    let (subject, owner) = match cast.number(entity, sight) {
        Some(number) => (Subject::Object(number), cast.label(entity, sight)),
        None if sight.world.resource_entities().get(id) == Some(entity) => {
            (Subject::Resource(name.clone()), name.clone())
        }
        None => return Vec::new(),
    };
    let [before, after] = values.map(|value| {
        let named = value.map(|value| with_entities_named(&value, |it| cast.label(it, sight)));
        named.map_or(Vec::new(), |value| fields_of(name, &value))
    });
    let by_path = |fields: &[FieldValue]| -> BTreeMap<String, String> {
        fields.iter().map(|field| (field.path.clone(), field.text.clone())).collect()
    };
    let old = by_path(&before);
    let new = by_path(&after);
    let lost = before.iter().filter(|field| !new.contains_key(&field.path));
    let paths = after.iter().chain(lost).map(|field| &field.path);
    let change = |path: &String| FieldChange {
        field: Field { subject: subject.clone(), path: path.clone() },
        owner: owner.clone(),
        before: old.get(path).cloned(),
        after: new.get(path).cloned(),
    };
    paths.map(change).filter(|change| change.before != change.after).collect()
}
