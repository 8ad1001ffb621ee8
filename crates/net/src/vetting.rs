//! Checks each message before `ggrs` sees it. That crate trusts its peer: it allocates whatever
//! length it is told, and panics at input for a tick too far ahead.
//!
//! Its messages are private, so these types have the same shape, and `serde` turns one into the other.

use serde::{Deserialize, Serialize};

use crate::moves::Moves;

/// No honest peer's input is further ahead of this machine's tick. `ggrs` has room for 128.
const MOST_TICKS_EARLY: i64 = 48;
/// An answer to a ping that is older than this is no measure of anything.
const LONGEST_PING_MILLISECONDS: u128 = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    magic: u16,
    pub body: Body,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input(Input),
    InputAck(i32),
    QualityReport { advantage: i16, ping: u128 },
    QualityReply { pong: u128 },
    ChecksumReport(u128, i32),
    KeepAlive,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    /// For each player, whether they are gone, and their last frame.
    players: Vec<(bool, i32)>,
    is_leaving: bool,
    first_frame: i32,
    acknowledged: i32,
    bytes: Vec<u8>,
}

impl Message {
    pub fn from_ggrs(message: &ggrs::Message) -> Option<Self> {
        postcard::from_bytes(&postcard::to_allocvec(message).ok()?).ok()
    }

    pub fn to_ggrs(&self) -> Option<ggrs::Message> {
        postcard::from_bytes(&postcard::to_allocvec(self).ok()?).ok()
    }

    /// `frame` is this machine's, and `last_ping` the time in the last ping that it sent.
    pub fn is_safe(&self, frame: i32, last_ping: u128) -> bool {
        match &self.body {
            Body::Input(input) => input.is_safe(frame),
            Body::QualityReply { pong } => {
                last_ping.checked_sub(*pong).is_some_and(|age| age < LONGEST_PING_MILLISECONDS)
            }
            // The referee has its own way.
            Body::ChecksumReport(..) => false,
            _ => true,
        }
    }
}

impl Input {
    fn is_safe(&self, frame: i32) -> bool {
        let are_both_there = matches!(self.players[..], [(false, _), (false, _)]);
        // Each tick's input has two bytes of length before it.
        let Some(ticks) = unpacked_length(&self.bytes).map(|it| it / (Moves::BYTES as u64 + 2))
        else {
            return false;
        };
        let last_frame = i64::from(self.first_frame) + ticks as i64;
        are_both_there
            && !self.is_leaving
            && self.first_frame >= 0
            && ticks <= 128
            && last_frame <= i64::from(frame) + MOST_TICKS_EARLY
    }
}

/// The length of run-length encoded bytes, if they are whole. Each run starts with a number: if odd,
/// a quarter of that is the length of a repeat, and if even, half of it is the count of bytes that follow.
fn unpacked_length(mut bytes: &[u8]) -> Option<u64> {
    let mut length = 0;
    while !bytes.is_empty() {
        let (number, rest) = postcard::take_from_bytes::<u16>(bytes).ok()?;
        let is_a_repeat = number % 2 == 1;
        let run = if is_a_repeat { number / 4 } else { number / 2 };
        bytes = if is_a_repeat { rest } else { rest.get(usize::from(run)..)? };
        length += u64::from(run);
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(first_frame: i32, bytes: &[u8]) -> Input {
        let players = vec![(false, 0); 2];
        Input { players, is_leaving: false, first_frame, acknowledged: 0, bytes: bytes.to_vec() }
    }

    /// A length of 20, and then 21 zeros.
    const ONE_TICK: [u8; 3] = [2, 20, 4 * 21 + 1];

    #[test]
    fn input_that_would_upset_ggrs_is_refused() {
        assert!(input(100, &ONE_TICK).is_safe(100));
        let gigabytes = [0xfd, 0xff, 0xff, 0xff, 0x7f];
        for (what, input) in [
            ("a huge run", input(100, &gigabytes)),
            ("many long runs", input(100, &[0xfd, 0x7f].repeat(100))),
            ("a number cut short", input(100, &[0x81])),
            ("bytes cut short", input(100, &[8, 1])),
            ("far ahead", input(200, &ONE_TICK)),
            ("running on too far", input(100, &ONE_TICK.repeat(60))),
            ("at the last frame there is", input(i32::MAX, &ONE_TICK)),
            ("before the start", input(-5, &ONE_TICK)),
            ("a player gone", Input { players: vec![(true, -9); 2], ..input(100, &ONE_TICK) }),
        ] {
            assert!(!input.is_safe(100), "{what}");
        }
    }
}
