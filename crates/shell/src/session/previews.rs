//! Puts cabinets where the screen on show has asked for them: the game in play, and previews.

use bevy::prelude::*;
use glass_host::{Cabinet, CabinetCommand, Order, Screen, SeeThrough, Silent, devices::Devices};
use glass_kit::{Setup, TICKS_A_SECOND, deck::Motion};

use super::{played::Played, requests::MenuRequest};

/// A preview starts again after this long, so that it never grows old or large.
const LONGEST_TICKS: u32 = 120 * TICKS_A_SECOND;

/// A cabinet on autopilot, which lasts for as long as a menu asks for it in every frame.
#[derive(Component)]
#[require(Silent, SeeThrough)]
pub struct Preview(Setup);

pub fn place_cabinets(
    mut commands: Commands,
    mut requests: MessageReader<MenuRequest>,
    mut orders: MessageWriter<CabinetCommand>,
    mut previews: Query<(Entity, &Preview, &Cabinet, &mut Screen), Without<Played>>,
    played: Option<Single<&mut Screen, With<Played>>>,
    devices: Res<Devices>,
) {
    let mut game_screen = Screen::Nowhere;
    let mut wanted = Vec::new();
    for request in requests.read() {
        match request {
            MenuRequest::ShowGame(area) => game_screen = Screen::Area(*area),
            MenuRequest::ShowPreview(setup, area) => wanted.push((setup, *area)),
            _ => {}
        }
    }
    if let Some(mut screen) = played {
        screen.set_if_neq(game_screen);
    }

    for (entity, Preview(setup), cabinet, mut screen) in &mut previews {
        let Some(index) = wanted.iter().position(|(wanted, _)| *wanted == setup) else {
            commands.entity(entity).despawn();
            continue;
        };
        let (_, area) = wanted.swap_remove(index);
        screen.set_if_neq(Screen::Area(area));
        let is_held = cabinet.deck().motion() == Motion::Held;
        if cabinet.deck().head() >= LONGEST_TICKS {
            orders.write(Order::Restart(setup.clone()).to(entity));
        } else if is_held != devices.is_away() {
            orders.write(if is_held { Order::Resume } else { Order::Hold }.to(entity));
        }
    }
    for (setup, area) in wanted {
        commands.spawn((Preview(setup.clone()), Cabinet::on_autopilot(setup), Screen::Area(area)));
    }
}
