//! What the arcade knows of bindings beyond the host: its own actions, clashes and mistakes.

use glass_host::controls::{AIM, Bindings, Owner, ROAM};
use glass_kit::{Action, Control, Games, Setup, Unknown};

use crate::model::shortcuts::{self, ALWAYS, TABS};

/// Each game, and then the arcade.
pub fn owners(games: &Games) -> Vec<Owner<'_>> {
    games.all().iter().map(Owner::Game).chain([Owner::Arcade]).collect()
}

pub fn actions(owner: Owner) -> Vec<Action> {
    match owner {
        Owner::Game(game) => game.all_actions().to_vec(),
        Owner::Arcade => [ALWAYS, TABS, AIM, ROAM].concat(),
    }
}

/// The sets of actions that are in use at the same time.
fn companies(owner: Owner<'_>) -> Vec<Vec<(Owner<'_>, Action)>> {
    let own = |actions: &[Action]| actions.iter().map(|it| (owner, *it)).collect::<Vec<_>>();
    let Owner::Game(game) = owner else {
        return vec![own(&[ALWAYS, TABS].concat()), own(&[ALWAYS, AIM, ROAM].concat())];
    };
    let with_shortcuts = |setup: Setup| {
        let always = ALWAYS.iter().filter(|it| !shortcuts::yields(**it));
        own(setup.actions()).into_iter().chain(always.map(|it| (Owner::Arcade, *it))).collect()
    };
    Setup::each_mode(game).map(with_shortcuts).collect()
}

/// Another action that `control` does while this one is in use.
pub fn clash(
    bindings: &Bindings,
    owner: Owner,
    action: Action,
    control: Control,
) -> Option<Action> {
    let is_it = |(whose, it): &(Owner, Action)| whose.name() == owner.name() && *it == action;
    let companies = companies(owner).into_iter().filter(|company| company.iter().any(is_it));
    let mut others = companies.flatten().filter(|other| !is_it(other));
    others.find(|(whose, it)| bindings.of(*whose, *it).contains(&control)).map(|(_, it)| it)
}

/// A line on each binding of an action that its owner does not have.
pub fn strays(bindings: &Bindings, games: &Games) -> Vec<String> {
    let mut strays = Vec::new();
    for owner in owners(games) {
        let names: Vec<_> = actions(owner).iter().map(|action| action.name()).collect();
        for (_, action, _) in bindings.changed().filter(|(name, ..)| *name == owner.name()) {
            if let Err(unknown) = Unknown::find("action", action, names.iter().copied()) {
                strays.push(format!("in [bindings.{}], {unknown}", owner.name()));
            }
        }
    }
    strays
}

/// Makes in `bindings` the changes that lead from `before` to `after`.
pub fn follow(bindings: &mut Bindings, before: &Bindings, after: &Bindings) {
    for binding @ (owner, action, _) in before.changed() {
        if !after.changed().any(|later| later == binding) {
            bindings.unset(owner, action);
        }
    }
    for binding @ (owner, action, controls) in after.changed() {
        if !before.changed().any(|earlier| earlier == binding) {
            bindings.set(owner, action, controls.to_vec());
        }
    }
}
