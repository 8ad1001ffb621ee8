//! Gives each game that the player is at the handling that they like.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{Cabinet, CabinetCommand, Order, Seating};
use glass_kit::{
    Game, Player, Setup,
    deck::Motion,
    options::{Spec, Value},
};

use super::{arrival::Arrival, trial::Trial};
use crate::model::{
    screens::Screens,
    settings::{
        Settings,
        handling::{Handling, options_of, owner},
    },
};

/// What the command line or a link asked for. It holds until the player changes it, and is not kept.
#[derive(Resource, Default)]
pub struct AskedHandling(pub Handling);

impl AskedHandling {
    pub fn of(setup: &Setup) -> Self {
        let mut asked = Handling::default();
        for &player in setup.mode().players() {
            for (spec, value) in setup.options().of(player).iter() {
                if spec.handling.is_some() && setup.is_given(player, spec.name) {
                    asked.set(&owner(setup.game(), player), spec.name, value.to_string());
                }
            }
        }
        Self(asked)
    }
}

/// The handling that holds now.
#[derive(SystemParam)]
pub struct Feel<'w> {
    asked: Res<'w, AskedHandling>,
    settings: Res<'w, Settings>,
}

impl Feel<'_> {
    pub fn value(&self, game: &Game, player: Player, spec: &Spec) -> Value {
        let asked = self.asked.0.get(game, player, spec);
        asked.or(self.settings.handling.get(game, player, spec)).unwrap_or(spec.default_value())
    }

    pub fn applied_to(&self, setup: &Setup) -> Setup {
        let mut applied = setup.clone();
        for &player in setup.mode().players() {
            for (spec, _) in options_of(setup) {
                let value = self.value(setup.game(), player, spec);
                applied =
                    applied.with_own(player, spec.name, value).expect("the value is in range");
            }
        }
        applied
    }
}

/// A game that is continued, taken over or rewound may have begun with other values.
pub fn apply(
    cabinets: Query<(Entity, &Cabinet, Has<Trial>), Without<Arrival>>,
    mut orders: MessageWriter<CabinetCommand>,
    screens: Res<Screens>,
    feel: Feel,
) {
    for (entity, cabinet, is_a_trial) in &cabinets {
        let deck = cabinet.deck();
        let is_looking_back = deck.head() < deck.end() && deck.motion() == Motion::Held;
        if is_looking_back || deck.is_linked() {
            continue;
        }
        let people = Seating::people(deck);
        for &seat in &people {
            // Somebody who plays alone has their usual handling, in either seat.
            let whose = match people.len() {
                _ if is_a_trial => screens.player,
                1 => Player::One,
                _ => seat,
            };
            for (spec, _) in options_of(cabinet.setup()).filter(|(spec, _)| spec.live) {
                let value = feel.value(cabinet.setup().game(), whose, spec);
                if deck.option_of(seat, spec.name) != Some(&value) {
                    orders.write(Order::RetuneFor(seat, spec.name, value.to_string()).to(entity));
                }
            }
        }
    }
}
