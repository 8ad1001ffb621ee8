//! Named figures with ranges, which a player can change.

mod spec;
mod tunable;

use std::{fmt, sync::Arc};

use bevy_ecs::prelude::*;

pub use spec::{Check, Kind, OptionError, Spec, Value};
use tunable::FromValue;
pub use tunable::{Tunable, Words};

use crate::{
    Game, Mode, Player, Unknown,
    mistake::{Mistake, Mistakes},
};

/// The name of the second player's table of options in a file. Their options are named with it
/// elsewhere too, as in `player2.repeat_delay`.
pub const SECOND_PLAYER: &str = "player2";

/// The present value of each of a mode's options. With two players, those of
/// [handling](Tunable::handling) are the first one's: ask [`Self::of`] for either.
#[derive(Resource, Clone, Default)]
pub struct Options {
    specs: Arc<[Spec]>,
    values: Vec<Value>,
    second: Option<Box<Options>>,
    /// The game whose options the rules should ask for, and where to tell of any other.
    watch: Option<(Game, Mistakes)>,
}

impl Options {
    pub(crate) fn defaults(mode: &Mode) -> Self {
        let specs = mode.options();
        let values = specs.iter().map(Spec::default_value).collect();
        let first = Self { specs: specs.into(), values, ..Self::default() };
        Self { second: mode.has_two_players().then(|| Box::new(first.clone())), ..first }
    }

    pub(crate) fn watched(&self, game: &Game, mistakes: &Mistakes) -> Self {
        Self { watch: Some((game.clone(), mistakes.clone())), ..self.clone() }
    }

    /// The options with one player's own handling.
    pub fn of(&self, player: Player) -> &Self {
        match (player, &self.second) {
            (Player::Two, Some(second)) => second,
            _ => self,
        }
    }

    /// Modes share systems, so an option is a mistake only if none of them offers it.
    fn offered(&self, name: &'static str) -> Option<&Value> {
        let value = self.value(name);
        if let (None, Some((game, mistakes))) = (value, &self.watch)
            && game.modes().iter().flat_map(|mode| mode.options()).all(|spec| spec.name != name)
        {
            mistakes.note(Mistake::UndeclaredOption(name));
        }
        value
    }

    /// The option's value, or its default in a mode that does not offer it.
    pub fn get<T: FromValue>(&self, option: Tunable<T>) -> T {
        (self.offered(option.spec().name).and_then(T::from_value))
            .or_else(|| T::from_value(&option.spec().default_value()))
            .expect("an option's default has its type")
    }

    /// A text option's value.
    pub fn text(&self, option: Tunable<Words>) -> &str {
        match self.offered(option.spec().name) {
            Some(Value::Text(text)) => text,
            _ => "",
        }
    }

    /// The value of the option called `name`.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.iter().find(|(spec, _)| spec.name == name).map(|(_, value)| value)
    }

    /// Every option with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&Spec, &Value)> {
        self.specs.iter().zip(&self.values)
    }

    /// The option called `name`, in any letter case. It may be one of the [`SECOND_PLAYER`]'s.
    pub fn spec(&self, name: &str) -> Result<&Spec, Unknown> {
        let (player, name) = self.owner_of(name);
        self.find(player, name).map(|index| &self.specs[index])
    }

    /// Whether every option that affects difficulty has its default value.
    pub fn are_fair(&self) -> bool {
        self.iter().all(|(spec, value)| spec.fair || *value == spec.default_value())
    }

    pub(crate) fn specs(&self) -> &[Spec] {
        &self.specs
    }

    /// Whose an option is, and its name without that.
    pub(crate) fn owner_of<'a>(&self, name: &'a str) -> (Player, &'a str) {
        match name.split_once('.').filter(|_| self.second.is_some()) {
            Some((owner, name)) if owner.trim().eq_ignore_ascii_case(SECOND_PLAYER) => {
                (Player::Two, name)
            }
            _ => (Player::One, name),
        }
    }

    /// All but handling is the same for both players, and counts as the first one's.
    pub(crate) fn find(&self, player: Player, name: &str) -> Result<usize, Unknown> {
        if player == Player::Two {
            let handling = self.specs.iter().filter(|spec| spec.handling.is_some());
            Unknown::find("option of handling", name, handling.map(|spec| spec.name))?;
        }
        Unknown::find("option", name, self.specs.iter().map(|spec| spec.name))
    }

    pub(crate) fn put(&mut self, player: Player, index: usize, value: Value) {
        let is_shared = self.specs[index].handling.is_none();
        if let Some(second) = self.second.as_mut().filter(|_| is_shared || player == Player::Two) {
            second.values[index] = value.clone();
        }
        if player == Player::One {
            self.values[index] = value;
        }
    }

    /// Checks a change in mid-run.
    pub(crate) fn live_change(
        &self,
        player: Player,
        name: &str,
        value: &str,
    ) -> Result<(usize, Value), OptionError> {
        let index = self.find(player, name)?;
        let spec = &self.specs[index];
        if !spec.live {
            return Err(OptionError::NeedsRestart(spec.name));
        }
        Ok((index, spec.parse(value)?))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        for (spec, value) in self.iter() {
            match value {
                Value::Text(text) => fields.field(spec.name, text),
                _ => fields.field(spec.name, &format_args!("{value}")),
            };
        }
        if let Some(second) = &self.second {
            fields.field(SECOND_PLAYER, second);
        }
        fields.finish()
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values && self.second == other.second
    }
}
