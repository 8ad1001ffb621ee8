//! Looks, after each tick, for what the rules use and never declared.

use std::sync::Arc;

use bevy_ecs::{archetype::Archetype, component::ComponentId, prelude::*};

use crate::{
    Tick, messages::Post, mistake::Mistake, names::component_name, objects::object_archetypes,
    services::Services, snapshot::Marker, watched::Reach,
};

pub(crate) struct Audit {
    /// Components that a system can change and that are not declared, each with the first such system.
    changed: Vec<(ComponentId, Arc<str>)>,
    /// The places among the declared messages of those that nothing reads.
    unread: Vec<usize>,
    archetypes_seen: usize,
    /// The last tick in which the world got a new archetype.
    pub reshaped: u32,
}

impl Audit {
    pub fn new(reaches: &[&Reach], services: &Services, post: &Post, world: &World) -> Self {
        let mut changed: Vec<(ComponentId, Arc<str>)> = Vec::new();
        for reach in reaches {
            for id in reach.access.try_writes().into_iter().flat_map(|ids| ids.iter()) {
                let is_name = Some(id) == world.component_id::<Name>();
                if !is_name
                    && !services.declares(id)
                    && changed.iter().all(|(known, _)| *known != id)
                {
                    changed.push((id, reach.name.clone()));
                }
            }
        }
        // A system with the whole world may read anything.
        let may_be_read = reaches.iter().any(|reach| reach.is_exclusive);
        let is_unread = |index: &usize| !may_be_read && post.types[*index].readers.is_empty();
        Self {
            changed,
            unread: (0..post.types.len()).filter(is_unread).collect(),
            archetypes_seen: 0,
            reshaped: 0,
        }
    }

    pub fn check(&mut self, services: &mut Services, post: &Post, world: &World) {
        for message in self.unread.iter().map(|index| &post.types[*index]) {
            if message.count(world) > 0 {
                services
                    .mistakes
                    .note(Mistake::UnreadMessage(message.name.clone()).or_stray_signal());
            }
        }
        // A component is new to the world only with a new archetype.
        if self.archetypes_seen == world.archetypes().len() {
            return;
        }
        services.note_bevys_resources(world);
        let is_new = |archetype: &&Archetype| archetype.id().index() >= self.archetypes_seen;
        for id in object_archetypes(world).filter(is_new).flat_map(Archetype::components) {
            if let Some(mistake) = self.mistake_in(*id, services, world) {
                services.mistakes.note(mistake);
            }
        }
        for (id, _) in world.resource_entities().iter() {
            if !can_be_restored(id, services, world) {
                services.mistakes.note(Mistake::UndeclaredState(component_name(id, world)));
            }
        }
        self.archetypes_seen = world.archetypes().len();
        self.reshaped = world.resource::<Tick>().0;
    }

    fn mistake_in(&self, id: ComponentId, services: &Services, world: &World) -> Option<Mistake> {
        if services.declares(id) {
            return None;
        }
        let component = component_name(id, world);
        if let Some(state) =
            component.strip_prefix("Machine<").and_then(|rest| rest.strip_suffix('>'))
        {
            return Some(Mistake::UndeclaredMachine(state.to_owned()));
        }
        if component == "ChartMachine" {
            return Some(Mistake::UndeclaredCharts);
        }
        match self.changed.iter().find(|(changed, _)| *changed == id) {
            Some((_, system)) => {
                Some(Mistake::UndeclaredComponent { system: system.to_string(), component })
            }
            None if can_be_restored(id, services, world) => None,
            None => Some(Mistake::UndeclaredState(component)),
        }
    }
}

fn can_be_restored(id: ComponentId, services: &Services, world: &World) -> bool {
    services.copier(id).is_some()
        || services.is_scratch(id)
        || world.components().get_info(id).and_then(Marker::of).is_some()
}
