//! The player's ship: thrust, steer, fire, and be wrecked.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    FIRE, LEFT, RIGHT, THRUST,
    explosion::{AddExplosion, Debris},
    field::CENTRE,
    flow::{Cause, Flow},
    gear::Gear,
    hit::{Hit, Serial, Side},
    shot::AddShot,
};

pub const ACCELERATION: Tunable<f32> =
    Tunable::decimal("thrust", 0.10, 0.01, 0.5).about("Speed gained in a tick of thrust");
pub const TOP_SPEED: Tunable<f32> =
    Tunable::decimal("top_speed", 4.0, 1.0, 12.0).about("The ship's limit, in pixels a tick");
pub const TURN_RATE: Tunable<f32> =
    Tunable::decimal("turn_rate", 0.05, 0.01, 0.2).about("Radians turned in a tick");
pub const FRICTION: Tunable<f32> =
    Tunable::decimal("friction", 1.0, 0.9, 1.0).about("What is left of speed after a tick");
pub const RELOAD_TICKS: Tunable<u32> =
    Tunable::whole("reload", 20, 4, 120).about("Ticks between two shots");
pub const SHOT_SPEED: Tunable<f32> =
    Tunable::decimal("shot_speed", 10.0, 4.0, 40.0).about("What a shot adds to the ship's speed");
pub const INVULNERABLE: Tunable<bool> =
    Tunable::switch("invulnerable", false).about("Nothing can touch the ship");

/// A little less than the hull as drawn, so that a near miss is a miss.
pub const RADIUS: f32 = 13.0;
/// The shots of a spread, in radians from the heading.
const SPREAD_RADIANS: [f32; 2] = [-0.2, 0.2];

/// The player's ship.
#[derive(Component, Clone, Debug, Default, Serialize)]
#[require(Name::new("Ship"), HitShape::Circle(RADIUS))]
pub struct Ship {
    /// Radians clockwise from the right.
    pub heading: f32,
    /// Ticks until it can fire again.
    pub reload: u32,
    /// Ticks until it is back from hyperspace.
    pub away: u32,
}

impl Ship {
    /// The way that it points.
    pub(crate) fn facing(&self) -> Vec2 {
        Vec2::from_angle(self.heading)
    }

    /// Whether it is out of hyperspace.
    pub(crate) fn is_present(&self) -> bool {
        self.away == 0
    }
}

/// What Left and Right do when they are held together.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub enum BothKeys {
    TurnLeft,
    Cancel,
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Ship>();
}

fn at_rest() -> impl Bundle {
    (Ship::default(), Position(CENTRE), Velocity::default())
}

pub fn add_ship(mut commands: Commands) {
    commands.spawn((at_rest(), Player::One, Side::Player, Serial::SHIP));
}

pub fn renew_ship(
    mut commands: Commands,
    ship: Single<Entity, With<Ship>>,
    mut cues: ResMut<Cues>,
) {
    commands.entity(*ship).insert(at_rest());
    cues.ripple(CENTRE, 90.0, CYAN);
}

pub fn thrust(
    mut ships: Query<(&Player, &Ship, &mut Velocity)>,
    input: Res<Input>,
    options: Res<Options>,
    mut cues: ResMut<Cues>,
) {
    for (&player, ship, mut velocity) in &mut ships {
        velocity.0 *= options.get(FRICTION);
        if input.of(player).active(THRUST) && ship.is_present() {
            let pushed = velocity.0 + ship.facing() * options.get(ACCELERATION);
            velocity.0 = pushed.clamp_length_max(options.get(TOP_SPEED));
            cues.hum(Sound::Thrust);
        }
    }
}

pub fn steer(
    mut ships: Query<(&Player, &mut Ship)>,
    input: Res<Input>,
    options: Res<Options>,
    both_keys: Res<BothKeys>,
) {
    for (&player, mut ship) in &mut ships {
        let input = input.of(player);
        let way = match (input.active(LEFT), input.active(RIGHT)) {
            (true, true) if *both_keys == BothKeys::TurnLeft => -1.0,
            (true, false) => -1.0,
            (false, true) => 1.0,
            (true, true) | (false, false) => continue,
        };
        ship.heading = ops::rem_euclid(ship.heading + way * options.get(TURN_RATE), TAU);
    }
}

pub fn fire(
    mut ships: Query<(&Player, &mut Ship, &Position, &Velocity)>,
    input: Res<Input>,
    options: Res<Options>,
    gear: Option<Res<Gear>>,
    mut shots: MessageWriter<AddShot>,
) {
    for (&player, mut ship, at, velocity) in &mut ships {
        if input.of(player).active(FIRE) && ship.reload == 0 && ship.is_present() {
            let mut shoot = |way: Vec2| {
                let velocity = velocity.0 + way * options.get(SHOT_SPEED);
                shots.write(AddShot { by: Side::of(player), at: at.0, velocity });
            };
            shoot(ship.facing());
            ship.reload = options.get(RELOAD_TICKS);
            if gear.as_ref().is_some_and(|gear| gear.spread > 0) {
                for turn in SPREAD_RADIANS {
                    shoot(Vec2::from_angle(ship.heading + turn));
                }
            }
            if gear.as_ref().is_some_and(|gear| gear.rapid > 0) {
                ship.reload /= 2;
            }
        }
        ship.reload = ship.reload.saturating_sub(1);
    }
}

pub fn wreck_ship(
    mut hits: MessageReader<Hit>,
    mut ships: Query<(&Ship, &Position, &mut Velocity)>,
    gear: Option<Res<Gear>>,
    mut explosions: MessageWriter<AddExplosion>,
    mut signals: MessageWriter<Signal<Flow>>,
) {
    // No shield helps against a bad jump, in which the ship is its own undoing.
    let is_shielded = gear.is_some_and(|gear| gear.is_shielded());
    let gets_through = |hit: &&Hit| !is_shielded || hit.with == hit.target;
    // However many things reach it in one tick, it is wrecked once.
    let hit = hits.read().filter(|hit| ships.contains(hit.target)).filter(gets_through).last();
    if let Some((ship, at, mut velocity)) = hit.and_then(|hit| ships.get_mut(hit.target).ok()) {
        let of = Debris::Ship { heading: ship.heading, player: Player::One };
        explosions.write(AddExplosion { of, at: at.0, velocity: velocity.0 });
        signals.write(Signal(Cause::ShipHit));
        velocity.0 = Vec2::ZERO;
    }
}
