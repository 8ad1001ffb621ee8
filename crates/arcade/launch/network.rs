//! `--host` and `--join`.

use clap::Args;
use glass_host::net::NetError;
use glass_kit::{Game, Mode};
use glass_shell::{Shell, Venue};

use super::{Failure, Play, choose::usage, shell};

#[derive(Args, Default)]
pub struct Network {
    /// Wait on this UDP port for a second player; ADDRESS:PORT listens on one address only
    #[arg(long, value_name = "PORT", conflicts_with_all = ["join", "resume", "ghost"])]
    host: Option<String>,
    /// Be the second player of the game that is hosted there, with its mode, seed and options
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with_all = ["resume", "ghost"])]
    join: Option<String>,
}

impl Network {
    pub fn is_wanted(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }
}

/// The socket is opened before the window, so that a port in use is told on the terminal.
pub fn meeting(play: &Play, game: &Game) -> Result<Shell, Failure> {
    let for_two = game.modes().iter().filter(|mode| mode.has_two_players());
    let for_two: Vec<_> = for_two.map(Mode::name).collect();
    if for_two.is_empty() {
        return Err(usage(format!("{} has no mode for two players", game.name())));
    }
    let (setup, seeding) = play.setup(game, Some(for_two[0]))?;
    if !setup.mode().has_two_players() {
        let cause = NetError::OnePlayer(setup.mode().name());
        return Err(usage(format!("{cause}; for two: {}", for_two.join(", "))));
    }
    let venue = match &play.network {
        Network { host: Some(port), .. } => Venue::hosting(port),
        Network { join, .. } => Venue::joining(join.as_deref().unwrap_or_default()),
    };
    let venue = venue.map_err(|error| match error {
        NetError::NotAPort(_) | NetError::NotAnAddress(_) => usage(error),
        _ => Failure::Other(error.to_string()),
    })?;
    Ok(shell().meeting(venue, setup, seeding, play.autopilot))
}
