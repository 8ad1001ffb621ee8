//! Named figures with ranges, which a player can change.

mod spec;
mod tunable;

use std::{fmt, sync::Arc};

use bevy_ecs::prelude::*;

pub use spec::{Check, Kind, OptionError, Spec, Value};
use tunable::FromValue;
pub use tunable::{Tunable, Words};

use crate::{
    Game, Unknown,
    mistake::{Mistake, Mistakes},
};

/// The present value of each of a mode's options.
#[derive(Resource, Clone, Default)]
pub struct Options {
    specs: Arc<[Spec]>,
    values: Vec<Value>,
    /// The game whose options the rules should ask for, and where to tell of any other.
    watch: Option<(Game, Mistakes)>,
}

impl Options {
    pub(crate) fn defaults(specs: &[Spec]) -> Self {
        Self {
            specs: specs.into(),
            values: specs.iter().map(Spec::default_value).collect(),
            watch: None,
        }
    }

    pub(crate) fn watched(&self, game: &Game, mistakes: &Mistakes) -> Self {
        Self { watch: Some((game.clone(), mistakes.clone())), ..self.clone() }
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

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        for (spec, value) in self.iter() {
            match value {
                Value::Text(text) => fields.field(spec.name, text),
                _ => fields.field(spec.name, &format_args!("{value}")),
            };
        }
        fields.finish()
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
