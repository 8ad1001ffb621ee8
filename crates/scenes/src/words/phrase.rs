//! A verb, and a value for each of its slots.

use std::fmt;

use glass_kit::{Unknown, cue::Sound, document::tidied};

/// The longest name of a kind, a counter or a message.
pub const MOST_NAME_LETTERS: usize = 24;
const MOST_TEXT_LETTERS: usize = 60;
/// A chart knows `done STATE` by this name.
const DONE: &str = "done.state.";

/// The first word of a phrase.
#[derive(Debug, PartialEq)]
pub struct Verb {
    /// The word.
    pub word: &'static str,
    /// What it means.
    pub about: &'static str,
    /// What follows it.
    pub slots: &'static [Slot],
}

/// What one word after a verb can be. A state or a text comes last, and may be several words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// What it is called, and the words to choose from.
    Choice(&'static str, &'static [&'static str]),
    /// A number.
    Number(Number),
    /// A kind of actor in the scene.
    Kind,
    /// A counter of the scene.
    Counter,
    /// Any name.
    Message,
    /// A sound from the arcade's bank.
    Sound,
    /// A state of the kind that the phrase names, or else of the actor's own.
    State,
    /// Any words.
    Text,
}

/// What a number may be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Number {
    pub name: &'static str,
    pub usual: f32,
    pub min: f32,
    pub max: f32,
    /// What the editor's buttons add or take away.
    pub step: f32,
    pub is_whole: bool,
}

/// What a scene has that phrases can name.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// Each kind, with its states.
    pub kinds: Vec<(String, Vec<String>)>,
    /// The counters.
    pub counters: Vec<String>,
    /// The place of the kind whose chart the phrase is in.
    pub own: usize,
}

/// A phrase whose every word has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    /// Its verb.
    pub verb: &'static Verb,
    /// One for each of the verb's slots, in its usual spelling.
    pub values: Vec<String>,
}

impl Verb {
    pub(crate) const fn new(
        word: &'static str,
        about: &'static str,
        slots: &'static [Slot],
    ) -> Self {
        Self { word, about, slots }
    }

    /// Such as `move DIRECTION SPEED`.
    pub fn pattern(&self) -> String {
        let slot = |slot: &Slot| match slot {
            Slot::Choice(_, [only]) => (*only).to_owned(),
            _ => slot.name().to_uppercase(),
        };
        [self.word.to_owned()]
            .into_iter()
            .chain(self.slots.iter().map(slot))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Slot {
    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Choice(name, _) | Self::Number(Number { name, .. }) => name,
            Self::Kind => "kind",
            Self::Counter => "counter",
            Self::Message => "message",
            Self::Sound => "sound",
            Self::State => "state",
            Self::Text => "words",
        }
    }

    /// The words that it can be, where there is a list of them. `kind` is the one whose states count.
    pub fn choices(self, names: &Names, kind: usize) -> Vec<&str> {
        match self {
            Self::Choice(_, words) => words.to_vec(),
            Self::Kind => names.kinds.iter().map(|(name, _)| name.as_str()).collect(),
            Self::Counter => names.counters.iter().map(String::as_str).collect(),
            Self::Sound => Sound::ALL.iter().map(|sound| sound.name()).collect(),
            Self::State => {
                names.kinds.get(kind).into_iter().flat_map(|it| &it.1).map(String::as_str).collect()
            }
            Self::Number(_) | Self::Message | Self::Text => Vec::new(),
        }
    }

    /// A value as it was typed, in its usual spelling.
    pub fn read(self, typed: &str, names: &Names, kind: usize) -> Result<String, String> {
        match self {
            Self::Number(number) => number.read(typed).map(|number| number.to_string()),
            Self::Message => plain_name("message", typed),
            Self::Text if (1..=MOST_TEXT_LETTERS).contains(&typed.chars().count()) => {
                Ok(typed.to_owned())
            }
            Self::Text => Err(format!("an actor can say 1 to {MOST_TEXT_LETTERS} letters")),
            _ => {
                let choices = self.choices(names, kind);
                let lowered = british(&typed.to_lowercase()).to_owned();
                let found = choices.iter().find(|choice| **choice == typed);
                let found =
                    found.or_else(|| choices.iter().find(|it| it.to_lowercase() == lowered));
                let unknown =
                    || Unknown::among(self.name(), typed, choices.iter().copied()).to_string();
                found.map(|choice| (*choice).to_owned()).ok_or_else(unknown)
            }
        }
    }
}

impl Number {
    /// The whole steps just below and above `value`, within its range.
    pub fn neighbours(self, value: f32) -> [f32; 2] {
        let steps = value / self.step;
        // By way of thousandths, so that three tenths are 0.3. Adding zero turns -0 into 0.
        [(steps - 0.01).floor(), (steps + 0.01).ceil()].map(|steps| {
            ((steps * self.step * 1000.0).round() / 1000.0).clamp(self.min, self.max) + 0.0
        })
    }

    /// The number that was typed, if it is one that this may be.
    pub fn read(self, typed: &str) -> Result<f32, String> {
        let Self { name, min, max, is_whole, .. } = self;
        let number = typed.trim().replace('−', "-").parse::<f32>().ok();
        let number =
            number.filter(|it| (min..=max).contains(it) && (it.fract() == 0.0 || !is_whole));
        let whole = if is_whole { "whole " } else { "" };
        // Adding zero turns -0 into 0.
        number.map(|it| it + 0.0).ok_or_else(|| {
            format!("{name} must be a {whole}number from {min} to {max}, not {typed:.20}")
        })
    }
}

fn british(word: &str) -> &str {
    match word {
        "color" => "colour",
        "gray" => "grey",
        _ => word,
    }
}

/// The name of a kind, a counter or a message: one word, in small letters.
pub fn plain_name(of_what: &str, typed: &str) -> Result<String, String> {
    let name = tidied(typed).to_lowercase();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    if is_plain && (1..=MOST_NAME_LETTERS).contains(&name.chars().count()) {
        return Ok(name);
    }
    Err(format!(
        "the name of a {of_what} is one word of up to {MOST_NAME_LETTERS} letters, digits, _ and -, not {:?}",
        typed.chars().take(40).collect::<String>()
    ))
}

impl Phrase {
    /// Reads a phrase that begins with one of `verbs`, each of which is a `what`.
    pub fn read(
        what: &'static str,
        verbs: &'static [Verb],
        typed: &str,
        names: &Names,
    ) -> Result<Self, String> {
        let typed =
            typed.strip_prefix(DONE).map_or(typed.to_owned(), |state| format!("done {state}"));
        let (first, mut rest) = first_word(&typed);
        let found =
            Unknown::find(what, british(&first.to_lowercase()), verbs.iter().map(|verb| verb.word));
        let verb = &verbs[found.map_err(|unknown| unknown.to_string())?];
        let mut phrase = Self { verb, values: Vec::new() };
        for slot in verb.slots {
            let (word, after) = if matches!(slot, Slot::State | Slot::Text) {
                (rest, "")
            } else {
                first_word(rest)
            };
            if word.is_empty() {
                return Err(format!(
                    "{typed:?} lacks its {}; write {}",
                    slot.name(),
                    verb.pattern()
                ));
            }
            phrase.values.push(slot.read(word, names, phrase.kind_meant(names))?);
            rest = after;
        }
        let is_only_a_unit =
            verb.slots.last().is_some_and(|slot| slot.name().eq_ignore_ascii_case(rest));
        if !rest.is_empty() && !is_only_a_unit {
            return Err(format!(
                "{:?} is too much; write {}",
                rest.chars().take(40).collect::<String>(),
                verb.pattern()
            ));
        }
        Ok(phrase)
    }

    /// The place of the kind whose states the phrase speaks of.
    pub fn kind_meant(&self, names: &Names) -> usize {
        let named = self
            .value_of(Slot::Kind)
            .and_then(|kind| names.kinds.iter().position(|it| it.0 == kind));
        named.unwrap_or(names.own)
    }

    /// The value of its first slot of this sort.
    pub fn value_of(&self, slot: Slot) -> Option<&str> {
        let place = self.verb.slots.iter().position(|own| *own == slot)?;
        self.values.get(place).map(String::as_str)
    }

    /// The number in a slot.
    pub(crate) fn number(&self, slot: usize) -> f32 {
        self.values[slot].parse().unwrap_or_default()
    }

    /// The one of `all` whose word is in a slot that chooses among them.
    pub(crate) fn choice<T: Copy>(&self, slot: usize, all: &[T]) -> T {
        let no_names = Names::default();
        let words = self.verb.slots[slot].choices(&no_names, 0);
        all[words.iter().position(|word| *word == self.values[slot]).unwrap_or(0)]
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.verb.word == "done" {
            return write!(f, "{DONE}{}", self.values.concat());
        }
        f.write_str(self.verb.word)?;
        self.values.iter().try_for_each(|value| write!(f, " {value}"))
    }
}
