//! What a trial can do to a scene, and what it can expect of it.

use glass_kit::prelude::{Vec2, vec2};

use crate::words::{
    COMPARISON, COUNT, Colour, Comparison, DISTANCE, Direction, KEY, Key, Names, Number, Phrase,
    Slot, TICKS, Verb,
};

const fn coordinate(name: &'static str) -> Slot {
    Slot::Number(Number { name, usual: 0.0, min: -1e5, max: 1e5, step: 1.0, is_whole: false })
}

const STEPS: &[Verb] = &[
    Verb::new("wait", "lets time pass", &[TICKS]),
    Verb::new("press", "puts a key down", &[KEY]),
    Verb::new("release", "lets it up", &[KEY]),
    Verb::new("tap", "does both, in one tick", &[KEY]),
    Verb::new("mash", "presses keys at random from now on", &[]),
    Verb::new(
        "put",
        "moves a kind's actors to a place",
        &[Slot::Kind, coordinate("x"), coordinate("y")],
    ),
    Verb::new("bring", "moves them to one of another kind", &[Slot::Kind, Slot::Kind]),
    Verb::new("within", "a fact must come true in time", &[TICKS, Slot::Text]),
    Verb::new("for", "a fact must stay true", &[TICKS, Slot::Text]),
];

const FACTS: &[Verb] = &[
    Verb::new("moving", "", &[Slot::Kind, Slot::Choice("direction", Direction::WORDS)]),
    Verb::new("still", "", &[Slot::Kind]),
    Verb::new("at", "", &[Slot::Kind, coordinate("x"), coordinate("y"), DISTANCE]),
    Verb::new("near", "", &[Slot::Kind, Slot::Kind, DISTANCE]),
    Verb::new("shown", "", &[Slot::Kind]),
    Verb::new("hidden", "", &[Slot::Kind]),
    Verb::new("colour", "", &[Slot::Kind, Slot::Choice("colour", Colour::WORDS)]),
    Verb::new("none", "", &[Slot::Kind]),
    Verb::new("counter", "", &[Slot::Counter, COMPARISON, COUNT]),
    Verb::new("score", "", &[COMPARISON, COUNT]),
    Verb::new("won", "", &[]),
    Verb::new("lost", "", &[]),
    Verb::new("playing", "", &[]),
    Verb::new("arrows", "", &[COUNT]),
    Verb::new("machines", "", &[COUNT]),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Wait(u32),
    Press(Key),
    Release(Key),
    Tap(Key),
    Mash,
    Put(String, Vec2),
    Bring(String, String),
    Within(u32, Fact),
    For(u32, Fact),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// So of every actor of a kind.
    Each(String, Trait),
    None(String),
    Counter(String, Comparison, i64),
    Score(Comparison, i64),
    Won,
    Lost,
    Playing,
    /// At least so many different arrows have been taken.
    Arrows(usize),
    /// The machines of at least so many kinds have changed state.
    Machines(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    Moving(Direction),
    Still,
    At(Vec2, f32),
    Near(String, f32),
    Shown,
    Hidden,
    Coloured(Colour),
}

impl Step {
    pub fn read(typed: &str, names: &Names) -> Result<Self, String> {
        let phrase = Phrase::read("step", STEPS, typed, names)?;
        let name = |slot: usize| phrase.values[slot].clone();
        let ticks = || phrase.number(0) as u32;
        Ok(match phrase.verb.word {
            "wait" => Self::Wait(ticks()),
            "press" => Self::Press(phrase.choice(0, Key::ALL)),
            "release" => Self::Release(phrase.choice(0, Key::ALL)),
            "tap" => Self::Tap(phrase.choice(0, Key::ALL)),
            "mash" => Self::Mash,
            "put" => Self::Put(name(0), vec2(phrase.number(1), phrase.number(2))),
            "bring" => Self::Bring(name(0), name(1)),
            "within" => Self::Within(ticks(), Fact::read(&phrase.values[1], names)?),
            "for" => Self::For(ticks(), Fact::read(&phrase.values[1], names)?),
            other => unreachable!("{other} is not among the steps"),
        })
    }

    /// The most that it can take.
    pub fn ticks(&self) -> u32 {
        match self {
            Self::Wait(ticks) | Self::Within(ticks, _) | Self::For(ticks, _) => *ticks,
            _ => 1,
        }
    }
}

impl Fact {
    fn read(typed: &str, names: &Names) -> Result<Self, String> {
        let phrase = Phrase::read("fact", FACTS, typed, names)?;
        let name = |slot: usize| phrase.values[slot].clone();
        let each = |what| Self::Each(name(0), what);
        Ok(match phrase.verb.word {
            "moving" => each(Trait::Moving(phrase.choice(1, Direction::ALL))),
            "still" => each(Trait::Still),
            "at" => each(Trait::At(vec2(phrase.number(1), phrase.number(2)), phrase.number(3))),
            "near" => each(Trait::Near(name(1), phrase.number(2))),
            "shown" => each(Trait::Shown),
            "hidden" => each(Trait::Hidden),
            "colour" => each(Trait::Coloured(phrase.choice(1, Colour::ALL))),
            "none" => Self::None(name(0)),
            "counter" => {
                Self::Counter(name(0), phrase.choice(1, Comparison::ALL), phrase.number(2) as i64)
            }
            "score" => Self::Score(phrase.choice(0, Comparison::ALL), phrase.number(1) as i64),
            "won" => Self::Won,
            "lost" => Self::Lost,
            "playing" => Self::Playing,
            "arrows" => Self::Arrows(phrase.number(0) as usize),
            "machines" => Self::Machines(phrase.number(0) as usize),
            other => unreachable!("{other} is not among the facts"),
        })
    }
}
