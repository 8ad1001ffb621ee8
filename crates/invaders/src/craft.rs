//! The bonus craft, which now and then crosses above the fleet.

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    field::{FIELD, overlap},
    fleet::Invader,
    shot::{self, Shots},
};

pub const PRIZES: [u32; 8] = [50, 50, 100, 100, 100, 150, 200, 300];
pub const CRAFT_SIZE: Vec2 = vec2(16.0, 8.0);
const ALTITUDE: f32 = 16.0;
const SPEED: f32 = 0.7;
const LEAST_WAIT_TICKS: u32 = 900;
const MOST_WAIT_TICKS: u32 = 1500;
/// With fewer it stays away, so that sparing the last invader is no way to farm prizes.
const FEWEST_INVADERS: usize = 8;

#[derive(Component, Clone, Debug, Serialize)]
pub struct Craft {
    pub prize: u32,
}

#[derive(Message, Clone, Debug)]
pub struct CraftHit {
    pub prize: u32,
    pub by: Player,
}

/// Ticks until the next craft.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct CraftWait(u32);

impl CraftWait {
    fn new(random: &mut Random) -> Self {
        Self(LEAST_WAIT_TICKS + random.below(MOST_WAIT_TICKS - LEAST_WAIT_TICKS))
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Craft>().state(CraftWait::default()).message::<CraftHit>();
}

pub fn reset_wait(mut wait: ResMut<CraftWait>, mut random: ResMut<Random>) {
    *wait = CraftWait::new(&mut random);
}

pub fn launch_craft(
    invaders: Query<&Invader>,
    mut wait: ResMut<CraftWait>,
    mut random: ResMut<Random>,
    mut commands: Commands,
) {
    if invaders.count() < FEWEST_INVADERS {
        return;
    }
    wait.0 -= 1;
    if wait.0 == 0 {
        *wait = CraftWait::new(&mut random);
        let from_left = random.chance(0.5);
        let x = if from_left { 0.0 } else { FIELD.x };
        let speed = if from_left { SPEED } else { -SPEED };
        commands.spawn((
            Name::new("Craft"),
            Craft { prize: PRIZES[random.below(PRIZES.len() as u32) as usize] },
            Position(vec2(x, ALTITUDE)),
            Velocity(Vec2::X * speed),
            HitShape::Box(CRAFT_SIZE),
        ));
    }
}

pub fn fly_craft(
    craft: Single<(Entity, &mut Position, &Velocity), With<Craft>>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    let (craft, mut at, velocity) = craft.into_inner();
    at.0 += velocity.0;
    if (0.0..=FIELD.x).contains(&at.x) {
        cues.hum(Sound::Siren.level(0.45));
    } else {
        commands.entity(craft).despawn();
    }
}

pub fn strike_craft(
    shots: Shots,
    owners: Query<&Player>,
    craft: Single<(Entity, &Craft, &Position, &HitShape)>,
    mut score: ResMut<Score>,
    mut hits: MessageWriter<CraftHit>,
    mut commands: Commands,
    mut cues: ResMut<Cues>,
) {
    let (craft, &Craft { prize }, &Position(at), shape) = *craft;
    let shots = shot::in_order(&shots);
    if let Some((shot, _)) = shots.into_iter().find(|(_, area)| overlap(*area, shape.bounds(at))) {
        commands.entity(shot).despawn();
        commands.entity(craft).despawn();
        score.points += u64::from(prize);
        hits.write(CraftHit { prize, by: owners.get(shot).copied().unwrap_or_default() });
        cues.play(Sound::Bonus);
        cues.burst(at, 36.0, 40, YELLOW);
        cues.ripple(at, 26.0, YELLOW);
        cues.float(at + Vec2::Y * 8.0, YELLOW, format!("★ {prize}"));
        cues.shake(0.2);
    }
}
