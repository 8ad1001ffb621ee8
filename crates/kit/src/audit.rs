//! Looks, after each tick, for what the rules use and never declared.

use std::sync::Arc;

use bevy_ecs::{component::ComponentId, prelude::*, resource::IsResource};

use crate::{mistake::Mistake, names::short_name, services::Services, watched::Reach};

pub(crate) struct Audit {
    /// Components that a system can change and that are not declared, each with the first such system.
    changed: Vec<(ComponentId, Arc<str>)>,
    /// The places among the declared messages of those that nothing reads.
    unread: Vec<usize>,
    archetypes_seen: usize,
}

impl Audit {
    pub fn new(reaches: &[Reach], services: &Services, world: &World) -> Self {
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
        let is_unread =
            |index: &usize| !may_be_read && services.messages[*index].readers.is_empty();
        Self {
            changed,
            unread: (0..services.messages.len()).filter(is_unread).collect(),
            archetypes_seen: 0,
        }
    }

    pub fn check(&mut self, services: &Services, world: &World) {
        for message in self.unread.iter().map(|index| &services.messages[*index]) {
            if (message.count)(world) > 0 {
                services
                    .mistakes
                    .note(Mistake::UnreadMessage(message.name.clone()).or_stray_signal());
            }
        }
        // A component is new to the world only with a new archetype.
        let archetypes = world.archetypes().iter().skip(self.archetypes_seen);
        for archetype in archetypes {
            if world.component_id::<IsResource>().is_some_and(|id| archetype.contains(id)) {
                continue;
            }
            for id in archetype.components().iter().filter(|id| !services.declares(**id)) {
                if let Some(mistake) = self.mistake_in(*id, world) {
                    services.mistakes.note(mistake);
                }
            }
        }
        self.archetypes_seen = world.archetypes().len();
    }

    fn mistake_in(&self, undeclared: ComponentId, world: &World) -> Option<Mistake> {
        let component = short_name(&world.components().get_name(undeclared)?.as_string());
        if let Some(state) =
            component.strip_prefix("Machine<").and_then(|rest| rest.strip_suffix('>'))
        {
            return Some(Mistake::UndeclaredMachine(state.to_owned()));
        }
        if component == "ChartMachine" {
            return Some(Mistake::UndeclaredCharts);
        }
        let (_, system) = self.changed.iter().find(|(id, _)| *id == undeclared)?;
        Some(Mistake::UndeclaredComponent { system: system.to_string(), component })
    }
}
