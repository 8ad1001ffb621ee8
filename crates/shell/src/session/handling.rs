//! Gives each game that the player is at the handling that they like.

use bevy::{ecs::system::SystemParam, prelude::*};
use glass_host::{Cabinet, CabinetCommand, Order};
use glass_kit::{
    Game, Setup,
    deck::{Motion, Seat},
    options::{Spec, Value},
};

use super::arrival::Arrival;
use crate::model::settings::{
    Settings,
    handling::{Handling, options_of},
};

/// What the command line or a link asked for. It holds until the player changes it, and is not kept.
#[derive(Resource, Default)]
pub struct AskedHandling(pub Handling);

impl AskedHandling {
    pub fn of(setup: &Setup) -> Self {
        let mut asked = Handling::default();
        for (spec, value) in setup.options().iter() {
            if spec.handling.is_some() && setup.is_given(spec.name) {
                asked.set(setup.game().name(), spec.name, value.to_string());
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
    pub fn value(&self, game: &Game, spec: &Spec) -> Value {
        let chosen = self.asked.0.get(game, spec).or(self.settings.handling.get(game, spec));
        chosen.unwrap_or(spec.default_value())
    }

    pub fn applied_to(&self, setup: &Setup) -> Setup {
        let mut applied = setup.clone();
        for (spec, _) in options_of(setup) {
            let value = self.value(setup.game(), spec);
            applied = applied.with(spec.name, value).expect("the value is in range");
        }
        applied
    }
}

/// A game that is continued, taken over or rewound may have begun with other values.
pub fn apply(
    cabinets: Query<(Entity, &Cabinet), Without<Arrival>>,
    mut orders: MessageWriter<CabinetCommand>,
    feel: Feel,
) {
    for (entity, cabinet) in &cabinets {
        let deck = cabinet.deck();
        let is_looking_back = deck.head() < deck.end() && deck.motion() == Motion::Held;
        if deck.seat() != Seat::Player || is_looking_back {
            continue;
        }
        for (spec, _) in options_of(cabinet.setup()).filter(|(spec, _)| spec.live) {
            let value = feel.value(cabinet.setup().game(), spec);
            if deck.option(spec.name) != Some(&value) {
                orders.write(Order::Retune(spec.name, value.to_string()).to(entity));
            }
        }
    }
}
