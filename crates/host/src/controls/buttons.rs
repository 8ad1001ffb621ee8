//! Keys and buttons: which of the game's actions are held, and by what.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Mouse, Pad},
    Gesture, Player,
    deck::Motion,
};

use super::{
    bindings::Owner,
    moves::{AIM, ROAM},
    state::{Controls, Grip, Listener, Role},
};
use crate::devices::Devices;

/// A click this soon in a run is the second half of the double click that started it.
const DOUBLE_CLICK_TICKS: u32 = 20;

impl Listener<'_> {
    pub(super) fn press(&mut self, control: Control) {
        let actions = self.actions_of(control);
        if actions.is_empty() {
            self.start_moving(control);
        }
        for (player, action) in actions {
            self.grip(Grip::Control(control), player, action);
        }
    }

    pub(super) fn press_on_pad(&mut self, pad: Entity, button: GamepadButton) {
        let actions = self.seating.actions_of(Pad(button), Some(pad), self.deck, self.bindings);
        for (player, action) in actions {
            self.grip(Grip::OnPad(pad, button), player, action);
        }
    }

    /// Says whether the control moves the pointer or the camera.
    fn start_moving(&mut self, control: Control) -> bool {
        let aims = if self.deck.simulation().setup().mode().has_pointer() { AIM } else { &[] };
        let roams = if self.view.has_camera() { ROAM } else { &[] };
        let moves = self.bindings.done_by(Owner::Arcade, &[aims, roams].concat(), control);
        for action in &moves {
            self.controls.moves.push((control, *action));
            self.controls.note_use(Player::One, *action);
        }
        !moves.is_empty()
    }

    pub(super) fn press_mouse(&mut self, button: MouseButton, cursor: Option<Vec2>) {
        let control = Mouse(button);
        let is_the_games = !self.actions_of(control).is_empty();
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
        let actions =
            Controls::actions_at(button, at, self.deck, self.seating, self.view, self.bindings);
        if actions.is_empty() {
            self.controls.is_dragging = true;
            return;
        }
        self.point_at(at);
        for (player, action) in actions {
            self.grip(grip, player, action);
        }
    }

    /// A mouse button or a finger comes up. Sliding off the field first takes the click back.
    pub(super) fn lift(&mut self, grip: Grip, at: Vec2) {
        let grips = &self.controls.grips;
        let is_on_its_button = self
            .view
            .button_at(at)
            .is_some_and(|it| grips.contains(&(grip, self.at_the_screen(), it)));
        if self.view.arena.is_none() || self.takes_click_at(at) || is_on_its_button {
            self.release(grip);
        } else {
            self.cancel(grip);
        }
    }

    pub(super) fn takes_click_at(&self, at: Vec2) -> bool {
        self.deck.simulation().setup().mode().takes_click_at(self.view.in_field(at))
    }

    pub(super) fn grip(&mut self, grip: Grip, player: Player, action: Action) {
        let has_just_begun =
            self.deck.motion() == Motion::Running && self.deck.end() < DOUBLE_CLICK_TICKS;
        if action.is_on_release() && has_just_begun {
            return;
        }
        self.controls.grips.push((grip, player, action));
        self.controls.note_use(player, action);
        if !action.is_on_release() {
            self.deck.make_for(player, Gesture::Press(action));
        }
    }

    pub(super) fn release(&mut self, grip: Grip) {
        for (player, action) in self.end(grip) {
            if action.is_on_release() {
                self.deck.make_for(player, Gesture::Press(action));
            }
            self.deck.make_for(player, Gesture::Release(action));
        }
    }

    /// Ends a grip that the player did not mean to finish, so that it makes no click or tap.
    pub(super) fn cancel(&mut self, grip: Grip) {
        for (player, action) in self.end(grip) {
            self.deck.let_go_of(player, action);
        }
    }

    /// Ends a grip, and returns the actions that nothing holds any more.
    fn end(&mut self, grip: Grip) -> Vec<(Player, Action)> {
        let grips = &mut self.controls.grips;
        let ended: Vec<_> = grips.extract_if(.., |(held, ..)| *held == grip).collect();
        let is_free = |ended: &(Player, Action)| grips.iter().all(|it| (it.1, it.2) != *ended);
        ended.into_iter().map(|(_, player, action)| (player, action)).filter(is_free).collect()
    }

    pub(super) fn let_go(&mut self) {
        while let Some(&(grip, ..)) = self.controls.grips.first() {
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
            let actions = self.actions_of(control);
            if !actions.iter().any(|(_, action)| action.is_on_release()) {
                self.press(control);
            }
        }
        for (pad, button) in devices.held_on_pads() {
            if devices.unspent().any(|control| control == Pad(button)) {
                self.press_on_pad(pad, button);
            }
        }
    }
}
