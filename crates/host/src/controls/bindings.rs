//! Which controls do which actions.

use std::{borrow::Cow, collections::BTreeMap, mem::discriminant};

use bevy::prelude::*;
use glass_kit::{Action, Control, Game, Player};

use super::halves;

/// Whose actions.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    /// A game's.
    Game(&'a Game),
    /// The same for one of two players who share the keyboard.
    Half(&'a Game, Player),
    /// Those that are the same in every game, such as aiming and rewinding.
    Arcade,
}

impl Owner<'_> {
    /// Its name in a file.
    pub fn name(self) -> Cow<'static, str> {
        match self {
            Self::Game(game) => game.name().into(),
            Self::Half(game, player) => format!("{}-player{}", game.name(), player.number()).into(),
            Self::Arcade => "arcade".into(),
        }
    }
}

/// The changes from each action's default controls, by owner and action. Those of games that are
/// not installed are kept too.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Bindings(BTreeMap<String, BTreeMap<String, Vec<Control>>>);

impl Bindings {
    /// The controls that do an action.
    pub fn of(&self, owner: Owner, action: Action) -> &[Control] {
        let changed = self.0.get(&*owner.name()).and_then(|actions| actions.get(action.name()));
        match (changed, owner) {
            (Some(changed), _) => changed,
            (None, Owner::Half(game, player)) => halves::keys_of(game, player, action),
            (None, _) => action.controls(),
        }
    }

    /// Those of `actions` that `control` does.
    pub fn done_by(&self, owner: Owner, actions: &[Action], control: Control) -> Vec<Action> {
        actions
            .iter()
            .copied()
            .filter(|action| self.of(owner, *action).contains(&control))
            .collect()
    }

    /// Puts `control` in place of the action's other controls of that kind: key, mouse or gamepad.
    pub fn rebind(&mut self, owner: Owner, action: Action, control: Control) {
        let others = self.of(owner, action).iter().copied();
        let others = others.filter(|other| discriminant(other) != discriminant(&control));
        self.set(&owner.name(), action.name(), [control].into_iter().chain(others).collect());
    }

    /// Gives all of an owner's actions their defaults again.
    pub fn reset(&mut self, owner: Owner) {
        self.0.remove(&*owner.name());
    }

    /// Sets an action's controls, by the names of its owner and itself.
    pub fn set(&mut self, owner: &str, action: &str, controls: Vec<Control>) {
        let actions = self.0.entry(owner.to_ascii_lowercase()).or_default();
        actions.insert(action.to_ascii_lowercase(), controls);
    }

    /// Gives one action its defaults again.
    pub fn unset(&mut self, owner: &str, action: &str) {
        if let Some(actions) = self.0.get_mut(owner) {
            actions.remove(action);
        }
        self.0.retain(|_, actions| !actions.is_empty());
    }

    /// Every change, as (owner, action, controls).
    pub fn changed(&self) -> impl Iterator<Item = (&str, &str, &[Control])> {
        self.0.iter().flat_map(|(owner, actions)| {
            actions
                .iter()
                .map(|(action, controls)| (owner.as_str(), action.as_str(), &controls[..]))
        })
    }

    pub(super) fn is_changed_to(&self, owner: Owner, control: Control) -> bool {
        self.changed()
            .any(|(name, _, controls)| name == owner.name() && controls.contains(&control))
    }
}
