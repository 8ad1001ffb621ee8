//! A scene made ready to run: its charts compiled, and its phrases understood.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use glass_chart::{ArrowId, SignalId, StateId, Statechart};
use glass_kit::prelude::*;

use super::meaning::{Cause, Deed, Feeling, KindId, Meanings, MessageId, Motion, Question, Sight};
use crate::{
    scene::{Part, Scene},
    words::{self, ACTIONS, GUARDS, Phrase, Slot},
};

/// The scene that is running.
#[derive(Resource, Clone)]
pub struct Script {
    /// As it was read.
    pub scene: Arc<Scene>,
    /// The value of the option that it came from.
    pub(super) text: Arc<str>,
    /// One for each kind.
    pub(super) roles: Vec<Role>,
    pub(super) messages: Vec<String>,
    pub(super) solid_kinds: Vec<KindId>,
    pub(super) used_keys: [bool; 5],
    pub(super) keeps_score: bool,
}

#[derive(Clone, Default)]
pub struct Role {
    /// Scenery has none.
    pub chart: Option<SharedChart>,
    /// One for each state of the chart.
    pub states: Vec<StateScript>,
    /// These two have a place for each of the chart's words.
    pub deeds: Vec<Option<Deed>>,
    pub questions: Vec<Option<Question>>,
    pub hears: Vec<(MessageId, SignalId)>,
    /// Some arrow waits for no signal, but for an answer that can change by itself.
    pub asks_all_the_time: bool,
    /// Some actor needs to know where these are.
    pub is_looked_for: bool,
    /// Some guard asks which states they are in.
    pub is_counted: bool,
}

#[derive(Clone, Default)]
pub struct StateScript {
    pub motions: Vec<Motion>,
    pub watches: Vec<Watch>,
    pub feels: Vec<(Feeling, SignalId)>,
}

/// What one arrow waits for before its actor moves.
#[derive(Clone, Copy)]
pub enum Watch {
    /// A timer is its own state's, so it takes its arrow and is no signal to the others.
    Timer {
        ticks: u32,
        arrow: ArrowId,
        repeats: bool,
    },
    Sight(Sight, SignalId),
}

impl Script {
    pub(super) fn new(scene: Scene, text: &str) -> Self {
        let compiled = |kind: &crate::scene::Kind| {
            Statechart::new(kind.chart.clone()).ok().map(SharedChart::new)
        };
        let charts: Vec<_> = scene.kinds.iter().map(compiled).collect();
        let mut meanings = Meanings { names: scene.names(0), messages: Vec::new() };
        let mut roles = Vec::new();
        for (kind, chart) in charts.iter().enumerate() {
            meanings.names.own = kind;
            roles.push(
                chart.as_ref().map(|it| Role::new(it, &charts, &mut meanings)).unwrap_or_default(),
            );
        }
        let solid_kinds = (0..roles.len()).filter(|kind| scene.kinds[*kind].is_solid).collect();
        let messages = meanings.messages;
        let mut script = Self {
            scene: Arc::new(scene),
            text: text.into(),
            roles,
            messages,
            solid_kinds,
            used_keys: [false; 5],
            keeps_score: false,
        };
        script.note_what_is_needed();
        script
    }

    /// The chart of the kind at this place in the scene.
    pub fn chart(&self, kind: usize) -> Option<&SharedChart> {
        self.roles.get(kind)?.chart.as_ref()
    }

    fn note_what_is_needed(&mut self) {
        for &kind in &self.solid_kinds {
            self.roles[kind].is_looked_for = true;
        }
        for phrase in self.scene.phrase_lists().into_iter().flat_map(|list| list.phrases) {
            let kind = phrase.value_of(Slot::Kind).and_then(|name| self.scene.find_kind(name));
            match (phrase.verb.word, kind) {
                ("touch" | "near" | "far" | "chase" | "flee", Some(kind)) => {
                    self.roles[kind].is_looked_for = true
                }
                ("any" | "no", Some(kind)) => self.roles[kind].is_counted = true,
                ("key" | "release", _) => {
                    self.used_keys[phrase.choice(0, words::Key::ALL) as usize] = true
                }
                ("score", _) => self.keeps_score = true,
                ("follow", _) => {
                    let count = if phrase.choice(0, words::Steering::ALL) == words::Steering::Keys {
                        4
                    } else {
                        2
                    };
                    self.used_keys[words::Key::Left as usize..][..count].fill(true);
                }
                _ => {}
            }
        }
    }
}

impl Role {
    fn new(chart: &SharedChart, charts: &[Option<SharedChart>], meanings: &mut Meanings) -> Self {
        let mut role = Self { chart: Some(chart.clone()), ..Self::default() };
        for state in chart.states() {
            let script = role.state_script(chart, state, meanings);
            role.states.push(script);
        }
        for words in chart.all_words() {
            let action = Phrase::read("action", ACTIONS, words, &meanings.names).ok();
            let guard = Phrase::read("guard", GUARDS, words, &meanings.names).ok();
            role.deeds.push(action.map(|phrase| meanings.deed(&phrase)));
            role.questions.push(guard.and_then(|phrase| question(&phrase, charts, meanings)));
        }
        let is_polled =
            |arrow| chart.arrow(arrow).signals.is_empty() && !chart.arrow(arrow).guards.is_empty();
        role.asks_all_the_time = chart.arrows().any(is_polled);
        role.hears.sort();
        role.hears.dedup();
        role
    }

    fn state_script(
        &mut self,
        chart: &Statechart,
        id: StateId,
        meanings: &mut Meanings,
    ) -> StateScript {
        let state = chart.state(id);
        let activities = Part::Activities.phrases(state, &meanings.names);
        let motions = activities.iter().map(|phrase| meanings.motion(phrase)).collect();
        let mut script = StateScript { motions, ..StateScript::default() };
        for (place, arrow) in chart.arrows_from(id).enumerate() {
            for phrase in Part::Signals(place).phrases(state, &meanings.names) {
                let signal = chart.signal(&phrase.to_string());
                match meanings.cause(&phrase) {
                    Cause::After(ticks) => {
                        let repeats = chart.targets(arrow).is_empty();
                        script.watches.push(Watch::Timer { ticks, arrow, repeats });
                    }
                    Cause::Sight(sight) => script.watches.push(Watch::Sight(sight, signal)),
                    Cause::Feeling(feeling) => script.feels.push((feeling, signal)),
                    Cause::Hear(message) => self.hears.push((message, signal)),
                    Cause::Done => {}
                }
            }
        }
        script
    }
}

fn question(
    phrase: &Phrase,
    charts: &[Option<SharedChart>],
    meanings: &Meanings,
) -> Option<Question> {
    if phrase.verb.word == "counter" {
        return Some(Question::Counter(meanings.counter_test(phrase)));
    }
    let kind = phrase.kind_meant(&meanings.names);
    let state = charts[kind].as_ref()?.find(phrase.value_of(Slot::State)?)?.index();
    Some(Question::Census { kind, state, wanted: phrase.verb.word == "any" })
}
