//! A game in progress. `ggrs` says when to save, load and advance, and this does it.

use std::{collections::VecDeque, net::SocketAddr, sync::Arc, time::Duration};

use ggrs::{GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use glass_kit::{
    Checksum, Gesture, Player, Setup, Simulation, Snapshot,
    cue::Cue,
    deck::{Guess, Link, LinkEnd, LinkState, LinkStatus},
};

use crate::{
    Refusal, Socket,
    moves::Moves,
    pacing::Pacing,
    packet::{self, Arrival, Packet, Play, Token},
    referee::{CHECK_TICKS, Referee},
    relay::Relay,
};

/// A press waits this long before it counts, which spares that many ticks of each rollback.
pub const INPUT_DELAY_TICKS: u32 = 2;
/// A machine that is this far ahead of what it has heard waits.
pub const MOST_TICKS_AHEAD: u32 = 8;

const GIVE_UP_AFTER: Duration = Duration::from_secs(10);
/// After a farewell, the last input may still be on its way for this long.
const LAST_WORDS: Duration = Duration::from_millis(400);
const FAREWELLS: usize = 4;
const CHECKSUM_EVERY_TICKS: u32 = 6;
const MOST_WAITING_GESTURES: usize = 32;
const TICKS_ON_SHOW: usize = 180;

struct Types;

impl ggrs::Config for Types {
    type Input = Moves;
    type InputPredictor = ggrs::PredictDefault;
    type State = Arc<Snapshot>;
    /// There is only one other machine.
    type Address = ();
}

/// The other machine.
pub(crate) struct Peer {
    pub address: SocketAddr,
    pub name: String,
    pub host: Token,
    pub guest: Token,
}

/// A tick that has been run ahead, and that the deck has yet to get.
struct TickAhead {
    moves: [Moves; 2],
    cues: Vec<Cue>,
    checksum: Option<Checksum>,
}

/// A game with a player at another machine. Dropping it tells them that this player has left.
pub struct Match {
    socket: Box<dyn Socket>,
    peer: Peer,
    own: Player,
    session: P2PSession<Types>,
    relay: Relay,
    referee: Referee,
    simulation: Simulation,
    status: LinkStatus,

    waiting: VecDeque<Gesture>,
    /// What was given for a frame. `ggrs` keeps the first offer, even if it then has to wait.
    offered: Option<(i32, Moves)>,
    /// From the tick after `handed_over` on.
    ticks: VecDeque<TickAhead>,
    handed_over: u32,
    /// The checksum that the tick last handed over had when it was run ahead.
    foretold: Option<Checksum>,
    confirmed: u32,

    /// How many ticks have been asked for, and how many had been at the last packet.
    calls: u32,
    calls_at_last_packet: u32,
    pacing: Pacing,
    /// Since the last tick that could be run.
    stood_still: Duration,
    /// The tick at which the other player has left.
    their_end: Option<u32>,
}

impl Match {
    pub(crate) fn new(
        socket: Box<dyn Socket>,
        setup: &Setup,
        own: Player,
        name: String,
        peer: Peer,
    ) -> Self {
        let relay = Relay::default();
        let session = SessionBuilder::<Types>::new()
            .with_input_delay(INPUT_DELAY_TICKS as usize)
            .with_max_prediction_window(MOST_TICKS_AHEAD as usize)
            // It would go by a clock of its own.
            .with_disconnect_timeout(Duration::from_secs(24 * 60 * 60))
            .add_player(PlayerType::Local, own as usize)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), own.other() as usize))
            .and_then(|builder| builder.start_p2p_session(relay.clone()))
            .expect("it has two players");
        let mut status = LinkStatus::default();
        status.names[own] = name;
        status.names[own.other()] = peer.name.clone();
        Self {
            socket,
            peer,
            own,
            session,
            relay,
            referee: Referee::default(),
            simulation: Simulation::new(setup),
            status,
            waiting: VecDeque::new(),
            offered: None,
            ticks: VecDeque::new(),
            handed_over: 0,
            foretold: None,
            confirmed: 0,
            calls: 0,
            calls_at_last_packet: 0,
            pacing: Pacing::default(),
            stood_still: Duration::ZERO,
            their_end: None,
        }
    }

    fn has_ended(&self) -> bool {
        matches!(self.status.state, LinkState::Ended(_))
    }

    /// The first cause is the one that is told.
    fn end(&mut self, end: LinkEnd) {
        if !self.has_ended() {
            self.status.state = LinkState::Ended(end);
        }
    }

    fn hear(&mut self, Arrival { packet, from, bytes }: Arrival) {
        let socket = &mut *self.socket;
        match packet {
            Packet::Play(play) if from == self.peer.address && play.host == self.peer.host => {
                self.status.bytes_received += bytes as u64;
                self.relay.deliver(&play.messages, self.session.current_frame());
                if let Some((tick, checksum)) = play.checksum {
                    self.referee.note_theirs(tick, checksum);
                    self.judge();
                }
                self.pacing.their_lead = play.lead;
                self.their_end = self.their_end.or(play.left_at);
            }
            // The guest has yet to hear that the game is on.
            Packet::Accept { guest, .. } if guest == self.peer.guest => {
                Packet::Start { guest }.send(socket, self.peer.address);
            }
            Packet::Hello { guest, .. } | Packet::Accept { guest, .. }
                if guest != self.peer.guest =>
            {
                Packet::Refuse { guest, refusal: Refusal::Full }.send(socket, from);
            }
            _ => {}
        }
    }

    fn judge(&mut self) {
        match self.referee.judge() {
            Ok(agreed) => self.status.agreed = self.status.agreed.max(agreed.unwrap_or(0)),
            Err(end) => self.end(end),
        }
    }

    fn own_moves(&mut self) -> Moves {
        let frame = self.session.current_frame();
        let offered = self.offered.filter(|(offered_at, _)| *offered_at == frame);
        let actions = self.simulation.setup().game().all_actions();
        let moves = offered.map_or_else(|| Moves::take_from(&mut self.waiting, actions), |it| it.1);
        self.offered = Some((frame, moves));
        moves
    }

    /// Returns how many ticks it has undone.
    fn carry_out(&mut self, request: GgrsRequest<Types>) -> Result<u32, LinkEnd> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let snapshot = self.simulation.snapshot().map_err(|_| LinkEnd::CannotRollBack)?;
                cell.save(frame, Some(Arc::new(snapshot)), None);
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                let snapshot = cell.load().ok_or(LinkEnd::CannotRollBack)?;
                let undone = self.simulation.now() - snapshot.tick();
                self.simulation.restore(&snapshot);
                self.ticks.truncate(self.ticks.len().saturating_sub(undone as usize));
                return Ok(undone);
            }
            GgrsRequest::AdvanceFrame { inputs } => self.run_tick([inputs[0].0, inputs[1].0]),
        }
        Ok(0)
    }

    fn run_tick(&mut self, moves: [Moves; 2]) {
        let simulation = &mut self.simulation;
        for player in Player::BOTH {
            for gesture in moves[player].gestures(simulation.setup().game().all_actions()) {
                simulation.make_for(player, gesture);
            }
        }
        simulation.tick();
        let checksum = simulation.now().is_multiple_of(CHECK_TICKS).then(|| simulation.checksum());
        self.ticks.push_back(TickAhead { moves, cues: simulation.cues().to_vec(), checksum });
    }

    fn advance(&mut self) -> Result<(), LinkEnd> {
        let before = self.simulation.now();
        let moves = self.own_moves();
        self.session.add_local_input(self.own as usize, moves).expect("that player is local");
        let mut rolled_back = 0;
        for request in self.session.advance_frame().map_err(|_| LinkEnd::Silent)? {
            rolled_back += self.carry_out(request)?;
        }
        let now = self.simulation.now();
        // Frame 0 is the input of tick 1.
        let heard = (self.session.confirmed_frame() + 1) as u32;
        self.confirmed = now.min(heard);
        self.pacing.own_lead = (i64::from(now) - i64::from(heard)) as i8;

        let status = &mut self.status;
        if now > before {
            self.stood_still = Duration::ZERO;
            status.state = LinkState::Playing;
        } else {
            status.state = LinkState::Waiting(self.stood_still);
        }
        if rolled_back > 0 {
            status.rollbacks += 1;
        }
        status.ticks.push_back(Guess { ahead: now - self.confirmed, rolled_back });
        status.ticks.drain(..status.ticks.len().saturating_sub(TICKS_ON_SHOW));
        Ok(())
    }

    fn send_packet(&mut self, checksum: Option<(u32, Checksum)>, left_at: Option<u32>) {
        let play = Play {
            host: self.peer.host,
            messages: self.relay.collect(),
            lead: self.pacing.own_lead,
            checksum,
            left_at,
        };
        let bytes = Packet::Play(play).send(&mut *self.socket, self.peer.address);
        self.status.bytes_sent += bytes as u64;
    }
}

impl Link for Match {
    fn own_player(&self) -> Player {
        self.own
    }

    fn make(&mut self, gesture: Gesture) {
        if let Gesture::Point(_) = gesture {
            self.waiting.pop_back_if(|last| matches!(last, Gesture::Point(_)));
        }
        // A long wait must not end in a burst of all that was tried in it, or with a key stuck.
        if self.waiting.len() < MOST_WAITING_GESTURES || matches!(gesture, Gesture::Release(_)) {
            self.waiting.push_back(gesture);
        }
    }

    fn listen(&mut self, elapsed: Duration) {
        for arrival in packet::take_in(&mut *self.socket) {
            self.hear(arrival);
        }
        self.session.poll_remote_clients();
        if self.session.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. })) {
            self.end(LinkEnd::Silent);
        }
        if let Ok(stats) = self.session.network_stats(self.own.other() as usize) {
            self.status.ping = u64::try_from(stats.ping).ok().map(Duration::from_millis);
        }

        // A long frame of its own must not count against the other machine.
        self.stood_still += elapsed.min(LAST_WORDS / 2);
        match self.their_end {
            Some(tick) if self.handed_over >= tick || self.stood_still > LAST_WORDS => {
                self.end(LinkEnd::Left(tick));
            }
            _ if self.stood_still > GIVE_UP_AFTER => self.end(LinkEnd::Silent),
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.calls += 1;
        if self.has_ended() || self.session.current_state() != SessionState::Running {
            return;
        }
        if !self.pacing.should_rest()
            && let Err(end) = self.advance()
        {
            self.end(end);
        }
    }

    fn take_confirmed(&mut self) -> Option<[Vec<Gesture>; 2]> {
        if self.has_ended() || self.handed_over >= self.confirmed {
            return None;
        }
        let tick = self.ticks.pop_front()?;
        self.handed_over += 1;
        self.foretold = tick.checksum;
        Some(tick.moves.map(|moves| moves.gestures(self.simulation.setup().game().all_actions())))
    }

    fn check(&mut self, confirmed: &Simulation) {
        let Some(foretold) = self.foretold.take() else { return };
        let checksum = confirmed.checksum();
        self.referee.note_own(confirmed.now(), checksum);
        self.judge();
        if checksum != foretold {
            self.end(LinkEnd::CannotRollBack);
        }
    }

    fn send(&mut self) {
        // At most one packet a tick, however fast the display is.
        let last = std::mem::replace(&mut self.calls_at_last_packet, self.calls);
        if last != self.calls {
            let is_due = last / CHECKSUM_EVERY_TICKS != self.calls / CHECKSUM_EVERY_TICKS;
            self.send_packet(self.referee.latest().filter(|_| is_due), None);
        }
    }

    fn ahead(&self) -> &Simulation {
        &self.simulation
    }

    fn cues_ahead(&self) -> Vec<(u32, &[Cue])> {
        (self.handed_over + 1..).zip(self.ticks.iter().map(|tick| &tick.cues[..])).collect()
    }

    fn status(&self) -> &LinkStatus {
        &self.status
    }
}

impl Drop for Match {
    fn drop(&mut self) {
        let checksum = match self.status.state {
            LinkState::Ended(LinkEnd::Differs { tick, own, .. }) => Some((tick, own)),
            _ => self.referee.latest(),
        };
        for _ in 0..FAREWELLS {
            self.send_packet(checksum, Some(self.handed_over));
        }
    }
}
