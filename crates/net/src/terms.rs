//! What the two machines must agree on before they play, and why they may not.

use std::net::SocketAddr;

use glass_kit::{
    Checksum, Game, Games, Player, Setup, Simulation,
    document::{MOST_NAME_CHARACTERS, one_line},
    replay::{Replay, Run},
};
use serde::{Deserialize, Serialize};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// How long each machine's autopilot plays, to show that the rules are really the same.
const PROOF_TICKS: u32 = 600;
/// Of any words from the other machine that are shown.
const MOST_CHARACTERS: usize = 200;

/// Why there is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each is")]
pub enum NetError {
    #[error("{0:?} is not a port; that is a number from 1 to 65535, such as 7777")]
    NotAPort(String),
    #[error("{0:?} is not an address with a port, such as 192.168.1.20:7777")]
    NotAnAddress(String),
    #[error("no machine could be found at {0:?}")]
    UnknownHost(String),
    #[error("port {0} is in use by another program; choose another")]
    PortInUse(u16),
    #[error("cannot listen at {address}: {cause}")]
    CannotListen { address: SocketAddr, cause: String },
    #[error("nobody answers at {0}; check the address, and that the host is waiting")]
    NoAnswer(SocketAddr),
    #[error("mode {0} is for one player")]
    OnePlayer(&'static str),
    #[error("the options are too long to be sent")]
    OptionsTooLong,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

/// Why two machines will not play each other. Both are told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each is")]
pub enum Refusal {
    #[error("the host and the guest have different versions of the arcade")]
    Protocol,
    #[error("the host has version {host} of the arcade, and the guest has {guest}")]
    Version { host: String, guest: String },
    #[error("the host plays {host}, and the guest asked for {guest}")]
    Game { host: String, guest: String },
    #[error("the host has version {host} of this mode's rules, and the guest has {guest}")]
    Rules { host: u32, guest: u32 },
    #[error("the host's rules and the guest's play differently, though they have one version")]
    Proof,
    #[error("that game already has two players")]
    Full,
    #[error("{0}")]
    Unfit(String),
}

impl Refusal {
    fn unfit(what: &str, cause: impl std::fmt::Display) -> Self {
        Self::Unfit(format!("{what} will not do: {cause}")).tamed()
    }

    /// The same with its words cut to one short line, since they may be anybody's.
    pub(crate) fn tamed(self) -> Self {
        let tame = |words: String| -> String {
            words.chars().filter(|letter| !letter.is_control()).take(MOST_CHARACTERS).collect()
        };
        match self {
            Self::Version { host, guest } => Self::Version { host: tame(host), guest: tame(guest) },
            Self::Game { host, guest } => Self::Game { host: tame(host), guest: tame(guest) },
            Self::Unfit(words) => Self::Unfit(tame(words)),
            other => other,
        }
    }
}

/// The game that a host offers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    pub name: String,
    mode: String,
    rules: u32,
    /// A replay of no ticks. It is read as any file is, so an option that is a file is its text.
    setup: String,
    proof: Checksum,
}

impl Offer {
    pub fn of(setup: &Setup, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            mode: setup.mode().name().to_owned(),
            rules: setup.rules_version(),
            setup: Run::new(setup).replay().to_string(),
            proof: proof(setup),
        }
    }

    /// The setup that it stands for, if this machine would play that just as the host does.
    pub fn read(&self, game: &Game) -> Result<Setup, Refusal> {
        let own = Setup::of_mode(game, &self.mode);
        let own = own.map_err(|unknown| Refusal::unfit("the host's mode", unknown))?;
        if own.rules_version() != self.rules {
            return Err(Refusal::Rules { host: self.rules, guest: own.rules_version() });
        }
        let replay = Replay::parse(&self.setup, &Games::from_iter([game.clone()]));
        let replay = replay.map_err(|error| Refusal::unfit("the host's options", error))?;
        let setup = replay.setup();
        if !setup.mode().has_two_players() {
            return Err(Refusal::unfit(
                "the host's mode",
                NetError::OnePlayer(setup.mode().name()),
            ));
        }
        if proof(setup) != self.proof {
            return Err(Refusal::Proof);
        }
        Ok(setup.clone())
    }
}

fn proof(setup: &Setup) -> Checksum {
    let mut simulation = Simulation::new(setup);
    for _ in 0..PROOF_TICKS {
        simulation.autopilot();
        simulation.tick();
    }
    simulation.checksum()
}

pub fn check_guest(version: &str, game: &str, setup: &Setup) -> Result<(), Refusal> {
    let hosted = setup.game().name();
    if version != VERSION {
        Err(Refusal::Version { host: VERSION.to_owned(), guest: version.to_owned() }.tamed())
    } else if game != hosted {
        Err(Refusal::Game { host: hosted.to_owned(), guest: game.to_owned() }.tamed())
    } else {
        Ok(())
    }
}

pub fn checked_name(name: &str) -> Result<String, Refusal> {
    one_line(name, MOST_NAME_CHARACTERS).map_err(|cause| Refusal::unfit("a player's name", cause))
}

/// The host's setup, with the guest's own handling.
pub fn with_handling(mut setup: Setup, handling: &[(String, String)]) -> Result<Setup, Refusal> {
    for (name, value) in handling {
        let changed = setup.with_own(Player::Two, name, value);
        setup = changed.map_err(|error| Refusal::unfit("the guest's handling", error))?;
    }
    Ok(setup)
}
