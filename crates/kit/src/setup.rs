//! Everything that decides how a run starts.

use std::{fmt, str::FromStr};

use crate::{
    Action, Game, Mode, Player, Unknown,
    options::{OptionError, Options},
};

/// What a run's random numbers grow from. It fits a TOML integer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// The largest seed.
    pub(crate) const MAX: u64 = i64::MAX as u64;

    /// The seed made of the low 63 bits of `bits`.
    pub const fn new(bits: u64) -> Self {
        Self(bits & Self::MAX)
    }

    /// The seed as a number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// A text that spells no [`Seed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed is a whole number from 0 to {most}, not {0:?}", most = Seed::MAX)]
pub struct SeedError(String);

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        match text.trim().parse() {
            Ok(seed @ 0..=Self::MAX) => Ok(Self(seed)),
            _ => Err(SeedError(text.to_owned())),
        }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game, a mode, a seed and the options' values. With the input, it decides a whole run.
#[derive(Clone, Debug)]
pub struct Setup {
    game: Game,
    mode: usize,
    seed: Seed,
    options: Options,
    /// The options that were given a value, even if that is their default.
    given: Vec<(Player, &'static str)>,
    pub(crate) version: u32,
}

impl Setup {
    /// The game's default mode, with seed 0 and default options.
    pub fn new(game: &Game) -> Self {
        Self::at(game, 0)
    }

    /// The mode called `mode`, with seed 0 and default options.
    pub fn of_mode(game: &Game, mode: &str) -> Result<Self, Unknown> {
        Unknown::find("mode", mode, game.modes().iter().map(Mode::name)).map(|i| Self::at(game, i))
    }

    /// One setup for each of the game's modes.
    pub fn each_mode(game: &Game) -> impl Iterator<Item = Self> {
        (0..game.modes().len()).map(|mode| Self::at(game, mode))
    }

    /// A setup for each of the tabs that are shown above this mode, which may be none.
    pub fn tabs(&self) -> Vec<Self> {
        let has_tabs = self.game.is_tabbed() && self.mode().has_tab;
        Self::each_mode(&self.game).filter(|tab| has_tabs && tab.mode().has_tab).collect()
    }

    fn at(game: &Game, mode: usize) -> Self {
        let declared = &game.modes()[mode];
        Self {
            game: game.clone(),
            mode,
            seed: Seed::default(),
            options: Options::defaults(declared),
            given: Vec::new(),
            version: declared.version,
        }
    }

    /// The same with another seed.
    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Seed::new(seed), ..self }
    }

    /// The same under the newest version of the mode's rules.
    pub fn with_newest_rules(self) -> Self {
        Self { version: self.mode().version, ..self }
    }

    /// The same with one option changed, written as on the command line.
    pub fn with(self, name: &str, value: impl fmt::Display) -> Result<Self, OptionError> {
        let (player, name) = self.options.owner_of(name);
        self.with_own(player, name, value)
    }

    /// The same for one player's own option of handling.
    pub fn with_own(
        mut self,
        player: Player,
        name: &str,
        value: impl fmt::Display,
    ) -> Result<Self, OptionError> {
        let index = self.options.find(player, name)?;
        let value = self.options.specs()[index].parse(&value.to_string())?;
        self.options.put(player, index, value);
        let name = self.options.specs()[index].name;
        if !self.is_given(player, name) {
            self.given.push((player, name));
        }
        Ok(self)
    }

    /// Whether this option has been set, even if that was to its default.
    pub fn is_given(&self, player: Player, name: &str) -> bool {
        self.given.contains(&(player, name))
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The mode.
    pub fn mode(&self) -> &Mode {
        &self.game.modes()[self.mode]
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The version of the mode's rules that it follows.
    pub fn rules_version(&self) -> u32 {
        self.version
    }

    /// The options' values at the start.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The actions that matter in this mode.
    pub fn actions(&self) -> &[Action] {
        self.mode().actions.as_deref().unwrap_or(self.game.all_actions())
    }
}

impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        let key = |setup: &Self| (setup.game.name(), setup.mode, setup.seed, setup.version);
        key(self) == key(other) && self.options == other.options
    }
}
