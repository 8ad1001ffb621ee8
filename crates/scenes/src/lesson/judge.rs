//! Runs a learner's scene through a lesson's trials.

use std::collections::BTreeSet;

use glass_kit::{TICKS_A_SECOND, prelude::*};

use super::{
    data::{Lesson, Trial},
    facts::Witness,
    steps::{Fact, Step},
};
use crate::{
    play::{Actor, Show, action_of, setup_for},
    scene::Scene,
};

/// The judge gives up after this many ticks of one actor, which is a second or two of work.
const MOST_WORK: u64 = 5_000_000;

impl Lesson {
    /// Passes an answer, or says in a sentence what went wrong.
    pub fn judge(&self, answer: &Scene) -> Result<(), String> {
        let scene = self.with_charts_of(answer)?;
        let setup = setup_for(&scene.to_string())
            .map_err(|_| "The charts name something that the lesson's scene does not have.")?;
        let mut work = 0;
        for trial in &self.trials {
            let witness = Witness { simulation: Simulation::new(&setup), arrows: BTreeSet::new() };
            Run { witness, is_mashing: false, work: &mut work }.try_out(trial)?;
        }
        self.check_size(&scene)
    }

    /// Only what the learner may change is taken from the answer, so moving the goal does no good.
    fn with_charts_of(&self, answer: &Scene) -> Result<Scene, String> {
        if self.is_free() {
            return Ok(answer.clone());
        }
        let mut scene = self.start.clone();
        for kind in scene.kinds.iter_mut().filter(|kind| self.lets_edit(kind.name())) {
            let place = answer
                .find_kind(kind.name())
                .ok_or(format!("The scene has no {}.", kind.name()))?;
            kind.chart = answer.kinds[place].chart.clone();
        }
        for counter in &answer.counters {
            if scene.counters.iter().all(|known| known.name != counter.name) {
                scene.counters.push(counter.clone());
            }
        }
        Ok(scene)
    }

    fn check_size(&self, scene: &Scene) -> Result<(), String> {
        let states = || {
            scene
                .kinds
                .iter()
                .filter(|it| self.lets_edit(it.name()))
                .flat_map(|it| &it.chart.states)
        };
        let arrows = states().map(|state| state.arrows.len()).sum();
        for (what, most, count) in
            [("states", self.most_states, states().count()), ("arrows", self.most_arrows, arrows)]
        {
            if let Some(most) = most.filter(|most| count > *most) {
                return Err(format!(
                    "It works, but with {count} {what}. This lesson allows {most}."
                ));
            }
        }
        Ok(())
    }
}

struct Run<'a> {
    witness: Witness,
    is_mashing: bool,
    work: &'a mut u64,
}

impl Run<'_> {
    fn try_out(mut self, trial: &Trial) -> Result<(), String> {
        let about = trial.about.trim_end_matches('.');
        trial
            .steps
            .iter()
            .try_for_each(|step| self.take(step))
            .map_err(|cause| format!("{about}. {cause}"))
    }

    fn take(&mut self, step: &Step) -> Result<(), String> {
        let simulation = &mut self.witness.simulation;
        match step {
            Step::Wait(ticks) => return (0..*ticks).try_for_each(|_| self.tick()),
            Step::Within(ticks, fact) => return self.expect_within(*ticks, fact),
            Step::For(ticks, fact) => return self.expect_for(*ticks, fact),
            Step::Press(key) => simulation.press(action_of(*key)),
            Step::Release(key) => simulation.release(action_of(*key)),
            Step::Tap(key) => simulation.tap(action_of(*key)),
            Step::Mash => self.is_mashing = true,
            Step::Put(kind, at) => self.put(kind, *at),
            Step::Bring(kind, other) => {
                let at = self.witness.place_of(other).ok_or(format!("The {other} was gone."))?;
                self.put(kind, at);
            }
        }
        self.tick()
    }

    fn put(&mut self, kind: &str, place: Vec2) {
        let kind = self.witness.script().scene.find_kind(kind);
        let world = self.witness.simulation.world_mut();
        for (actor, mut at) in world.query::<(&Actor, &mut Position)>().iter_mut(world) {
            if Some(actor.kind()) == kind {
                at.0 = place;
            }
        }
    }

    fn tick(&mut self) -> Result<(), String> {
        let Witness { simulation, arrows } = &mut self.witness;
        if self.is_mashing {
            simulation.autopilot();
        }
        simulation.tick();
        arrows.extend(
            simulation.changes().iter().map(|change| (change.chart.name.clone(), change.arrow)),
        );
        *self.work += u64::from(simulation.world().entities().count_spawned());
        match &simulation.world().resource::<Show>().stopped {
            Some(cause) => Err(cause.clone()),
            None if *self.work > MOST_WORK => {
                Err("The scene has too many actors to be judged.".to_owned())
            }
            None => Ok(()),
        }
    }

    fn expect_within(&mut self, ticks: u32, fact: &Fact) -> Result<(), String> {
        for _ in 0..ticks {
            if self.witness.objection(fact).is_none() {
                return Ok(());
            }
            self.tick()?;
        }
        self.expect("By", fact)
    }

    fn expect_for(&mut self, ticks: u32, fact: &Fact) -> Result<(), String> {
        for _ in 0..ticks {
            self.tick()?;
            self.expect("At", fact)?;
        }
        Ok(())
    }

    fn expect(&self, preposition: &str, fact: &Fact) -> Result<(), String> {
        let Some((wanted, found)) = self.witness.objection(fact) else { return Ok(()) };
        let seconds = self.witness.simulation.now() as f32 / TICKS_A_SECOND as f32;
        Err(format!("{preposition} {seconds:.1} s {wanted}, but {found}."))
    }
}
