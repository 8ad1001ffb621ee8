//! Which controls do which actions, in each game and in the arcade itself.

use std::{collections::BTreeMap, mem::discriminant};

use glass_kit::{Action, Control, Game, Games, Setup, Unknown};

use crate::shortcuts;

/// Whose actions: a game's, or the arcade's own.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Game(&'a Game),
    Arcade,
}

impl<'a> Owner<'a> {
    fn name(self) -> &'static str {
        match self {
            Self::Game(game) => game.name(),
            Self::Arcade => "arcade",
        }
    }

    pub fn actions(self) -> Vec<Action> {
        match self {
            Self::Game(game) => game.all_actions().to_vec(),
            Self::Arcade => {
                [shortcuts::ALWAYS, shortcuts::TABS, shortcuts::AIM, shortcuts::ROAM].concat()
            }
        }
    }

    /// The sets of actions that are in use at the same time.
    fn companies(self) -> Vec<Vec<(Self, Action)>> {
        let own = |actions: &[Action]| actions.iter().map(|it| (self, *it)).collect::<Vec<_>>();
        match self {
            Self::Game(game) => Setup::each_mode(game)
                .map(|setup| {
                    let always = shortcuts::ALWAYS.iter().filter(|it| !shortcuts::yields(**it));
                    own(setup.actions())
                        .into_iter()
                        .chain(always.map(|it| (Self::Arcade, *it)))
                        .collect()
                })
                .collect(),
            Self::Arcade => vec![
                own(&[shortcuts::ALWAYS, shortcuts::TABS].concat()),
                own(&[shortcuts::ALWAYS, shortcuts::AIM, shortcuts::ROAM].concat()),
            ],
        }
    }
}

/// The player's changes, by game and action. Those of games that are not installed are kept too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(BTreeMap<String, BTreeMap<String, Vec<Control>>>);

impl Bindings {
    pub fn of(&self, owner: Owner, action: Action) -> &[Control] {
        let changed = self.0.get(owner.name()).and_then(|actions| actions.get(action.name()));
        changed.map_or(action.controls(), Vec::as_slice)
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
        self.set(owner.name(), action.name(), [control].into_iter().chain(others).collect());
    }

    pub fn reset(&mut self, owner: Owner) {
        self.0.remove(owner.name());
    }

    /// Another action that `control` does while this one is in use.
    pub fn clash(&self, owner: Owner, action: Action, control: Control) -> Option<Action> {
        let is_it = |(whose, it): &(Owner, Action)| (whose.name(), *it) == (owner.name(), action);
        let companies = owner.companies().into_iter().filter(|company| company.iter().any(is_it));
        let mut others = companies.flatten().filter(|other| !is_it(other));
        others.find(|(whose, it)| self.of(*whose, *it).contains(&control)).map(|(_, it)| it)
    }

    /// Whether any of these actions is done by `control`.
    pub fn uses(&self, owner: Owner, control: Control) -> bool {
        !self.done_by(owner, &owner.actions(), control).is_empty()
    }

    /// A line on each binding of an action that its owner does not have.
    pub fn strays(&self, games: &Games) -> Vec<String> {
        let mut strays = Vec::new();
        for owner in games.all().iter().map(Owner::Game).chain([Owner::Arcade]) {
            let names: Vec<_> = owner.actions().iter().map(|action| action.name()).collect();
            for action in self.0.get(owner.name()).into_iter().flat_map(BTreeMap::keys) {
                if let Err(unknown) = Unknown::find("action", action, names.iter().copied()) {
                    strays.push(format!("in [bindings.{}], {unknown}", owner.name()));
                }
            }
        }
        strays
    }

    /// Makes here the changes that lead from `before` to `after`.
    pub(super) fn follow(&mut self, before: &Self, after: &Self) {
        for (game, action, _) in before.changed() {
            let is_reset = after.0.get(game).is_none_or(|actions| !actions.contains_key(action));
            if let Some(actions) = self.0.get_mut(game).filter(|_| is_reset) {
                actions.remove(action);
            }
        }
        self.0.retain(|_, actions| !actions.is_empty());
        for binding @ (game, action, controls) in after.changed() {
            if !before.changed().any(|earlier| earlier == binding) {
                self.set(game, action, controls.to_vec());
            }
        }
    }

    pub(super) fn set(&mut self, game: &str, action: &str, controls: Vec<Control>) {
        let actions = self.0.entry(game.to_ascii_lowercase()).or_default();
        actions.insert(action.to_ascii_lowercase(), controls);
    }

    pub(super) fn changed(&self) -> impl Iterator<Item = (&str, &str, &[Control])> {
        self.0.iter().flat_map(|(game, actions)| {
            actions.iter().map(|(action, controls)| (game.as_str(), action.as_str(), &controls[..]))
        })
    }
}
