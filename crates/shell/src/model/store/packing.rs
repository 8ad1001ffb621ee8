//! Replays as compressed text, since a browser gives a site only a few megabytes.
//!
//! Each passage is packed by itself and remembered, so keeping a long run again costs only what is
//! new in it.

use std::io;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD as BASE64};
use glass_kit::replay::{Passage, Replay};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

/// No TOML starts like this.
const FIRST_LINE: &str = "packed replay\n";
const EFFORT: u8 = 3;
/// Those that change as a run goes on: its first lines, and its last events and checksums.
const CHANGING_PASSAGES: usize = 5;

/// The passages of the replay last packed, each with its line.
#[derive(Default)]
pub struct Packer(Vec<(Passage, String)>);

impl Packer {
    /// Does a frame's share of the work on a replay, and says whether the rest is quick.
    pub fn prepare(&mut self, replay: &Replay) -> bool {
        let mut missing = replay.passages();
        missing.retain(|passage| self.place_of(passage).is_none());
        let is_ready = missing.len() <= CHANGING_PASSAGES;
        if !is_ready {
            // The first lines would be new again in the next frame.
            for passage in missing.into_iter().skip(1).take(2) {
                let line = pack(&passage);
                self.0.push((passage, line));
            }
        }
        is_ready
    }

    pub fn pack(&mut self, replay: &Replay) -> String {
        let mut packed = Vec::new();
        for passage in replay.passages() {
            let line = match self.place_of(&passage) {
                Some(place) => self.0.swap_remove(place).1,
                None => pack(&passage),
            };
            packed.push((passage, line));
        }
        self.0 = packed;
        [FIRST_LINE].into_iter().chain(self.0.iter().map(|(_, line)| line.as_str())).collect()
    }

    fn place_of(&self, passage: &Passage) -> Option<usize> {
        self.0.iter().position(|(known, _)| known.is_same_as(passage))
    }
}

fn pack(passage: &Passage) -> String {
    BASE64.encode(compress_to_vec(passage.to_string().as_bytes(), EFFORT)) + "\n"
}

/// The bytes of whatever is stored, packed or not.
pub fn unpack(stored: String, most: usize) -> io::Result<Vec<u8>> {
    let Some(lines) = stored.strip_prefix(FIRST_LINE) else { return Ok(stored.into_bytes()) };
    let mut bytes = Vec::new();
    for line in lines.lines() {
        let room = most - bytes.len();
        let deflated = BASE64.decode(line).ok();
        let passage = deflated.and_then(|it| decompress_to_vec_with_limit(&it, room).ok());
        bytes.extend(passage.ok_or_else(|| io::Error::other("what is stored is damaged"))?);
    }
    Ok(bytes)
}
