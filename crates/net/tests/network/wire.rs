//! Two decks on loopback, joined by a seeded link that delays, drops, repeats and reorders.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use glass_kit::{
    Player, Random, Setup, Skill,
    deck::{Deck, Happening},
};
use glass_net::{Lobby, NetError, Progress, Socket, Udp};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone, Copy)]
pub struct Weather {
    pub round_trip_ms: u64,
    /// Each packet takes up to this much more or less, so some overtake others.
    pub jitter_ms: u64,
    pub loss: f32,
    pub repeats: f32,
}

pub const STORM: Weather = Weather { round_trip_ms: 200, jitter_ms: 20, loss: 0.1, repeats: 0.05 };
pub const CALM: Weather = Weather { round_trip_ms: 0, jitter_ms: 0, loss: 0.0, repeats: 0.0 };

/// Microseconds. The tests move it on, so that ten minutes take a second.
#[derive(Clone, Default)]
pub struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn next_frame(&self) {
        self.0.fetch_add(FRAME.as_micros() as u64, Ordering::Relaxed);
    }

    fn now(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// It holds back what has come over loopback, until the weather lets it through.
pub struct Lossy {
    udp: Udp,
    weather: Weather,
    random: Random,
    clock: Clock,
    held: Vec<(u64, Vec<u8>, SocketAddr)>,
}

impl Lossy {
    pub fn new(udp: Udp, weather: Weather, seed: u64, clock: &Clock) -> Box<Self> {
        let random = Random::new(seed);
        Box::new(Self { udp, weather, random, clock: clock.clone(), held: Vec::new() })
    }
}

impl Socket for Lossy {
    fn send(&mut self, packet: &[u8], to: SocketAddr) {
        self.udp.send(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let Weather { round_trip_ms, jitter_ms, loss, repeats } = self.weather;
        while let Some((length, from)) = self.udp.receive(buffer) {
            let copies = if self.random.chance(repeats) { 2 } else { 1 };
            for _ in 0..copies {
                let jitter = u64::from(self.random.below(2 * jitter_ms as u32 + 1));
                let due = self.clock.now() + 1000 * (round_trip_ms / 2 + jitter - jitter_ms);
                if !self.random.chance(loss) {
                    self.held.push((due, buffer[..length].to_vec(), from));
                }
            }
        }
        let index = self.held.iter().position(|(due, ..)| *due <= self.clock.now())?;
        let (_, packet, from) = self.held.remove(index);
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), from))
    }
}

/// One machine, from its lobby to the end of its game.
pub enum Computer {
    Waiting(Option<Box<Lobby>>),
    Playing(Box<Deck>),
    Failed(NetError),
}

impl Computer {
    pub fn new(lobby: Result<Lobby, NetError>) -> Self {
        lobby.map_or_else(Self::Failed, |lobby| Self::Waiting(Some(Box::new(lobby))))
    }

    pub fn frame(&mut self) -> Vec<Happening> {
        match self {
            Self::Waiting(lobby) => {
                *self = match lobby.take().unwrap().poll(FRAME) {
                    Progress::Waiting(lobby) => Self::Waiting(Some(lobby)),
                    Progress::Ready(link) => Self::Playing(Box::new(Deck::linked(link))),
                    Progress::Failed(error) => Self::Failed(error),
                };
                Vec::new()
            }
            Self::Playing(deck) => deck.advance(FRAME, &|| Duration::ZERO),
            Self::Failed(_) => Vec::new(),
        }
    }

    pub fn deck(&mut self) -> &mut Deck {
        match self {
            Self::Playing(deck) => deck,
            Self::Waiting(_) => panic!("it is still waiting"),
            Self::Failed(error) => panic!("{error}"),
        }
    }
}

pub struct Pair {
    pub computers: [Computer; 2],
    pub address: SocketAddr,
    pub clock: Clock,
    /// All that each deck has reported.
    pub happenings: [Vec<Happening>; 2],
}

impl Pair {
    /// The host has `setup`, and the guest asks for the game of `guests`, with its handling.
    pub fn meeting(setup: &Setup, guests: &Setup, weather: Weather) -> Self {
        let clock = Clock::default();
        let seed = setup.seed().get();
        let listening = Udp::listening("127.0.0.1:0").unwrap();
        let (joining, address) = Udp::towards(&listening.address().to_string()).unwrap();
        let options = guests.options().iter();
        let handling = options.map(|(spec, value)| (spec.name.into(), value.to_string())).collect();
        let host = Lobby::host(Lossy::new(listening, weather, seed, &clock), setup, "Host");
        let socket = Lossy::new(joining, weather, !seed, &clock);
        let guest = Lobby::join(socket, address, guests.game(), "Guest", handling);
        Self {
            computers: [host, guest].map(Computer::new),
            address,
            clock,
            happenings: <_>::default(),
        }
    }

    /// The same, once both have run their first tick.
    pub fn playing(setup: &Setup, guests: &Setup, weather: Weather) -> Self {
        let mut pair = Self::meeting(setup, guests, weather);
        let has_begun = |it: &Computer| matches!(it, Computer::Playing(deck) if deck.head() > 0);
        for _ in 0..900 {
            if pair.computers.iter().all(has_begun) {
                return pair;
            }
            pair.frames(1);
        }
        panic!("the game never began");
    }

    pub fn on_autopilot(setup: &Setup, weather: Weather) -> Self {
        let mut pair = Self::playing(setup, setup, weather);
        pair.deck(Player::One).seat_computer(Player::One, Some(Skill::Expert));
        pair.deck(Player::Two).seat_computer(Player::Two, Some(Skill::Regular));
        pair
    }

    pub fn deck(&mut self, player: Player) -> &mut Deck {
        self.computers[player].deck()
    }

    pub fn frames(&mut self, count: u32) {
        self.frames_of(&Player::BOTH, count);
    }

    /// Time passes, but only these computers run.
    pub fn frames_of(&mut self, players: &[Player], count: u32) {
        for _ in 0..count {
            self.clock.next_frame();
            for &player in players {
                self.happenings[player].extend(self.computers[player].frame());
            }
        }
    }
}

/// Each two-player mode of the arcade.
pub fn modes() -> Vec<Setup> {
    let games = [glass_asteroids::game(), glass_blocks::game(), glass_invaders::game()];
    let setups = games.iter().flat_map(Setup::each_mode);
    setups.filter(|setup| setup.mode().has_two_players()).collect()
}
