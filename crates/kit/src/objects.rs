//! Each object's number, which is the same in every playing of a run. An `Entity` is not: an
//! object that a rewind brings back gets a new one.

use std::{fmt, num::NonZeroU32};

use bevy_ecs::{
    archetype::{Archetype, ArchetypeId},
    prelude::*,
    resource::IS_RESOURCE,
    system::SystemIdMarker,
};

/// An object's place in the order in which a run's objects appeared. The first is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(u32);

impl ObjectId {
    /// The number that a label such as `Ship #3` ends in.
    pub(crate) fn at_end_of(label: &str) -> Option<Self> {
        label.rsplit(['#', ' ']).next()?.parse().ok().map(Self)
    }

    pub(crate) fn is_among_first(self, count: u32) -> bool {
        self.0 <= count
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The archetypes of the game's own objects. Bevy keeps resources, observers and cached systems as
/// entities too.
pub(crate) fn object_archetypes(world: &World) -> impl Iterator<Item = &Archetype> {
    let others = [
        Some(IS_RESOURCE),
        world.component_id::<Observer>(),
        world.component_id::<SystemIdMarker>(),
    ];
    let is_other =
        move |archetype: &Archetype| others.iter().flatten().any(|id| archetype.contains(*id));
    world.archetypes().iter().filter(move |archetype| !is_other(archetype))
}

#[derive(Default)]
pub(crate) struct Numbers {
    /// By entity index: the generation that was numbered, and its number.
    given: Vec<Option<(u32, NonZeroU32)>>,
    pub last: u32,
    /// For each archetype of objects, its fingerprint when it was last looked at.
    seen: Vec<(ArchetypeId, Fingerprint)>,
    archetypes_seen: usize,
}

/// More objects than this in one archetype are a crowd: too many to go through one by one.
pub(crate) const CROWD: u32 = 2000;

/// It is quick to work out, and changes when an object comes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fingerprint(u32, u64);

impl Fingerprint {
    fn of(archetype: &Archetype) -> Self {
        // Of a crowd, only the last row counts, which is where a new object is put.
        let first = if archetype.len() > CROWD { archetype.len() - 1 } else { 0 };
        let entities = archetype.entities()[first as usize..].iter().map(|row| row.id().to_bits());
        Self(
            archetype.len(),
            entities.fold(0, |sum, bits| sum.wrapping_add(bits.wrapping_mul(bits >> 16 | 1))),
        )
    }
}

/// The last row then fills the gap, so a new object may be anywhere.
fn is_a_crowd_that_lost_one(archetype: &Archetype, world: &World) -> bool {
    archetype.len() > CROWD
        && archetype.iter_components().any(|id| world.removed_with_id(id).next().is_some())
}

impl Numbers {
    /// Numbers the objects that are new.
    pub fn catch_up(&mut self, world: &World) {
        if self.archetypes_seen != world.archetypes().len() {
            self.archetypes_seen = world.archetypes().len();
            let new = object_archetypes(world).skip(self.seen.len());
            self.seen.extend(new.map(|archetype| (archetype.id(), Fingerprint::default())));
        }
        for place in 0..self.seen.len() {
            let (id, seen) = &mut self.seen[place];
            let archetype = &world.archetypes()[*id];
            if std::mem::replace(seen, Fingerprint::of(archetype)) != *seen
                || is_a_crowd_that_lost_one(archetype, world)
            {
                self.number_all(archetype);
            }
        }
    }

    fn number_all(&mut self, archetype: &Archetype) {
        for row in archetype.entities() {
            self.of_or_next(row.id());
        }
    }

    pub fn of_or_next(&mut self, entity: Entity) -> ObjectId {
        self.of(entity).unwrap_or_else(|| {
            self.last = self.last.wrapping_add(1).max(1);
            self.give(entity, ObjectId(self.last));
            ObjectId(self.last)
        })
    }

    /// Takes it that every object has its number, as after a restore.
    pub fn trust(&mut self, world: &World) {
        for (id, seen) in &mut self.seen {
            *seen = Fingerprint::of(&world.archetypes()[*id]);
        }
    }

    pub fn give(&mut self, entity: Entity, number: ObjectId) {
        let index = entity.index_u32() as usize;
        if self.given.len() <= index {
            self.given.resize(index + 1, None);
        }
        let generation = entity.generation().to_bits();
        self.given[index] = NonZeroU32::new(number.0).map(|number| (generation, number));
    }

    pub fn of(&self, entity: Entity) -> Option<ObjectId> {
        let (generation, number) = (*self.given.get(entity.index_u32() as usize)?)?;
        (generation == entity.generation().to_bits()).then_some(ObjectId(number.get()))
    }

    pub fn find(&self, wanted: ObjectId, world: &World) -> Option<Entity> {
        let rows = object_archetypes(world).flat_map(Archetype::entities);
        rows.map(|row| row.id()).find(|entity| self.of(*entity) == Some(wanted))
    }
}
