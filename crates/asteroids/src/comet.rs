//! Comets, from the fifth wave on. A lane through the ship's place is marked, and then one streaks
//! down it, so a ship cannot sit still for ever.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    explosion::{AddExplosion, Debris},
    field::{Leaves, SCREEN},
    hit::{Hit, Serials, Side},
    meteor::Meteor,
    ship::Ship,
    tally::AddPoints,
    wave::Wave,
};

pub const FIRST_WAVE: u32 = 5;
pub const RADIUS: f32 = 16.0;
pub const WARNING_TICKS: u32 = 130;
const SPEED: f32 = 11.0;
const POINTS: u32 = 500;
/// The wait for one in its first wave, what each later wave takes off that, and the least that is left.
const LONGEST_WAIT_TICKS: u32 = 780;
const GAIN_A_WAVE_TICKS: u32 = 50;
const SHORTEST_WAIT_TICKS: u32 = 300;

/// Where a comet is about to come.
#[derive(Component, Clone, Debug, Serialize)]
#[require(Name::new("Lane"))]
pub struct Lane {
    pub from: Vec2,
    pub to: Vec2,
    pub ticks_left: u32,
}

#[derive(Component, Clone, Debug, Serialize)]
#[require(Name::new("Comet"), HitShape::Circle(RADIUS), Side::Meteor)]
pub struct Comet;

pub fn declare(rules: &mut Rules) {
    rules.track::<Lane>().track::<Comet>();
}

pub fn mark_lane(
    mut commands: Commands,
    ship: Single<&Position, With<Ship>>,
    meteors: Query<(), With<Meteor>>,
    wave: Res<Wave>,
    mut random: ResMut<Random>,
) {
    let Some(waves_since) = wave.number.checked_sub(FIRST_WAVE) else { return };
    let wait =
        LONGEST_WAIT_TICKS.saturating_sub(GAIN_A_WAVE_TICKS * waves_since).max(SHORTEST_WAIT_TICKS);
    if meteors.is_empty() || wave.ticks % wait != wait - 1 {
        return;
    }
    let mut ends = if random.chance(0.6) {
        [ship.with_x(SCREEN.min.x), ship.with_x(SCREEN.max.x)]
    } else {
        [ship.with_y(SCREEN.min.y), ship.with_y(SCREEN.max.y)]
    };
    // From the further end, which leaves time to see it come.
    ends.sort_by(|a, b| a.distance(ship.0).total_cmp(&b.distance(ship.0)));
    let [to, from] = ends;
    commands.spawn(Lane { from, to, ticks_left: WARNING_TICKS });
}

pub fn send_comet(
    mut commands: Commands,
    lane: Single<(Entity, &mut Lane)>,
    mut serials: ResMut<Serials>,
    mut cues: ResMut<Cues>,
) {
    let (entity, mut lane) = lane.into_inner();
    if lane.ticks_left % 40 == 0 {
        cues.play(Sound::Count.pitch(1.5).level(0.6));
    }
    lane.ticks_left -= 1;
    if lane.ticks_left == 0 {
        let velocity = (lane.to - lane.from).normalize() * SPEED;
        commands.entity(entity).despawn();
        commands.spawn((Comet, Position(lane.from), Velocity(velocity), Leaves, serials.issue()));
        cues.play(Sound::Warp.pitch(1.4));
    }
}

pub fn wreck_comet(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    comets: Query<&Position, With<Comet>>,
    mut explosions: MessageWriter<AddExplosion>,
    mut awards: MessageWriter<AddPoints>,
) {
    for hit in hits.read() {
        let Ok(&Position(at)) = comets.get(hit.target) else { continue };
        commands.entity(hit.target).despawn();
        explosions.write(AddExplosion { of: Debris::Comet, at, velocity: Vec2::ZERO });
        if hit.by == Side::Player {
            awards.write(AddPoints { points: POINTS, at });
        }
    }
}

pub fn end_comets(mut commands: Commands, comets: Query<(Entity, &Position), With<Comet>>) {
    for (comet, at) in &comets {
        if !SCREEN.contains(at.0) {
            commands.entity(comet).despawn();
        }
    }
}

pub fn dismiss_comets(
    mut commands: Commands,
    comets: Query<Entity, Or<(With<Comet>, With<Lane>)>>,
) {
    for comet in &comets {
        commands.entity(comet).despawn();
    }
}
