//! What the arcade's ship carries: a shield that drains, and whatever it has picked up.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    SHIELD,
    hit::Hit,
    ship::{self, Ship},
};

/// A full shield can be held up for this many ticks.
pub const FULL_ENERGY: u32 = 200;
/// What each blow takes from it.
const BLOW_ENERGY: u32 = 60;
/// It cannot be raised on less, so an empty one does not flicker.
pub const LEAST_ENERGY: u32 = 20;
const RECHARGE_TICKS: u32 = 20;
pub const SHIELD_RADIUS: f32 = 26.0;
/// A new ship is shielded for this long at no cost.
const LAUNCH_GRACE_TICKS: u32 = 120;

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Gear {
    pub energy: u32,
    /// The player holds the shield up.
    pub is_raised: bool,
    /// Ticks for which it stays up by itself.
    pub grace: u32,
    /// Ticks left of each pickup.
    pub spread: u32,
    pub rapid: u32,
}

impl Gear {
    pub fn is_shielded(&self) -> bool {
        self.is_raised || self.grace > 0
    }
}

pub fn declare(rules: &mut Rules) {
    rules.state(Gear::default());
}

pub fn issue_gear(mut gear: ResMut<Gear>) {
    *gear = Gear { energy: FULL_ENERGY, grace: LAUNCH_GRACE_TICKS, ..Gear::default() };
}

pub fn work_shield(
    ship: Single<(&Ship, &mut HitShape)>,
    input: Res<Input>,
    tick: Res<Tick>,
    mut gear: ResMut<Gear>,
    mut cues: ResMut<Cues>,
) {
    let (ship, mut shape) = ship.into_inner();
    gear.spread = gear.spread.saturating_sub(1);
    gear.rapid = gear.rapid.saturating_sub(1);
    gear.grace = gear.grace.saturating_sub(1);

    let least = if gear.is_raised { 1 } else { LEAST_ENERGY };
    let is_wanted = input.active(SHIELD) && ship.is_present() && gear.grace == 0;
    gear.is_raised = is_wanted && gear.energy >= least;
    if gear.is_raised {
        gear.energy -= 1;
        cues.hum(Sound::Siren.pitch(0.5).level(0.35));
    } else if is_wanted && input.pressed(SHIELD) {
        cues.play(Sound::Refuse);
    } else if !is_wanted && tick.0.is_multiple_of(RECHARGE_TICKS) {
        gear.energy = (gear.energy + 1).min(FULL_ENERGY);
    }
    *shape = HitShape::Circle(if gear.is_shielded() { SHIELD_RADIUS } else { ship::RADIUS });
}

pub fn absorb_blows(
    ship: Single<(Entity, &Position), With<Ship>>,
    mut hits: MessageReader<Hit>,
    mut gear: ResMut<Gear>,
    mut cues: ResMut<Cues>,
) {
    let (ship, at) = *ship;
    for _ in hits.read().filter(|hit| hit.target == ship) {
        if gear.is_raised {
            gear.energy = gear.energy.saturating_sub(BLOW_ENERGY);
        }
        if gear.is_shielded() {
            cues.play(Sound::Chip);
            cues.ripple(at.0, 2.0 * SHIELD_RADIUS, BLUE);
            cues.shake(0.2);
        }
    }
}
