//! The handshake. A host only answers, and keeps nothing of a guest until that one has accepted.
//! A guest says the same thing again and again until it is answered.

use std::{net::SocketAddr, time::Duration};

use glass_kit::{Game, Player, Setup};

use crate::{
    Match, NetError, Refusal, Socket,
    packet::{self, Arrival, Packet, Token},
    playing::Peer,
    terms::{self, Offer, VERSION},
};

const ASK_EVERY: Duration = Duration::from_millis(200);
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);

/// One side's wait for the other.
pub struct Lobby {
    socket: Box<dyn Socket>,
    name: String,
    token: Token,
    role: Role,
}

enum Role {
    Host(Host),
    Guest(Guest),
}

struct Host {
    setup: Setup,
    offer: Offer,
    turned_away: Option<Refusal>,
}

struct Guest {
    game: Game,
    handling: Vec<(String, String)>,
    host: SocketAddr,
    /// What it has accepted, with the host's token and name.
    accepted: Option<(Setup, Token, String)>,
    waited: Duration,
    next_ask: Duration,
}

/// What has come of waiting.
pub enum Progress {
    /// Nothing yet.
    Waiting(Box<Lobby>),
    /// The game can begin.
    Ready(Box<Match>),
    /// It never will.
    Failed(NetError),
}

/// All that a match starts from.
type Agreement = (Setup, Peer);

impl Lobby {
    /// Waits for a guest to play `setup`. The host is the first player.
    pub fn host(socket: Box<dyn Socket>, setup: &Setup, name: &str) -> Result<Self, NetError> {
        if !setup.mode().has_two_players() {
            return Err(NetError::OnePlayer(setup.mode().name()));
        }
        let name = terms::checked_name(name)?;
        let token = Token::fresh();
        let offer = Offer::of(setup, &name);
        let sent = Packet::Offer { guest: token, host: token, offer: offer.clone() }.to_bytes();
        // Another token may take a few more bytes.
        if sent.len() + 8 > packet::MOST_BYTES {
            return Err(NetError::OptionsTooLong);
        }
        let host = Host { setup: setup.clone(), offer, turned_away: None };
        Ok(Self { socket, name, token, role: Role::Host(host) })
    }

    /// Asks to play `game` at `host`. `handling` has this player's own options, each spelt as on
    /// the command line; those that the host's mode lacks are left out.
    pub fn join(
        socket: Box<dyn Socket>,
        host: SocketAddr,
        game: &Game,
        name: &str,
        handling: Vec<(String, String)>,
    ) -> Result<Self, NetError> {
        let guest = Guest {
            game: game.clone(),
            handling,
            host,
            accepted: None,
            waited: Duration::ZERO,
            next_ask: Duration::ZERO,
        };
        let name = terms::checked_name(name)?;
        Ok(Self { socket, name, token: Token::fresh(), role: Role::Guest(guest) })
    }

    /// Why a host has last turned somebody away. It goes on waiting.
    pub fn turned_away(&self) -> Option<&Refusal> {
        match &self.role {
            Role::Host(host) => host.turned_away.as_ref(),
            Role::Guest(_) => None,
        }
    }

    /// Lets `elapsed` pass, and answers whatever has come.
    pub fn poll(mut self: Box<Self>, elapsed: Duration) -> Progress {
        let Self { socket, name, token, role } = &mut *self;
        let (own, outcome) = match role {
            Role::Host(host) => (Player::One, Ok(host.poll(&mut **socket, *token))),
            Role::Guest(guest) => (Player::Two, guest.poll(&mut **socket, *token, name, elapsed)),
        };
        match outcome {
            Ok(None) => Progress::Waiting(self),
            Ok(Some((setup, peer))) => {
                Progress::Ready(Box::new(Match::new(self.socket, &setup, own, self.name, peer)))
            }
            Err(error) => Progress::Failed(error),
        }
    }
}

impl Host {
    fn poll(&mut self, socket: &mut dyn Socket, token: Token) -> Option<Agreement> {
        for Arrival { packet, from, .. } in packet::take_in(socket) {
            let (guest, refusal) = match packet {
                Packet::Hello { guest, version, game } => {
                    let Err(refusal) = terms::check_guest(&version, &game, &self.setup) else {
                        let offer = self.offer.clone();
                        Packet::Offer { guest, host: token, offer }.send(socket, from);
                        continue;
                    };
                    (guest, refusal)
                }
                Packet::Accept { guest, host, name, handling } if host == token => {
                    let setup = terms::with_handling(self.setup.clone(), &handling);
                    match (setup, terms::checked_name(&name)) {
                        (Ok(setup), Ok(name)) => {
                            Packet::Start { guest }.send(socket, from);
                            return Some((setup, Peer { address: from, name, host, guest }));
                        }
                        (Err(refusal), _) | (_, Err(refusal)) => (guest, refusal),
                    }
                }
                Packet::Refuse { refusal, .. } => {
                    self.turned_away = Some(refusal.tamed());
                    continue;
                }
                // Once only, or two hosts could answer each other for ever.
                Packet::Foreign if self.turned_away != Some(Refusal::Protocol) => {
                    Packet::Foreign.send(socket, from);
                    self.turned_away = Some(Refusal::Protocol);
                    continue;
                }
                _ => continue,
            };
            Packet::Refuse { guest, refusal: refusal.clone() }.send(socket, from);
            self.turned_away = Some(refusal);
        }
        None
    }
}

impl Guest {
    fn poll(
        &mut self,
        socket: &mut dyn Socket,
        token: Token,
        name: &str,
        elapsed: Duration,
    ) -> Result<Option<Agreement>, NetError> {
        for Arrival { packet, from, .. } in packet::take_in(socket) {
            match packet {
                Packet::Offer { guest, host, offer }
                    if guest == token && self.accepted.is_none() =>
                {
                    // A machine with several addresses may answer from another.
                    self.host = from;
                    self.accept(&offer, host).inspect_err(|refusal| {
                        Packet::Refuse { guest, refusal: refusal.clone() }.send(socket, from);
                    })?;
                }
                Packet::Start { guest } if guest == token => {
                    if let Some((setup, host, name)) = self.accepted.take() {
                        return Ok(Some((setup, Peer { address: from, name, host, guest })));
                    }
                }
                Packet::Refuse { guest, refusal } if guest == token => Err(refusal.tamed())?,
                Packet::Foreign if from == self.host => Err(Refusal::Protocol)?,
                _ => {}
            }
        }
        // A long frame of its own must not count against the host.
        self.waited += elapsed.min(ASK_EVERY);
        if self.waited > GIVE_UP_AFTER {
            return Err(NetError::NoAnswer(self.host));
        }
        if self.waited >= self.next_ask {
            self.next_ask = self.waited + ASK_EVERY;
            self.question(token, name).send(socket, self.host);
        }
        Ok(None)
    }

    fn accept(&mut self, offer: &Offer, host: Token) -> Result<(), Refusal> {
        let setup = offer.read(&self.game)?;
        let options = setup.options();
        self.handling.retain(|(name, _)| options.spec(name).is_ok_and(|it| it.handling.is_some()));
        let setup = terms::with_handling(setup, &self.handling)?;
        self.accepted = Some((setup, host, terms::checked_name(&offer.name)?));
        self.next_ask = Duration::ZERO;
        Ok(())
    }

    fn question(&self, guest: Token, name: &str) -> Packet {
        match self.accepted {
            Some((_, host, _)) => Packet::Accept {
                guest,
                host,
                name: name.to_owned(),
                handling: self.handling.clone(),
            },
            None => {
                let game = self.game.name().to_owned();
                Packet::Hello { guest, version: VERSION.to_owned(), game }
            }
        }
    }
}
