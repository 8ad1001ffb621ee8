//! One tick, in its order.

use bevy_ecs::prelude::*;

use super::{Simulation, Tick};
use crate::{
    Input, Mistake,
    cue::Cues,
    debug::Witness,
    input::Event,
    machine::{Change, Moment, Step},
    options::Options,
    query_order,
};

/// Entry and exit actions may change states again, but only this often in one tick.
const MOST_ROUNDS_OF_ACTIONS: u32 = 32;

impl Simulation {
    /// Runs one tick.
    pub fn tick(&mut self) {
        self.tick_witnessed(None);
    }

    /// The same, with a witness who looks after each system.
    pub(crate) fn tick_witnessed(&mut self, mut witness: Option<&mut Witness>) {
        while self.load().is_some() {}
        if self.now() == 0 {
            query_order::before_the_first_tick(&mut self.world);
        }
        self.world.resource_mut::<Tick>().0 += 1;
        self.world.resource_mut::<Cues>().0.clear();
        self.post.start_tick(&mut self.world);
        self.world.increment_change_tick();
        if let Some(witness) = &mut witness {
            witness.begin(self);
        }
        self.take_input();
        if let Some(witness) = &mut witness {
            witness.listen_to(&mut self.world.resource_mut());
        }

        for hooks in &mut self.services.machines {
            (hooks.age)(&mut self.world);
        }
        if let Some(charts) = &mut self.services.charts {
            charts.age(&mut self.world);
        }
        self.show_to(&mut witness);
        let (systems, mut running) = self.running(witness.as_deref_mut());
        systems.ticking.run(&mut running);
        for hooks in &mut self.services.machines {
            (hooks.time_out)(&mut self.world);
        }
        self.show_to(&mut witness);
        self.end_tick(witness.as_deref_mut());
        if let Some(witness) = witness {
            self.world.resource_mut::<Input>().bypass_change_detection().tell_what_is_seen(None);
            witness.after_the_kit(self.sight());
        }
        self.world.clear_trackers();
        self.world.check_change_ticks();
    }

    fn show_to(&self, witness: &mut Option<&mut Witness>) {
        if let Some(witness) = witness {
            witness.after_the_kit(self.sight());
        }
    }

    /// What follows the set-up, and each tick's own systems.
    pub(super) fn end_tick(&mut self, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.flows_are_entered();
        }
        let (systems, mut running) = self.running(witness.as_deref_mut());
        systems.entering.run(&mut running);
        self.changes.clear();
        self.follow_machines(witness.as_deref_mut());
        self.follow_charts(witness.as_deref_mut());
        let (systems, mut running) = self.running(witness);
        systems.last.run(&mut running);
        self.numbers.catch_up(&self.world);
        self.audit.check(&mut self.services, &self.post, &self.world);
    }

    /// Takes note of each change of state, and runs the objects' exit and entry actions for it.
    fn follow_machines(&mut self, mut witness: Option<&mut Witness>) {
        for round in 0.. {
            let mut steps = Vec::new();
            for hooks in &mut self.services.machines {
                (hooks.collect)(&mut self.world, &mut steps);
            }
            let Some(first) = steps.first() else { return };
            self.numbers.catch_up(&self.world);
            for step in &steps {
                if let Some(arrow) = step.arrow {
                    let object = (!step.is_flow).then(|| self.label(step.entity));
                    let change = Change { chart: step.chart.clone(), arrow, object };
                    if let Some(witness) = &mut witness {
                        witness.note_collected(step.entity, &change);
                    }
                    self.changes.push(change);
                }
            }
            if round == MOST_ROUNDS_OF_ACTIONS {
                return self
                    .services
                    .mistakes
                    .note(Mistake::EndlessActions(first.chart.name.clone()));
            }
            for step in &steps {
                self.run_actions_for(step, witness.as_deref_mut());
            }
        }
    }

    fn run_actions_for(&mut self, step: &Step, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.object_has_changed(Some(step.entity));
        }
        let (systems, mut running) = self.running(witness);
        for moment in [Moment::Exit, Moment::Entry] {
            for action in systems.object_actions.iter_mut().filter(|it| it.is_for(step, moment)) {
                // An earlier action may have despawned it.
                if running.world.get_entity(step.entity).is_ok() {
                    action.system.run(step.entity, &mut running);
                }
            }
        }
    }

    fn follow_charts(&mut self, mut witness: Option<&mut Witness>) {
        if let Some(witness) = &mut witness {
            witness.object_has_changed(None);
        }
        let Some(charts) = &mut self.services.charts else { return };
        let changes = charts.collect(&mut self.world);
        self.numbers.catch_up(&self.world);
        for (entity, change) in changes {
            let change = Change { object: Some(self.label(entity)), ..change };
            if let Some(witness) = &mut witness {
                witness.note_collected(entity, &change);
            }
            self.changes.push(change);
        }
        self.show_to(&mut witness);
    }

    fn take_input(&mut self) {
        self.world.resource_mut::<Input>().start_tick();
        for event in self.pending.drain(..) {
            if let Some(gesture) = event.gesture(self.setup.game().all_actions()) {
                self.world.resource_mut::<Input>().of_mut(event.player()).make(gesture);
            } else if let Event::Set(player, index, value) = event {
                self.world.resource_mut::<Options>().put(player, index.into(), *value);
            }
        }
    }

    /// Runs `count` ticks.
    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.tick();
        }
    }
}
