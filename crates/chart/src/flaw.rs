//! The limits of a chart, and what can be wrong with one.

use std::fmt::Display;

/// The most states in a chart.
pub const MOST_STATES: usize = 10_000;
/// The most states that may lie one inside the other.
pub const MOST_LEVELS: usize = 64;
/// The longest name of a state or a signal.
pub const MOST_LETTERS: usize = 200;

/// Why a [`Description`](crate::Description) is no chart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Flaw {
    /// The place of the state at fault among the description's.
    pub state: Option<usize>,
    /// The place of the arrow at fault among that state's.
    pub arrow: Option<usize>,
    /// The name at fault, where it is one that no state has.
    pub unknown: Option<String>,
    /// What is wrong.
    pub cause: String,
}

impl Flaw {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { state: None, arrow: None, unknown: None, cause: cause.to_string() }
    }

    pub(crate) fn at(self, state: Option<usize>, arrow: Option<usize>) -> Self {
        Self { state, arrow, ..self }
    }
}
