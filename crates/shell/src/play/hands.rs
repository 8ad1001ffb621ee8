//! Which of the game's actions are held, and by what.

use bevy::prelude::*;
use glass_kit::{
    Action, Control, Gesture,
    deck::{Motion, Seat},
};

use super::{Session, time::Repeat, touch::Finger};
use crate::{
    input::Devices,
    settings::bindings::{Bindings, Owner},
    shortcuts::{AIM, ROAM},
};

/// A click this soon in a run is the second half of the double click that started it.
const DOUBLE_CLICK_TICKS: u32 = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Control(Control),
    Finger(u64),
}

#[derive(Default)]
pub(super) struct Hands {
    /// Several things may hold one action; it ends when the last lets go.
    grips: Vec<(Grip, Action)>,
    /// The controls that were down when the game came on screen have been taken up.
    has_taken_hold: bool,
    pub shortcuts: Vec<(Control, Action)>,
    pub stepping: Option<Repeat>,
    pub fingers: Vec<Finger>,
    /// On the game's screen.
    pub pointer: Option<Vec2>,
    /// Seconds for which keys or a stick have been moving the pointer.
    pub aiming: f32,
    /// The pointer is not where the system's cursor is, so it needs a mark of its own.
    pub aimed: bool,
    pub cursor: Option<Vec2>,
    pub dragging: bool,
}

impl Hands {
    pub fn holds(&self, shortcut: Action) -> bool {
        self.shortcuts.iter().any(|(_, held)| *held == shortcut)
    }

    /// The direction held among four actions: left, right, up, down.
    pub fn direction(&self, actions: &[Action]) -> Vec2 {
        let held = |index: usize| f32::from(self.holds(actions[index]));
        vec2(held(1) - held(0), held(3) - held(2)).normalize_or_zero()
    }

    pub fn has(&self, grip: Grip, action: Action) -> bool {
        self.grips.contains(&(grip, action))
    }

    /// Ends a grip, and returns the actions that nothing holds any more.
    fn end(&mut self, grip: Grip) -> Vec<Action> {
        let ended: Vec<_> = self.grips.extract_if(.., |(held, _)| *held == grip).collect();
        let is_free = |action: &Action| self.grips.iter().all(|(_, held)| held != action);
        ended.into_iter().map(|(_, action)| action).filter(is_free).collect()
    }
}

impl Session {
    /// The game's actions that a control does for a player.
    pub(super) fn actions_of(&self, control: Control, bindings: &Bindings) -> Vec<Action> {
        if self.deck.seat() != Seat::Player {
            return Vec::new();
        }
        bindings.done_by(Owner::Game(self.setup().game()), self.setup().actions(), control)
    }

    pub(super) fn grip(&mut self, grip: Grip, action: Action) {
        let has_just_begun =
            self.deck.motion() == Motion::Running && self.deck.end() < DOUBLE_CLICK_TICKS;
        if action.is_on_release() && has_just_begun {
            return;
        }
        self.hands.grips.push((grip, action));
        if !action.is_on_release() {
            self.deck.make(Gesture::Press(action));
        }
        self.learn(action);
    }

    pub(super) fn release(&mut self, grip: Grip) {
        for action in self.hands.end(grip) {
            if action.is_on_release() {
                self.deck.make(Gesture::Press(action));
            }
            self.deck.make(Gesture::Release(action));
        }
    }

    /// Ends a grip that the player did not mean to finish, so that it makes no click or tap.
    pub(super) fn cancel(&mut self, grip: Grip) {
        for action in self.hands.end(grip) {
            self.deck.let_go_of(action);
        }
    }

    pub(super) fn let_go(&mut self) {
        while let Some(&(grip, _)) = self.hands.grips.first() {
            self.cancel(grip);
        }
        self.hands = Hands { pointer: self.hands.pointer, aimed: self.hands.aimed, ..default() };
        self.wind(0.0);
    }

    /// Takes up the controls that are already down as the game starts or resumes.
    pub(super) fn take_hold(&mut self, devices: &Devices, bindings: &Bindings) {
        if std::mem::replace(&mut self.hands.has_taken_hold, true) {
            return;
        }
        for control in devices.unspent() {
            let grip = Grip::Control(control);
            let actions = self.actions_of(control, bindings);
            if actions.is_empty() {
                let moves = bindings.done_by(Owner::Arcade, &[AIM, ROAM].concat(), control);
                let moves = moves.into_iter().filter(|it| self.shortcuts().contains(it));
                let moves: Vec<_> = moves.map(|shortcut| (control, shortcut)).collect();
                self.hands.shortcuts.extend(moves);
            }
            for action in actions.into_iter().filter(|action| !action.is_on_release()) {
                if !self.hands.has(grip, action) {
                    self.grip(grip, action);
                }
            }
        }
    }

    /// The press that asked for the next run must not act in it as well.
    pub(super) fn spend_last_presses(&self, devices: &mut Devices) {
        for (grip, action) in &self.hands.grips {
            if let Grip::Control(control) = grip
                && self.deck.simulation().input().pressed(*action)
            {
                devices.spend(*control);
            }
        }
    }

    pub(super) fn learn(&mut self, action: Action) {
        if !self.learnt.contains(&action) {
            self.learnt.push(action);
        }
    }
}
