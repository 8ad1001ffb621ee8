//! The players of a mode for two sit down: before a game, or again in the middle of one.

use bevy::prelude::*;
use glass_host::{
    Cabinet, Seating, Seeding, Sitter,
    devices::{Devices, InputEvent},
};
use glass_kit::{Player, Setup, Simulation};

use super::{played::Played, requests::MenuRequest};
use crate::model::screens::{Screen, Screens};

/// The game that the seats on screen are for, and who has taken them so far.
#[derive(Resource)]
pub struct Gathering {
    pub setup: Setup,
    pub seeding: Seeding,
    pub seats: [Option<Sitter>; 2],
    pub has_autopilot: bool,
    /// It is the game in play, and not a new one.
    pub is_under_way: bool,
}

impl Gathering {
    pub fn for_new_game(setup: &Setup, seeding: Seeding) -> Self {
        let has_autopilot = Simulation::new(setup).has_autopilot();
        Self { setup: setup.clone(), seeding, seats: [None; 2], has_autopilot, is_under_way: false }
    }

    pub fn at(cabinet: &Cabinet, seating: &Seating) -> Self {
        let new = Self::for_new_game(cabinet.setup(), cabinet.seeding());
        Self { seats: seating.0.map(Some), is_under_way: true, ..new }
    }

    /// Whoever has this seat, unless their gamepad is unplugged.
    pub fn sitter(&self, player: Player, devices: &Devices) -> Option<Sitter> {
        self.seats[player]
            .filter(|it| !matches!(it, Sitter::Gamepad(pad) if devices.has_lost(*pad)))
    }
}

pub fn take_seats(
    mut requests: MessageReader<MenuRequest>,
    mut gathering: Option<ResMut<Gathering>>,
) {
    for request in requests.read() {
        if let (MenuRequest::Sit(player, sitter), Some(gathering)) = (request, &mut gathering) {
            gathering.seats[*player] = *sitter;
        }
    }
}

/// A game cannot go on while a player's gamepad is unplugged, so the seats are shown.
pub fn notice_unplugged(
    played: Single<(&Cabinet, &Seating), With<Played>>,
    mut commands: Commands,
    mut screens: ResMut<Screens>,
    devices: Res<Devices>,
) {
    let (cabinet, seating) = *played;
    let has_just_paused =
        screens.top() == Screen::Pause && devices.events().contains(&InputEvent::Interrupted);
    if seating.without_a_pad(cabinet.deck(), &devices).is_some()
        && (screens.top() == Screen::Play || has_just_paused)
    {
        commands.insert_resource(Gathering::at(cabinet, seating));
        screens.open(Screen::Pause);
        screens.open(Screen::Seats);
    }
}
