//! What the simulation needs of each type of machine, without the type.

use std::{any::TypeId, sync::Arc};

use bevy_ecs::{component::ComponentId, prelude::*, system::ReadOnlySystem};

use super::{
    chart::{Change, Chart, MachineView},
    running::Machine,
    table::{MachineState, Table},
};
use crate::{
    mistake::Mistakes,
    watched::{Roster, Watched, WorldReader},
};

/// One object's machine has started, or has taken an arrow.
pub(crate) struct Step {
    pub machine: TypeId,
    pub is_flow: bool,
    pub entity: Entity,
    pub chart: Arc<Chart>,
    pub arrow: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    Exit,
    Entry,
}

/// A system that runs for each object that enters or leaves a state.
pub(crate) struct ObjectAction<S = Watched<In<Entity>>> {
    pub machine: TypeId,
    pub state: String,
    pub moment: Moment,
    pub system: S,
}

impl ObjectAction<Box<dyn System<In = In<Entity>, Out = ()>>> {
    pub fn watched(self, roster: &mut Roster) -> ObjectAction {
        let Self { machine, state, moment, system } = self;
        ObjectAction { machine, state, moment, system: roster.add(system) }
    }
}

impl ObjectAction {
    pub fn is_for(&self, step: &Step, moment: Moment) -> bool {
        let arrow = step.arrow.map(|arrow| &step.chart.arrows[arrow]);
        let state = match moment {
            Moment::Exit => arrow.map(|arrow| arrow.from),
            Moment::Entry => Some(arrow.map_or(0, |arrow| arrow.to)),
        };
        self.machine == step.machine
            && self.moment == moment
            && state.is_some_and(|state| step.chart.states[state] == self.state)
    }
}

type Hook = Box<dyn FnMut(&mut World) + Send + Sync>;

pub(crate) struct MachineHooks {
    pub machine: TypeId,
    pub is_flow: bool,
    chart: Arc<Chart>,
    youngest: WorldReader<(), Option<MachineView>>,
    survey: WorldReader<In<Option<Entity>>, Option<MachineView>>,
    /// That of the component.
    pub id: ComponentId,
    /// The rows that an object's machine has taken, and `collect` has yet to tell of.
    pub peek: fn(EntityRef) -> Vec<Change>,
    /// Ages the machines of this type as a tick begins.
    pub age: Hook,
    /// Takes the timed rows that are due as it ends.
    pub time_out: Hook,
    /// Adds what they have done since it was last called.
    pub collect: Box<dyn FnMut(&mut World, &mut Vec<Step>) + Send + Sync>,
}

impl MachineHooks {
    pub fn new<S: MachineState>(
        table: Table<S>,
        is_flow: bool,
        world: &mut World,
        mistakes: &Mistakes,
    ) -> Self {
        let machine = TypeId::of::<S>();
        let mut ageing = world.query::<&mut Machine<S>>();
        let mut timing = world.query::<&mut Machine<S>>();
        let mut changing = world.query::<(Entity, &mut Machine<S>)>();
        Self {
            machine,
            is_flow,
            chart: Arc::new(table.chart()),
            youngest: WorldReader::new(world, mistakes, youngest::<S>),
            survey: WorldReader::new(world, mistakes, survey::<S>),
            id: world.register_component::<Machine<S>>(),
            peek: peek::<S>,
            age: Box::new(move |world| {
                for mut running in ageing.iter_mut(world) {
                    running.grow_older();
                }
            }),
            time_out: Box::new(move |world| {
                for mut running in timing.iter_mut(world) {
                    if let Some(row) = running.due_row() {
                        running.take(row);
                    }
                }
            }),
            collect: Box::new(move |world, steps| {
                for (entity, mut running) in changing.iter_mut(world) {
                    let Machine { chart, taken, is_new, .. } = running.bypass_change_detection();
                    let step =
                        |arrow| Step { machine, is_flow, entity, chart: chart.clone(), arrow };
                    if std::mem::take(is_new) {
                        steps.push(step(None));
                    }
                    steps.extend(taken.drain(..).map(Some).map(step));
                }
            }),
        }
    }

    pub fn youngest(&self, world: &World) -> MachineView {
        self.youngest
            .run((), world)
            .flatten()
            .unwrap_or_else(|| MachineView::idle(self.chart.clone()))
    }

    pub fn survey(&self, selected: Option<Entity>, world: &World) -> MachineView {
        self.survey
            .run(selected, world)
            .flatten()
            .unwrap_or_else(|| MachineView::idle(self.chart.clone()))
    }
}

fn peek<S: MachineState>(object: EntityRef) -> Vec<Change> {
    let Some(machine) = object.get::<Machine<S>>() else { return Vec::new() };
    let change =
        |arrow: &usize| Change { chart: machine.chart.clone(), arrow: *arrow, object: None };
    machine.taken.iter().map(change).collect()
}

fn youngest<S: MachineState>(machines: Query<&Machine<S>>) -> Option<MachineView> {
    machines.iter().min_by_key(|machine| machine.age()).map(Machine::view)
}

fn survey<S: MachineState>(
    In(selected): In<Option<Entity>>,
    machines: Query<&Machine<S>>,
) -> Option<MachineView> {
    if let Ok(only) = machines.single() {
        return Some(only.view());
    }
    let selected = selected.and_then(|entity| machines.get(entity).ok());
    let shown = selected.or(machines.iter().next())?;
    let count =
        |state: S| machines.iter().filter(|machine| machine.state() == state).count() as u32;
    let counts = shown.table.states().into_iter().map(count).collect();
    let view = selected.map_or_else(|| MachineView::idle(shown.chart.clone()), Machine::view);
    Some(MachineView { counts, ..view })
}

/// A diagram for objects that carry no machine: their state follows from their other data.
pub(crate) struct DerivedMachine {
    pub chart: Arc<Chart>,
    survey: Box<dyn Fn(Option<Entity>, &World) -> MachineView + Send + Sync>,
}

impl DerivedMachine {
    pub fn new<S: MachineState, M, N>(
        table: Table<S>,
        count: impl IntoSystem<In<S>, u32, M, System: ReadOnlySystem>,
        state_of: impl IntoSystem<In<Entity>, Option<S>, N, System: ReadOnlySystem>,
        world: &mut World,
        mistakes: &Mistakes,
    ) -> Self {
        let count = WorldReader::new(world, mistakes, count);
        let state_of = WorldReader::new(world, mistakes, state_of);
        let chart = Arc::new(table.chart());
        let states = table.states();
        let shown = chart.clone();
        let survey = Box::new(move |selected: Option<Entity>, world: &World| {
            let state = selected.and_then(|entity| state_of.run(entity, world).flatten());
            MachineView {
                state: states.iter().position(|known| Some(*known) == state),
                counts: states.iter().map(|state| count.run(*state, world).unwrap_or(0)).collect(),
                // Nobody knows how long it has been so, and it must not flare as if it were new.
                age: u32::MAX,
                ..MachineView::idle(shown.clone())
            }
        });
        Self { chart, survey }
    }

    pub fn survey(&self, selected: Option<Entity>, world: &World) -> MachineView {
        (self.survey)(selected, world)
    }
}
