//! The values that all parts of a level file have: places and names.

use std::fmt;

use glass_kit::{
    Unknown,
    document::{Fault, Node},
    prelude::*,
};

use crate::field;

/// `[x, y]` in the field.
pub fn place(node: Node) -> Result<Vec2, Fault> {
    let at = node.pair(-1e6..=1e6)?;
    if Rect::from_corners(Vec2::ZERO, field::SIZE).contains(at) {
        Ok(at)
    } else {
        Err(node.fault(format!("{at} is outside the field, which ends at {}", field::SIZE)))
    }
}

/// One of some names, in any letter case.
pub fn choice<T: Copy>(
    node: Node,
    what: &'static str,
    all: &[(&'static str, T)],
) -> Result<T, Fault> {
    let found = Unknown::find(what, node.text()?, all.iter().map(|(name, _)| *name));
    found.map(|index| all[index].1).map_err(|unknown| node.fault(unknown))
}

/// The name that [`choice`] reads as this.
pub fn spelling<T: PartialEq>(value: T, all: &[(&'static str, T)]) -> &'static str {
    all.iter().find(|(_, known)| *known == value).map_or("", |(name, _)| name)
}

/// It is written as `[x, y]`.
pub struct Pair(pub Vec2);

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.0.x, self.0.y)
    }
}
