//! The cannon's shots: `AddShot` in, `InvaderHit` out.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    field::overlap,
    fleet::{Creature, Invader},
};

pub const SHOT_SPEED: f32 = 4.0;
/// Longer than a tick's flight, so that a shot cannot pass through anything.
pub const SHOT_SIZE: Vec2 = vec2(1.0, 6.0);

#[derive(Component, Debug, Serialize)]
pub struct Shot;

#[derive(Message, Debug)]
pub struct AddShot {
    pub at: Vec2,
}

#[derive(Message, Debug)]
pub struct InvaderHit {
    pub creature: Creature,
    pub at: Vec2,
}

pub type Shots<'w, 's> = Query<'w, 's, (Entity, &'static Position), With<Shot>>;

/// Every shot with the area that it covers, the highest first: storage order must decide nothing.
pub fn in_order(shots: &Shots) -> Vec<(Entity, Rect)> {
    let area = |at: &Position| Rect::from_center_size(at.0, SHOT_SIZE);
    let mut shots: Vec<_> = shots.iter().map(|(shot, at)| (shot, area(at))).collect();
    shots.sort_by(|(_, a), (_, b)| a.min.y.total_cmp(&b.min.y).then(a.min.x.total_cmp(&b.min.x)));
    shots
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Shot>().message::<AddShot>().message::<InvaderHit>();
}

pub fn add_shots(
    mut asked: MessageReader<AddShot>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for AddShot { at } in asked.read() {
        let body = (Position(*at), Velocity(Vec2::NEG_Y * SHOT_SPEED), HitShape::Box(SHOT_SIZE));
        commands.spawn((Name::new("Shot"), Shot, body));
        cues.play(Sound::Laser.level(0.7));
    }
}

pub fn fly_shots(
    mut shots: Query<(Entity, &mut Position, &Velocity), With<Shot>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for (shot, mut at, velocity) in &mut shots {
        at.0 += velocity.0;
        if at.y < SHOT_SIZE.y / 2.0 {
            commands.entity(shot).despawn();
            cues.burst(at.0, 5.0, 4, CYAN.fade(0.6));
        }
    }
}

/// A shot takes one invader and ends. An invader falls once, however many shots reach it.
pub fn strike_invaders(
    shots: Shots,
    invaders: Query<(Entity, &Invader, &Position, &HitShape)>,
    mut hits: MessageWriter<InvaderHit>,
    mut commands: Commands,
) {
    let mut fallen = Vec::new();
    for (shot, area) in in_order(&shots) {
        let struck = (invaders.iter())
            .filter(|(_, _, at, shape)| overlap(area, shape.bounds(at.0)))
            .filter(|(entity, ..)| !fallen.contains(entity))
            .max_by_key(|(_, invader, ..)| (invader.row, invader.column));
        if let Some((entity, invader, at, _)) = struck {
            fallen.push(entity);
            commands.entity(entity).despawn();
            commands.entity(shot).despawn();
            hits.write(InvaderHit { creature: invader.creature, at: at.0 });
        }
    }
}

pub fn score_hits(
    mut hits: MessageReader<InvaderHit>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    for &InvaderHit { creature, at } in hits.read() {
        score.points += u64::from(creature.points());
        cues.play(Sound::Hit.pitch(0.8 + creature.points() as f32 / 60.0));
        cues.burst(at, 18.0, 16, creature.pen());
        cues.ripple(at, 9.0, TEXT);
        cues.float(at, creature.pen(), creature.points());
    }
}
