//! The lists of phrases in a chart, all reached in one way.

use glass_chart::{Action, Guard, State, read::guard_on_state};

use super::data::Scene;
use crate::words::{ACTIONS, ACTIVITIES, GUARDS, Names, Phrase, SIGNALS, Verb};

/// One of a state's lists of phrases. A number is the place of an arrow among the state's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// What is done on entering it.
    Entry,
    /// What is kept doing in it.
    Activities,
    /// What is done on leaving it.
    Exit,
    /// What is done on the way to the state that it starts in.
    Start,
    /// What an arrow waits for.
    Signals(usize),
    /// What must be so for it.
    Guards(usize),
    /// What is done on it.
    Actions(usize),
}

/// A list of phrases, with the state that has it.
pub struct PhraseList<'a> {
    /// The place of its kind in the scene.
    pub kind: usize,
    /// Its state.
    pub state: &'a State,
    /// Which of the state's lists it is.
    pub part: Part,
    /// The phrases.
    pub phrases: Vec<Phrase>,
}

impl Part {
    /// All that a state has.
    pub(crate) fn all_of(state: &State) -> Vec<Self> {
        let of_arrow = |arrow| [Self::Signals(arrow), Self::Guards(arrow), Self::Actions(arrow)];
        let own = [Self::Entry, Self::Activities, Self::Exit, Self::Start];
        own.into_iter().chain((0..state.arrows.len()).flat_map(of_arrow)).collect()
    }

    /// The verbs that its phrases may begin with.
    pub fn verbs(self) -> &'static [Verb] {
        match self {
            Self::Activities => ACTIVITIES,
            Self::Signals(_) => SIGNALS,
            Self::Guards(_) => GUARDS,
            Self::Entry | Self::Exit | Self::Start | Self::Actions(_) => ACTIONS,
        }
    }

    /// Its phrases, as text.
    pub fn words(self, state: &State) -> Vec<String> {
        fn spelt(list: &[impl ToString]) -> Vec<String> {
            list.iter().map(ToString::to_string).collect()
        }
        let arrow = |place: usize| state.arrows.get(place);
        match self {
            Self::Entry => spelt(&state.entry),
            Self::Activities => state.activities.clone(),
            Self::Exit => spelt(&state.exit),
            Self::Start => spelt(&state.initial_actions),
            Self::Signals(place) => arrow(place).map_or(Vec::new(), |it| it.signals.clone()),
            Self::Guards(place) => arrow(place).map_or(Vec::new(), |it| spelt(&it.guards)),
            Self::Actions(place) => arrow(place).map_or(Vec::new(), |it| spelt(&it.actions)),
        }
    }

    /// Its phrases.
    pub fn phrases(self, state: &State, names: &Names) -> Vec<Phrase> {
        let read = |words: &String| Phrase::read("phrase", self.verbs(), words, names).ok();
        self.words(state).iter().filter_map(read).collect()
    }

    /// Puts these in place of its phrases.
    pub fn set(self, state: &mut State, phrases: &[Phrase]) {
        let words = phrases.iter().map(Phrase::to_string);
        let actions = words.clone().map(Action::Do);
        match self {
            Self::Entry => state.entry = actions.collect(),
            Self::Activities => state.activities = words.collect(),
            Self::Exit => state.exit = actions.collect(),
            Self::Start => state.initial_actions = actions.collect(),
            Self::Signals(place) => state.arrows[place].signals = words.collect(),
            Self::Guards(place) => {
                let guard = |words: String| guard_on_state(&words).unwrap_or(Guard::Ask(words));
                state.arrows[place].guards = words.map(guard).collect();
            }
            Self::Actions(place) => state.arrows[place].actions = actions.collect(),
        }
    }
}

impl Scene {
    /// Every list of phrases in every chart.
    pub fn phrase_lists(&self) -> Vec<PhraseList<'_>> {
        let mut names = self.names(0);
        let mut lists = Vec::new();
        for (kind, data) in self.kinds.iter().enumerate() {
            names.own = kind;
            for state in &data.chart.states {
                let list = |part: Part| PhraseList {
                    kind,
                    state,
                    part,
                    phrases: part.phrases(state, &names),
                };
                lists.extend(Part::all_of(state).into_iter().map(list));
            }
        }
        lists
    }

    /// Lets `change` alter each phrase, which it gets with the kind whose states it speaks of. Where
    /// it says false, the phrase is dropped, and so is an arrow that is left with no signal.
    pub(super) fn change_phrases(&mut self, mut change: impl FnMut(&mut Phrase, usize) -> bool) {
        let mut names = self.names(0);
        for (place, kind) in self.kinds.iter_mut().enumerate() {
            names.own = place;
            for state in &mut kind.chart.states {
                let mut had_signals =
                    Vec::from_iter(state.arrows.iter().map(|it| !it.signals.is_empty()))
                        .into_iter();
                for part in Part::all_of(state) {
                    let mut phrases = part.phrases(state, &names);
                    phrases.retain_mut(|phrase| change(phrase, phrase.kind_meant(&names)));
                    part.set(state, &phrases);
                }
                state.arrows.retain(|arrow| had_signals.next() == Some(!arrow.signals.is_empty()));
            }
        }
    }
}
