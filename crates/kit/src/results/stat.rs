//! One thing that is measured of each round.

use crate::canvas::{clock_time, grouped};

/// Something that is measured of each round, for the results screen and the player's records.
///
/// ```
/// # use glass_kit::prelude::*;
/// const PACE: Stat = Stat::rate("pace", "Pieces a second");
/// let mut results = Results::default();
/// results.set_ratio(PACE, 5, 4);
/// assert_eq!(PACE.spell(results.get(PACE).unwrap()), "1.25");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stat {
    name: &'static str,
    label: &'static str,
    unit: Unit,
    better: Better,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Unit {
    Count,
    Peak,
    Percent,
    Hundredths,
    Ticks,
}

/// Which way a record lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    /// The more the better.
    Higher,
    /// The fewer the better.
    Lower,
}

impl Stat {
    /// The score.
    pub const POINTS: Self = Self::count("points", "Score");
    /// The time on the clock, which takes its place in a mode that is ranked by that.
    pub const TIME: Self = Self::time("time", "Time");

    const fn new(name: &'static str, label: &'static str, unit: Unit) -> Self {
        Self { name, label, unit, better: Better::Higher }
    }

    /// A count that adds up from round to round. It is `name` in files, and `label` on screen.
    pub const fn count(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Unit::Count)
    }

    /// A number that does not add up, such as the wave that was reached.
    pub const fn peak(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Unit::Peak)
    }

    /// A share, in whole percent.
    pub const fn percent(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Unit::Percent)
    }

    /// A ratio, in hundredths.
    pub const fn rate(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Unit::Hundredths)
    }

    /// A time in ticks, of which the shortest is best.
    pub const fn time(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Unit::Ticks).lower_is_better()
    }

    /// The record is the least, and not the most.
    pub const fn lower_is_better(self) -> Self {
        Self { better: Better::Lower, ..self }
    }

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// Its name on screen.
    pub const fn label(self) -> &'static str {
        self.label
    }

    /// Which way its record lies.
    pub const fn better(self) -> Better {
        self.better
    }

    /// Whether it has a total over all rounds.
    pub fn adds_up(self) -> bool {
        self.unit == Unit::Count
    }

    /// Whether `value` is better than `other`.
    pub fn beats(self, value: u64, other: u64) -> bool {
        match self.better {
            Better::Higher => value > other,
            Better::Lower => value < other,
        }
    }

    /// A value as it reads on screen.
    pub fn spell(self, value: u64) -> String {
        match self.unit {
            Unit::Count | Unit::Peak => grouped(value),
            Unit::Percent => format!("{value}%"),
            Unit::Hundredths => format!("{}.{:02}", value / 100, value % 100),
            Unit::Ticks => clock_time(u32::try_from(value).unwrap_or(u32::MAX)),
        }
    }
}

impl PartialEq for Stat {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Stat {}
