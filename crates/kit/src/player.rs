//! Which of a game's players something belongs to.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::palette::{CYAN, Pen, YELLOW};

/// One of the players of a [two-player](crate::Mode::two_players) mode. A lone player is the first.
///
/// It is a component, to mark what is theirs, and it indexes an array of two.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub enum Player {
    /// On the left. Over the network, the host.
    #[default]
    One,
    /// On the right.
    Two,
}

impl Player {
    /// In their order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// 1 or 2, as in files and on screen.
    pub const fn number(self) -> u8 {
        match self {
            Self::One => 1,
            Self::Two => 2,
        }
    }

    /// Their rival, or their partner.
    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// Their colour in every game.
    pub const fn pen(self) -> Pen {
        match self {
            Self::One => CYAN,
            Self::Two => YELLOW,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Player {}", self.number())
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}
