//! Every verb, with what follows it.

use super::{
    choices::{Colour, Comparison, Direction, Key, Side, Steering},
    phrase::{Number, Slot, Verb},
};

const fn decimal(name: &'static str, usual: f32, min: f32, max: f32, step: f32) -> Slot {
    Slot::Number(Number { name, usual, min, max, step, is_whole: false })
}

const fn whole(name: &'static str, usual: f32, min: f32, max: f32, step: f32) -> Slot {
    Slot::Number(Number { name, usual, min, max, step, is_whole: true })
}

const SPEED: Slot = decimal("speed", 2.0, 0.0, 100.0, 0.5);
pub const TICKS: Slot = whole("ticks", 60.0, 1.0, 1e6, 10.0);
pub const DISTANCE: Slot = whole("distance", 80.0, 0.0, 1e5, 10.0);
pub const COUNT: Slot = whole("number", 1.0, -1e6, 1e6, 1.0);
const DIRECTION: Slot = Slot::Choice("direction", Direction::WORDS);
const SIDE: Slot = Slot::Choice("side", Side::WORDS);
pub const KEY: Slot = Slot::Choice("key", Key::WORDS);
pub const COMPARISON: Slot = Slot::Choice("comparison", Comparison::WORDS);
const IN: Slot = Slot::Choice("word", &["in"]);

/// What an actor keeps doing while it is in a state.
pub const ACTIVITIES: &[Verb] = &[
    Verb::new("move", "goes one way, so many pixels a tick", &[DIRECTION, SPEED]),
    Verb::new(
        "turn",
        "turns clockwise in each tick",
        &[decimal("degrees", 3.0, -180.0, 180.0, 1.0)],
    ),
    Verb::new(
        "circle",
        "goes round a circle in so many ticks",
        &[whole("radius", 40.0, 1.0, 1e4, 5.0), whole("ticks", 200.0, 1.0, 1e6, 10.0)],
    ),
    Verb::new("chase", "goes towards the nearest of a kind", &[Slot::Kind, SPEED]),
    Verb::new("flee", "goes away from the nearest of a kind", &[Slot::Kind, SPEED]),
    Verb::new("wander", "goes this way and that", &[SPEED]),
    Verb::new(
        "follow",
        "goes where the arrow keys say",
        &[Slot::Choice("keys", Steering::WORDS), SPEED],
    ),
    Verb::new("fall", "is pulled down, ever faster", &[decimal("gravity", 0.4, 0.0, 10.0, 0.1)]),
    Verb::new("wait", "does nothing", &[]),
];

/// What an actor does once: on entering a state, on leaving it, or on an arrow.
pub const ACTIONS: &[Verb] = &[
    Verb::new("colour", "changes its colour", &[Slot::Choice("colour", Colour::WORDS)]),
    Verb::new("hide", "is not seen, and touches nothing", &[]),
    Verb::new("show", "is seen again", &[]),
    Verb::new("send", "sends a message that all can hear", &[Slot::Message]),
    Verb::new("tell", "sends a message to one kind", &[Slot::Kind, Slot::Message]),
    Verb::new("count", "adds to a counter", &[Slot::Counter, COUNT]),
    Verb::new("set", "sets a counter", &[Slot::Counter, COUNT]),
    Verb::new("score", "adds to the score", &[whole("points", 10.0, -1e6, 1e6, 10.0)]),
    Verb::new("sound", "plays a sound", &[Slot::Sound]),
    Verb::new("say", "shows words, until it leaves the state", &[Slot::Text]),
    Verb::new("spawn", "makes a new actor where it stands", &[Slot::Kind]),
    Verb::new("vanish", "is gone for good", &[]),
    Verb::new("jump", "leaps up, if it also falls", &[decimal("speed", 8.0, 0.0, 100.0, 0.5)]),
    Verb::new("face", "faces one way", &[DIRECTION]),
    Verb::new("turn", "turns clockwise", &[decimal("degrees", 180.0, -360.0, 360.0, 15.0)]),
    Verb::new("home", "goes back to where it began", &[]),
    Verb::new("win", "wins the game", &[]),
    Verb::new("lose", "loses the game", &[]),
    Verb::new("restart", "starts the scene again", &[]),
];

/// What an arrow can wait for.
pub const SIGNALS: &[Verb] = &[
    Verb::new("after", "its state is so many ticks old", &[TICKS]),
    Verb::new("key", "a key goes down", &[KEY]),
    Verb::new("release", "a key comes up", &[KEY]),
    Verb::new("edge", "it runs into the edge of the field", &[SIDE]),
    Verb::new("touch", "it touches one of a kind", &[Slot::Kind]),
    Verb::new("near", "one of a kind is near", &[Slot::Kind, DISTANCE]),
    Verb::new("far", "none of a kind is near", &[Slot::Kind, DISTANCE]),
    Verb::new("hear", "an actor has sent a message", &[Slot::Message]),
    Verb::new("counter", "a counter passes a test", &[Slot::Counter, COMPARISON, COUNT]),
    Verb::new("none", "none of a kind is left", &[Slot::Kind]),
    Verb::new("bump", "it runs into something solid", &[SIDE]),
    Verb::new("landed", "it falls, and stands on something", &[]),
    Verb::new("airborne", "it falls, and stands on nothing", &[]),
    Verb::new("lap", "it has gone once round its circle", &[]),
    Verb::new("done", "a state has reached its final state", &[Slot::State]),
];

/// What must be so for an arrow to be taken.
pub const GUARDS: &[Verb] = &[
    Verb::new("any", "one of a kind is in a state", &[Slot::Kind, IN, Slot::State]),
    Verb::new("no", "none of a kind is in a state", &[Slot::Kind, IN, Slot::State]),
    Verb::new("counter", "a counter passes a test", &[Slot::Counter, COMPARISON, COUNT]),
    Verb::new("in", "it is in a state", &[Slot::State]),
    Verb::new("not", "it is not in a state", &[IN, Slot::State]),
];
