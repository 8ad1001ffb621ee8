//! Which mode something in the scores is of.

use glass_kit::Setup;
use serde::Serialize;

/// A game and one of its modes, by name: the file may hold games that are not installed.
#[derive(Clone, Debug, Eq, Serialize)]
pub struct Board {
    pub game: String,
    pub mode: String,
}

impl Board {
    pub fn is_of(&self, game: &str) -> bool {
        self.game.eq_ignore_ascii_case(game)
    }
}

/// Letter case makes no difference, as in every other file.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.is_of(&other.game) && self.mode.eq_ignore_ascii_case(&other.mode)
    }
}

impl From<&Setup> for Board {
    fn from(setup: &Setup) -> Self {
        Self { game: setup.game().name().into(), mode: setup.mode().name().into() }
    }
}
