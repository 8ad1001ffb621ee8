//! The forms in which a mode's declarations are kept, for the simulation to run.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::{
    component::ComponentId,
    prelude::*,
    schedule::ScheduleConfigs,
    system::{ReadOnlySystem, RunSystemError, ScheduleSystem, SystemIn},
};
use bevy_math::Vec2;

use crate::{
    Checksum, Hands, Report,
    canvas::Canvas,
    inspect::Change,
    machine::{Chart, MachineView},
};

/// Systems that run one after another, in the order declared.
#[derive(Default)]
pub(crate) struct Sequence(pub Option<ScheduleConfigs<ScheduleSystem>>);

impl Sequence {
    pub fn then<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        let systems = chained(systems.into_configs());
        self.0 = Some(match self.0.take() {
            Some(earlier) => (earlier, systems).chain(),
            None => systems,
        });
    }
}

/// Bevy's `chain` leaves the tuples within a tuple unordered.
fn chained(mut systems: ScheduleConfigs<ScheduleSystem>) -> ScheduleConfigs<ScheduleSystem> {
    if let ScheduleConfigs::Configs { configs, .. } = &mut systems {
        *configs = configs.drain(..).map(chained).collect();
    }
    systems.chain()
}

/// A system that only looks at the world, so running it more or less often changes nothing.
/// Bevy needs `&mut` of any system to run it, and the lock lets a shared simulation be looked at.
pub(crate) struct WorldReader<I: SystemInput, O = ()>(
    Mutex<Box<dyn ReadOnlySystem<In = I, Out = O>>>,
);

impl<I: SystemInput + 'static, O: 'static> WorldReader<I, O> {
    pub fn new<M>(
        world: &mut World,
        system: impl IntoSystem<I, O, M, System: ReadOnlySystem>,
    ) -> Self {
        let mut system = IntoSystem::into_system(system);
        system.initialize(world);
        Self(Mutex::new(Box::new(system)))
    }

    /// Nothing if the system was skipped, as when its `Single` matches no entity.
    pub fn run(
        &self,
        input: SystemIn<'_, dyn ReadOnlySystem<In = I, Out = O>>,
        world: &World,
    ) -> Option<O> {
        let mut system = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match system.run_readonly(input, world) {
            Ok(output) => Some(output),
            Err(RunSystemError::Skipped(_)) => None,
            Err(error) => panic!("{}: {error}", system.name()),
        }
    }
}

/// A component whose values the inspector can show, and perhaps the checksum covers.
pub(crate) struct RegisteredComponent {
    pub id: ComponentId,
    pub describe: fn(EntityRef) -> Option<String>,
    pub digest: Option<(u64, fn(EntityRef, u64) -> Checksum)>,
}

/// What the simulation needs of each type of machine.
pub(crate) struct MachineHooks {
    pub chart: Arc<Chart>,
    pub view: WorldReader<(), Option<MachineView>>,
    /// Ages the machines of this type as a tick begins.
    pub age: Box<dyn FnMut(&mut World) + Send + Sync>,
    /// Collects their changes of state as it ends.
    pub collect: Box<dyn FnMut(&mut World, &mut Vec<Change>) + Send + Sync>,
}

/// Everything declared that is not a system of the tick itself.
#[derive(Default)]
pub(crate) struct Services {
    pub known: Vec<RegisteredComponent>,
    pub machines: Vec<MachineHooks>,
    pub messages: Vec<fn(&World, &mut Vec<String>)>,
    pub draw: Vec<WorldReader<InMut<'static, Canvas>>>,
    pub overlays: Vec<(&'static str, WorldReader<InMut<'static, Canvas>>)>,
    pub report: Vec<WorldReader<InMut<'static, Report>>>,
    pub digest: Vec<WorldReader<(), Checksum>>,
    pub autopilot: Option<WorldReader<InMut<'static, Hands>>>,
    pub pick: Option<WorldReader<In<Vec2>, Option<Entity>>>,
    pub census: Option<WorldReader<(), Vec<(String, u32)>>>,
    pub load: Option<Box<dyn System<In = (), Out = f32>>>,
    pub roaming: Option<Vec2>,
}
