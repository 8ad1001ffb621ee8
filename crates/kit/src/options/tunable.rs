//! An option with its Rust type, as a game declares and reads it.

use std::marker::PhantomData;

use super::{Check, Kind, Spec, Value};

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

impl<T> Tunable<T> {
    const fn new(name: &'static str, kind: Kind) -> Self {
        Self(Spec { name, about: "", kind, live: true, fair: false, handling: None }, PhantomData)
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

    /// It is how the player likes the controls to feel. The arcade offers it as `label` on the
    /// Handling screen, and keeps it. No value of it, and no change, makes a round practice.
    pub const fn handling(mut self, label: &'static str) -> Self {
        self.0.handling = Some(label);
        self.fair()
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

    /// The text may be replaced in mid-run, as by an editor. The replay then holds each version.
    pub const fn replaceable(mut self) -> Self {
        self.0.live = true;
        self
    }
}

/// The types that [`Options::get`](super::Options::get) reads. It cannot be named outside the kit.
pub trait FromValue: Sized {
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
