//! The cannon's shots: `AddShot` in, `InvaderHit` out.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    field::{from_the_top, overlap},
    fleet::{Creature, Flying, Invader},
};

pub const SHOT_SPEED: f32 = 4.0;
/// Longer than a tick's flight, so that a shot cannot pass through anything.
pub const SHOT_SIZE: Vec2 = vec2(1.0, 6.0);
/// An invader in flight is worth this many times its points.
pub const FLYING_FACTOR: u32 = 4;

#[derive(Component, Clone, Debug, Serialize)]
pub struct Shot;

#[derive(Message, Clone, Debug)]
pub struct AddShot {
    pub at: Vec2,
    pub by: Player,
}

#[derive(Message, Clone, Debug)]
pub struct InvaderHit {
    pub creature: Creature,
    pub at: Vec2,
    pub was_flying: bool,
    pub by: Player,
}

impl InvaderHit {
    pub fn points(&self) -> u32 {
        self.creature.points() * if self.was_flying { FLYING_FACTOR } else { 1 }
    }
}

/// It takes a shot in its invader's place.
#[derive(Component, Clone, Debug, Serialize)]
pub struct Shell;

#[derive(Message, Clone, Debug)]
pub struct ShellCracked {
    pub at: Vec2,
}

pub type Shots<'w, 's> = Query<'w, 's, (Entity, &'static Position), With<Shot>>;

pub fn in_order(shots: &Shots) -> Vec<(Entity, Rect)> {
    from_the_top(shots, SHOT_SIZE)
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Shot>().message::<AddShot>().message::<InvaderHit>();
    rules.track::<Shell>().message::<ShellCracked>();
}

pub fn new_shot(at: Vec2, by: Player) -> impl Bundle {
    let velocity = Velocity(Vec2::NEG_Y * SHOT_SPEED);
    (Name::new("Shot"), Shot, by, Position(at), velocity, HitShape::Box(SHOT_SIZE))
}

pub fn add_shots(
    mut asked: MessageReader<AddShot>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    for AddShot { at, by } in asked.read() {
        commands.spawn(new_shot(*at, *by));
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
    owners: Query<&Player>,
    invaders: Query<(Entity, &Invader, &Position, &HitShape, Has<Shell>, Has<Flying>)>,
    mut hits: MessageWriter<InvaderHit>,
    mut cracks: MessageWriter<ShellCracked>,
    mut commands: Commands,
) {
    let mut fallen = Vec::new();
    for (shot, area) in in_order(&shots) {
        let struck = (invaders.iter())
            .filter(|(_, _, at, shape, ..)| overlap(area, shape.bounds(at.0)))
            .filter(|(entity, ..)| !fallen.contains(entity))
            .max_by_key(|(_, invader, ..)| (invader.row, invader.column));
        let Some((entity, invader, at, _, has_shell, was_flying)) = struck else { continue };
        fallen.push(entity);
        if has_shell {
            commands.entity(entity).remove::<Shell>();
            cracks.write(ShellCracked { at: at.0 });
        } else {
            commands.entity(entity).despawn();
            let by = owners.get(shot).copied().unwrap_or_default();
            hits.write(InvaderHit { creature: invader.creature, at: at.0, was_flying, by });
        }
        commands.entity(shot).despawn();
    }
}

pub fn score_hits(
    mut hits: MessageReader<InvaderHit>,
    mut cracks: MessageReader<ShellCracked>,
    mut score: ResMut<Score>,
    mut cues: ResMut<Cues>,
) {
    for &ShellCracked { at } in cracks.read() {
        cues.play(Sound::Chip.pitch(1.4));
        cues.burst(at, 14.0, 10, TEXT);
    }
    for hit @ &InvaderHit { creature, at, .. } in hits.read() {
        let points = hit.points();
        score.points += u64::from(points);
        cues.play(Sound::Hit.pitch(0.8 + creature.points() as f32 / 60.0));
        cues.burst(at, 18.0, 16, creature.pen());
        cues.ripple(at, 9.0, TEXT);
        cues.float(at, creature.pen(), points);
    }
}
