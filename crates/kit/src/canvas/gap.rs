//! How the player stands against a ghost.

use crate::{
    Stat,
    canvas::{clock_time, grouped},
    palette::{GREEN, ORANGE, Pen, TEXT},
};

/// The player's lead over a ghost, after the same time in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// What it is measured in.
    pub stat: Stat,
    /// It is negative while the ghost leads.
    pub lead: i64,
    /// The ghost's time, once its round is over.
    pub ghost_ended_after: Option<u32>,
}

impl Gap {
    /// Such as `+3`, `−120` or `level`.
    pub fn words(self) -> String {
        match self.lead {
            0 => "level".to_owned(),
            1.. => format!("+{}", grouped(self.lead.unsigned_abs())),
            _ => format!("−{}", grouped(self.lead.unsigned_abs())),
        }
    }

    /// Such as `ended 0:58.20`, once the ghost's round is over.
    pub fn ending(self) -> Option<String> {
        self.ghost_ended_after.map(|ticks| format!("ended {}", clock_time(ticks)))
    }

    /// Green when ahead, and orange when behind.
    pub fn pen(self) -> Pen {
        match self.lead {
            0 => TEXT,
            1.. => GREEN,
            _ => ORANGE,
        }
    }
}
