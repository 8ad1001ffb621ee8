//! Saucers cross the screen above the meteors. The large one fires at random; the small one aims.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    explosion::{AddExplosion, Debris},
    field::{CENTRE, Field, SCREEN},
    hit::{Hit, Serials, Side},
    meteor::Meteor,
    ship::Ship,
    shot::AddShot,
    tally::AddPoints,
    wave::Wave,
};

const SHOT_SPEED: f32 = 5.5;
const RELOAD_TICKS: u32 = 64;
const SWERVE_TICKS: u32 = 80;
/// The wait for a saucer before the waves shorten it, and the shortest that they can make it.
const LONGEST_WAIT_TICKS: u32 = 960;
const SHORTEST_WAIT_TICKS: u32 = 420;
/// At this score nearly every saucer is small, and aims as well as it ever will.
const EXPERT_POINTS: f32 = 40_000.0;
const WORST_AIM_RADIANS: f32 = 0.5;
const BEST_AIM_RADIANS: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Model {
    Large,
    Small,
}

impl Model {
    pub fn radius(self) -> f32 {
        match self {
            Self::Large => 24.0,
            Self::Small => 14.0,
        }
    }

    pub fn pen(self) -> Pen {
        match self {
            Self::Large => GREEN,
            Self::Small => RED,
        }
    }

    fn speed(self) -> f32 {
        match self {
            Self::Large => 2.0,
            Self::Small => 2.5,
        }
    }

    fn points(self) -> u32 {
        match self {
            Self::Large => 200,
            Self::Small => 1000,
        }
    }
}

#[derive(Component, Clone, Debug, Serialize)]
#[require(Name::new("Saucer"))]
pub struct Saucer {
    pub model: Model,
    pub age: u32,
}

impl Saucer {
    /// Ticks until it has crossed the screen.
    pub fn ticks_left(&self) -> u32 {
        ((SCREEN.width() / self.model.speed()) as u32).saturating_sub(self.age)
    }
}

/// Ticks played since a saucer was last seen.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Lull(u32);

pub fn declare(rules: &mut Rules) {
    rules.track::<Saucer>().state(Lull::default());
}

/// From 0 to 1 as the score rises.
fn skill(score: &Score) -> f32 {
    (score.points as f32 / EXPERT_POINTS).min(1.0)
}

pub fn saucer(model: Model, at: Vec2, way: f32, serials: &mut Serials) -> impl Bundle + use<> {
    (
        Saucer { model, age: 0 },
        Position(at),
        Velocity(Vec2::X * way * model.speed()),
        HitShape::Circle(model.radius()),
        Side::Saucer,
        serials.issue(),
    )
}

pub fn send_saucer(
    mut commands: Commands,
    saucers: Query<(), With<Saucer>>,
    meteors: Query<(), With<Meteor>>,
    ship: Single<&Position, With<Ship>>,
    wave: Res<Wave>,
    score: Res<Score>,
    field: Res<Field>,
    mut lull: ResMut<Lull>,
    mut serials: ResMut<Serials>,
    mut random: ResMut<Random>,
    mut cues: ResMut<Cues>,
) {
    lull.0 = if saucers.is_empty() && !meteors.is_empty() { lull.0 + 1 } else { 0 };
    if lull.0 < LONGEST_WAIT_TICKS.saturating_sub(60 * wave.number).max(SHORTEST_WAIT_TICKS) {
        return;
    }
    let small = random.chance(0.1 + 0.8 * skill(&score));
    let model = if small { Model::Small } else { Model::Large };
    let from_left = random.chance(0.5);
    let x = if from_left { 0.0 } else { SCREEN.width() };
    let way = if from_left { 1.0 } else { -1.0 };
    // About half a screen above or below the ship, so never on top of it.
    let at = field.wrap(vec2(x, ship.y + CENTRE.y + random.between(-150.0, 150.0)));
    commands.spawn(saucer(model, at, way, &mut serials));
    cues.ripple(at, 110.0, model.pen());
}

pub fn fly_saucer(
    mut commands: Commands,
    saucer: Single<(Entity, &mut Saucer, &mut Velocity)>,
    mut random: ResMut<Random>,
    mut cues: ResMut<Cues>,
) {
    let (entity, mut saucer, mut velocity) = saucer.into_inner();
    saucer.age += 1;
    if saucer.ticks_left() == 0 {
        commands.entity(entity).despawn();
    } else if saucer.age.is_multiple_of(SWERVE_TICKS) {
        velocity.y = (random.below(3) as f32 - 1.0) * 0.7 * saucer.model.speed();
    }
    cues.hum(Sound::Siren.pitch(if saucer.model == Model::Small { 1.5 } else { 1.0 }));
}

pub fn fire_at_ship(
    saucer: Single<(&Saucer, &Position)>,
    ship: Single<(&Position, &Velocity), With<Ship>>,
    field: Res<Field>,
    score: Res<Score>,
    mut random: ResMut<Random>,
    mut shots: MessageWriter<AddShot>,
) {
    let (saucer, at) = *saucer;
    let (ship_at, ship_velocity) = *ship;
    if saucer.age == 0 || !saucer.age.is_multiple_of(RELOAD_TICKS) {
        return;
    }
    let aim = match saucer.model {
        Model::Large => random.direction(),
        Model::Small => {
            // With skill it learns to lead a moving ship, and its hand steadies.
            let skill = skill(&score);
            let offset = field.offset(at.0, ship_at.0);
            let lead = ship_velocity.0 * offset.length() / SHOT_SPEED * skill;
            let error = WORST_AIM_RADIANS + (BEST_AIM_RADIANS - WORST_AIM_RADIANS) * skill;
            Vec2::from_angle(random.between(-error, error))
                .rotate((offset + lead).normalize_or(Vec2::X))
        }
    };
    shots.write(AddShot { by: Side::Saucer, at: at.0, velocity: aim * SHOT_SPEED });
}

pub fn wreck_saucer(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    saucers: Query<(&Saucer, &Position, &Velocity)>,
    mut explosions: MessageWriter<AddExplosion>,
    mut awards: MessageWriter<AddPoints>,
) {
    for hit in hits.read() {
        if let Ok((saucer, &Position(at), &Velocity(velocity))) = saucers.get(hit.target) {
            commands.entity(hit.target).despawn();
            explosions.write(AddExplosion { of: Debris::Saucer(saucer.model), at, velocity });
            awards.write(AddPoints { points: saucer.model.points(), at });
        }
    }
}

pub fn dismiss_saucers(
    mut commands: Commands,
    saucers: Query<(Entity, &Saucer, &Position)>,
    mut lull: ResMut<Lull>,
    mut cues: ResMut<Cues>,
) {
    lull.0 = 0;
    for (entity, saucer, at) in &saucers {
        commands.entity(entity).despawn();
        cues.ripple(at.0, 60.0, saucer.model.pen());
    }
}
