//! The resources of a snapshot. Bevy keeps each as a component of an entity of its own.

use bevy_ecs::{bundle::BundleScratch, component::ComponentId, prelude::*};

use super::{
    Undeclared,
    columns::{Column, insert_row},
};
use crate::{Simulation, messages::Renaming};

pub(super) struct Resources(Vec<(Entity, Column)>);

impl Resources {
    pub fn copy(simulation: &mut Simulation) -> Result<Self, Undeclared> {
        let mut copies = Vec::new();
        for (id, entity) in held_by_the_rules(simulation) {
            let archetype = simulation.world.entity(entity).archetype().id();
            copies.push((entity, simulation.copy_column(archetype, id)?));
        }
        Ok(Self(copies))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, column)| column.bytes()).sum()
    }

    pub fn restore(&self, simulation: &mut Simulation, renaming: &mut Renaming) {
        for (id, entity) in held_by_the_rules(simulation) {
            if self.0.iter().all(|(_, column)| column.id != id) {
                simulation.world.entity_mut(entity).remove_by_id(id);
            }
        }
        let world = &mut simulation.world;
        for (entity, column) in &self.0 {
            if !world.entity(*entity).contains_id(column.id) {
                let columns = std::slice::from_ref(column);
                insert_row(world.entity_mut(*entity), columns, 0, &mut BundleScratch::default());
            }
            let archetype = world.entity(*entity).archetype().id();
            column.write_back(world, archetype, renaming);
        }
    }
}

/// The resources that are there, but for scratch and Bevy's own.
fn held_by_the_rules(simulation: &Simulation) -> Vec<(ComponentId, Entity)> {
    let Simulation { world, services, .. } = simulation;
    let is_held = |(id, entity): &(ComponentId, Entity)| {
        !services.is_scratch(*id) && world.entity(*entity).contains_id(*id)
    };
    world.resource_entities().iter().filter(is_held).collect()
}
