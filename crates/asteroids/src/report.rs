//! The fields that `simulate` prints.

use bevy_ecs::prelude::*;
use glass_kit::{Contest, Player, prelude::*};
use serde::Serialize;

use crate::{
    comet::Comet, duel, gear::Gear, hit::Side, meteor::Meteor, mine::Mine, pickup::Pickup,
    saucer::Saucer, ship::Ship, shot::Shot, tally::Tally, wave::Wave,
};

#[derive(Serialize)]
struct ShipFields {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    heading: f32,
}

impl ShipFields {
    fn of(ship: &Ship, at: &Position, velocity: &Velocity) -> Self {
        Self { x: at.x, y: at.y, vx: velocity.x, vy: velocity.y, heading: ship.heading }
    }
}

pub fn report(
    InMut(report): InMut<Report>,
    ship: Single<(&Ship, &Position, &Velocity)>,
    meteors: Query<&Meteor>,
    shots: Query<&Shot>,
    saucers: Query<&Saucer>,
    tally: Res<Tally>,
    wave: Option<Res<Wave>>,
) {
    let (ship, at, velocity) = *ship;
    report.field("ship", ShipFields::of(ship, at, velocity));
    report.field("meteors", meteors.count());
    report.field("shots", shots.count());
    report.field("lives", tally.lives);
    if let Some(wave) = wave {
        report.field("wave", wave.number);
        report.field("saucers", saucers.count());
    }
}

pub fn report_duel(
    InMut(report): InMut<Report>,
    ships: Query<(&Player, &Ship, &Position, &Velocity)>,
    meteors: Query<&Meteor>,
    shots: Query<&Side, With<Shot>>,
    contest: Res<Contest>,
) {
    report.field("meteors", meteors.count());
    for player in Player::BOTH {
        let own = ships.iter().find(|(owner, ..)| **owner == player);
        let ship = own.map(|(_, ship, at, velocity)| ShipFields::of(ship, at, velocity));
        report.field_of(player, "ship", ship);
        report.field_of(
            player,
            "shots",
            shots.iter().filter(|by| **by == Side::of(player)).count(),
        );
        report.field_of(player, "lives", duel::ships_left(player, &contest));
    }
}

pub fn report_gear(
    InMut(report): InMut<Report>,
    gear: Res<Gear>,
    pickups: Query<&Pickup>,
    mines: Query<&Mine>,
    comets: Query<&Comet>,
) {
    report.field("shield", gear.energy);
    report.field("pickups", pickups.count());
    report.field("mines", mines.count());
    report.field("comets", comets.count());
}
