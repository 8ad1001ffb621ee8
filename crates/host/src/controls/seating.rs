//! Who is in each seat of a cabinet, and so whose each control is.

use bevy::prelude::*;
use glass_kit::{
    Action,
    Control::{self, Pad},
    Player, Skill,
    deck::{Deck, Seat},
};

use super::bindings::{Bindings, Owner};
use crate::{cabinet::Cabinet, devices::Devices};

/// Who is in one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sitter {
    /// A person with the keyboard, the mouse and the touch screen. Two of them share the keyboard:
    /// the first has its left half, and the second its right.
    #[default]
    Keyboard,
    /// A person with this gamepad. While it is unplugged, time stands still.
    Gamepad(Entity),
    /// The game's autopilot.
    Computer(Skill),
}

/// Who is in each of a cabinet's seats. It may be changed at any time.
///
/// The only person at a cabinet has every device, as in a game for one or over the network.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seating(pub [Sitter; 2]);

impl Seating {
    /// The players who are people at this machine.
    pub fn people(deck: &Deck) -> Vec<Player> {
        let is_there = |player: &Player| deck.seat() == Seat::Player && deck.has_person(*player);
        Player::BOTH.into_iter().filter(is_there).collect()
    }

    /// Whose bindings a person plays by.
    pub(crate) fn owner<'a>(&self, player: Player, deck: &'a Deck) -> Owner<'a> {
        let game = deck.simulation().setup().game();
        let is_shared = self.0 == [Sitter::Keyboard; 2] && Self::people(deck).len() == 2;
        if is_shared { Owner::Half(game, player) } else { Owner::Game(game) }
    }

    /// What this player presses for an action, in a word.
    pub fn label(
        &self,
        player: Player,
        action: Action,
        deck: &Deck,
        bindings: &Bindings,
        devices: &Devices,
    ) -> Option<String> {
        let controls = bindings.of(self.owner(player, deck), action);
        if Self::people(deck).len() < 2 {
            return devices.best_label(controls);
        }
        let has_a_pad = self.0[player] != Sitter::Keyboard;
        let own = controls.iter().find(|control| matches!(control, Pad(_)) == has_a_pad);
        own.map(|control| devices.label(*control))
    }

    /// Who has the mouse and the touch screen.
    pub(crate) fn at_the_screen(&self, deck: &Deck) -> Option<Player> {
        match Self::people(deck)[..] {
            [only] => Some(only),
            ref both => both.iter().copied().find(|player| self.0[*player] == Sitter::Keyboard),
        }
    }

    /// The game's actions that a control does, each with its player. With two people, a gamepad's
    /// button is only one's, and `pad` says which gamepad it is on.
    pub fn actions_of(
        &self,
        control: Control,
        pad: Option<Entity>,
        deck: &Deck,
        bindings: &Bindings,
    ) -> Vec<(Player, Action)> {
        let people = Self::people(deck);
        let is_theirs = |player: &Player| match (self.0[*player], pad) {
            _ if people.len() == 1 => pad.is_none(),
            (Sitter::Keyboard, None) => !matches!(control, Pad(_)),
            (sitter, _) => pad.map(Sitter::Gamepad) == Some(sitter),
        };
        let actions = deck.simulation().setup().actions();
        let mut done = Vec::new();
        for player in people.iter().copied().filter(is_theirs) {
            let own = bindings.done_by(self.owner(player, deck), actions, control);
            done.extend(own.into_iter().map(|action| (player, action)));
        }
        done
    }

    /// A player whose gamepad is unplugged, where there is no other that they could use.
    pub fn without_a_pad(&self, deck: &Deck, devices: &Devices) -> Option<Player> {
        let people = Self::people(deck);
        let has_lost_it = |player: &Player| matches!(self.0[*player], Sitter::Gamepad(pad) if devices.has_lost(pad));
        people.iter().copied().find(has_lost_it).filter(|_| people.len() == 2)
    }
}

pub(crate) fn fill_seats(mut cabinets: Query<(&mut Cabinet, &Seating)>, devices: Res<Devices>) {
    for (mut cabinet, seating) in &mut cabinets {
        for player in Player::BOTH {
            let skill = match seating.0[player] {
                Sitter::Computer(skill) => Some(skill),
                Sitter::Keyboard | Sitter::Gamepad(_) => None,
            };
            cabinet.deck.seat_computer(player, skill);
        }
        if seating.without_a_pad(&cabinet.deck, &devices).is_some() {
            cabinet.deck.hold();
        }
    }
}
