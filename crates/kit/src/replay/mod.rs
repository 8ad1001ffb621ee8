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

mod keeper;
mod read;
mod reel;
mod round;
mod run;
mod seeking;
mod write;

use reel::Reel;
pub use run::{Mismatch, Run};
pub use write::Passage;

use crate::{
    Checksum, Games, Setup, TICKS_A_SECOND,
    document::{Decoded, Fault, decode},
    input::Event,
};

/// The newest version of the file format, which is the one written.
const FORMAT: u32 = 1;

/// Everything needed to play a run again. `Display` writes the file, and a copy costs little.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    setup: Setup,
    ticks: u32,
    input: Reel<Event>,
    checksums: Reel<Checksum>,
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
        Self::parse_with_warnings(file, games).map(|(replay, _)| replay)
    }

    /// The same, with whatever in the file will not play as its writer may have meant.
    pub fn parse_with_warnings(
        file: impl AsRef<[u8]>,
        games: &Games,
    ) -> Result<(Self, Vec<Fault>), ReplayError> {
        if file.as_ref().len() > Self::MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let Decoded { text, spoilt: mut warnings } = decode(file.as_ref());
        let replay = read::replay(&text, games, &mut warnings)
            .map_err(|fault| fault.or_wrong_kind(&text, "replay", &["game", "ticks"]))?;
        Ok((replay, warnings))
    }

    /// How the run starts.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same, but ending at `tick` at the latest.
    pub(crate) fn until(mut self, tick: u32) -> Self {
        self.forget_after(tick);
        self
    }

    fn forget_after(&mut self, tick: u32) {
        if tick < self.ticks {
            self.ticks = tick;
            self.input.forget_after(tick);
            self.checksums.forget_after(tick);
        }
    }

    /// The same input with nothing to check it against, to play under rules that have been edited.
    pub fn without_checksums(self) -> Self {
        Self { checksums: Reel::new(), ..self }
    }

    /// The same up to `tick`, where it has this checksum in place of its own: the run as another
    /// machine saw it.
    pub fn ending_with(self, tick: u32, checksum: Checksum) -> Self {
        let mut replay = self.until(tick);
        replay.checksums.forget_after(tick.saturating_sub(1));
        replay.checksums.push(tick, checksum);
        replay
    }

    /// Whether anything is pressed or changed in it.
    pub fn is_played(&self) -> bool {
        self.input.iter().any(|(_, event)| matches!(event, Event::Press(..) | Event::Set(..)))
    }

    /// How long it is.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}
