//! A game's systems, each with an eye on it. Left to itself, Bevy skips a system in silence, and
//! does not say which one wrote a message.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::{
    component::ComponentId,
    prelude::*,
    query::Access,
    system::{ReadOnlySystem, RunSystemError, SystemIn, SystemParamValidationError},
};

use crate::{
    messages::{MessageType, Postmark, Postmarks},
    mistake::{Mistake, Mistakes},
    names::short_name,
};

/// What a system's parameters say that it touches.
#[derive(Clone)]
pub(crate) struct Reach {
    pub name: Arc<str>,
    pub access: Access,
    /// It takes the whole `World`, so `access` says nothing.
    pub is_exclusive: bool,
}

impl Reach {
    fn of<S: System + ?Sized>(system: &mut S, world: &mut World) -> Self {
        let access = system.initialize(world).combined_access().clone();
        let name = short_name(&system.name().as_string()).into();
        Self { name, access, is_exclusive: system.is_exclusive() }
    }

    /// The mistake that kept it from running, if the game can go on without it.
    fn excuse(&self, error: &RunSystemError, world: &World) -> Option<Vec<Mistake>> {
        match error {
            RunSystemError::Skipped(skipped) => {
                Some(self.single_mistake(skipped).into_iter().collect())
            }
            RunSystemError::Failed(failure) => {
                failure.downcast_ref::<SystemParamValidationError>()?;
                Some(self.undeclared_messages(world)).filter(|mistakes| !mistakes.is_empty())
            }
        }
    }

    /// `If` and `Populated` skip a system on purpose.
    fn single_mistake(&self, skipped: &SystemParamValidationError) -> Option<Mistake> {
        let system = self.name.to_string();
        // Without its lifetimes and an empty filter, it reads as the author wrote it.
        let single = short_name(&skipped.param.as_string()).replace(' ', "").replace("'_,", "");
        let single = single.replace(",()>", ">").replace(',', ", ");
        if !single.starts_with("Single<") {
            None
        } else if skipped.message.starts_with("Multiple") {
            Some(Mistake::SingleMatchesSeveral { system, single })
        } else {
            Some(Mistake::SingleMatchesNone { system, single })
        }
    }

    fn undeclared_messages(&self, world: &World) -> Vec<Mistake> {
        let used = self.access.try_reads_and_writes().into_iter().flat_map(|ids| ids.iter());
        let absent = used.filter(|id| !world.contains_resource_by_id(*id));
        let message = |id| {
            let name = short_name(&world.components().get_name(id)?.as_string());
            Some(name.strip_prefix("Messages<")?.strip_suffix('>')?.to_owned())
        };
        absent
            .filter_map(message)
            .map(|name| Mistake::UndeclaredMessage(name).or_stray_signal())
            .collect()
    }

    /// Takes note of why it did not run, and panics if that is more than a mistake.
    fn explain(&self, error: &RunSystemError, world: &World, mistakes: &Mistakes) {
        let Some(found) = self.excuse(error, world) else {
            panic!("{} failed: {error}\nA resource is declared with `rules.state(..)`.", self.name);
        };
        for mistake in found {
            mistakes.note(mistake);
        }
    }
}

/// A system that may change the world.
pub(crate) struct Watched<I: SystemInput = ()> {
    system: Box<dyn System<In = I, Out = ()>>,
    pub reach: Reach,
    /// The types of message that it can write, each with how many there were before it ran.
    outboxes: Vec<(ComponentId, fn(&World) -> usize, usize)>,
    mistakes: Mistakes,
}

impl<I: SystemInput + 'static> Watched<I> {
    pub fn new(
        mut system: Box<dyn System<In = I, Out = ()>>,
        world: &mut World,
        messages: &[MessageType],
        mistakes: &Mistakes,
    ) -> Self {
        let reach = Reach::of(&mut *system, world);
        let written =
            messages.iter().filter(|it| reach.is_exclusive || reach.access.has_write(it.id));
        let outboxes = written.map(|message| (message.id, message.count, 0)).collect();
        Self { system, reach, outboxes, mistakes: mistakes.clone() }
    }

    pub fn name(&self) -> &str {
        &self.reach.name
    }

    /// Runs it, and applies its commands.
    pub fn run(&mut self, input: SystemIn<'_, dyn System<In = I, Out = ()>>, world: &mut World) {
        for (_, count, before) in &mut self.outboxes {
            *before = count(world);
        }
        if let Err(error) = self.system.run(input, world) {
            return self.reach.explain(&error, world, &self.mistakes);
        }
        for &(message, count, before) in &self.outboxes {
            let places = before..count(world);
            if !places.is_empty() {
                let postmark = Postmark { message, places, sender: self.reach.name.clone() };
                world.resource_mut::<Postmarks>().0.push(postmark);
            }
        }
    }
}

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
