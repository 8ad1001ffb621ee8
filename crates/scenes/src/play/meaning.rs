//! What each phrase means, with numbers in place of names.

use std::sync::Arc;

use glass_kit::prelude::{Sound, Vec2};

use crate::words::{Colour, Comparison, Direction, Key, Names, Phrase, Side, Slot, Steering};

/// A place among the scene's kinds.
pub type KindId = usize;
/// A place among the messages that the scene names.
pub type MessageId = usize;

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Move(Direction, f32),
    /// By this rotation.
    Turn(Vec2),
    Circle {
        radius: f32,
        ticks: u32,
    },
    Chase(KindId, f32),
    Flee(KindId, f32),
    Wander(f32),
    Follow(Steering, f32),
    Fall(f32),
    Wait,
}

#[derive(Clone, Debug)]
pub enum Deed {
    Colour(Colour),
    Hide,
    Show,
    Send(Option<KindId>, MessageId),
    Count(usize, i32),
    Set(usize, i32),
    Score(i64),
    Sound(Sound),
    Say(Arc<str>),
    Spawn(KindId),
    Vanish,
    Jump(f32),
    Face(Direction),
    Turn(Vec2),
    Home,
    Win,
    Lose,
    Restart,
}

/// What an actor can notice before it moves.
#[derive(Clone, Copy, Debug)]
pub enum Sight {
    Key(Key),
    Release(Key),
    Touch(KindId),
    Near(KindId, f32),
    Far(KindId, f32),
    Counter(CounterTest),
    None(KindId),
}

/// What it notices by moving.
#[derive(Clone, Copy, Debug)]
pub enum Feeling {
    Edge(Side),
    Bump(Side),
    Landed,
    Airborne,
    Lap,
}

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    After(u32),
    Sight(Sight),
    Feeling(Feeling),
    Hear(MessageId),
    /// The chart raises it by itself.
    Done,
}

#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// Whether it is `wanted` that some actor of a kind is in the state at this place in its chart.
    Census {
        kind: KindId,
        state: usize,
        wanted: bool,
    },
    Counter(CounterTest),
}

#[derive(Clone, Copy, Debug)]
pub struct CounterTest {
    counter: usize,
    comparison: Comparison,
    mark: i32,
}

impl CounterTest {
    pub fn holds(self, counters: &[i32]) -> bool {
        self.comparison.holds(counters[self.counter].into(), self.mark.into())
    }
}

/// Turns names into numbers. Every phrase that it is given has been checked against `names`.
pub struct Meanings {
    pub names: Names,
    pub messages: Vec<String>,
}

fn rotation(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

impl Meanings {
    fn kind(&self, phrase: &Phrase) -> KindId {
        phrase.kind_meant(&self.names)
    }

    fn counter(&self, phrase: &Phrase) -> usize {
        self.names.counters.iter().position(|name| *name == phrase.values[0]).unwrap_or(0)
    }

    fn message(&mut self, phrase: &Phrase) -> MessageId {
        let name = phrase.value_of(Slot::Message).unwrap_or_default();
        self.messages.iter().position(|known| known == name).unwrap_or_else(|| {
            self.messages.push(name.to_owned());
            self.messages.len() - 1
        })
    }

    pub fn counter_test(&self, phrase: &Phrase) -> CounterTest {
        let comparison = phrase.choice(1, Comparison::ALL);
        CounterTest { counter: self.counter(phrase), comparison, mark: phrase.number(2) as i32 }
    }

    pub fn motion(&self, phrase: &Phrase) -> Motion {
        match phrase.verb.word {
            "move" => Motion::Move(phrase.choice(0, Direction::ALL), phrase.number(1)),
            "turn" => Motion::Turn(rotation(phrase.number(0))),
            "circle" => Motion::Circle { radius: phrase.number(0), ticks: phrase.number(1) as u32 },
            "chase" => Motion::Chase(self.kind(phrase), phrase.number(1)),
            "flee" => Motion::Flee(self.kind(phrase), phrase.number(1)),
            "wander" => Motion::Wander(phrase.number(0)),
            "follow" => Motion::Follow(phrase.choice(0, Steering::ALL), phrase.number(1)),
            "fall" => Motion::Fall(phrase.number(0)),
            "wait" => Motion::Wait,
            other => unreachable!("{other} is not among the activities"),
        }
    }

    pub fn deed(&mut self, phrase: &Phrase) -> Deed {
        match phrase.verb.word {
            "colour" => Deed::Colour(phrase.choice(0, Colour::ALL)),
            "hide" => Deed::Hide,
            "show" => Deed::Show,
            "send" => Deed::Send(None, self.message(phrase)),
            "tell" => Deed::Send(Some(self.kind(phrase)), self.message(phrase)),
            "count" => Deed::Count(self.counter(phrase), phrase.number(1) as i32),
            "set" => Deed::Set(self.counter(phrase), phrase.number(1) as i32),
            "score" => Deed::Score(phrase.number(0) as i64),
            "sound" => Deed::Sound(phrase.choice(0, Sound::ALL)),
            "say" => Deed::Say(phrase.values[0].as_str().into()),
            "spawn" => Deed::Spawn(self.kind(phrase)),
            "vanish" => Deed::Vanish,
            "jump" => Deed::Jump(phrase.number(0)),
            "face" => Deed::Face(phrase.choice(0, Direction::ALL)),
            "turn" => Deed::Turn(rotation(phrase.number(0))),
            "home" => Deed::Home,
            "win" => Deed::Win,
            "lose" => Deed::Lose,
            "restart" => Deed::Restart,
            other => unreachable!("{other} is not among the actions"),
        }
    }

    pub fn cause(&mut self, phrase: &Phrase) -> Cause {
        match phrase.verb.word {
            "after" => Cause::After(phrase.number(0) as u32),
            "key" => Cause::Sight(Sight::Key(phrase.choice(0, Key::ALL))),
            "release" => Cause::Sight(Sight::Release(phrase.choice(0, Key::ALL))),
            "touch" => Cause::Sight(Sight::Touch(self.kind(phrase))),
            "near" => Cause::Sight(Sight::Near(self.kind(phrase), phrase.number(1))),
            "far" => Cause::Sight(Sight::Far(self.kind(phrase), phrase.number(1))),
            "counter" => Cause::Sight(Sight::Counter(self.counter_test(phrase))),
            "none" => Cause::Sight(Sight::None(self.kind(phrase))),
            "edge" => Cause::Feeling(Feeling::Edge(phrase.choice(0, Side::ALL))),
            "bump" => Cause::Feeling(Feeling::Bump(phrase.choice(0, Side::ALL))),
            "landed" => Cause::Feeling(Feeling::Landed),
            "airborne" => Cause::Feeling(Feeling::Airborne),
            "lap" => Cause::Feeling(Feeling::Lap),
            "hear" => Cause::Hear(self.message(phrase)),
            "done" => Cause::Done,
            other => unreachable!("{other} is not among the signals"),
        }
    }
}
