//! Named figures with ranges, which a player can change.

use std::{fmt, marker::PhantomData, sync::Arc};

use bevy_ecs::prelude::*;
use serde::Serialize;

use crate::Unknown;

/// An option as a game declares and reads it. `T` is `u32`, `f32`, `bool` or [`Words`].
///
/// ```
/// # use glass_kit::prelude::*;
/// const FRICTION: Tunable<f32> =
///     Tunable::decimal("friction", 0.98, 0.5, 0.999).about("What is left of speed after a tick");
/// # let options = Options::default();
/// assert_eq!(options.get(FRICTION), 0.98);
/// ```
#[derive(Debug)]
pub struct Tunable<T>(Spec, PhantomData<T>);

impl<T> Clone for Tunable<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Tunable<T> {}

/// The type of a text option.
#[derive(Debug)]
pub enum Words {}

/// Says what is wrong with a text option's value, if anything.
pub type Check = fn(&str) -> Result<(), String>;

impl<T> Tunable<T> {
    const fn new(name: &'static str, kind: Kind) -> Self {
        Self(Spec { name, about: "", kind, live: true, fair: false }, PhantomData)
    }

    /// A few words on what it does.
    pub const fn about(mut self, about: &'static str) -> Self {
        self.0.about = about;
        self
    }

    /// It is read only when a run starts, so it cannot change in mid-run.
    pub const fn needs_restart(mut self) -> Self {
        self.0.live = false;
        self
    }

    /// It is a matter of taste, or picks a level: starting with another value is not practice.
    pub const fn fair(mut self) -> Self {
        self.0.fair = true;
        self
    }

    /// Its description, without the type.
    pub const fn spec(self) -> Spec {
        self.0
    }
}

impl Tunable<u32> {
    /// A whole number from `min` to `max`.
    pub const fn whole(name: &'static str, default: u32, min: u32, max: u32) -> Self {
        assert!(min <= default && default <= max);
        Self::new(name, Kind::Whole { default, min, max })
    }
}

impl Tunable<f32> {
    /// A number from `min` to `max`.
    pub const fn decimal(name: &'static str, default: f32, min: f32, max: f32) -> Self {
        assert!(min <= default && default <= max);
        Self::new(name, Kind::Decimal { default, min, max })
    }
}

impl Tunable<bool> {
    /// On or off.
    pub const fn switch(name: &'static str, default: bool) -> Self {
        Self::new(name, Kind::Switch { default })
    }
}

impl Tunable<Words> {
    /// Text of at most `limit` characters, empty by default, that passes `check`.
    pub const fn text(name: &'static str, limit: usize, check: Check) -> Self {
        Self::new(name, Kind::Text { limit, check }).needs_restart()
    }

    /// The same, but on the command line the value is the path of a file that holds the text.
    /// Replays carry the text itself, so they play anywhere.
    pub const fn file(name: &'static str, limit: usize, check: Check) -> Self {
        Self::new(name, Kind::File { limit, check }).needs_restart()
    }
}

/// An option's type, default and range.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the constructors' arguments")]
pub enum Kind {
    /// See [`Tunable::whole`].
    Whole { default: u32, min: u32, max: u32 },
    /// See [`Tunable::decimal`].
    Decimal { default: f32, min: f32, max: f32 },
    /// See [`Tunable::switch`].
    Switch { default: bool },
    /// See [`Tunable::text`].
    Text { limit: usize, check: Check },
    /// See [`Tunable::file`].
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
            Kind::Switch { .. } => word.to_ascii_lowercase().parse().ok().map(Value::Switch),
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
    OutOfRange { name: &'static str, kind: Kind, value: String },
    #[error("option {name}: {cause}")]
    Refused { name: &'static str, cause: String },
    #[error("option {0} is read only at the start, so it cannot change in mid-run")]
    NeedsRestart(&'static str),
}

/// A type that an option's [`Value`] can be read as.
pub trait FromValue: Sized {
    #[doc(hidden)]
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $variant:ident),*) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(value) = value { Some(*value) } else { None }
            }
        }
    )*};
}

from_value!(u32: Whole, f32: Decimal, bool: Switch);

/// The present value of each of a mode's options.
#[derive(Resource, Clone, Debug, Default)]
pub struct Options {
    specs: Arc<[Spec]>,
    values: Vec<Value>,
}

impl Options {
    pub(crate) fn defaults(specs: &[Spec]) -> Self {
        Self { specs: specs.into(), values: specs.iter().map(Spec::default_value).collect() }
    }

    /// The option's value, or its default in a mode that does not offer it.
    pub fn get<T: FromValue>(&self, option: Tunable<T>) -> T {
        (self.value(option.0.name).and_then(T::from_value))
            .or_else(|| T::from_value(&option.0.default_value()))
            .expect("an option's default has its type")
    }

    /// A text option's value.
    pub fn text(&self, option: Tunable<Words>) -> &str {
        match self.value(option.0.name) {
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

    /// The option called `name`, in any letter case.
    pub fn spec(&self, name: &str) -> Result<&Spec, Unknown> {
        self.find(name).map(|index| &self.specs[index])
    }

    /// Whether every option that affects difficulty has its default value.
    pub fn are_fair(&self) -> bool {
        self.iter().all(|(spec, value)| spec.fair || *value == spec.default_value())
    }

    pub(crate) fn specs(&self) -> &[Spec] {
        &self.specs
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, Unknown> {
        Unknown::find("option", name, self.specs.iter().map(|spec| spec.name))
    }

    pub(crate) fn put(&mut self, index: usize, value: Value) {
        self.values[index] = value;
    }

    /// Checks a change in mid-run.
    pub(crate) fn live_change(
        &self,
        name: &str,
        value: &str,
    ) -> Result<(usize, Value), OptionError> {
        let index = self.find(name)?;
        let spec = &self.specs[index];
        if !spec.live {
            return Err(OptionError::NeedsRestart(spec.name));
        }
        Ok((index, spec.parse(value)?))
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
