//! A copy of all a simulation's state between two ticks, and the way back to it.
//!
//! Bevy cannot clone a `World`, so a snapshot clones what the rules have declared. The order of
//! each archetype's rows is kept too, since queries follow it.

mod columns;
mod objects;
mod packed;
mod resources;

use bevy_ecs::{
    archetype::ArchetypeId, change_detection::Tick, component::ComponentId, world::WorldId,
};
use columns::Column;
pub(crate) use columns::{Copier, Marker};
use objects::Objects;
pub(crate) use objects::RowCache;
use resources::Resources;

use crate::{Simulation, machine::Change, messages::InFlight, names::component_name};

/// All of a [`Simulation`]'s state after one tick.
pub struct Snapshot {
    world: WorldId,
    tick: u32,
    objects: Objects,
    resources: Resources,
    in_flight: Vec<InFlight>,
    last_runs: Vec<Tick>,
    changes: Vec<Change>,
}

/// Why there can be no snapshot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} was never declared, so a snapshot cannot copy it")]
#[non_exhaustive]
pub struct Undeclared(pub String);

impl Snapshot {
    /// The tick after which it was taken.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The memory that is its alone. What a component keeps in a `Vec` or a `String` is left out.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.objects.bytes() + self.resources.bytes()
    }
}

impl Simulation {
    /// Copies the state as it is now.
    pub fn snapshot(&mut self) -> Result<Snapshot, Undeclared> {
        while self.load().is_some() {}
        self.numbers.catch_up(&self.world);
        let mut last_runs = Vec::new();
        self.visit_last_runs(&mut |last_run| last_runs.push(*last_run));
        Ok(Snapshot {
            world: self.world.id(),
            tick: self.now(),
            objects: Objects::copy(self)?,
            resources: Resources::copy(self)?,
            in_flight: self.post.in_flight(&self.world),
            last_runs,
            changes: self.changes.clone(),
        })
    }

    /// Goes back, or on, to a snapshot. Input for the next tick is dropped. An object that had to
    /// be spawned again has another `Entity`, but the same [`ObjectId`](crate::ObjectId).
    ///
    /// # Panics
    /// If the snapshot was taken of another simulation.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert_eq!(snapshot.world, self.world.id(), "the snapshot is of another simulation");
        let mut renaming = snapshot.objects.restore(self);
        snapshot.resources.restore(self, &mut renaming);
        self.post.restore(&snapshot.in_flight, &mut self.world, &mut renaming);
        let mut last_runs = snapshot.last_runs.iter();
        self.visit_last_runs(&mut |last_run| *last_run = *last_runs.next().unwrap_or(last_run));
        self.changes.clone_from(&snapshot.changes);
        self.pending.clear();
        self.services.empty_caches(&mut self.world);
        // `RemovedComponents` reaches back two ticks, and must not tell of what was done here.
        self.world.clear_trackers();
        self.world.clear_trackers();
    }

    /// Whether the last tick wrote no message. A reader that takes only some of its messages in a
    /// tick is put back exactly only then.
    pub(crate) fn is_quiet(&self) -> bool {
        self.post.types.iter().all(|message| message.count(&self.world) == 0)
    }

    fn copy_column(
        &mut self,
        archetype: ArchetypeId,
        id: ComponentId,
    ) -> Result<Column, Undeclared> {
        Column::copy(&mut self.world, archetype, id, self.services.copier(id))
            .ok_or_else(|| Undeclared(component_name(id, &self.world)))
    }
}
