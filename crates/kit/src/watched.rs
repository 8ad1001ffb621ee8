//! A game's systems, each with an eye on it. Left to itself, Bevy skips a system in silence, and
//! does not say which one wrote a message.

use std::sync::{Arc, Mutex, PoisonError};

use bevy_ecs::{
    change_detection::Tick,
    component::ComponentId,
    prelude::*,
    query::Access,
    schedule::BoxedCondition,
    system::{ReadOnlySystem, RunSystemError, SystemIn, SystemParamValidationError},
};

use crate::{
    debug::{Sight, Witness},
    messages::{Inbox, Letters, Post, Postmark},
    mistake::{Mistake, Mistakes},
    names::short_name,
    objects::Numbers,
    services::Services,
};

/// What a system's parameters say that it touches.
#[derive(Clone)]
pub(crate) struct Reach {
    pub name: Arc<str>,
    /// With its modules.
    pub path: Arc<str>,
    pub access: Access,
    /// It takes the whole `World`, so `access` says nothing.
    pub is_exclusive: bool,
    pub has_commands: bool,
}

impl Reach {
    fn of<S: System + ?Sized>(system: &mut S, world: &mut World) -> Self {
        let access = system.initialize(world).combined_access().clone();
        let path = system.name().as_string();
        Self {
            name: short_name(&path).into(),
            path: path.into(),
            access,
            is_exclusive: system.is_exclusive(),
            has_commands: system.has_deferred(),
        }
    }

    /// Whether it can change a component or a resource, directly or by a command.
    pub fn may_change(&self, id: ComponentId) -> bool {
        self.is_exclusive || self.has_commands || self.access.has_write(id)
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

/// Puts a watch on each system of a mode, and lists them.
pub(crate) struct Roster<'a> {
    pub world: &'a mut World,
    pub post: &'a mut Post,
    pub mistakes: &'a Mistakes,
    /// The systems, each with the run conditions that it is under.
    pub systems: Vec<(Reach, Vec<Reach>)>,
    /// The run conditions of the system that will be added next.
    pub conditions: Vec<Reach>,
}

impl Roster<'_> {
    pub fn add<I: SystemInput + 'static>(
        &mut self,
        system: Box<dyn System<In = I, Out = ()>>,
    ) -> Watched<I> {
        let watched = self.watch(system);
        self.systems.push((watched.reach.clone(), self.conditions.clone()));
        watched
    }

    pub fn add_conditions(&mut self, conditions: Vec<BoxedCondition>) -> Vec<Watched<(), bool>> {
        let watched: Vec<_> = conditions.into_iter().map(|it| self.watch(it)).collect();
        self.conditions.extend(watched.iter().map(|condition| condition.reach.clone()));
        watched
    }

    fn watch<I: SystemInput + 'static, O: 'static>(
        &mut self,
        mut system: Box<dyn System<In = I, Out = O>>,
    ) -> Watched<I, O> {
        let reach = Reach::of(&mut *system, self.world);
        let read = self.post.note_reader(&reach);
        let inboxes =
            read.into_iter().map(|message| (self.post.open_inbox(message), None)).collect();
        let types = &self.post.types;
        let can_write =
            |place: &usize| reach.is_exclusive || reach.access.has_write(types[*place].id);
        let outboxes = (0..types.len()).filter(can_write).map(|place| (place, 0)).collect();
        let place = self.systems.len();
        Watched { system, reach, place, inboxes, outboxes, mistakes: self.mistakes.clone() }
    }
}

/// What a system runs in.
pub(crate) struct Running<'a, 'w> {
    pub world: &'a mut World,
    pub post: &'a mut Post,
    pub services: &'a Services,
    pub numbers: &'a Numbers,
    pub witness: Option<&'a mut Witness<'w>>,
}

impl<'w> Running<'_, 'w> {
    /// The witness, if there is one, with what it can see.
    pub fn witnessed(&mut self) -> Option<(&mut Witness<'w>, Sight<'_>)> {
        let sight = Sight {
            world: self.world,
            post: self.post,
            services: self.services,
            numbers: self.numbers,
        };
        Some((self.witness.as_deref_mut()?, sight))
    }
}

/// A system that may change the world, or a run condition.
pub(crate) struct Watched<I: SystemInput = (), O = ()> {
    system: Box<dyn System<In = I, Out = O>>,
    pub reach: Reach,
    /// Its place in [`Roster::systems`].
    place: usize,
    /// The types of message that it reads, each with any that are kept from it while it runs.
    inboxes: Vec<(Inbox, Option<Letters>)>,
    /// Those that it can write, each with how many there were before it ran.
    outboxes: Vec<(usize, usize)>,
    mistakes: Mistakes,
}

impl<I: SystemInput + 'static> Watched<I> {
    /// Runs it, and applies its commands.
    pub fn run(&mut self, input: I::Inner<'_>, running: &mut Running) {
        for (message, before) in &mut self.outboxes {
            *before = running.post.types[*message].count(running.world);
        }
        let outcome = self.read_and_run(input, running);
        if let Err(error) = outcome {
            return self.reach.explain(&error, running.world, &self.mistakes);
        }
        for &(message, before) in &self.outboxes {
            let places = before..running.post.types[message].count(running.world);
            if !places.is_empty() {
                let sender = self.reach.name.clone();
                running.post.postmarks.push(Postmark { message, places, sender });
            }
        }
        if let Some((witness, sight)) = running.witnessed() {
            witness.after_system(self.place, &self.reach, self.system.get_last_run(), sight);
        }
    }
}

impl Watched<(), bool> {
    /// Whether the condition holds.
    pub fn ask(&mut self, running: &mut Running) -> bool {
        let outcome = self.read_and_run((), running);
        if let Err(error @ RunSystemError::Failed(_)) = &outcome {
            self.reach.explain(error, running.world, &self.mistakes);
        }
        if let Some(witness) = &mut running.witness {
            witness.after_condition();
        }
        outcome.unwrap_or(false)
    }
}

impl<I: SystemInput + 'static, O: 'static> Watched<I, O> {
    fn read_and_run(
        &mut self,
        input: I::Inner<'_>,
        running: &mut Running,
    ) -> Result<O, RunSystemError> {
        if let Some((witness, sight)) = running.witnessed() {
            witness.before_system(self.inboxes.iter().map(|(inbox, _)| *inbox), sight);
        }
        for (inbox, kept) in &mut self.inboxes {
            *kept = running.post.before_reading(*inbox, running.world);
        }
        let outcome = self.system.run(input, running.world);
        for (inbox, kept) in &mut self.inboxes {
            running.post.put_back(*inbox, kept.take(), running.world);
            if outcome.is_ok() {
                running.post.mark_as_read(*inbox, running.world);
            }
        }
        outcome
    }

    /// Visits its memory of when it last ran, from which `Changed` and `Added` count.
    pub fn visit_last_run(&mut self, visit: &mut impl FnMut(&mut Tick)) {
        let mut last_run = self.system.get_last_run();
        visit(&mut last_run);
        self.system.set_last_run(last_run);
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
