//! The forms in which a mode's declarations are kept, for the simulation to run.

use bevy_ecs::{component::ComponentId, prelude::*};
use bevy_math::Vec2;

use crate::{
    Checksum, Hands, Report, Results,
    canvas::{Canvas, Gap, Placement},
    machine::{ChartHooks, DerivedMachine, MachineHooks},
    mistake::Mistakes,
    snapshot::Copier,
    watched::WorldReader,
};

/// A component whose values the inspector can show, and perhaps the checksum covers.
pub(crate) struct RegisteredComponent {
    pub id: ComponentId,
    pub name: String,
    /// Its value, as `Debug` gives it.
    pub debug: fn(EntityRef) -> Option<String>,
    pub digest: Option<(u64, fn(EntityRef, u64) -> Checksum)>,
    /// Its digest is not joined to those of its object's other components.
    pub is_apart: bool,
    /// The mode itself has named it. The kit's own are shown in any case.
    pub is_declared: bool,
}

/// What a snapshot does with a component or a resource.
#[derive(Clone, Copy, Default)]
pub(crate) enum Copying {
    #[default]
    Undeclared,
    With(Copier),
    /// It is left as it is.
    Scratch,
    /// So is this, which is Bevy's own or a store of messages.
    Bevys,
}

/// Whose pixels a system draws in.
#[derive(Clone, Copy)]
pub(crate) enum Space {
    Screen,
    Field,
}

/// What [`Mode::ghost`](crate::Mode::ghost) was given.
pub(crate) struct GhostHooks {
    pub clock: WorldReader<(), u32>,
    pub draw: WorldReader<(InMut<'static, Canvas>, In<Gap>)>,
}

/// Everything declared that is not a system of the tick itself.
#[derive(Default)]
pub(crate) struct Services {
    pub known: Vec<RegisteredComponent>,
    pub machines: Vec<MachineHooks>,
    pub derived_machines: Vec<DerivedMachine>,
    pub charts: Option<ChartHooks>,
    pub viewpoint: Option<WorldReader<(), Placement>>,
    /// By component.
    pub copying: Vec<Copying>,
    /// Each empties one [`Rules::cache`](crate::Rules::cache).
    pub caches: Vec<fn(&mut World)>,
    pub draw: Vec<(Space, WorldReader<InMut<'static, Canvas>>)>,
    pub overlays: Vec<(&'static str, WorldReader<InMut<'static, Canvas>>)>,
    pub report: Vec<WorldReader<InMut<'static, Report>>>,
    pub results: Vec<WorldReader<InMut<'static, Results>>>,
    pub digest: Vec<WorldReader<(), Checksum>>,
    pub autopilot: Option<WorldReader<InMut<'static, Hands>>>,
    pub ghost: Option<GhostHooks>,
    pub pick: Option<WorldReader<In<Vec2>, Option<Entity>>>,
    pub census: Option<WorldReader<(), Vec<(String, u32)>>>,
    pub load: Option<Box<dyn System<In = (), Out = f32>>>,
    pub roaming: Option<Vec2>,
    pub mistakes: Mistakes,
}

impl Services {
    pub fn set_copying(&mut self, component: ComponentId, copying: Copying) {
        if self.copying.len() <= component.index() {
            self.copying.resize(component.index() + 1, Copying::Undeclared);
        }
        self.copying[component.index()] = copying;
    }

    /// Bevy adds resources of its own as it needs them, such as for a cached system.
    pub fn note_bevys_resources(&mut self, world: &World) {
        for (id, _) in world.resource_entities().iter() {
            let name = world.components().get_name(id).map(|name| name.as_string());
            if self.copier(id).is_none() && name.is_some_and(|name| name.starts_with("bevy_ecs::"))
            {
                self.set_copying(id, Copying::Bevys);
            }
        }
    }

    pub fn empty_caches(&self, world: &mut World) {
        for empty in &self.caches {
            empty(world);
        }
    }

    pub fn copier(&self, component: ComponentId) -> Option<Copier> {
        match self.copying.get(component.index()) {
            Some(Copying::With(copier)) => Some(*copier),
            _ => None,
        }
    }

    pub fn is_scratch(&self, component: ComponentId) -> bool {
        matches!(self.copying.get(component.index()), Some(Copying::Scratch | Copying::Bevys))
    }

    pub fn is_bevys(&self, component: ComponentId) -> bool {
        matches!(self.copying.get(component.index()), Some(Copying::Bevys))
    }

    pub fn known(&self, component: ComponentId) -> Option<&RegisteredComponent> {
        self.known.iter().find(|known| known.id == component)
    }

    pub fn declares(&self, component: ComponentId) -> bool {
        self.known.iter().any(|known| known.id == component && known.is_declared)
    }
}
