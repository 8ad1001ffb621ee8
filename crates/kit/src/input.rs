//! One tick's input: an ordered list of presses, releases and pointer moves.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{
    Action, Game, Mode,
    mistake::{Mistake, Mistakes},
    options::Value,
};

/// The pointer stays within this many field pixels of the origin.
pub(crate) const POINTER_LIMIT: f32 = 1e6;

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gesture {
    /// An action began.
    Press(Action),
    /// An action ended.
    Release(Action),
    /// The pointer moved to this place in the field.
    Point(Vec2),
}

/// A gesture or a change of option, in the compact form that recordings hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Press(u16),
    Release(u16),
    Point(Vec2),
    Set(u16, Box<Value>),
}

impl Event {
    /// The gesture that this is, if it is one, in a game with these actions.
    pub fn gesture(&self, actions: &[Action]) -> Option<Gesture> {
        match *self {
            Self::Press(index) => Some(Gesture::Press(actions[usize::from(index)])),
            Self::Release(index) => Some(Gesture::Release(actions[usize::from(index)])),
            Self::Point(at) => Some(Gesture::Point(at)),
            Self::Set(..) => None,
        }
    }

    /// A move to the nearest whole field pixel.
    pub fn point(at: Vec2) -> Self {
        let limit = Vec2::splat(POINTER_LIMIT);
        // Adding zero turns -0 into 0, which is what a file would bring back.
        Self::Point(at.round().clamp(-limit, limit) + Vec2::ZERO)
    }
}

/// What the player did in this tick.
#[derive(Resource, Clone, Default)]
pub struct Input {
    gestures: Vec<Gesture>,
    held: Vec<Action>,
    pub(crate) pointer: Option<Vec2>,
    /// The game whose actions the rules should ask about, and where to tell of any other.
    watch: Option<(Game, Mistakes)>,
    /// While the inspector looks on: the gestures that the rules have learnt of by asking.
    pub(crate) seen: Option<Arc<Mutex<Vec<Gesture>>>>,
}

impl Input {
    pub(crate) fn of(game: &Game, mistakes: &Mistakes) -> Self {
        Self { watch: Some((game.clone(), mistakes.clone())), ..Self::default() }
    }

    fn is_declared(&self, action: Action) -> bool {
        let Some((game, mistakes)) = &self.watch else { return true };
        let is_declared = game.all_actions().contains(&action);
        if !is_declared {
            mistakes.note(Mistake::UndeclaredAction(action.name()));
        }
        is_declared
    }

    /// Passes an answer on. If it is yes, the rules have learnt of `gesture`.
    fn tell(&self, gesture: Gesture, answer: bool) -> bool {
        if let Some(seen) = self.seen.as_ref().filter(|_| answer) {
            seen.lock().unwrap_or_else(PoisonError::into_inner).push(gesture);
        }
        answer
    }

    /// This tick's gestures in the order made, for rules where that order matters.
    pub fn gestures(&self) -> &[Gesture] {
        for gesture in &self.gestures {
            self.tell(*gesture, true);
        }
        &self.gestures
    }

    /// Whether the action is down now that this tick's gestures are made.
    pub fn held(&self, action: Action) -> bool {
        self.is_declared(action) && self.tell(Gesture::Press(action), self.held.contains(&action))
    }

    /// Whether the action began in this tick.
    pub fn pressed(&self, action: Action) -> bool {
        let press = Gesture::Press(action);
        self.is_declared(action) && self.tell(press, self.gestures.contains(&press))
    }

    /// Whether the action ended in this tick.
    pub fn released(&self, action: Action) -> bool {
        let release = Gesture::Release(action);
        self.is_declared(action) && self.tell(release, self.gestures.contains(&release))
    }

    /// Held, or tapped so quickly that it came up again within this tick.
    pub fn active(&self, action: Action) -> bool {
        self.held(action) || self.pressed(action)
    }

    /// Every action that is down.
    pub fn all_held(&self) -> &[Action] {
        for action in &self.held {
            self.tell(Gesture::Press(*action), true);
        }
        &self.held
    }

    /// Where the pointer is in the field, once it has moved. It may be outside the field.
    pub fn pointer(&self) -> Option<Vec2> {
        if let Some((game, mistakes)) = &self.watch
            && !game.modes().iter().any(Mode::has_pointer)
        {
            mistakes.note(Mistake::UndeclaredPointer);
        }
        self.pointer
    }

    pub(crate) fn start_tick(&mut self) {
        self.gestures.clear();
    }

    pub(crate) fn make(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Press(action) if !self.held(action) => self.held.push(action),
            Gesture::Press(_) => {}
            Gesture::Release(action) => self.held.retain(|held| *held != action),
            Gesture::Point(at) => self.pointer = Some(at),
        }
        self.gestures.push(gesture);
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let held: Vec<_> = self.held.iter().map(|action| action.name()).collect();
        f.debug_struct("Input").field("held", &held).field("pointer", &self.pointer).finish()
    }
}

/// An autopilot's hands. They can do what a player's can, and nothing more.
#[derive(Debug, Default)]
pub struct Hands {
    pub(crate) input: Input,
}

impl Hands {
    pub(crate) fn holding(input: &Input) -> Self {
        let held = input.held.clone();
        let pointer = input.pointer;
        Self { input: Input { held, pointer, watch: input.watch.clone(), ..Input::default() } }
    }

    /// Keeps the action down, or up, until told otherwise.
    pub fn hold(&mut self, action: Action, down: bool) {
        if !self.input.is_declared(action) {
            return;
        }
        match (self.input.held(action), down) {
            (false, true) => self.input.make(Gesture::Press(action)),
            (true, false) => self.input.make(Gesture::Release(action)),
            _ => {}
        }
    }

    /// Presses the action afresh and lets go.
    pub fn tap(&mut self, action: Action) {
        for down in [false, true, false] {
            self.hold(action, down);
        }
    }

    /// Moves the pointer.
    pub fn point(&mut self, at: Vec2) {
        if self.input.pointer != Some(at.round()) {
            self.input.make(Gesture::Point(at.round()));
        }
    }
}
