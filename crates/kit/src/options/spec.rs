//! An option of any type, as menus, files and the command line see it.

use std::fmt;

use serde::Serialize;

#[cfg(doc)]
use super::Tunable;
use crate::{Unknown, document::parse_switch};

/// Says what is wrong with a text option's value, if anything.
pub type Check = fn(&str) -> Result<(), String>;

/// An option's type, default and range.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the constructors' arguments")]
pub enum Kind {
    /// See [`Tunable::whole`].
    #[non_exhaustive]
    Whole { default: u32, min: u32, max: u32 },
    /// See [`Tunable::decimal`].
    #[non_exhaustive]
    Decimal { default: f32, min: f32, max: f32 },
    /// See [`Tunable::switch`].
    #[non_exhaustive]
    Switch { default: bool },
    /// See [`Tunable::text`].
    #[non_exhaustive]
    Text { limit: usize, check: Check },
    /// See [`Tunable::file`].
    #[non_exhaustive]
    File { limit: usize, check: Check },
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole { min, max, .. } => write!(f, "a whole number from {min} to {max}"),
            Self::Decimal { min, max, .. } => write!(f, "a number from {min} to {max}"),
            Self::Switch { .. } => write!(f, "true or false"),
            Self::Text { limit, .. } => write!(f, "text of up to {limit} characters"),
            Self::File { limit, .. } => write!(f, "a file of up to {limit} characters"),
        }
    }
}

/// An option of any type.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// Its name on the command line and in files.
    pub name: &'static str,
    /// A few words on what it does.
    pub about: &'static str,
    /// Its type, default and range.
    pub kind: Kind,
    /// Whether it can change in mid-run.
    pub live: bool,
    /// See [`Tunable::fair`].
    pub fair: bool,
    /// Its label, if it is one of [handling](Tunable::handling).
    pub handling: Option<&'static str>,
}

impl Spec {
    /// Its value unless changed.
    pub fn default_value(&self) -> Value {
        match self.kind {
            Kind::Whole { default, .. } => Value::Whole(default),
            Kind::Decimal { default, .. } => Value::Decimal(default),
            Kind::Switch { default } => Value::Switch(default),
            Kind::Text { .. } | Kind::File { .. } => Value::Text(String::new()),
        }
    }

    /// The value that `text` spells, if it is in range.
    pub fn parse(&self, text: &str) -> Result<Value, OptionError> {
        let word = text.trim();
        let value = match self.kind {
            Kind::Whole { min, max, .. } => (word.parse::<f64>().ok())
                .filter(|n| n.fract() == 0.0 && (min.into()..=max.into()).contains(n))
                .map(|n| Value::Whole(n as u32)),
            Kind::Decimal { min, max, .. } => {
                word.parse().ok().filter(|n| (min..=max).contains(n)).map(Value::Decimal)
            }
            Kind::Switch { .. } => parse_switch(word).map(Value::Switch),
            Kind::Text { limit, .. } | Kind::File { limit, .. } if text.chars().count() > limit => {
                None
            }
            Kind::Text { check, .. } | Kind::File { check, .. } => {
                if !text.is_empty() {
                    check(text).map_err(|cause| OptionError::Refused { name: self.name, cause })?;
                }
                Some(Value::Text(text.to_owned()))
            }
        };
        value.ok_or_else(|| OptionError::OutOfRange {
            name: self.name,
            kind: self.kind,
            value: word.chars().take(40).collect(),
        })
    }
}

/// An option's value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Whole(u32),
    /// A finite number.
    Decimal(f32),
    /// On or off.
    Switch(bool),
    /// Text.
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(n) => n.fmt(f),
            Self::Decimal(n) => n.fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// Why an option could not be set.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what the fields are")]
pub enum OptionError {
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("option {name} must be {kind}, not {value:?}")]
    #[non_exhaustive]
    OutOfRange { name: &'static str, kind: Kind, value: String },
    #[error("option {name}: {cause}")]
    #[non_exhaustive]
    Refused { name: &'static str, cause: String },
    #[error("option {0} is read only at the start, so it cannot change in mid-run")]
    NeedsRestart(&'static str),
}
