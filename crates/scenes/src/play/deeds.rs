//! Carries out the actions of an actor's chart, and answers its guards.

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_chart::{Host, Instance, Statechart, Step, Unsettled, WordsId};
use glass_kit::{machine::Noting, prelude::*};

use super::{
    actor::{Actor, Speech},
    crowd::Crowds,
    meaning::{Deed, KindId, Motion, Question},
    script::{Role, Script},
    show::{Letter, Show},
};
use crate::scene::MOST_ACTORS;

/// A crowd that vanishes at once must not bury the picture in sparks.
const MOST_EFFECTS: u32 = 16;

/// What actions have asked for, to be done as the tick ends.
#[derive(Resource, Clone, Default)]
pub struct Pending {
    pub births: Vec<Birth>,
    pub has_deaths: bool,
    pub restart: bool,
    pub effects: u32,
    pub sounds: Vec<Sound>,
}

#[derive(Clone)]
pub struct Birth {
    pub kind: KindId,
    pub at: Vec2,
    pub heading: Vec2,
}

/// All that an actor can read or change, apart from itself.
#[derive(SystemParam)]
pub struct Stage<'w> {
    pub script: Res<'w, Script>,
    pub crowds: Res<'w, Crowds>,
    pub show: ResMut<'w, Show>,
    pub pending: ResMut<'w, Pending>,
    pub score: ResMut<'w, Score>,
    pub cues: ResMut<'w, Cues>,
}

/// The same as plain references, so that the script can be read while the rest is changed.
pub struct Effects<'a> {
    pub script: &'a Script,
    pub crowds: &'a Crowds,
    pub show: &'a mut Show,
    pub pending: &'a mut Pending,
    pub score: &'a mut Score,
    cues: &'a mut Cues,
}

impl Stage<'_> {
    pub fn effects(&mut self) -> Effects<'_> {
        Effects {
            script: &self.script,
            crowds: &self.crowds,
            show: &mut self.show,
            pending: &mut self.pending,
            score: &mut self.score,
            cues: &mut self.cues,
        }
    }
}

/// One actor, as the host of its chart.
pub struct Player<'a, 'e> {
    role: &'a Role,
    pub actor: &'a mut Actor,
    pub at: &'a mut Vec2,
    pub effects: &'a mut Effects<'e>,
    /// The state whose entry actions are being done.
    entering: Option<usize>,
}

impl<'a, 'e> Player<'a, 'e> {
    pub fn new(actor: &'a mut Actor, at: &'a mut Vec2, effects: &'a mut Effects<'e>) -> Self {
        let script = effects.script;
        Self { role: &script.roles[actor.kind()], actor, at, effects, entering: None }
    }

    /// Runs its chart. One that never settles stops the scene.
    #[inline]
    pub fn run(
        &mut self,
        machine: &mut ChartMachine,
        work: impl FnOnce(&mut Instance, &Statechart, &mut Noting<Self>) -> Result<(), Unsettled>,
    ) {
        if self.actor.is_gone || self.effects.show.stopped.is_some() {
            return;
        }
        if let Err(unsettled) = machine.run(self, work) {
            let name = machine.chart().name();
            let round = unsettled.states.join(" → ");
            self.effects.show.stopped =
                Some(format!("The chart of {name} never settles: it goes round {round}."));
        }
    }

    /// Does the part of a state's entry actions that only changes how the actor looks.
    pub fn dress_for(&mut self, state: usize, deed: &Deed) {
        if matches!(deed, Deed::Colour(_) | Deed::Hide | Deed::Show | Deed::Say(_)) {
            self.entering = Some(state);
            self.carry_out(deed);
        }
    }

    fn carry_out(&mut self, deed: &Deed) {
        let Self { actor, at, effects, .. } = self;
        match *deed {
            Deed::Colour(colour) => actor.colour = Some(colour),
            Deed::Hide => actor.is_hidden = true,
            Deed::Show => actor.is_hidden = false,
            Deed::Send(to, message) => effects.post(Letter { from: actor.kind(), to, message }),
            Deed::Count(counter, amount) => {
                effects.show.counters[counter] =
                    effects.show.counters[counter].saturating_add(amount);
            }
            Deed::Set(counter, value) => effects.show.counters[counter] = value,
            Deed::Score(points) => effects.add_points(points, **at),
            Deed::Sound(sound) => effects.play(sound),
            Deed::Say(ref words) => {
                actor.speech = Some(Box::new(Speech {
                    words: words.to_string(),
                    until_leaving: self.entering,
                }));
            }
            Deed::Spawn(kind) if effects.pending.births.len() <= MOST_ACTORS => {
                effects.pending.births.push(Birth { kind, at: **at, heading: actor.heading });
            }
            Deed::Spawn(_) => {}
            Deed::Vanish => effects.remove(actor, **at),
            Deed::Jump(speed) => actor.fall_speed = -speed,
            Deed::Face(direction) => actor.heading = direction.vector(actor.heading),
            Deed::Turn(rotation) => actor.heading = rotation.rotate(actor.heading).normalize(),
            Deed::Home => {
                **at = actor.home;
                actor.fall_speed = 0.0;
                actor.lap = None;
            }
            Deed::Win => effects.score.outcome = effects.score.outcome.or(Some(Outcome::Won)),
            Deed::Lose => effects.score.outcome = effects.score.outcome.or(Some(Outcome::Lost)),
            Deed::Restart => effects.pending.restart = true,
        }
    }
}

impl Effects<'_> {
    fn post(&mut self, letter: Letter) {
        if !self.show.posted.contains(&letter) {
            self.show.posted.push(letter);
        }
    }

    fn has_room_for_effect(&mut self) -> bool {
        self.pending.effects = self.pending.effects.saturating_add(1);
        self.pending.effects <= MOST_EFFECTS
    }

    fn add_points(&mut self, points: i64, at: Vec2) {
        self.score.points = self.score.points.saturating_add_signed(points);
        if self.has_room_for_effect() {
            self.cues.float(at, YELLOW, format!("{points:+}"));
        }
    }

    fn play(&mut self, sound: Sound) {
        if !self.pending.sounds.contains(&sound) {
            self.pending.sounds.push(sound);
            self.cues.play(sound.level(0.6));
        }
    }

    fn remove(&mut self, actor: &mut Actor, at: Vec2) {
        actor.is_gone = true;
        self.pending.has_deaths = true;
        if !actor.is_hidden && self.has_room_for_effect() {
            let colour = actor.colour.unwrap_or(self.script.scene.kinds[actor.kind()].colour);
            self.cues.burst(at, actor.size.min_element().min(40.0), 10, colour.pen());
        }
    }
}

impl Host for Player<'_, '_> {
    fn step(&mut self, step: Step) {
        match step {
            Step::Left(state) => {
                self.entering = None;
                self.actor
                    .speech
                    .take_if(|it| it.until_leaving.is_none_or(|own| own == state.index()));
            }
            Step::Took(_) => self.entering = None,
            Step::Entered(state) => {
                self.entering = Some(state.index());
                let motions = &self.role.states[state.index()].motions;
                if motions.iter().any(|motion| matches!(motion, Motion::Circle { .. })) {
                    self.actor.lap = None;
                }
            }
            Step::Do(words) => {
                if let Some(deed) = &self.role.deeds[words.index()] {
                    self.carry_out(deed);
                }
            }
        }
    }

    fn holds(&mut self, question: WordsId) -> bool {
        match self.role.questions[question.index()] {
            Some(Question::Counter(test)) => test.holds(&self.effects.show.counters),
            Some(Question::Census { kind, state, wanted }) => {
                let crowd = self.effects.crowds.0.get(kind);
                // Before the first tick, nobody has been counted.
                crowd.and_then(|crowd| crowd.is_in.get(state)).is_some_and(|is_in| *is_in == wanted)
            }
            None => false,
        }
    }
}
