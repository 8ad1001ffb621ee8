//! Compares the two machines' checksums as the game goes.

use std::collections::VecDeque;

use glass_kit::{Checksum, TICKS_A_SECOND, deck::LinkEnd};

/// The same ticks as a replay has checksums for.
pub const CHECK_TICKS: u32 = TICKS_A_SECOND;
const MOST_KEPT: usize = 16;

#[derive(Default)]
pub struct Referee {
    own: VecDeque<(u32, Checksum)>,
    /// The last that came. Each is sent again and again, so one that is overtaken is not missed.
    theirs: Option<(u32, Checksum)>,
}

impl Referee {
    pub fn note_own(&mut self, tick: u32, checksum: Checksum) {
        self.own.push_back((tick, checksum));
        self.own.drain(..self.own.len().saturating_sub(MOST_KEPT));
    }

    pub fn note_theirs(&mut self, tick: u32, checksum: Checksum) {
        self.theirs = Some((tick, checksum));
    }

    pub fn latest(&self) -> Option<(u32, Checksum)> {
        self.own.back().copied()
    }

    /// The tick at which the two agree, if they have both got to one.
    pub fn judge(&self) -> Result<Option<u32>, LinkEnd> {
        let Some((tick, theirs)) = self.theirs else { return Ok(None) };
        match self.own.iter().find(|(own_tick, _)| *own_tick == tick) {
            Some(&(_, own)) if own != theirs => Err(LinkEnd::Differs { tick, own, theirs }),
            Some(_) => Ok(Some(tick)),
            None => Ok(None),
        }
    }
}
