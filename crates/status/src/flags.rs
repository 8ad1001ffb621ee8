//! The value: one bit for each status.

use core::hash::{Hash, Hasher};

use crate::Grouped;

/// The statuses that something holds. It never holds two of one group, nor one that another forbids.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flags<S: Grouped>(S::Words);

/// Why a status was not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal<S> {
    /// The status that was asked for.
    pub status: S,
    /// The held status that forbids it; of several, the first declared.
    pub forbidden_by: S,
}

/// Why stored words are not a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalid<S> {
    /// The bit with this number is set, and no status has it.
    UnknownBit(usize),
    /// These two cannot be held together.
    Clash(S, S),
}

impl<S: Grouped> Flags<S> {
    /// No status at all.
    pub const fn new() -> Self {
        Self(S::NONE)
    }

    /// Whether `status` is held.
    #[inline]
    pub fn has(self, status: S) -> bool {
        self.0.as_ref()[status.bit() / 64] & (1 << (status.bit() % 64)) != 0
    }

    /// Sets `status`. That clears the rest of its group and whatever it forbids, or everything
    /// else if its group resets.
    ///
    /// # Errors
    /// If a held status forbids it. The value is then unchanged.
    #[inline]
    pub fn set(&mut self, status: S) -> Result<(), Refusal<S>> {
        self.check(status)?;
        let words = self.0.as_mut();
        for (word, keeps) in words.iter_mut().zip(S::RULES[status.bit()].keeps.as_ref()) {
            *word &= keeps;
        }
        words[status.bit() / 64] |= 1 << (status.bit() % 64);
        Ok(())
    }

    /// What [`set`](Self::set) would answer: for greying out a button, say.
    ///
    /// # Errors
    /// If a held status forbids `status`.
    #[inline]
    pub fn check(self, status: S) -> Result<(), Refusal<S>> {
        match self.first_in(S::RULES[status.bit()].forbidden_by) {
            Some(forbidden_by) => Err(Refusal { status, forbidden_by }),
            None => Ok(()),
        }
    }

    /// Clears the bit of `status`, and no other.
    #[inline]
    pub fn remove(&mut self, status: S) {
        self.0.as_mut()[status.bit() / 64] &= !(1 << (status.bit() % 64));
    }

    /// The member of `group` that is held, if any.
    ///
    /// ```
    /// # glass_status::statuses! { enum Door in Aspect { Leaf { Shut, Open } Lock { Locked } } }
    /// let mut door = glass_status::Flags::new();
    /// door.set(Door::Open)?;
    /// assert_eq!(door.of(Aspect::Leaf), Some(Door::Open));
    /// assert_eq!(door.of(Aspect::Lock), None);
    /// # Ok::<(), glass_status::Refusal<Door>>(())
    /// ```
    pub fn of(self, group: S::Group) -> Option<S> {
        self.iter().find(|status| status.group() == group)
    }

    /// Whether nothing is held.
    pub fn is_empty(self) -> bool {
        self.0 == S::NONE
    }

    /// The held statuses, lowest bit first.
    pub fn iter(mut self) -> impl Iterator<Item = S> {
        core::iter::from_fn(move || self.first_in(self.0).inspect(|status| self.remove(*status)))
    }

    /// The value as a number. It compiles only for up to 64 statuses: see [`words`](Self::words).
    pub fn bits(self) -> u64 {
        const { assert!(S::ALL.len() <= 64, "more than 64 statuses: use `words`") };
        self.0.as_ref()[0]
    }

    /// The value as an array of `u64`, lowest bits first.
    pub fn words(self) -> S::Words {
        self.0
    }

    /// The value that gave these [`words`](Self::words), under this very declaration. To store
    /// a value, use its names: see [`from_names`](Self::from_names).
    ///
    /// # Errors
    /// If a bit belongs to no status, or two statuses cannot be held together.
    ///
    /// ```
    /// # use glass_status::{Flags, Invalid};
    /// # glass_status::statuses! { enum Door in Aspect { Leaf { Shut, Open } Lock { Locked } } }
    /// assert_eq!(Flags::<Door>::from_words([0b101])?.to_string(), "Shut | Locked");
    /// assert_eq!(Flags::from_words([0b011]), Err(Invalid::Clash(Door::Shut, Door::Open)));
    /// assert_eq!(Flags::<Door>::from_words([0b1000]), Err(Invalid::UnknownBit(3)));
    /// # Ok::<(), Invalid<Door>>(())
    /// ```
    pub fn from_words(words: S::Words) -> Result<Self, Invalid<S>> {
        let is_set = |bit: &usize| words.as_ref()[bit / 64] >> (bit % 64) & 1 == 1;
        if let Some(bit) = (S::ALL.len()..64 * words.as_ref().len()).find(is_set) {
            return Err(Invalid::UnknownBit(bit));
        }
        for status in Self(words).iter() {
            let rule = S::RULES[status.bit()];
            let mut others = Self(words);
            others.remove(status);
            if let Some(other) = others.first_in(rule.group).or(others.first_in(rule.forbidden_by))
            {
                return Err(Invalid::Clash(status, other));
            }
        }
        Ok(Self(words))
    }

    #[inline]
    fn first_in(self, mask: S::Words) -> Option<S> {
        let shared = self.0.as_ref().iter().zip(mask.as_ref()).map(|(word, mask)| word & mask);
        let (index, word) = shared.enumerate().find(|(_, word)| *word != 0)?;
        // The limit is never reached. It spares a bounds check, so an unused refusal costs nothing.
        Some(S::ALL[(index * 64 + word.trailing_zeros() as usize).min(S::ALL.len() - 1)])
    }
}

impl<S: Grouped> Default for Flags<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Grouped> Hash for Flags<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}
