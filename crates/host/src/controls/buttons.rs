//! Keys and buttons: which of the game's actions are held, and by what.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Mouse},
    Gesture,
    deck::Motion,
};

use super::{
    bindings::Owner,
    moves::{AIM, ROAM},
    state::{Controls, Grip, Player, Role},
};
use crate::devices::Devices;

/// A click this soon in a run is the second half of the double click that started it.
const DOUBLE_CLICK_TICKS: u32 = 20;

impl Player<'_> {
    pub(super) fn press(&mut self, control: Control) {
        let actions = Controls::actions_of(control, self.deck, self.bindings);
        if actions.is_empty() {
            self.start_moving(control);
        }
        for action in actions {
            self.grip(Grip::Control(control), action);
        }
    }

    /// Says whether the control moves the pointer or the camera.
    fn start_moving(&mut self, control: Control) -> bool {
        let aims = if self.deck.simulation().setup().mode().has_pointer() { AIM } else { &[] };
        let roams = if self.view.has_camera() { ROAM } else { &[] };
        let moves = self.bindings.done_by(Owner::Arcade, &[aims, roams].concat(), control);
        for action in &moves {
            self.controls.moves.push((control, *action));
            self.controls.note_use(*action);
        }
        !moves.is_empty()
    }

    pub(super) fn press_mouse(&mut self, button: MouseButton, cursor: Option<Vec2>) {
        let control = Mouse(button);
        let is_the_games = !Controls::actions_of(control, self.deck, self.bindings).is_empty();
        if !is_the_games && self.start_moving(control) {
            return;
        }
        match cursor {
            Some(at) if self.view.contains(at) => self.click(Grip::Control(control), button, at),
            // A cabinet that is not in the window has no place to be clicked at.
            _ if self.view.arena.is_none() => self.press(control),
            _ => {}
        }
    }

    /// A mouse button or a finger comes down on the game, at a place in the window.
    pub(super) fn click(&mut self, grip: Grip, button: MouseButton, at: Vec2) {
        let actions = Controls::actions_at(button, at, self.deck, self.view, self.bindings);
        if actions.is_empty() {
            self.controls.is_dragging = true;
            return;
        }
        self.point_at(at);
        for action in actions {
            self.grip(grip, action);
        }
    }

    /// A mouse button or a finger comes up. Sliding off the field first takes the click back.
    pub(super) fn lift(&mut self, grip: Grip, at: Vec2) {
        let grips = &self.controls.grips;
        let is_on_its_button =
            self.view.button_at(at).is_some_and(|it| grips.contains(&(grip, it)));
        if self.view.arena.is_none() || self.takes_click_at(at) || is_on_its_button {
            self.release(grip);
        } else {
            self.cancel(grip);
        }
    }

    pub(super) fn takes_click_at(&self, at: Vec2) -> bool {
        self.deck.simulation().setup().mode().takes_click_at(self.view.in_field(at))
    }

    pub(super) fn grip(&mut self, grip: Grip, action: Action) {
        let has_just_begun =
            self.deck.motion() == Motion::Running && self.deck.end() < DOUBLE_CLICK_TICKS;
        if action.is_on_release() && has_just_begun {
            return;
        }
        self.controls.grips.push((grip, action));
        self.controls.note_use(action);
        if !action.is_on_release() {
            self.deck.make(Gesture::Press(action));
        }
    }

    pub(super) fn release(&mut self, grip: Grip) {
        for action in self.end(grip) {
            if action.is_on_release() {
                self.deck.make(Gesture::Press(action));
            }
            self.deck.make(Gesture::Release(action));
        }
    }

    /// Ends a grip that the player did not mean to finish, so that it makes no click or tap.
    pub(super) fn cancel(&mut self, grip: Grip) {
        for action in self.end(grip) {
            self.deck.let_go_of(action);
        }
    }

    /// Ends a grip, and returns the actions that nothing holds any more.
    fn end(&mut self, grip: Grip) -> Vec<Action> {
        let grips = &mut self.controls.grips;
        let ended: Vec<_> = grips.extract_if(.., |(held, _)| *held == grip).collect();
        let is_free = |action: &Action| grips.iter().all(|(_, held)| held != action);
        ended.into_iter().map(|(_, action)| action).filter(is_free).collect()
    }

    pub(super) fn let_go(&mut self) {
        while let Some(&(grip, _)) = self.controls.grips.first() {
            self.cancel(grip);
        }
        self.controls.listening_to = None;
        self.controls.moves.clear();
        let thumbs =
            self.controls.fingers.drain(..).filter(|it| matches!(it.role, Role::Button(_)));
        self.controls.thumbs.extend(thumbs.map(|finger| finger.id));
        self.controls.cursor = None;
        self.controls.is_dragging = false;
    }

    /// Takes up the controls that are already down as the game starts or resumes.
    pub(super) fn take_hold(&mut self, devices: &Devices) {
        for control in devices.unspent() {
            let actions = Controls::actions_of(control, self.deck, self.bindings);
            if !actions.iter().any(|action| action.is_on_release()) {
                self.press(control);
            }
        }
    }
}
