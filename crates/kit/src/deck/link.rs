//! What a deck needs of a game with a player at another machine.
//!
//! The link runs a simulation of its own *ahead*, on a guess at the other player's input, and rolls
//! that back when the guess was wrong. The deck gets only input that is *confirmed*.

use std::{collections::VecDeque, time::Duration};

use crate::{Checksum, Gesture, Player, Simulation, cue::Cue};

/// A game shared with another machine. `glass-net` has one over UDP.
pub trait Link: Send + Sync {
    /// The seat of the player at this machine.
    fn own_player(&self) -> Player;

    /// Takes a gesture of theirs, for the next tick that has room for it.
    fn make(&mut self, gesture: Gesture);

    /// Lets `elapsed` pass, and takes in whatever has arrived.
    fn listen(&mut self, elapsed: Duration);

    /// Rolls back if need be, and goes one tick further ahead, unless it has to wait.
    fn tick(&mut self);

    /// Both players' gestures for the next tick that is certain, if there is one.
    fn take_confirmed(&mut self) -> Option<[Vec<Gesture>; 2]>;

    /// Gives it the deck's game after that tick, to compare with the other machine's.
    fn check(&mut self, confirmed: &Simulation);

    /// Sends all that has gathered since [`Self::listen`].
    fn send(&mut self);

    /// The game as it is guessed to be.
    fn ahead(&self) -> &Simulation;

    /// The cues of each tick that is not yet confirmed.
    fn cues_ahead(&self) -> Vec<(u32, &[Cue])>;

    /// How it is going.
    fn status(&self) -> &LinkStatus;
}

/// How a game over the network is going.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkStatus {
    /// Each player's name.
    pub names: [String; 2],
    /// Whether the game goes on.
    pub state: LinkState,
    /// How long a packet takes there and back.
    pub ping: Option<Duration>,
    /// The latest ticks, oldest first.
    pub ticks: VecDeque<Guess>,
    /// How often a guess has been wrong.
    pub rollbacks: u32,
    /// The last tick whose checksums have been found equal.
    pub agreed: u32,
    /// All that has been sent, with the headers of UDP and IP.
    pub bytes_sent: u64,
    /// The same for all that has come from the other player.
    pub bytes_received: u64,
}

impl LinkStatus {
    /// A player's name, or their seat where both have the same.
    pub fn name_of(&self, player: Player) -> String {
        let [first, second] = &self.names;
        if first == second { player.to_string() } else { self.names[player].clone() }
    }
}

/// What it took to get to one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The ticks on show that rest on a guess.
    pub ahead: u32,
    /// The ticks that were undone and played again.
    pub rolled_back: u32,
}

/// Whether a game over the network goes on.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum LinkState {
    /// The first tick has yet to run.
    #[default]
    Starting,
    /// It does.
    Playing,
    /// It has been too far ahead of the other player for this long.
    Waiting(Duration),
    /// It is over.
    Ended(LinkEnd),
}

/// Why a game over the network is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkEnd {
    /// The other player's replay ends at this tick.
    #[error("the other player has left")]
    Left(u32),
    /// Their machine, or the network, has stopped.
    #[error("the other player has stopped answering")]
    Silent,
    /// The two machines' checksums differ.
    #[error("the two games differ at tick {tick}: the checksum is {own} here, and {theirs} there")]
    Differs {
        /// The tick after which they do.
        tick: u32,
        /// This machine's.
        own: Checksum,
        /// The other's.
        theirs: Checksum,
    },
    /// A tick has come out in another way after a rollback.
    #[error("this game cannot be rolled back; `simulate --sync-test` on its replay may say why")]
    CannotRollBack,
}
