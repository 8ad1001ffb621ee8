//! Tells whether two runs are in the same state.

use std::{fmt, ops::Add};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A digest of the rules' state. Adding checksums gives the same in any order, so a sum over
/// entities does not depend on how they are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum(u64);

impl Checksum {
    /// The digest of any plain data. It is the same on every platform.
    pub fn of(value: &impl Serialize) -> Self {
        Self::labelled(0, value)
    }

    pub(crate) fn labelled(label: u64, value: &impl Serialize) -> Self {
        let bytes = postcard::to_allocvec(value).expect("the rules' state is plain data");
        Self(xxh3_64_with_seed(&bytes, label))
    }

    pub(crate) fn from_hex(text: &str) -> Option<Self> {
        u64::from_str_radix(text, 16).ok().map(Self)
    }

    /// Seals a sum, so that parts of one entity cannot trade places with another's unnoticed.
    pub(crate) fn sealed(self) -> Self {
        Self(xxh3_64(&self.0.to_le_bytes()))
    }
}

impl Add for Checksum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl std::iter::Sum for Checksum {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
