//! Stands in for a socket towards `ggrs`, so that all of a tick's messages share one packet.

use std::{
    mem::discriminant,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::vetting::{Body, Message};

/// In one packet, and waiting to be sent.
const MOST_MESSAGES: usize = 16;

#[derive(Clone, Default)]
pub struct Relay(Arc<Mutex<Trays>>);

#[derive(Default)]
struct Trays {
    incoming: Vec<ggrs::Message>,
    outgoing: Vec<Message>,
    /// The latest input, or before play the latest call. `ggrs` repeats it only after a fifth of a
    /// second, which both players would spend waiting, so it goes in every packet.
    standing: Option<Message>,
    last_ping: u128,
}

impl Relay {
    fn trays(&self) -> MutexGuard<'_, Trays> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes on those of a packet's messages that are safe at this machine's `frame`.
    pub fn deliver(&self, messages: &[Message], frame: i32) {
        let mut trays = self.trays();
        for message in messages.iter().take(MOST_MESSAGES + 1) {
            if message.is_safe(frame, trays.last_ping) {
                trays.incoming.extend(message.to_ggrs());
            }
        }
    }

    /// The messages for the next packet.
    pub fn collect(&self) -> Vec<Message> {
        let mut trays = self.trays();
        let standing = trays.standing.clone();
        trays.outgoing.drain(..).chain(standing).collect()
    }
}

impl ggrs::NonBlockingSocket<()> for Relay {
    fn send_to(&mut self, message: &ggrs::Message, _: &()) {
        let Some(message) = Message::from_ggrs(message) else { return };
        let mut trays = self.trays();
        match message.body {
            Body::Input(_) | Body::SyncRequest(_) => {
                trays.standing = Some(message);
                return;
            }
            Body::QualityReport { ping, .. } => trays.last_ping = ping,
            Body::InputAck(_) => {
                // The latest says all that those before it did.
                let kind = discriminant(&message.body);
                trays.outgoing.retain(|waiting| discriminant(&waiting.body) != kind);
            }
            _ => {}
        }
        if trays.outgoing.len() < MOST_MESSAGES {
            trays.outgoing.push(message);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        self.trays().incoming.drain(..).map(|message| ((), message)).collect()
    }
}
