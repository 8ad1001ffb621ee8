//! The objects and resources of a world, and their fields.

use bevy_ecs::{component::ComponentId, prelude::*};

use super::fields::{FieldValue, fields_of};
use crate::{
    ObjectId, Simulation,
    names::{component_name, with_entities_named},
    objects::object_archetypes,
};

/// Something that has fields.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    /// An object.
    Object(ObjectId),
    /// The resource of this name.
    Resource(String),
}

/// One field of one thing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// Whose.
    pub subject: Subject,
    /// As in [`FieldValue::path`].
    pub path: String,
}

/// The things that a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The first of them, each with its label: objects by their numbers, and then resources.
    pub found: Vec<(Subject, String)>,
    /// How many more there are.
    pub more: usize,
}

impl Simulation {
    /// An object's number.
    pub fn object_id(&self, entity: Entity) -> Option<ObjectId> {
        self.numbers.of(entity)
    }

    /// The object of this number, while it is there.
    pub fn entity(&self, object: ObjectId) -> Option<Entity> {
        self.numbers.find(object, &self.world)
    }

    /// At most `most` of the things that have `words` in their label or in a component's name.
    pub fn search(&self, words: &str, most: usize) -> Listing {
        let words = words.trim().to_lowercase();
        let has_words = |text: &str| text.to_lowercase().contains(&words);
        let mut found: Vec<_> = (self.resources().map(|(id, _)| component_name(id, &self.world)))
            .filter(|name| has_words(name))
            .map(|name| (Subject::Resource(name.clone()), name))
            .collect();
        let mut more = 0;
        let mut archetypes: Vec<_> = object_archetypes(&self.world).collect();
        // A crowd must not hide the few.
        archetypes.sort_by_key(|archetype| archetype.len());
        // In a crowd, only the first are read one by one. Any can be found by its number.
        let numbered = ObjectId::at_end_of(&words).and_then(|object| self.entity(object));
        for archetype in archetypes {
            let all_match = archetype
                .components()
                .iter()
                .any(|id| has_words(&component_name(*id, &self.world)));
            for (row, entity) in archetype.entities().iter().map(|row| row.id()).enumerate() {
                let is_read = row < 10 * most || Some(entity) == numbered;
                let matches = all_match || (is_read && has_words(&self.label(entity)));
                if !matches {
                    continue;
                }
                match self.object_id(entity).filter(|_| found.len() < most) {
                    Some(object) => found.push((Subject::Object(object), self.label(entity))),
                    None => more += 1,
                }
            }
        }
        found.sort();
        Listing { found, more }
    }

    fn resources(&self) -> impl Iterator<Item = (ComponentId, Entity)> {
        let all = self.world.resource_entities().iter();
        all.filter(|(id, entity)| {
            !self.services.is_bevys(*id) && self.world.entity(*entity).contains_id(*id)
        })
    }

    /// Every field of a thing, or nothing while it is not there. A type that was declared with
    /// neither `track` nor `show` has only its name.
    pub fn fields(&self, subject: &Subject) -> Option<Vec<FieldValue>> {
        let (entity, parts) = self.parts_of(subject)?;
        Some(parts.into_iter().flat_map(|id| self.fields_in(entity, id)).collect())
    }

    /// One field, while it is there.
    pub fn field(&self, field: &Field) -> Option<FieldValue> {
        let (entity, parts) = self.parts_of(&field.subject)?;
        let may_hold = |id: &ComponentId| {
            self.services.known(*id).is_some_and(|known| field.path.starts_with(&known.name))
        };
        let mut fields =
            parts.into_iter().filter(may_hold).flat_map(|id| self.fields_in(entity, id));
        fields.find(|it| it.path == field.path)
    }

    fn parts_of(&self, subject: &Subject) -> Option<(Entity, Vec<ComponentId>)> {
        match subject {
            Subject::Object(object) => {
                let entity = self.entity(*object)?;
                let mut parts = self.world.entity(entity).archetype().components().to_vec();
                parts.retain(|id| Some(*id) != self.world.component_id::<Name>());
                parts.sort();
                Some((entity, parts))
            }
            Subject::Resource(name) => {
                let (id, entity) =
                    self.resources().find(|(id, _)| component_name(*id, &self.world) == *name)?;
                Some((entity, vec![id]))
            }
        }
    }

    fn fields_in(&self, entity: Entity, id: ComponentId) -> Vec<FieldValue> {
        let known = self.services.known(id);
        match known.and_then(|known| Some((known, (known.debug)(self.world.entity(entity))?))) {
            Some((known, debug)) => {
                fields_of(&known.name, &with_entities_named(&debug, |it| self.label(it)))
            }
            None => vec![FieldValue { path: component_name(id, &self.world), text: String::new() }],
        }
    }
}
