//! Pickups. Each drifts on among the pieces of what dropped it, and is soon gone.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    explosion::{AddExplosion, Debris},
    field::Field,
    gear::{FULL_ENERGY, Gear},
    meteor::Meteor,
    ship::Ship,
    tally::AddPoints,
};

pub const RADIUS: f32 = 15.0;
pub const LASTS_TICKS: u32 = 540;
/// How long a better gun lasts.
pub const GUN_TICKS: u32 = 720;
const GEM_POINTS: u32 = 1000;
/// The ship takes it from this far, which is more than touching.
const REACH: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Prize {
    Energy,
    Spread,
    Rapid,
    Gem,
}

impl Prize {
    pub const ALL: [Self; 4] = [Self::Energy, Self::Spread, Self::Rapid, Self::Gem];

    pub fn pen(self) -> Pen {
        match self {
            Self::Energy => BLUE,
            Self::Spread => GREEN,
            Self::Rapid => CYAN,
            Self::Gem => YELLOW,
        }
    }
}

#[derive(Component, Clone, Debug, Serialize)]
#[require(Name::new("Pickup"), HitShape::Circle(RADIUS))]
pub struct Pickup {
    pub prize: Prize,
    pub ticks_left: u32,
}

#[derive(Message, Clone, Copy, Debug)]
pub struct PickedUp {
    pub prize: Prize,
    pub at: Vec2,
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Pickup>().message::<PickedUp>();
}

fn chance_of_a_drop(debris: Debris) -> f32 {
    match debris {
        Debris::Meteor(Meteor::Big) => 0.2,
        Debris::Meteor(Meteor::Medium) => 0.05,
        Debris::Saucer(_) | Debris::Comet => 1.0,
        Debris::Meteor(Meteor::Small) | Debris::Mine | Debris::Ship { .. } => 0.0,
    }
}

pub fn drop_pickups(
    mut commands: Commands,
    mut explosions: MessageReader<AddExplosion>,
    mut random: ResMut<Random>,
) {
    for explosion in explosions.read() {
        if random.chance(chance_of_a_drop(explosion.of)) {
            let prize = Prize::ALL[random.below(Prize::ALL.len() as u32) as usize];
            let velocity = (0.6 * explosion.velocity).clamp_length_max(1.0);
            let pickup = Pickup { prize, ticks_left: LASTS_TICKS };
            commands.spawn((pickup, Position(explosion.at), Velocity(velocity)));
        }
    }
}

pub fn fade_pickups(mut commands: Commands, mut pickups: Query<(Entity, &mut Pickup)>) {
    for (entity, mut pickup) in &mut pickups {
        pickup.ticks_left -= 1;
        if pickup.ticks_left == 0 {
            commands.entity(entity).despawn();
        }
    }
}

pub fn take_pickups(
    mut commands: Commands,
    ship: Single<(&Ship, &Position)>,
    pickups: Query<(Entity, &Pickup, &Position)>,
    field: Res<Field>,
    mut taken: MessageWriter<PickedUp>,
) {
    let (ship, ship_at) = *ship;
    let distance = |at: &Position| field.offset(ship_at.0, at.0).length();
    // One in a tick, the nearest, so that the order of the query decides nothing.
    let nearest = pickups.iter().min_by(|a, b| distance(a.2).total_cmp(&distance(b.2)));
    if let Some((entity, pickup, at)) =
        nearest.filter(|it| ship.is_present() && distance(it.2) < REACH)
    {
        commands.entity(entity).despawn();
        taken.write(PickedUp { prize: pickup.prize, at: at.0 });
    }
}

pub fn give_prizes(
    mut taken: MessageReader<PickedUp>,
    mut gear: ResMut<Gear>,
    mut awards: MessageWriter<AddPoints>,
    mut cues: ResMut<Cues>,
) {
    for &PickedUp { prize, at } in taken.read() {
        cues.play(Sound::Bonus.pitch(1.3));
        cues.ripple(at, 60.0, prize.pen());
        match prize {
            Prize::Energy => {
                gear.energy = FULL_ENERGY;
                cues.float(at, prize.pen(), "FULL SHIELD");
            }
            Prize::Spread => {
                gear.spread = GUN_TICKS;
                cues.float(at, prize.pen(), "SPREAD");
            }
            Prize::Rapid => {
                gear.rapid = GUN_TICKS;
                cues.float(at, prize.pen(), "RAPID FIRE");
            }
            Prize::Gem => _ = awards.write(AddPoints { points: GEM_POINTS, at }),
        }
    }
}
