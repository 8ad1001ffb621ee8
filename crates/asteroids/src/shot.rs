//! Shots: made on request, ended by distance. What they strike is `hit`'s business.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    field::{Field, Leaves},
    hit::{Serials, Side},
};

pub const RADIUS: f32 = 2.0;

/// Asks for a shot. The sender knows nothing of who makes it or plays its sound.
#[derive(Message, Clone, Copy, Debug)]
pub struct AddShot {
    pub by: Side,
    pub at: Vec2,
    pub velocity: Vec2,
}

/// A shot in flight.
#[derive(Component, Clone, Debug, Serialize)]
#[require(Name::new("Shot"), HitShape::Circle(RADIUS))]
pub struct Shot {
    /// Until it ends by itself.
    pub ticks_left: u32,
}

/// How long a shot flies if it meets nothing.
pub fn flight_ticks(by: Side, field: Field) -> u32 {
    match (field, by) {
        // The edge comes first, unless options let the ship fly as fast as it fires.
        (Field::Margin, _) => 300,
        (Field::Seamless, Side::Player | Side::Rival) => 60,
        (Field::Seamless, _) => 100,
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Shot>().message::<AddShot>();
}

pub fn add_shots(
    mut commands: Commands,
    mut requests: MessageReader<AddShot>,
    field: Res<Field>,
    mut serials: ResMut<Serials>,
    mut cues: ResMut<Cues>,
) {
    for &AddShot { by, at, velocity } in requests.read() {
        let mut shot = commands.spawn((
            Shot { ticks_left: flight_ticks(by, *field) },
            Position(at),
            Velocity(velocity),
            by,
            serials.issue(),
        ));
        if *field == Field::Margin {
            shot.insert(Leaves);
        }
        cues.play(match by {
            Side::Player => Sound::Laser.into(),
            Side::Rival => Sound::Laser.pitch(0.75),
            Side::Saucer | Side::Meteor => Sound::Zap.into(),
        });
    }
}

pub fn end_shots(
    mut commands: Commands,
    mut shots: Query<(Entity, &mut Shot, &Position)>,
    field: Res<Field>,
) {
    for (entity, mut shot, at) in &mut shots {
        shot.ticks_left -= 1;
        if shot.ticks_left == 0 || !field.bounds().contains(at.0) {
            commands.entity(entity).despawn();
        }
    }
}

pub fn remove_shots(mut commands: Commands, shots: Query<Entity, With<Shot>>) {
    for shot in &shots {
        commands.entity(shot).despawn();
    }
}
