//! Finds the other player of a game over the network, and keeps what is left when that ends.
//! Nothing listens but while the lobby is on screen, or its game is on.

use std::net::SocketAddr;

use bevy::prelude::*;
use glass_host::{
    Cabinet, Seating, Seeding, Sitter, fresh_seed,
    net::{Lobby, NetError, Progress, Udp, own_addresses},
};
use glass_kit::{
    Player, Setup, Skill,
    deck::{LinkEnd, LinkState},
};

use super::{
    files, handling::Feel, results::Ledger, rounds::Rounds, seats::Gathering, stage::Stage,
};
use crate::model::{
    screens::{Screen, Screens},
    settings::{Settings, handling::options_of},
    step::Step,
};

/// Where two players meet: a socket that is open, and whom it is to call.
pub struct Venue {
    socket: Udp,
    host: Option<SocketAddr>,
}

impl Venue {
    /// Listens on `PORT`, or on one `ADDRESS:PORT` of this machine.
    pub fn hosting(port: &str) -> Result<Self, NetError> {
        Ok(Self { socket: Udp::listening(port)?, host: None })
    }

    /// Gets ready to call the host at `ADDRESS:PORT`.
    pub fn joining(address: &str) -> Result<Self, NetError> {
        let (socket, host) = Udp::towards(address)?;
        Ok(Self { socket, host: Some(host) })
    }
}

/// Asks for the game of the [`Gathering`] to be played over the network, at what was typed.
#[derive(Message, Clone)]
pub enum MeetRequest {
    Host(String),
    Join(String),
}

/// What the lobby waits for.
pub enum Awaited {
    /// A guest, who may type any of these.
    Guest(Vec<SocketAddr>),
    Host(SocketAddr),
}

#[derive(Resource, Default)]
pub struct Meeting {
    venue: Option<Venue>,
    lobby: Option<Box<Lobby>>,
    /// Who will play at this machine.
    sitter: Sitter,
    pub awaited: Option<Awaited>,
    /// Why the last try has failed, or why a guest was turned away.
    pub trouble: Option<String>,
}

impl Meeting {
    pub fn at(venue: Venue, is_on_autopilot: bool) -> Self {
        let sitter =
            if is_on_autopilot { Sitter::Computer(Skill::Expert) } else { Sitter::Keyboard };
        Self { venue: Some(venue), sitter, ..default() }
    }

    pub fn is_waiting(&self) -> bool {
        self.lobby.is_some()
    }

    fn fail(&mut self, cause: impl ToString) {
        let cause = cause.to_string();
        if self.trouble.as_ref() != Some(&cause) {
            warn!("no game over the network: {cause}");
        }
        self.trouble = Some(cause);
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<MeetRequest>().init_resource::<Meeting>();
    let meeting = (open_venue, open_lobby.run_if(resource_exists::<Gathering>), wait).chain();
    app.add_systems(
        Update,
        meeting
            .after(super::games::serve)
            .before(super::time::hold_under_menus)
            .in_set(Step::Command),
    );
    app.add_systems(Update, part.after(super::results::follow).in_set(Step::Follow));
}

fn open_venue(mut requests: MessageReader<MeetRequest>, mut meeting: ResMut<Meeting>) {
    let Some(request) = requests.read().last() else { return };
    *meeting = Meeting::default();
    let venue = match request {
        MeetRequest::Host(port) => Venue::hosting(port),
        MeetRequest::Join(address) => Venue::joining(address),
    };
    match venue {
        Ok(venue) => meeting.venue = Some(venue),
        Err(cause) => meeting.fail(cause),
    }
}

fn open_lobby(
    mut meeting: ResMut<Meeting>,
    mut screens: ResMut<Screens>,
    gathering: Res<Gathering>,
    settings: Res<Settings>,
    feel: Feel,
) {
    let Some(Venue { socket, host }) = meeting.venue.take() else { return };
    let name = settings.name.to_string();
    let setup = feel.applied_to(&gathering.setup);
    let (awaited, lobby) = match host {
        None => {
            let addresses = own_addresses(socket.address());
            debug!("hosting at {}", socket.address());
            let is_fresh = gathering.seeding == Seeding::Fresh;
            let setup = if is_fresh { setup.seeded(fresh_seed()) } else { setup };
            (Awaited::Guest(addresses), Lobby::host(Box::new(socket), &setup, &name))
        }
        Some(host) => {
            let handling = own_handling(&setup, &feel);
            (
                Awaited::Host(host),
                Lobby::join(Box::new(socket), host, setup.game(), &name, handling),
            )
        }
    };
    meeting.awaited = Some(awaited);
    match lobby {
        Ok(lobby) => meeting.lobby = Some(Box::new(lobby)),
        Err(cause) => meeting.fail(cause),
    }
    screens.open(Screen::Lobby);
}

/// For whichever of the game's modes the host has chosen.
fn own_handling(setup: &Setup, feel: &Feel) -> Vec<(String, String)> {
    let mut handling = Vec::new();
    for mode in Setup::each_mode(setup.game()).filter(|it| it.mode().has_two_players()) {
        for (spec, _) in options_of(&mode) {
            let value = feel.value(mode.game(), Player::One, spec);
            handling.push((spec.name.to_owned(), value.to_string()));
        }
    }
    handling
}

fn wait(mut meeting: ResMut<Meeting>, mut stage: Stage, time: Res<Time<Real>>) {
    let is_on_screen = stage.screens.top() == Screen::Lobby;
    let Some(lobby) = meeting.lobby.take().filter(|_| is_on_screen) else { return };
    match lobby.poll(time.delta()) {
        Progress::Waiting(lobby) => {
            if let Some(refusal) = lobby.turned_away() {
                meeting.fail(refusal);
            }
            meeting.lobby = Some(lobby);
        }
        Progress::Ready(link) => {
            let cabinet = stage.start(Cabinet::linked(link));
            stage.commands.entity(cabinet).insert(Seating([meeting.sitter; 2]));
            *meeting = Meeting::default();
        }
        Progress::Failed(cause) => meeting.fail(cause),
    }
}

/// However a game has ended, its replay is saved. Where the two machines differ, so is the same
/// with the other's checksum, and `simulate` shows which of them this machine stands by.
fn part(played: Single<(&Cabinet, &mut Rounds)>, mut ledger: Ledger, mut screens: ResMut<Screens>) {
    let (cabinet, mut rounds) = played.into_inner();
    let deck = cabinet.deck();
    let Some(&LinkState::Ended(end)) = deck.link_status().map(|status| &status.state) else {
        return;
    };
    if std::mem::replace(&mut rounds.has_parted, true) {
        return;
    }
    warn!("the game over the network has ended: {end}");
    ledger.keep_shared_game(&mut rounds, cabinet);
    if let LinkEnd::Differs { tick, theirs, .. } = end {
        let Ledger { store, notices, .. } = &mut ledger;
        files::export(&deck.replay().ending_with(tick, theirs), store, notices);
    }
    screens.close_all();
    screens.open(Screen::Play);
    screens.open(Screen::Parted);
}
