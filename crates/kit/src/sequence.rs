//! Systems that run one after another, in the order declared.
//!
//! Bevy's `Schedule` would do that too, but it lets nobody look between two systems.

use bevy_ecs::{
    change_detection::Tick,
    prelude::*,
    schedule::{BoxedCondition, ScheduleConfigs, SystemWithAccess},
    system::ScheduleSystem,
};

use crate::watched::{Roster, Running, Watched};

/// Systems as they are declared.
#[derive(Default)]
pub(crate) struct Declared(Vec<ScheduleConfigs<ScheduleSystem>>);

impl Declared {
    pub fn then<M>(&mut self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.0.push(systems.into_configs());
    }

    pub fn append(&mut self, mut later: Self) {
        self.0.append(&mut later.0);
    }

    pub fn into_sequence(self, roster: &mut Roster) -> Sequence {
        Sequence(self.0.into_iter().map(|systems| Step::of(systems, roster)).collect())
    }
}

/// Systems that are ready to run.
pub(crate) struct Sequence(Vec<Step>);

/// A system or a tuple of them, with its run conditions.
struct Step {
    conditions: Vec<Watched<(), bool>>,
    work: Work,
}

enum Work {
    One(Box<Watched>),
    Several(Sequence),
}

impl Sequence {
    pub fn run(&mut self, running: &mut Running) {
        self.run_if(true, running);
    }

    /// As in Bevy, a condition is asked even where one outside it has failed.
    fn run_if(&mut self, is_allowed: bool, running: &mut Running) {
        for step in &mut self.0 {
            let outside = running.witness.as_ref().map(|witness| witness.conditions());
            let mut is_allowed = is_allowed;
            for condition in &mut step.conditions {
                is_allowed &= condition.ask(running);
            }
            match &mut step.work {
                Work::One(system) if is_allowed => system.run((), running),
                Work::One(_) => {}
                Work::Several(sequence) => sequence.run_if(is_allowed, running),
            }
            if let Some((witness, outside)) = running.witness.as_mut().zip(outside) {
                witness.leave_conditions(outside);
            }
        }
    }

    /// Visits the memory that each system and condition has of when it last ran.
    pub fn visit_last_runs(&mut self, visit: &mut impl FnMut(&mut Tick)) {
        for step in &mut self.0 {
            for condition in &mut step.conditions {
                condition.visit_last_run(visit);
            }
            match &mut step.work {
                Work::One(system) => system.visit_last_run(visit),
                Work::Several(sequence) => sequence.visit_last_runs(visit),
            }
        }
    }
}

impl Step {
    fn of(systems: ScheduleConfigs<ScheduleSystem>, roster: &mut Roster) -> Self {
        let outside = roster.conditions.len();
        let step = match systems {
            ScheduleConfigs::Configs { configs, collective_conditions, .. } => Self {
                conditions: roster.add_conditions(collective_conditions),
                work: Work::Several(Declared(configs).into_sequence(roster)),
            },
            one => {
                let (system, conditions) = take_apart(one);
                Self {
                    conditions: roster.add_conditions(conditions),
                    work: Work::One(Box::new(roster.add(system))),
                }
            }
        };
        roster.conditions.truncate(outside);
        step
    }
}

/// Only a schedule can take one system from its run conditions.
fn take_apart(one: ScheduleConfigs<ScheduleSystem>) -> (ScheduleSystem, Vec<BoxedCondition>) {
    let mut schedule = Schedule::default();
    schedule.add_systems(one);
    let systems = &mut schedule.graph_mut().systems;
    let (key, ..) = systems.iter().next().expect("one was just added");
    let conditions = systems.get_conditions_mut(key).map(std::mem::take).unwrap_or_default();
    let place = systems.get_mut(key).expect("it was just listed");
    let nothing = SystemWithAccess::new(Box::new(IntoSystem::into_system(|| {})));
    let system = Box::new(std::mem::replace(place, nothing));
    (system, conditions.into_iter().map(|known| known.condition).collect())
}
