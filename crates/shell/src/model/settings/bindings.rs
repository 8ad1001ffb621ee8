//! What the arcade knows of bindings beyond the host: its own actions, clashes and mistakes.

use glass_host::controls::{AIM, Bindings, Owner, ROAM};
use glass_kit::{Action, Control, Game, Games, Player, Setup, Unknown};

use crate::model::shortcuts::{self, ALWAYS, TABS};

/// Each game, and then the arcade.
pub fn owners(games: &Games) -> Vec<Owner<'_>> {
    games.all().iter().map(Owner::Game).chain([Owner::Arcade]).collect()
}

/// A game's modes for two players.
pub fn for_two(game: &Game) -> impl Iterator<Item = Setup> {
    Setup::each_mode(game).filter(|setup| setup.mode().has_two_players())
}

pub fn actions(owner: Owner) -> Vec<Action> {
    match owner {
        Owner::Game(game) => game.all_actions().to_vec(),
        Owner::Half(game, _) => {
            let is_used = |action: &Action| for_two(game).any(|it| it.actions().contains(action));
            game.all_actions().iter().copied().filter(is_used).collect()
        }
        Owner::Arcade => [ALWAYS, TABS, AIM, ROAM].concat(),
    }
}

/// The sets of actions that are in use at the same time.
fn companies(owner: Owner<'_>) -> Vec<Vec<(Owner<'_>, Action)>> {
    let own = |actions: &[Action]| actions.iter().map(|it| (owner, *it)).collect::<Vec<_>>();
    let shortcuts = ALWAYS.iter().filter(|it| !shortcuts::yields(**it));
    let shortcuts: Vec<_> = shortcuts.map(|it| (Owner::Arcade, *it)).collect();
    match owner {
        Owner::Arcade => vec![own(&[ALWAYS, TABS].concat()), own(&[ALWAYS, AIM, ROAM].concat())],
        Owner::Game(game) => Setup::each_mode(game)
            .map(|it| [own(it.actions()), shortcuts.clone()].concat())
            .collect(),
        Owner::Half(game, player) => {
            let other = Owner::Half(game, player.other());
            let company = |setup: Setup| {
                let others = setup.actions().iter().map(|it| (other, *it)).collect();
                [own(setup.actions()), others, shortcuts.clone()].concat()
            };
            for_two(game).map(company).collect()
        }
    }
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
    let halves = games.all().iter().flat_map(|game| Player::BOTH.map(|it| Owner::Half(game, it)));
    for owner in owners(games).into_iter().chain(halves) {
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
