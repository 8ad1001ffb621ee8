//! Systems that only look, such as those that draw.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::{
    prelude::*,
    system::{ReadOnlySystem, SystemIn},
};

use super::Reach;
use crate::mistake::Mistakes;

/// A system that only looks at the world, so running it more or less often changes nothing.
/// Bevy needs `&mut` of any system to run it, and the lock lets a shared simulation be looked at.
pub(crate) struct WorldReader<I: SystemInput, O = ()> {
    system: Mutex<Box<dyn ReadOnlySystem<In = I, Out = O>>>,
    pub reach: Reach,
    mistakes: Mistakes,
}

impl<I: SystemInput + 'static, O: 'static> WorldReader<I, O> {
    pub fn new<M>(
        world: &mut World,
        mistakes: &Mistakes,
        system: impl IntoSystem<I, O, M, System: ReadOnlySystem>,
    ) -> Self {
        let mut system = IntoSystem::into_system(system);
        let reach = Reach::of(&mut system, world);
        Self { system: Mutex::new(Box::new(system)), reach, mistakes: mistakes.clone() }
    }

    /// Nothing if the system was skipped, as when its `Single` matches no entity.
    pub fn run(
        &self,
        input: SystemIn<'_, dyn ReadOnlySystem<In = I, Out = O>>,
        world: &World,
    ) -> Option<O> {
        let mut system = self.system.lock().unwrap_or_else(PoisonError::into_inner);
        let output = system.run_readonly(input, world);
        output.map_err(|error| self.reach.explain(&error, world, &self.mistakes)).ok()
    }
}
