//! A game's systems, each with an eye on it. Left to itself, Bevy skips a system in silence, and
//! does not say which one wrote a message.

mod reach;
mod reader;

use bevy_ecs::{
    change_detection::Tick, prelude::*, schedule::BoxedCondition, system::RunSystemError,
};
pub(crate) use reach::Reach;
pub(crate) use reader::WorldReader;

use crate::{
    debug::{Sight, Witness},
    messages::{Inbox, Letters, Post, Postmark},
    mistake::Mistakes,
    objects::Numbers,
    services::Services,
};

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
