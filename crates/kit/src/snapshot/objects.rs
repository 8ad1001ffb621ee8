//! The objects of a snapshot, archetype by archetype.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::{
    archetype::{Archetype, ArchetypeId},
    bundle::BundleScratch,
    prelude::*,
};

use super::{
    Undeclared,
    columns::{Column, insert_row},
};
use crate::{
    ObjectId, Simulation,
    messages::Renaming,
    objects::{Numbers, object_archetypes},
};

pub(super) struct Objects {
    groups: Vec<Group>,
    last_number: u32,
}

/// The objects of one archetype.
struct Group {
    archetype: ArchetypeId,
    rows: Arc<Rows>,
    columns: Vec<Column>,
}

/// Which object is in each row.
struct Rows {
    entities: Vec<Entity>,
    numbers: Vec<ObjectId>,
}

/// The rows of the last snapshot. A crowd's seldom change, so the next can share them.
#[derive(Default)]
pub(crate) struct RowCache(BTreeMap<ArchetypeId, Arc<Rows>>);

impl RowCache {
    fn rows_of(&mut self, archetype: &Archetype, numbers: &mut Numbers) -> Arc<Rows> {
        let entities = || archetype.entities().iter().map(|row| row.id());
        let known = self.0.get(&archetype.id());
        if let Some(rows) = known.filter(|rows| rows.entities.iter().copied().eq(entities())) {
            return rows.clone();
        }
        let number = |entity| numbers.of_or_next(entity);
        let rows = Arc::new(Rows {
            entities: entities().collect(),
            numbers: entities().map(number).collect(),
        });
        self.0.insert(archetype.id(), rows.clone());
        rows
    }
}

impl Objects {
    pub fn copy(simulation: &mut Simulation) -> Result<Self, Undeclared> {
        let mut groups = Vec::new();
        for archetype in inhabited(&simulation.world) {
            let found = &simulation.world.archetypes()[archetype];
            let rows = simulation.row_cache.rows_of(found, &mut simulation.numbers);
            let mut columns = Vec::new();
            for place in 0..found.component_count() {
                let id = simulation.world.archetypes()[archetype].components()[place];
                columns.push(simulation.copy_column(archetype, id)?);
            }
            groups.push(Group { archetype, rows, columns });
        }
        Ok(Self { groups, last_number: simulation.numbers.last })
    }

    pub fn bytes(&self) -> usize {
        let bytes = |group: &Group| {
            let rows = size_of_val(&*group.rows.entities) + size_of_val(&*group.rows.numbers);
            let columns: usize = group.columns.iter().map(Column::bytes).sum();
            // Snapshots share their rows, with each other and with the cache.
            rows / (Arc::strong_count(&group.rows) - 1).max(1) + columns
        };
        self.groups.iter().map(bytes).sum()
    }

    /// Rows can only be added at the end. So each archetype keeps its first rows for as long as
    /// they are right, and the rest are taken out and put in again.
    pub fn restore(&self, simulation: &mut Simulation) -> Renaming {
        let Simulation { world, numbers, .. } = simulation;
        let mut renaming = Renaming::default();
        let kept: Vec<_> = self
            .groups
            .iter()
            .map(|group| group.rows_in_place(world, numbers, &mut renaming))
            .collect();
        let mut spare = self.take_out_the_rest(&kept, world, numbers);

        let mut scratch = BundleScratch::default();
        for (Group { rows, columns, .. }, kept) in self.groups.iter().zip(kept) {
            for (row, number) in rows.numbers.iter().enumerate().skip(kept) {
                let entity = spare.remove(number).unwrap_or_else(|| world.spawn_empty().id());
                numbers.give(entity, *number);
                insert_row(world.entity_mut(entity), columns, row, &mut scratch);
                if entity != rows.entities[row] {
                    renaming.insert(rows.entities[row], entity);
                }
            }
        }
        for entity in spare.into_values() {
            world.despawn(entity);
        }

        for Group { archetype, columns, .. } in &self.groups {
            for column in columns {
                column.write_back(world, *archetype, &mut renaming);
            }
        }
        numbers.last = self.last_number;
        numbers.trust(world);
        renaming
    }

    /// Returns the objects that may be wanted again. They keep their `Entity`, and nothing else.
    fn take_out_the_rest(
        &self,
        kept: &[usize],
        world: &mut World,
        numbers: &Numbers,
    ) -> BTreeMap<ObjectId, Entity> {
        let mut rest = Vec::new();
        for archetype in object_archetypes(world) {
            let group = self.groups.iter().position(|group| group.archetype == archetype.id());
            let rows = &archetype.entities()[group.map_or(0, |group| kept[group])..];
            rest.extend(rows.iter().rev().map(|row| row.id()));
        }
        let mut spare = BTreeMap::new();
        for entity in rest {
            let Ok(mut object) = world.get_entity_mut(entity) else { continue };
            match numbers.of(entity).filter(|number| number.is_among_first(self.last_number)) {
                Some(number) => {
                    object.clear();
                    spare.insert(number, entity);
                }
                None => object.despawn(),
            }
        }
        spare
    }
}

impl Group {
    /// How many rows, from the first, hold the objects that they held then.
    fn rows_in_place(&self, world: &World, numbers: &Numbers, renaming: &mut Renaming) -> usize {
        let now = world.archetypes()[self.archetype].entities().iter().map(|row| row.id());
        let then = self.rows.entities.iter().zip(&self.rows.numbers);
        let mut count = 0;
        for (now, (then, number)) in now.zip(then) {
            if now != *then {
                if numbers.of(now) != Some(*number) {
                    break;
                }
                renaming.insert(*then, now);
            }
            count += 1;
        }
        count
    }
}

fn inhabited(world: &World) -> Vec<ArchetypeId> {
    object_archetypes(world).filter(|archetype| !archetype.is_empty()).map(Archetype::id).collect()
}
