//! The forms in which a mode's declarations are kept, for the simulation to run.

use bevy_ecs::{component::ComponentId, prelude::*};
use bevy_math::Vec2;

use crate::{
    Checksum, Hands, Report,
    canvas::{Canvas, Placement},
    machine::{ChartHooks, DerivedMachine, MachineHooks},
    messages::MessageType,
    mistake::Mistakes,
    watched::WorldReader,
};

/// A component whose values the inspector can show, and perhaps the checksum covers.
pub(crate) struct RegisteredComponent {
    pub id: ComponentId,
    pub describe: fn(EntityRef) -> Option<String>,
    pub digest: Option<(u64, fn(EntityRef, u64) -> Checksum)>,
    /// The mode itself has named it. The kit's own are shown in any case.
    pub is_declared: bool,
}

/// Whose pixels a system draws in.
#[derive(Clone, Copy)]
pub(crate) enum Space {
    Screen,
    Field,
}

/// Everything declared that is not a system of the tick itself.
#[derive(Default)]
pub(crate) struct Services {
    pub known: Vec<RegisteredComponent>,
    pub machines: Vec<MachineHooks>,
    pub derived_machines: Vec<DerivedMachine>,
    pub charts: Option<ChartHooks>,
    pub viewpoint: Option<WorldReader<(), Placement>>,
    pub messages: Vec<MessageType>,
    pub draw: Vec<(Space, WorldReader<InMut<'static, Canvas>>)>,
    pub overlays: Vec<(&'static str, WorldReader<InMut<'static, Canvas>>)>,
    pub report: Vec<WorldReader<InMut<'static, Report>>>,
    pub digest: Vec<WorldReader<(), Checksum>>,
    pub autopilot: Option<WorldReader<InMut<'static, Hands>>>,
    pub pick: Option<WorldReader<In<Vec2>, Option<Entity>>>,
    pub census: Option<WorldReader<(), Vec<(String, u32)>>>,
    pub load: Option<Box<dyn System<In = (), Out = f32>>>,
    pub roaming: Option<Vec2>,
    pub mistakes: Mistakes,
}

impl Services {
    pub fn declares(&self, component: ComponentId) -> bool {
        self.known.iter().any(|known| known.id == component && known.is_declared)
    }
}
