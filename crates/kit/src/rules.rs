//! The builder through which a mode declares its systems, state and picture.

use std::{
    any::{TypeId, type_name},
    fmt::Debug,
};

use bevy_ecs::{
    entity::MapEntities,
    prelude::*,
    system::{ReadOnlySystem, ScheduleSystem},
};
use bevy_math::Vec2;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Checksum, FollowCamera, Hands, HitShape, Input, Player, Position, Random, Report, Results,
    Score, Setup, Tick, Velocity, camera,
    canvas::{Canvas, Gap, Placement},
    cue::Cues,
    machine::{
        ChartAction, ChartHooks, ChartMachine, DerivedMachine, Machine, MachineHooks, MachineState,
        Moment, ObjectAction, Signal, Table, apply_signals,
    },
    messages::Post,
    names::short_name,
    options::Options,
    sequence::Declared,
    services::{Copying, GhostHooks, RegisteredComponent, Services, Space},
    snapshot::Copier,
    watched::WorldReader,
};

/// Whatever is `Clone`. It is a trait of its own so that the compiler can say why that is needed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is part of a game's state, so it must be `Clone`",
    label = "a snapshot has to copy this",
    note = "add `Clone` to the `#[derive(..)]` of `{Self}`",
    note = "working memory that each tick fills anew needs no copy: declare it with `rules.scratch(..)`"
)]
pub trait Declarable: Clone {}

#[diagnostic::do_not_recommend]
impl<T: Clone> Declarable for T {}

/// A mode's rules, as they are being declared.
///
/// Systems run in exactly the order declared, tuples included, and commands are applied between
/// them. These resources are always there: [`Input`], [`Options`], [`Random`], [`Cues`],
/// [`Score`] and [`Tick`].
///
/// Declare all that the rules remember from one tick to the next, since a
/// [`Snapshot`](crate::Snapshot) copies that and nothing else. A `Local` cannot be declared.
pub struct Rules {
    pub(crate) world: World,
    pub(crate) setup: Declared,
    pub(crate) tick: Declared,
    pub(crate) flows: Declared,
    pub(crate) entering: Declared,
    pub(crate) object_actions: Vec<ObjectAction<Box<dyn System<In = In<Entity>, Out = ()>>>>,
    /// What follows everything else in a tick.
    pub(crate) last: Declared,
    pub(crate) services: Services,
    pub(crate) post: Post,
    /// The screen, in field pixels.
    view_size: Vec2,
    version: u32,
}

impl Rules {
    pub(crate) fn of(setup: &Setup) -> Self {
        let mut rules = Self {
            world: World::new(),
            setup: Declared::default(),
            tick: Declared::default(),
            flows: Declared::default(),
            entering: Declared::default(),
            object_actions: Vec::new(),
            last: Declared::default(),
            services: Services::default(),
            post: Post::default(),
            view_size: setup.mode().screen / setup.mode().field.scale,
            version: setup.version,
        };
        let mistakes = rules.services.mistakes.clone();
        rules
            .resource(Input::new(setup, &mistakes))
            .resource(Cues::default())
            .resource(Tick::default())
            .resource(setup.options().watched(setup.game(), &mistakes))
            .resource(Random::new(setup.seed().get()))
            .copy::<Name>();
        rules.show::<Input>().show::<Cues>().show::<Tick>().show::<Options>().show::<Random>();
        rules.state(Score::default());
        rules.show::<Position>().show::<Velocity>().show::<HitShape>().show::<Player>();
        for known in &mut rules.services.known {
            known.is_declared = known.digest.is_some();
        }
        (setup.mode().rules)(&mut rules);
        if let Some(declare_ghost) = &setup.mode().ghost {
            declare_ghost(&mut rules);
        }
        rules.copy_with::<Position>(Copier::of_vector::<Position>());
        rules.copy_with::<Velocity>(Copier::of_vector::<Velocity>());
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
    pub fn state<R: Resource + Declarable + Debug + Serialize>(
        &mut self,
        resource: R,
    ) -> &mut Self {
        self.track::<R>().resource(resource)
    }

    /// Adds a resource that the checksum leaves out: fixed data or decoration. Each snapshot clones
    /// it, so put anything large in an `Arc`.
    pub fn resource<R: Resource + Declarable>(&mut self, resource: R) -> &mut Self {
        self.world.insert_resource(resource);
        self.copy::<R>()
    }

    /// Adds a resource that no snapshot copies: working memory that each tick fills before it
    /// reads it, or data that never changes.
    pub fn scratch<R: Resource>(&mut self, resource: R) -> &mut Self {
        self.world.insert_resource(resource);
        let id = self.world.register_component::<R>();
        self.services.set_copying(id, Copying::Scratch);
        self
    }

    /// Adds a resource that ticks work out from the state, and keep only to save time. No snapshot
    /// copies it. It goes back to its default whenever the state changes other than by a tick.
    pub fn cache<R: Resource + Default>(&mut self) -> &mut Self {
        self.services.caches.push(|world| world.insert_resource(R::default()));
        self.scratch(R::default())
    }

    fn copy<C: Component + Declarable>(&mut self) -> &mut Self {
        self.copy_with::<C>(Copier::of::<C>())
    }

    fn copy_with<C: Component>(&mut self, copier: Copier) -> &mut Self {
        let id = self.world.register_component::<C>();
        self.services.set_copying(id, Copying::With(copier));
        self
    }

    /// Makes a component part of the rules' state: the checksum covers it, under its type's name,
    /// and the inspector shows it. It must not hold an `Entity`, or anything only drawing needs.
    pub fn track<C: Component + Declarable + Debug + Serialize>(&mut self) -> &mut Self {
        if self.register::<C>().digest.is_some() {
            return self;
        }
        self.track_as::<C>(&short_name(type_name::<C>()))
    }

    /// [`Self::track`], but under `label`. When you rename a tracked type, give its old name here
    /// and old replays keep their checksums. It serves resources too, and `Machine<Flow>`.
    pub fn track_as<C: Component + Declarable + Debug + Serialize>(
        &mut self,
        label: &str,
    ) -> &mut Self {
        let label = xxh3_64(label.as_bytes());
        self.register::<C>().digest =
            Some((label, |entity, label| Checksum::labelled(label, &entity.get::<C>())));
        self
    }

    /// [`Self::track`] for a component that used to be a resource, so that old replays keep their
    /// checksums.
    pub fn track_apart<C: Component + Declarable + Debug + Serialize>(&mut self) -> &mut Self {
        self.track::<C>().register::<C>().is_apart = true;
        self
    }

    /// Declares a component, or a resource, that the checksum leaves out. The inspector shows it,
    /// and snapshots copy it. Mark any `Entity` in it with `#[entities]`.
    pub fn show<C: Component + Declarable + Debug>(&mut self) -> &mut Self {
        self.register::<C>();
        self
    }

    fn register<C: Component + Declarable + Debug>(&mut self) -> &mut RegisteredComponent {
        let id = self.copy::<C>().world.register_component::<C>();
        let known = &mut self.services.known;
        let index = known.iter().position(|known| known.id == id).unwrap_or_else(|| {
            known.push(RegisteredComponent {
                id,
                name: short_name(type_name::<C>()),
                debug: |entity| Some(format!("{:?}", entity.get::<C>()?)),
                digest: None,
                is_apart: false,
                is_declared: true,
            });
            known.len() - 1
        });
        known[index].is_declared = true;
        &mut known[index]
    }

    /// Adds to the checksum, for a crowd that is too large to [`track`](Self::track).
    pub fn checksum<M>(
        &mut self,
        system: impl IntoSystem<(), Checksum, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.digest.push(system);
        self
    }

    /// Declares a message. The inspector logs each one that is written.
    pub fn message<T: Message + Declarable + Debug>(&mut self) -> &mut Self {
        self.post.declare::<T>(&mut self.world);
        self
    }

    /// The same for a message that holds an `Entity`, and is read in the tick after it is written.
    /// Derive `MapEntities` for it, and mark that field with `#[entities]`.
    pub fn message_with_entities<T: Message + Declarable + Debug + MapEntities>(
        &mut self,
    ) -> &mut Self {
        self.post.declare_with_entities::<T>(&mut self.world);
        self
    }

    /// Declares a machine that objects carry as a [`Machine`] component and signal directly.
    /// The first machine declared gives the report its `state`.
    pub fn machine<S: MachineState>(&mut self, table: Table<S>) -> &mut Self {
        self.declare_machine(table, false)
    }

    fn declare_machine<S: MachineState>(&mut self, table: Table<S>, is_flow: bool) -> &mut Self {
        // Declared twice, it would age twice as fast.
        if self.services.machines.iter().all(|hooks| hooks.machine != TypeId::of::<S>()) {
            let hooks = MachineHooks::new(table, is_flow, &mut self.world, &self.services.mistakes);
            self.services.machines.push(hooks);
        }
        self.track::<Machine<S>>()
    }

    /// Declares that objects may carry a [`ChartMachine`], and the message [`ChartAction`].
    pub fn charts(&mut self) -> &mut Self {
        self.services.charts = Some(ChartHooks::new(&mut self.world, &self.services.mistakes));
        self.track::<ChartMachine>().message_with_entities::<ChartAction>()
    }

    /// Gives the inspector a diagram for objects that carry no [`Machine`], as in a huge crowd.
    /// `count` says how many are in a state, and `state_of` which state one is in.
    pub fn derived_machine<S: MachineState, M, N>(
        &mut self,
        table: Table<S>,
        count: impl IntoSystem<In<S>, u32, M, System: ReadOnlySystem>,
        state_of: impl IntoSystem<In<Entity>, Option<S>, N, System: ReadOnlySystem>,
    ) -> &mut Self {
        let machine =
            DerivedMachine::new(table, count, state_of, &mut self.world, &self.services.mistakes);
        self.services.derived_machines.push(machine);
        self
    }

    /// Declares a machine for the whole game. Systems ask it to change by writing a [`Signal`],
    /// and one place applies those, at the end of the tick: at most one change, by the first row
    /// that matches. Read it with `Single<&Machine<S>>` or [`while_in`](crate::machine::while_in).
    pub fn flow<S: MachineState>(&mut self, table: Table<S>) -> &mut Self {
        self.world.spawn((Name::new("Flow"), Machine::new(table)));
        self.flows.then(apply_signals::<S>);
        self.declare_machine(table, true).message::<Signal<S>>()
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

    /// A system that runs once for each object whose machine enters `state`, at the end of that
    /// tick. It takes the object as `In<Entity>`. A new object enters the initial state.
    pub fn on_object_enter<S: MachineState, M>(
        &mut self,
        state: S,
        system: impl IntoSystem<In<Entity>, (), M>,
    ) -> &mut Self {
        self.add_object_action(state, Moment::Entry, system)
    }

    /// The same for leaving `state`; it runs before the next state's entry action. An object that
    /// is despawned leaves no state.
    pub fn on_object_exit<S: MachineState, M>(
        &mut self,
        state: S,
        system: impl IntoSystem<In<Entity>, (), M>,
    ) -> &mut Self {
        self.add_object_action(state, Moment::Exit, system)
    }

    fn add_object_action<S: MachineState, M>(
        &mut self,
        state: S,
        moment: Moment,
        system: impl IntoSystem<In<Entity>, (), M>,
    ) -> &mut Self {
        self.object_actions.push(ObjectAction {
            machine: TypeId::of::<S>(),
            state: format!("{state:?}"),
            moment,
            system: Box::new(IntoSystem::into_system(system)),
        });
        self
    }

    /// The field is larger than the screen, and `camera` follows the object that has the component
    /// `C` and a [`Position`]. It moves at the end of each tick.
    pub fn camera<C: Component>(&mut self, camera: FollowCamera) -> &mut Self {
        self.last.then(camera::follow::<C>);
        self.state(camera.or_view_size(self.view_size))
    }

    /// A system that says where the field lies on the screen, for a view that changes its scale.
    pub fn viewpoint<M>(
        &mut self,
        system: impl IntoSystem<(), Placement, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.viewpoint = Some(system);
        self
    }

    /// A system that draws in screen pixels, which no camera moves. It takes `InMut<Canvas>` first,
    /// and may only read the world.
    pub fn draw<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Canvas>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.draw.push((Space::Screen, system));
        self
    }

    /// The same in field pixels, as objects' positions are: the camera moves what it draws.
    pub fn draw_field<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Canvas>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.draw.push((Space::Field, system));
        self
    }

    fn reader<I: SystemInput + 'static, O: 'static, M>(
        &mut self,
        system: impl IntoSystem<I, O, M, System: ReadOnlySystem>,
    ) -> WorldReader<I, O> {
        WorldReader::new(&mut self.world, &self.services.mistakes, system)
    }

    /// A drawing that the inspector can lay over the game, to show something that the rules use.
    pub fn overlay<M>(
        &mut self,
        name: &'static str,
        system: impl IntoSystem<InMut<'static, Canvas>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.overlays.push((name, system));
        self
    }

    /// A system that adds fields to the JSON of `simulate`.
    pub fn report<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Report>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.report.push(system);
        self
    }

    /// A system that gives the present round's value of each of the mode's [stats](crate::Mode::stats).
    pub fn results<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Results>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.results.push(system);
        self
    }

    /// A system that plays the game with a player's [`Hands`], for previews and soak tests, and as
    /// a rival. With two players it runs for either: [`Hands::player`] says which.
    pub fn autopilot<M>(
        &mut self,
        system: impl IntoSystem<InMut<'static, Hands>, (), M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.autopilot = Some(system);
        self
    }

    pub(crate) fn ghost<M, N>(
        &mut self,
        clock: impl IntoSystem<(), u32, M, System: ReadOnlySystem>,
        draw: impl IntoSystem<(InMut<'static, Canvas>, In<Gap>), (), N, System: ReadOnlySystem>,
    ) {
        self.services.ghost =
            Some(GhostHooks { clock: self.reader(clock), draw: self.reader(draw) });
    }

    /// Finds the object at a place in the field, for games whose objects have no [`Position`].
    pub fn pick<M>(
        &mut self,
        system: impl IntoSystem<In<Vec2>, Option<Entity>, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.pick = Some(system);
        self
    }

    /// Counts the objects that have no `Name` for the inspector, as (kind, how many), where their
    /// components do not tell what they are.
    pub fn census<M>(
        &mut self,
        system: impl IntoSystem<(), Vec<(String, u32)>, M, System: ReadOnlySystem>,
    ) -> &mut Self {
        let system = self.reader(system);
        self.services.census = Some(system);
        self
    }

    /// The field is `size`, larger than the screen: the player can pan and zoom over it.
    pub fn roaming(&mut self, size: Vec2) -> &mut Self {
        self.services.roaming = Some(size);
        self
    }
}
