//! The objects that a witness follows through a tick.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::{archetype::Archetype, change_detection::Tick, component::ComponentId, prelude::*};
use bevy_math::Vec2;

use super::Sight;
use crate::{
    ObjectId, Position,
    names::object_name,
    objects::{CROWD, object_archetypes},
};

/// What is remembered of an object, since nothing can be asked of it once it is gone.
#[derive(Clone)]
pub struct Member {
    pub entity: Entity,
    pub name: Arc<str>,
    number: Option<ObjectId>,
    at: Option<Vec2>,
    is_gone: bool,
}

#[derive(Default)]
pub struct Cast {
    members: Vec<Member>,
    places: BTreeMap<Entity, usize>,
}

fn followed(world: &World) -> impl Iterator<Item = &Archetype> {
    object_archetypes(world).filter(|archetype| archetype.len() <= CROWD)
}

impl Cast {
    pub fn of(sight: Sight, selected: Option<ObjectId>) -> Self {
        let mut cast = Self::default();
        for archetype in followed(sight.world) {
            let has_names =
                sight.world.component_id::<Name>().is_some_and(|id| archetype.contains(id));
            let mut name: Option<Arc<str>> = None;
            for entity in archetype.entities().iter().map(|row| row.id()) {
                let known = name.take().filter(|_| !has_names);
                let own = known.unwrap_or_else(|| object_name(entity, sight.world).into());
                cast.add(entity, name.insert(own).clone(), sight);
            }
        }
        let is_there = |object| cast.members.iter().any(|member| member.number == Some(object));
        let selected = selected.filter(|object| !is_there(*object));
        if let Some(entity) = selected.and_then(|object| sight.numbers.find(object, sight.world)) {
            cast.add(entity, object_name(entity, sight.world).into(), sight);
        }
        cast
    }

    fn add(&mut self, entity: Entity, name: Arc<str>, sight: Sight) {
        let number = sight.numbers.of(entity);
        let at = sight.world.get::<Position>(entity).map(|at| at.0);
        self.places.insert(entity, self.members.len());
        self.members.push(Member { entity, name, number, at, is_gone: false });
    }

    /// Those that have gone since this was last asked.
    pub fn take_gone(&mut self, sight: Sight) -> Vec<Member> {
        let mut gone = Vec::new();
        for member in self.members.iter_mut().filter(|member| !member.is_gone) {
            if !sight.world.entities().contains_spawned(member.entity) {
                member.is_gone = true;
                gone.push(member.clone());
            }
        }
        gone
    }

    /// Those that have come.
    pub fn take_new(&mut self, sight: Sight) -> Vec<Member> {
        let first = self.members.len();
        for entity in followed(sight.world).flat_map(Archetype::entities).map(|row| row.id()) {
            if sight.numbers.of(entity).is_none() && !self.places.contains_key(&entity) {
                self.add(entity, object_name(entity, sight.world).into(), sight);
            }
        }
        self.members[first..].to_vec()
    }

    pub fn present<'w>(&self, world: &'w World) -> impl Iterator<Item = EntityRef<'w>> {
        self.members.iter().filter_map(move |member| world.get_entity(member.entity).ok())
    }

    /// Those that have this component.
    pub fn with<'w>(&self, component: ComponentId, world: &'w World) -> Vec<EntityRef<'w>> {
        self.present(world).filter(|object| object.contains_id(component)).collect()
    }

    /// Those that a system which ran at `ran` has changed.
    pub fn changed_since(&self, ran: Tick, sight: Sight) -> Vec<Entity> {
        let has_changed = |object: &EntityRef| {
            let mut ticks = object
                .archetype()
                .components()
                .iter()
                .filter_map(|id| object.get_change_ticks_by_id(*id));
            ticks.any(|ticks| ticks.changed == ran)
        };
        self.present(sight.world).filter(has_changed).map(|object| object.id()).collect()
    }

    fn member(&self, entity: Entity) -> Option<&Member> {
        self.places.get(&entity).map(|place| &self.members[*place])
    }

    /// Nothing for one that came and went within the tick.
    pub fn number(&self, entity: Entity, sight: Sight) -> Option<ObjectId> {
        self.member(entity).and_then(|member| member.number).or(sight.numbers.of(entity))
    }

    /// Where it is, or was as the tick began.
    pub fn place(&self, entity: Entity, sight: Sight) -> Option<Vec2> {
        sight.world.get::<Position>(entity).map(|at| at.0).or(self.member(entity)?.at)
    }

    pub fn label(&self, entity: Entity, sight: Sight) -> String {
        let name = match self.member(entity) {
            Some(member) => member.name.to_string(),
            None if sight.world.entities().contains_spawned(entity) => {
                object_name(entity, sight.world)
            }
            None => return "something gone".to_owned(),
        };
        match self.number(entity, sight) {
            Some(number) => format!("{name} {number}"),
            None => name,
        }
    }
}
