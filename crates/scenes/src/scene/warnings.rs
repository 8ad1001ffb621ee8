//! What is likely to be a mistake in a scene that runs.

use std::collections::BTreeSet;

use glass_chart::{StateKind, Statechart};

use super::{
    data::Scene,
    parts::{Part, PhraseList},
};
use crate::words::{Phrase, Slot};

/// Something that is likely to be a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The place of the kind that it is about.
    pub kind: usize,
    /// The state to look at.
    pub state: String,
    /// What is wrong, as a sentence.
    pub text: String,
}

/// Each verb that is used, with the kind that uses it and with its values.
struct Uses<'a>(BTreeSet<(&'static str, usize, &'a [String])>);

impl<'a> Uses<'a> {
    fn of_verb(&self, verb: &'static str) -> impl Iterator<Item = (usize, &'a [String])> {
        let from_verb = self.0.range((verb, 0, &[][..])..);
        from_verb
            .take_while(move |(used, ..)| *used == verb)
            .map(|(_, kind, values)| (*kind, *values))
    }

    fn anyone_has(&self, verb: &'static str, first_value: &str) -> bool {
        self.of_verb(verb).any(|(_, values)| values[0] == first_value)
    }

    fn kind_has(&self, kind: usize, verb: &'static str) -> bool {
        self.of_verb(verb).any(|(user, _)| user == kind)
    }
}

impl Scene {
    /// A state that nothing reaches, a signal that nothing sends, a loop that never settles.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (kind, data) in self.kinds.iter().enumerate() {
            if let Ok(chart) = Statechart::new(data.chart.clone()) {
                warnings.extend(of_shape(kind, &chart));
            }
        }
        let lists = self.phrase_lists();
        let mut uses = Uses(BTreeSet::new());
        for list in &lists {
            uses.0.extend(list.phrases.iter().map(|it| (it.verb.word, list.kind, &it.values[..])));
        }
        for list in &lists {
            for phrase in &list.phrases {
                let text = self.why_idle(list, phrase, &uses).map(|cause| {
                    let what =
                        if matches!(list.part, Part::Signals(_)) { "waits for" } else { "has" };
                    format!("{} {what} \"{phrase}\", but {cause}.", list.state.name)
                });
                warnings.extend(text.map(|text| Warning {
                    kind: list.kind,
                    state: list.state.name.clone(),
                    text,
                }));
            }
        }
        warnings
    }

    /// Why a phrase can never have an effect, if it cannot.
    fn why_idle(&self, list: &PhraseList, phrase: &Phrase, uses: &Uses) -> Option<String> {
        let own = &self.kinds[list.kind];
        let last = phrase.values.last().map_or("", String::as_str);
        let lacks = |verb| !uses.kind_has(list.kind, verb);
        let never_moves =
            || ["move", "chase", "flee", "wander", "follow", "fall"].into_iter().all(lacks);
        let is_absent = |kind: &&str| {
            self.find_kind(kind).is_some_and(|it| self.kinds[it].places.is_empty())
                && !uses.anyone_has("spawn", kind)
        };
        let cause = match phrase.verb.word {
            "hear" => {
                let is_told = uses.of_verb("tell").any(|(_, values)| values == [own.name(), last]);
                (!is_told && !uses.anyone_has("send", last))
                    .then(|| format!("nothing sends {last}"))
            }
            "send" | "tell" => {
                (!uses.anyone_has("hear", last)).then(|| format!("no arrow waits to hear {last}"))
            }
            "counter" => {
                let counter = &phrase.values[0];
                let is_changed =
                    uses.anyone_has("count", counter) || uses.anyone_has("set", counter);
                (!is_changed).then(|| format!("nothing changes {counter}"))
            }
            "lap" => lacks("circle").then(|| "no state circles".to_owned()),
            "jump" | "landed" | "airborne" => lacks("fall").then(|| "no state falls".to_owned()),
            "edge" | "bump" if never_moves() => Some("no state moves".to_owned()),
            "bump" => {
                self.kinds.iter().all(|kind| !kind.is_solid).then(|| "nothing is solid".to_owned())
            }
            "done" => {
                let is_end = |state: &glass_chart::State| {
                    state.kind == StateKind::Final && state.parent.is_some()
                };
                (!own.chart.states.iter().any(is_end))
                    .then(|| format!("{last} has no final state inside it"))
            }
            _ => None,
        };
        let absent =
            phrase.value_of(Slot::Kind).filter(|_| phrase.verb.word != "spawn").filter(is_absent);
        cause.or(absent.map(|kind| format!("no {kind} is ever on the field")))
    }
}

fn of_shape(kind: usize, chart: &Statechart) -> Vec<Warning> {
    let name = |state| chart.state(state).name.clone();
    let mut warnings = Vec::new();
    if let Some(round) = chart.endless_loop() {
        let names: Vec<_> = round.iter().copied().take(12).map(name).collect();
        let text = format!(
            "The loop {} never settles. Give one of its arrows a signal.",
            names.join(" → ")
        );
        warnings.push(Warning { kind, state: name(round[0]), text });
    }
    let unreachable = chart.unreachable();
    for &state in &unreachable {
        // What is inside such a state goes without saying.
        if chart.parent(state).is_none_or(|parent| unreachable.binary_search(&parent).is_err()) {
            let text = format!("Nothing leads to {}.", name(state));
            warnings.push(Warning { kind, state: name(state), text });
        }
    }
    warnings
}
