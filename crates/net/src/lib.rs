//! Two-player games of Glass Arcade between two machines, with rollback.
//!
//! A [`Lobby`] finds the other player and agrees on the game. It ends in a [`Match`], which is a
//! [`Link`](glass_kit::deck::Link): give it to a deck or a cabinet. `ggrs` decides when to roll
//! back, and the kit's snapshots do it.
//!
//! ```text
//! guest                      host
//!   Hello (version, game)  ->
//!                          <-  Offer (mode, rules, seed, options, name)
//!   Accept (name, handling) ->
//!                          <-  Start
//!   Play (input, checksum) <->  Play
//! ```
//!
//! Nothing here has a clock or a thread: it is told how much time has passed. Nothing here opens a
//! file. The link is not encrypted.

mod lobby;
mod moves;
mod pacing;
mod packet;
mod playing;
mod referee;
mod relay;
mod socket;
mod terms;
mod vetting;

pub use lobby::{Lobby, Progress};
pub use playing::{INPUT_DELAY_TICKS, MOST_TICKS_AHEAD, Match};
pub use socket::{Socket, Udp, own_addresses};
pub use terms::{NetError, Refusal};
