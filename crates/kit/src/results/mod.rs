//! How a round went, beyond its score: its figures, and a curve of its progress.

mod curve;
mod stat;

pub use curve::Curve;
pub(crate) use curve::Trace;
pub use stat::{Better, Stat};

/// A round's figures. A system that is given to [`Rules::results`](crate::Rules::results) sets them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results(Vec<(Stat, u64)>);

impl Results {
    /// Sets one of the mode's [stats](crate::Mode::stats). One that is left out is not shown.
    pub fn set(&mut self, stat: Stat, value: impl Into<u64>) {
        self.0.retain(|(known, _)| *known != stat);
        self.0.push((stat, value.into()));
    }

    /// Sets a [`Stat::percent`] or a [`Stat::rate`] to `count` for each of `whole`, unless that is 0.
    pub fn set_ratio(&mut self, stat: Stat, count: u32, whole: u32) {
        if let Some(hundredths) = (100 * u64::from(count)).checked_div(whole.into()) {
            self.set(stat, hundredths);
        }
    }

    /// One figure, if it was set.
    pub fn get(&self, stat: Stat) -> Option<u64> {
        self.all().iter().find(|(known, _)| *known == stat).map(|(_, value)| *value)
    }

    /// Every figure that was set.
    pub fn all(&self) -> &[(Stat, u64)] {
        &self.0
    }
}
