//! Mines, from the third wave on. Each wakes far from the ship, and then hunts it.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    explosion::{AddExplosion, Debris},
    field::{CENTRE, Field},
    hit::{Hit, Serials, Side},
    meteor::Meteor,
    ship::Ship,
    tally::AddPoints,
    wave::Wave,
};

pub const FIRST_WAVE: u32 = 3;
pub const RADIUS: f32 = 12.0;
/// It lies still for this long.
pub const WAKING_TICKS: u32 = 120;
const POINTS: u32 = 250;
const PULL: f32 = 0.025;
const TOP_SPEED: f32 = 2.2;
const MOST_MINES: u32 = 4;
const EVERY_TICKS: u32 = 540;

#[derive(Component, Clone, Debug, Default, Serialize)]
#[require(Name::new("Mine"), HitShape::Circle(RADIUS), Side::Meteor, Velocity)]
pub struct Mine {
    pub age: u32,
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Mine>();
}

/// One at a time at first, and one more every second wave.
pub fn lay_mines(
    mut commands: Commands,
    ship: Single<&Position, With<Ship>>,
    mines: Query<(), With<Mine>>,
    meteors: Query<(), With<Meteor>>,
    wave: Res<Wave>,
    field: Res<Field>,
    mut serials: ResMut<Serials>,
    mut random: ResMut<Random>,
    mut cues: ResMut<Cues>,
) {
    let Some(waves_since) = wave.number.checked_sub(FIRST_WAVE) else { return };
    let has_room = (mines.count() as u32) < (1 + waves_since / 2).min(MOST_MINES);
    if has_room && !meteors.is_empty() && wave.ticks % EVERY_TICKS == EVERY_TICKS / 2 {
        // On the far side of the field.
        let at = field.wrap(ship.0 + CENTRE + random.direction() * 140.0);
        commands.spawn((Mine::default(), Position(at), serials.issue()));
        cues.ripple(at, 90.0, RED);
        cues.play(Sound::Count.pitch(0.6));
    }
}

pub fn hunt_ship(
    ship: Single<&Position, With<Ship>>,
    mut mines: Query<(&mut Mine, &Position, &mut Velocity)>,
    field: Res<Field>,
) {
    for (mut mine, at, mut velocity) in &mut mines {
        mine.age += 1;
        if mine.age > WAKING_TICKS {
            let pull = field.offset(at.0, ship.0).normalize_or_zero() * PULL;
            velocity.0 = (velocity.0 + pull).clamp_length_max(TOP_SPEED);
        }
    }
}

pub fn wreck_mines(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mines: Query<(&Position, &Velocity), With<Mine>>,
    mut explosions: MessageWriter<AddExplosion>,
    mut awards: MessageWriter<AddPoints>,
) {
    for hit in hits.read() {
        let Ok((&Position(at), &Velocity(velocity))) = mines.get(hit.target) else { continue };
        commands.entity(hit.target).despawn();
        explosions.write(AddExplosion { of: Debris::Mine, at, velocity });
        if hit.by == Side::Player {
            awards.write(AddPoints { points: POINTS, at });
        }
    }
}

pub fn dismiss_mines(mut commands: Commands, mines: Query<Entity, With<Mine>>) {
    for mine in &mines {
        commands.entity(mine).despawn();
    }
}
