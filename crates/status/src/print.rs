//! Values and errors as text.

use core::{
    error::Error,
    fmt::{Binary, Debug, Display, Formatter, Result, Write},
};

use crate::{Flags, Grouped, Invalid, Refusal, Unreadable};

/// By name: `Normal | Running`, or `(none)`.
impl<S: Grouped> Display for Flags<S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.is_empty() {
            return f.write_str("(none)");
        }
        self.iter().enumerate().try_for_each(|(index, status)| {
            write!(f, "{}{status:?}", if index == 0 { "" } else { " | " })
        })
    }
}

impl<S: Grouped> Debug for Flags<S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "Flags({self})")
    }
}

/// One digit for each status, highest bit first. `{:#b}` adds `0b`, and `_` between groups.
impl<S: Grouped> Binary for Flags<S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let mut last_group = None;
        for &status in S::ALL.iter().rev() {
            match last_group.replace(status.group()) {
                None if f.alternate() => f.write_str("0b")?,
                Some(last) if f.alternate() && last != status.group() => f.write_char('_')?,
                _ => {}
            }
            f.write_char(if self.has(status) { '1' } else { '0' })?;
        }
        Ok(())
    }
}

impl<S: Debug> Display for Refusal<S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{:?} is refused while {:?}", self.status, self.forbidden_by)
    }
}

impl<S: Debug> Error for Refusal<S> {}

impl<S: Debug> Display for Invalid<S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::UnknownBit(bit) => write!(f, "no status has bit {bit}"),
            Self::Clash(one, other) => write!(f, "{one:?} and {other:?} cannot be held together"),
        }
    }
}

impl<S: Debug> Error for Invalid<S> {}

impl<S: Debug> Display for Unreadable<'_, S> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::UnknownName(name) => write!(f, "no status is called {name:?}"),
            Self::Invalid(invalid) => Display::fmt(invalid, f),
        }
    }
}

impl<S: Debug> Error for Unreadable<'_, S> {}
