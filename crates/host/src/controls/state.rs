//! What the player's hands are doing at one cabinet.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Mouse},
    Player,
    deck::Deck,
};

use super::{bindings::Bindings, seating::Seating};
use crate::{cabinet::Cabinet, devices::Devices, screen::View};

/// A cabinet with this lets go of everything and hears no device, as when a menu is over it.
/// Without it again, it takes up the controls that are down.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Covered;

/// What holds an action.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Control(Control),
    OnPad(Entity, GamepadButton),
    Finger(u64),
}

pub(super) struct Finger {
    pub id: u64,
    pub at: Vec2,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// It is on this on-screen button, or has slid off one.
    Button(Option<Action>),
    /// It came down on a button that the game draws.
    DrawnButton,
    Pointer,
    /// It drags and pinches the field, and has strayed this far.
    Camera(f32),
}

/// What the player's hands are doing at a cabinet.
#[derive(Component, Default)]
pub struct Controls {
    /// The run whose controls have been taken up, by the cabinet's count of restarts.
    pub(super) listening_to: Option<u32>,
    /// Several things may hold one action; it ends when the last lets go.
    pub(super) grips: Vec<(Grip, Player, Action)>,
    /// The controls that are moving the pointer or the camera.
    pub(super) moves: Vec<(Control, Action)>,
    pub(super) fingers: Vec<Finger>,
    /// The fingers that were on buttons when the cabinet last let go of everything.
    pub(super) thumbs: Vec<u64>,
    /// On the game's screen.
    pub(crate) pointer: Option<Vec2>,
    /// Seconds for which keys or a stick have been moving the pointer.
    pub(super) aiming: f32,
    /// The pointer is not where the system's cursor is, so it needs a mark of its own.
    pub(crate) is_aimed: bool,
    pub(super) cursor: Option<Vec2>,
    pub(super) is_dragging: bool,
    /// The on-screen buttons that were last drawn. No others answer a finger.
    pub(crate) pads: Vec<(Rect, Action)>,
    pub(super) used: [Vec<Action>; 2],
}

impl Controls {
    /// The actions that a player has used at this cabinet, which need no more hints.
    pub fn used(&self, player: Player) -> &[Action] {
        &self.used[player]
    }

    /// Whether the player has put the pointer anywhere.
    pub fn has_pointed(&self) -> bool {
        self.pointer.is_some()
    }

    /// The on-screen buttons, with their places in the window. Only a touch screen has them.
    pub fn pads(&self) -> &[(Rect, Action)] {
        &self.pads
    }

    /// The game's actions that a mouse button does at a place in the window.
    pub fn actions_at(
        button: MouseButton,
        at: Vec2,
        deck: &Deck,
        seating: &Seating,
        view: &View,
        bindings: &Bindings,
    ) -> Vec<(Player, Action)> {
        let mode = deck.simulation().setup().mode();
        match view.button_at(at).filter(|_| button == MouseButton::Left) {
            Some(drawn) => vec![(seating.at_the_screen(deck).unwrap_or_default(), drawn)],
            None if mode.takes_click_at(view.in_field(at)) => {
                seating.actions_of(Mouse(button), None, deck, bindings)
            }
            None => Vec::new(),
        }
    }

    /// The press that asked for the next run must not act in it as well.
    pub(crate) fn spend_last_presses(&self, cabinet: &Cabinet, devices: &mut Devices) {
        for (grip, player, action) in &self.grips {
            if let Grip::Control(control) = grip
                && cabinet.deck.simulation().input().of(*player).pressed(*action)
            {
                devices.spend(*control);
            }
        }
    }

    pub(super) fn note_use(&mut self, player: Player, action: Action) {
        if !self.used[player].contains(&action) {
            self.used[player].push(action);
        }
    }
}

/// All that the devices reach of one cabinet.
pub(super) struct Listener<'a> {
    pub deck: &'a mut Deck,
    pub seating: &'a Seating,
    pub view: &'a mut View,
    pub controls: &'a mut Controls,
    pub bindings: &'a Bindings,
}

impl Listener<'_> {
    /// Whose the mouse, the fingers and the pointer are.
    pub fn at_the_screen(&self) -> Player {
        self.seating.at_the_screen(self.deck).unwrap_or_default()
    }

    pub fn actions_of(&self, control: Control) -> Vec<(Player, Action)> {
        self.seating.actions_of(control, None, self.deck, self.bindings)
    }
}
