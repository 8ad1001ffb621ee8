//! What is in a packet, and the limits on what is taken in.

use std::net::SocketAddr;

use glass_kit::Checksum;
use serde::{Deserialize, Serialize};

use crate::{Refusal, Socket, terms::Offer, vetting::Message};

/// Every packet starts with these and then [`PROTOCOL`], whichever release has sent it.
const MAGIC: &[u8] = b"GLAS";
const PROTOCOL: u8 = 1;
pub const MOST_BYTES: usize = 4096;
/// In one frame. A flood then costs only packets, which the system drops.
const MOST_TAKEN_IN: usize = 256;
/// Those of UDP and IPv4.
const HEADER_BYTES: usize = 28;

/// A number that only the two players have seen, so that nobody else's packets count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(u32);

impl Token {
    pub fn fresh() -> Self {
        Self(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) as u32)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Packet {
    Hello {
        guest: Token,
        version: String,
        game: String,
    },
    Offer {
        guest: Token,
        host: Token,
        offer: Offer,
    },
    Accept {
        guest: Token,
        host: Token,
        name: String,
        handling: Vec<(String, String)>,
    },
    Refuse {
        guest: Token,
        refusal: Refusal,
    },
    Start {
        guest: Token,
    },
    Play(Play),
    /// It is from a release that speaks in another way.
    #[serde(skip)]
    Foreign,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Play {
    pub host: Token,
    pub messages: Vec<Message>,
    /// See [`Pacing`](crate::pacing::Pacing).
    pub lead: i8,
    /// The sender's latest checksum, with its tick.
    pub checksum: Option<(u32, Checksum)>,
    /// The sender is gone, and its replay ends at this tick.
    pub left_at: Option<u32>,
}

pub struct Arrival {
    pub packet: Packet,
    pub from: SocketAddr,
    pub bytes: usize,
}

impl Packet {
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [MAGIC, &[PROTOCOL]].concat();
        // A header alone tells a foreigner all that it can understand.
        postcard::to_extend(self, header.clone()).unwrap_or(header)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        match bytes.strip_prefix(MAGIC)?.split_first()? {
            (&PROTOCOL, body) if bytes.len() <= MOST_BYTES => postcard::from_bytes(body).ok(),
            (&PROTOCOL, _) => None,
            _ => Some(Self::Foreign),
        }
    }

    /// Returns how many bytes that puts on the wire.
    pub fn send(&self, socket: &mut dyn Socket, to: SocketAddr) -> usize {
        let bytes = self.to_bytes();
        socket.send(&bytes, to);
        bytes.len() + HEADER_BYTES
    }
}

/// The packets that have come. Whatever else has come is dropped.
pub fn take_in(socket: &mut dyn Socket) -> Vec<Arrival> {
    // One more, so that a packet which is too long shows as such.
    let mut buffer = [0; MOST_BYTES + 1];
    let mut arrivals = Vec::new();
    for _ in 0..MOST_TAKEN_IN {
        let Some((length, from)) = socket.receive(&mut buffer) else { break };
        if let Some(packet) = Packet::from_bytes(&buffer[..length]) {
            arrivals.push(Arrival { packet, from, bytes: length + HEADER_BYTES });
        }
    }
    arrivals
}
