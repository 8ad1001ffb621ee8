//! How the player likes each game's controls to feel: the values of its options of handling.

use std::collections::BTreeMap;

use glass_host::controls::Owner;
use glass_kit::{
    Game, Games, Player, Setup, Unknown,
    options::{Spec, Value},
};

/// By game and option, each spelt as on the command line. Those of games that are not installed are
/// kept too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Handling(BTreeMap<(String, String), String>);

/// A mode's options of handling, each with its label.
pub fn options_of(setup: &Setup) -> impl Iterator<Item = (&Spec, &'static str)> {
    setup.mode().options().iter().filter_map(|spec| Some((spec, spec.handling?)))
}

/// The first of a game's modes that has any.
pub fn trial_of(game: &Game) -> Option<Setup> {
    Setup::each_mode(game).find(|setup| options_of(setup).next().is_some())
}

/// What a player's handling of a game is kept under. The second of two at one machine has their own.
pub fn owner(game: &Game, player: Player) -> String {
    match player {
        Player::One => game.name().to_owned(),
        Player::Two => Owner::Half(game, player).name().into_owned(),
    }
}

impl Handling {
    /// Nothing if it is unset or out of range.
    pub fn get(&self, game: &Game, player: Player, spec: &Spec) -> Option<Value> {
        let key = (owner(game, player).to_ascii_lowercase(), spec.name.to_ascii_lowercase());
        spec.parse(self.0.get(&key)?).ok()
    }

    pub fn set(&mut self, game: &str, option: &str, value: String) {
        self.0.insert((game.to_ascii_lowercase(), option.to_ascii_lowercase()), value);
    }

    pub fn unset(&mut self, game: &str, option: &str) {
        self.0.remove(&(game.to_ascii_lowercase(), option.to_ascii_lowercase()));
    }

    /// As (game, option, value).
    pub fn all(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.0.iter().map(|((game, option), value)| (&**game, &**option, &**value))
    }

    /// Makes here the changes that lead from `before` to `after`.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        self.0.retain(|key, _| after.0.contains_key(key) || !before.0.contains_key(key));
        for (key, value) in &after.0 {
            if before.0.get(key) != Some(value) {
                self.0.insert(key.clone(), value.clone());
            }
        }
    }

    /// A line on each value that its game cannot use.
    pub fn strays(&self, games: &Games) -> Vec<String> {
        let complaint = |(name, option, value): (&str, &str, &str)| {
            let is_its = |game: &&Game| {
                Player::BOTH.iter().any(|it| owner(game, *it).eq_ignore_ascii_case(name))
            };
            let trial = trial_of(games.all().iter().find(is_its)?);
            let specs: Vec<_> = trial.iter().flat_map(options_of).map(|(spec, _)| spec).collect();
            let cause = match Unknown::find("option", option, specs.iter().map(|spec| spec.name)) {
                Ok(index) => specs[index].parse(value).err()?.to_string(),
                Err(unknown) => unknown.to_string(),
            };
            Some(format!("in [handling.{name}], {cause}"))
        };
        self.all().filter_map(complaint).collect()
    }
}
