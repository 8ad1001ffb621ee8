//! A value from its names, which keep their meaning when the declaration changes.

use crate::{Flags, Grouped, Invalid};

/// Why a text is not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable<'a, S> {
    /// No status has this name.
    UnknownName(&'a str),
    /// The statuses cannot be held together.
    Invalid(Invalid<S>),
}

impl<S: Grouped> Flags<S> {
    /// The value that `Display` wrote as `names`: `Normal | Running`, or `(none)`. Their order,
    /// their letter case and the spaces around them make no difference.
    ///
    /// # Errors
    /// If a name is no status's, or two statuses cannot be held together.
    pub fn from_names(names: &str) -> Result<Self, Unreadable<'_, S>> {
        let mut words = S::NONE;
        for name in names.split('|').map(str::trim).filter(|name| !matches!(*name, "" | "(none)")) {
            let statuses = || S::ALL.iter().copied();
            let status = statuses()
                .find(|status| status.name() == name)
                .or_else(|| statuses().find(|status| status.name().eq_ignore_ascii_case(name)))
                .ok_or(Unreadable::UnknownName(name))?;
            words.as_mut()[status.bit() / 64] |= 1 << (status.bit() % 64);
        }
        Self::from_words(words).map_err(Unreadable::Invalid)
    }
}
