//! One tick's input: an ordered list of presses, releases and pointer moves.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{
    Action, Game, Mode, Player, Setup, Skill,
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
    Press(Player, u16),
    Release(Player, u16),
    Point(Player, Vec2),
    Set(Player, u16, Box<Value>),
}

impl Event {
    pub fn player(&self) -> Player {
        match *self {
            Self::Press(player, _)
            | Self::Release(player, _)
            | Self::Point(player, _)
            | Self::Set(player, ..) => player,
        }
    }

    /// The gesture that this is, if it is one, in a game with these actions.
    pub fn gesture(&self, actions: &[Action]) -> Option<Gesture> {
        match *self {
            Self::Press(_, index) => Some(Gesture::Press(actions[usize::from(index)])),
            Self::Release(_, index) => Some(Gesture::Release(actions[usize::from(index)])),
            Self::Point(_, at) => Some(Gesture::Point(at)),
            Self::Set(..) => None,
        }
    }

    /// A move to the nearest whole field pixel.
    pub fn point(player: Player, at: Vec2) -> Self {
        let limit = Vec2::splat(POINTER_LIMIT);
        // Adding zero turns -0 into 0, which is what a file would bring back.
        Self::Point(player, at.round().clamp(-limit, limit) + Vec2::ZERO)
    }
}

/// Gestures that the rules have learnt of by asking.
pub(crate) type Seen = Arc<Mutex<Vec<(Player, Gesture)>>>;

/// The input of a seat that the mode does not have.
static NOBODYS: Input = Input {
    player: Player::Two,
    gestures: Vec::new(),
    held: Vec::new(),
    pointer: None,
    second: None,
    watch: None,
    seen: None,
};

/// What the player did in this tick. With two, it is the first one's: ask [`Self::of`] for either.
#[derive(Resource, Clone, Default)]
pub struct Input {
    player: Player,
    gestures: Vec<Gesture>,
    held: Vec<Action>,
    pub(crate) pointer: Option<Vec2>,
    second: Option<Box<Input>>,
    /// The game whose actions the rules should ask about, and where to tell of any other.
    watch: Option<(Game, Mistakes)>,
    /// Only while the inspector looks on.
    seen: Option<Seen>,
}

impl Input {
    pub(crate) fn new(setup: &Setup, mistakes: &Mistakes) -> Self {
        let first =
            Self { watch: Some((setup.game().clone(), mistakes.clone())), ..Self::default() };
        let second = Self { player: Player::Two, ..first.clone() };
        Self { second: setup.mode().has_two_players().then(|| Box::new(second)), ..first }
    }

    /// One player's input. In a mode for one, the second player never does anything.
    pub fn of(&self, player: Player) -> &Self {
        match &self.second {
            _ if player == self.player => self,
            Some(second) => second,
            None => &NOBODYS,
        }
    }

    pub(crate) fn of_mut(&mut self, player: Player) -> &mut Self {
        match player {
            Player::One => self,
            Player::Two => self.second.as_mut().expect("the mode has a second player"),
        }
    }

    /// Whether the mode has a second player, for systems that several modes share.
    pub fn has_two_players(&self) -> bool {
        self.second.is_some()
    }

    /// Whether the action began in this tick, at the hands of either player.
    pub fn pressed_by_either(&self, action: Action) -> bool {
        Player::BOTH.into_iter().any(|player| self.of(player).pressed(action))
    }

    pub(crate) fn tell_what_is_seen(&mut self, seen: Option<Seen>) {
        if let Some(second) = &mut self.second {
            second.seen = seen.clone();
        }
        self.seen = seen;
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
            seen.lock().unwrap_or_else(PoisonError::into_inner).push((self.player, gesture));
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
        if let Some(second) = &mut self.second {
            second.start_tick();
        }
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
        let mut fields = f.debug_struct("Input");
        fields.field("held", &held).field("pointer", &self.pointer);
        if let Some(second) = &self.second {
            fields.field("player2", second);
        }
        fields.finish()
    }
}

/// An autopilot's hands. They can do what a player's can, and nothing more.
#[derive(Debug, Default)]
pub struct Hands {
    pub(crate) input: Input,
    pub(crate) skill: Skill,
}

impl Hands {
    pub(crate) fn holding(input: &Input) -> Self {
        let input = Input {
            player: input.player,
            held: input.held.clone(),
            pointer: input.pointer,
            watch: input.watch.clone(),
            ..Input::default()
        };
        Self { input, skill: Skill::Expert }
    }

    /// Whose seat they are at.
    pub fn player(&self) -> Player {
        self.input.player
    }

    /// How well they are meant to play. The weaker have lapses even if the autopilot never asks.
    pub fn skill(&self) -> Skill {
        self.skill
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
