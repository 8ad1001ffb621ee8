//! The builder through which a mode declares its systems, state and picture.

use std::{any::type_name, fmt::Debug, sync::Arc};

use bevy_ecs::{
    message::MessageRegistry,
    prelude::*,
    system::{ReadOnlySystem, ScheduleSystem},
};
use bevy_math::Vec2;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Checksum, Hands, HitShape, Input, Position, Random, Report, Score, Setup, Tick, Velocity,
    canvas::Canvas,
    cue::Cues,
    inspect::{Change, describe, rounded, short_name},
    machine::{Machine, MachineState, Signal, Table},
    options::Options,
    services::{MachineHooks, RegisteredComponent, Sequence, Services, WorldReader},
};

/// A mode's rules, as they are being declared.
///
/// Systems run in exactly the order declared, tuples included, and commands are applied between
/// them. These resources are always there: [`Input`], [`Options`], [`Random`], [`Cues`],
/// [`Score`] and [`Tick`].
pub struct Rules {
    pub(crate) world: World,
    pub(crate) setup: Sequence,
    pub(crate) tick: Sequence,
    pub(crate) flows: Sequence,
    pub(crate) entering: Sequence,
    pub(crate) services: Services,
    version: u32,
}

impl Rules {
    pub(crate) fn of(setup: &Setup) -> Self {
        let mut rules = Self {
            world: World::new(),
            setup: Sequence::default(),
            tick: Sequence::default(),
            flows: Sequence::default(),
            entering: Sequence::default(),
            services: Services::default(),
            version: setup.version,
        };
        rules.world.init_resource::<Input>();
        rules.world.init_resource::<Cues>();
        rules.world.init_resource::<Tick>();
        rules.world.insert_resource(setup.options().clone());
        rules.world.insert_resource(Random::new(setup.seed().get()));
        rules.state(Score::default());
        rules.show::<Position>().show::<Velocity>().show::<HitShape>();
        (setup.mode().rules)(&mut rules);
        rules
    }

    /// The options' values at the start.
    pub fn options(&self) -> &Options {
        self.world.resource()
    }

    /// The version of the rules that this run follows: older than the mode's for an old replay.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Declares part of the rules with another function, usually one from each file.
    pub fn add(&mut self, part: impl FnOnce(&mut Self)) -> &mut Self {
        part(self);
        self
    }

    /// Systems that run once, before the first tick.
    pub fn setup<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.setup.then(systems);
        self
    }

    /// A system for a long set-up. It runs after [`Self::setup`], again and again until it returns
    /// 1, each time doing a slice of the work and returning the share that is done.
    pub fn load<M>(&mut self, system: impl IntoSystem<(), f32, M>) -> &mut Self {
        let mut system = IntoSystem::into_system(system);
        system.initialize(&mut self.world);
        self.services.load = Some(Box::new(system));
        self
    }

    /// Systems that run in every tick.
    pub fn tick<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.tick.then(systems);
        self
    }

    /// Adds a resource that is part of the rules' state, as [`Self::track`] does a component.
    pub fn state<R: Resource + Debug + Serialize>(&mut self, resource: R) -> &mut Self {
        self.track::<R>().resource(resource)
    }

    /// Adds a resource that the checksum leaves out: scratch space, fixed data or decoration.
    pub fn resource<R: Resource>(&mut self, resource: R) -> &mut Self {
        self.world.insert_resource(resource);
        self
    }

    /// Makes a component part of the rules' state: the checksum covers it, under its type's name,
    /// and the inspector shows it. It must not hold an `Entity`, or anything only drawing needs.
    pub fn track<C: Component + Debug + Serialize>(&mut self) -> &mut Self {
        if self.register::<C>().digest.is_some() {
            return self;
        }
        self.track_as::<C>(&short_name(type_name::<C>()))
    }

    /// [`Self::track`], but under `label`. When you rename a tracked type, give its old name here
    /// and old replays keep their checksums. It serves resources too, and `Machine<Flow>`.
    pub fn track_as<C: Component + Debug + Serialize>(&mut self, label: &str) -> &mut Self {
        let label = xxh3_64(label.as_bytes());
        self.register::<C>().digest =
            Some((label, |entity, label| Checksum::labelled(label, &entity.get::<C>())));
        self
    }

    /// Lets the inspector show a component that the checksum leaves out.
    pub fn show<C: Component + Debug>(&mut self) -> &mut Self {
        self.register::<C>();
        self
    }

    fn register<C: Component + Debug>(&mut self) -> &mut RegisteredComponent {
        let id = self.world.register_component::<C>();
        let known = &mut self.services.known;
        let index = known.iter().position(|known| known.id == id).unwrap_or_else(|| {
            known.push(RegisteredComponent { id, describe: describe::<C>, digest: None });
            known.len() - 1
        });
        &mut known[index]
    }

    /// Adds to the checksum, for a crowd that is too large to [`track`](Self::track).
    pub fn checksum<M>(
        &mut self,
        system: impl IntoSystem<(), Checksum, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.digest.push(WorldReader::new(&mut self.world, system));
        self
    }

    /// Declares a message. The inspector logs each one that is written.
    pub fn message<T: Message + Debug>(&mut self) -> &mut Self {
        if !self.world.contains_resource::<Messages<T>>() {
            MessageRegistry::register_message::<T>(&mut self.world);
            self.services.messages.push(|world, log| {
                // A crowd's messages would bury all others.
                const MOST: usize = 6;
                let written = world.resource::<Messages<T>>().iter_current_update_messages();
                let more = written.len().saturating_sub(MOST);
                log.extend(written.take(MOST).map(|message| rounded(message, 1)));
                if more > 0 {
                    log.push(format!("{} and {more} more", short_name(type_name::<T>())));
                }
            });
        }
        self
    }

    /// Declares a machine that objects carry as a [`Machine`] component and signal directly.
    /// The first machine declared gives the report its `state`.
    pub fn machine<S: MachineState>(&mut self, table: Table<S>) -> &mut Self {
        let mut ageing = self.world.query::<&mut Machine<S>>();
        let mut changing = self.world.query::<&mut Machine<S>>();
        let youngest = |machines: Query<&Machine<S>>| {
            machines.iter().min_by_key(|machine| machine.age()).map(Machine::view)
        };
        self.services.machines.push(MachineHooks {
            chart: Arc::new(table.chart()),
            view: WorldReader::new(&mut self.world, youngest),
            age: Box::new(move |world| {
                for mut machine in ageing.iter_mut(world) {
                    machine.grow_older();
                }
            }),
            collect: Box::new(move |world, changes| {
                for mut machine in changing.iter_mut(world) {
                    for arrow in std::mem::take(&mut machine.bypass_change_detection().taken) {
                        changes.push(Change { chart: machine.chart().clone(), arrow });
                    }
                }
            }),
        });
        self.track::<Machine<S>>()
    }

    /// Declares a machine for the whole game. Systems ask it to change by writing a [`Signal`],
    /// and one place applies those, at the end of the tick: at most one change, by the first row
    /// that matches. Read it with `Single<&Machine<S>>` or [`while_in`](crate::machine::while_in).
    pub fn flow<S: MachineState>(&mut self, table: Table<S>) -> &mut Self {
        self.world.spawn((Name::new("Flow"), Machine::new(table)));
        self.flows.then(apply_signals::<S>);
        self.machine(table).message::<Signal<S>>()
    }

    /// Systems that run at the end of the tick in which the flow enters `state`. For the initial
    /// state they also run before the first tick.
    pub fn on_enter<S: MachineState, M>(
        &mut self,
        state: S,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let entered = move |flow: Query<&Machine<S>>| {
            flow.iter().any(|flow| flow.state() == state && flow.age() == 0)
        };
        self.entering.then(systems.run_if(entered));
        self
    }

    /// A system that draws. It takes `InMut<Canvas>` first, and may only read the world.
    pub fn draw<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Canvas>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.draw.push(WorldReader::new(&mut self.world, system));
        self
    }

    /// A drawing that the inspector can lay over the game, to show something that the rules use.
    pub fn overlay<M>(
        &mut self,
        name: &'static str,
        system: impl IntoSystem<InMut<'static, Canvas>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.overlays.push((name, WorldReader::new(&mut self.world, system)));
        self
    }

    /// A system that adds fields to the JSON of `simulate`.
    pub fn report<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Report>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.report.push(WorldReader::new(&mut self.world, system));
        self
    }

    /// A system that plays the game with a player's [`Hands`], for previews and soak tests.
    pub fn autopilot<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Hands>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.autopilot = Some(WorldReader::new(&mut self.world, system));
        self
    }

    /// Finds the object at a place in the field, for games whose objects have no [`Position`].
    pub fn pick<M>(
        &mut self,
        system: impl IntoSystem<In<Vec2>, Option<Entity>, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.pick = Some(WorldReader::new(&mut self.world, system));
        self
    }

    /// Counts the objects that have no `Name` for the inspector, as (kind, how many), where their
    /// components do not tell what they are.
    pub fn census<M>(
        &mut self,
        system: impl IntoSystem<(), Vec<(String, u32)>, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        self.services.census = Some(WorldReader::new(&mut self.world, system));
        self
    }

    /// The field is `size`, larger than the screen: the player can pan and zoom over it.
    pub fn roaming(&mut self, size: Vec2) -> &mut Self {
        self.services.roaming = Some(size);
        self
    }
}

fn apply_signals<S: MachineState>(
    mut signals: MessageReader<Signal<S>>,
    mut flow: Single<&mut Machine<S>>,
) {
    let signals: Vec<_> = signals.read().map(|signal| signal.0).collect();
    flow.signal_any(&signals);
}
