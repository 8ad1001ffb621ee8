//! Systems that run one after another, in the order declared.

use bevy_ecs::{
    prelude::*,
    schedule::{
        ScheduleConfigs, ScheduleGraph, ScheduleLabel, SingleThreadedExecutor, SystemWithAccess,
    },
    system::ScheduleSystem,
};

use crate::{
    messages::MessageType,
    mistake::Mistakes,
    names::short_name,
    watched::{Reach, Watched},
};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GameSchedule;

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

    /// A schedule in which each system is [`Watched`]. What they touch is added to `reaches`.
    pub fn into_schedule(
        self,
        world: &mut World,
        messages: &[MessageType],
        mistakes: &Mistakes,
        reaches: &mut Vec<Reach>,
    ) -> Schedule {
        let mut schedule = Schedule::new(GameSchedule);
        schedule.set_executor(SingleThreadedExecutor::new());
        if let Some(systems) = self.0 {
            schedule.add_systems(systems);
        }
        // Only here can a system be taken from its run conditions, and another put in its place.
        let systems = &mut schedule.graph_mut().systems;
        let keys: Vec<_> = systems.iter().map(|(key, ..)| key).collect();
        for key in keys {
            let place = systems.get_mut(key).expect("it was just listed");
            let nothing = SystemWithAccess::new(Box::new(IntoSystem::into_system(|| {})));
            let system = Box::new(std::mem::replace(place, nothing));
            let mut watched = Watched::new(system, world, messages, mistakes);
            reaches.push(watched.reach.clone());
            let name = watched.name().to_owned();
            let run = IntoSystem::into_system(move |world: &mut World| watched.run((), world));
            *place = SystemWithAccess::new(Box::new(run.with_name(name)));
        }
        add_conditions(schedule.graph_mut(), world, reaches);
        if let Err(error) = schedule.initialize(world) {
            panic!("{}", error.to_string(schedule.graph(), world));
        }
        schedule
    }
}

/// A run condition can read a message too, as `on_message` does.
fn add_conditions(graph: &mut ScheduleGraph, world: &mut World, reaches: &mut Vec<Reach>) {
    graph.systems.initialize(world);
    graph.system_sets.initialize(world);
    let of_systems = graph.systems.iter().flat_map(|(.., conditions)| conditions);
    let of_tuples = graph.system_sets.iter().flat_map(|(.., conditions)| conditions);
    for known in of_systems.chain(of_tuples) {
        let name = short_name(&known.condition.name().as_string()).into();
        reaches.push(Reach {
            name,
            access: known.access.combined_access().clone(),
            is_exclusive: false,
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
