//! The fields that `simulate` prints.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    comet::Comet, gear::Gear, meteor::Meteor, mine::Mine, pickup::Pickup, saucer::Saucer,
    ship::Ship, shot::Shot, tally::Tally, wave::Wave,
};

#[derive(Serialize)]
struct ShipFields {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    heading: f32,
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
    let (&Ship { heading, .. }, at, velocity) = *ship;
    report.field("ship", ShipFields { x: at.x, y: at.y, vx: velocity.x, vy: velocity.y, heading });
    report.field("meteors", meteors.count());
    report.field("shots", shots.count());
    report.field("lives", tally.lives);
    if let Some(wave) = wave {
        report.field("wave", wave.number);
        report.field("saucers", saucers.count());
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
