//! A run as a file: its setup, its input and checksums along the way.
//!
//! ```
//! # use glass_kit::{Games, prelude::*, replay::{Replay, Run}};
//! # let game = Game::new("idle", "Idle").mode(Mode::new("classic", |_| {}));
//! # let games = Games::from_iter([game]);
//! let replay = Replay::parse("format = 1\ngame = 'idle'\nticks = 90", &games)?;
//! let mut run = Run::of(replay);
//! run.seek(run.end());
//! assert_eq!(run.simulation_mut().report()["tick"], 90);
//! # Ok::<(), glass_kit::replay::ReplayError>(())
//! ```

mod read;
mod run;
mod write;

pub use run::{Mismatch, Run};

use crate::{
    Checksum, Games, Setup, TICKS_A_SECOND,
    document::{Fault, decode},
    input::Event,
};

/// The newest version of the file format, which is the one written.
const FORMAT: u32 = 1;

/// Everything needed to play a run again. `Display` writes the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    setup: Setup,
    ticks: u32,
    /// Sorted by tick, as `checksums` is.
    input: Vec<(u32, Event)>,
    checksums: Vec<(u32, Checksum)>,
}

/// Why a file is not a replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is larger than [`Replay::MOST_BYTES`].
    #[error("a replay may be at most {} MiB", Replay::MOST_BYTES >> 20)]
    TooLarge,
    /// Something in it is wrong.
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Replay {
    /// The size of the largest file.
    pub const MOST_BYTES: usize = 32 << 20;
    /// The length of the longest run: 24 hours.
    const MOST_TICKS: u32 = 24 * 60 * 60 * TICKS_A_SECOND;

    /// Reads a file of one of `games`, given as bytes or as text.
    pub fn parse(file: impl AsRef<[u8]>, games: &Games) -> Result<Self, ReplayError> {
        if file.as_ref().len() > Self::MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        Ok(read::replay(&decode(file.as_ref()), games)?)
    }

    /// How the run starts.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// How long it is.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}
