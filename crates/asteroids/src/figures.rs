//! What is measured of a round, for the results screen. No rule depends on it.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    explosion::{AddExplosion, Debris},
    hit::{Hit, Side},
    pickup::PickedUp,
    ship::Ship,
    shot::AddShot,
    wave::Wave,
};

const ACCURACY: Stat = Stat::percent("accuracy", "Accuracy");
const METEORS: Stat = Stat::count("meteors", "Meteors");
const CLEARED_IN: Stat = Stat::time("cleared_in", "Cleared in");
const WAVE: Stat = Stat::peak("wave", "Wave");
const QUICKEST_WAVE: Stat = Stat::time("quickest_wave", "Quickest wave");
const SAUCERS: Stat = Stat::count("saucers", "Saucers");
const PICKUPS: Stat = Stat::count("pickups", "Pickups");

pub const OF_CLASSIC: &[Stat] = &[ACCURACY, METEORS, CLEARED_IN];
pub const OF_ARCADE: &[Stat] = &[WAVE, ACCURACY, QUICKEST_WAVE, METEORS, SAUCERS, PICKUPS];

/// A share of fewer shots than this means little.
const FEWEST_SHOTS: u32 = 10;

#[derive(Resource, Clone, Debug, Default)]
pub struct Feats {
    ticks_played: u32,
    shots: u32,
    hits: u32,
    meteors: u32,
    saucers: u32,
    pickups: u32,
    quickest_wave: Option<u32>,
}

pub fn declare(rules: &mut Rules) {
    rules.resource(Feats::default()).show::<Feats>().results(give_results);
}

pub fn forget_feats(mut feats: ResMut<Feats>) {
    *feats = Feats::default();
}

pub fn count_time(mut feats: ResMut<Feats>) {
    feats.ticks_played += 1;
}

pub fn count_feats(
    ship: Single<Entity, With<Ship>>,
    mut shots: MessageReader<AddShot>,
    mut hits: MessageReader<Hit>,
    mut explosions: MessageReader<AddExplosion>,
    mut feats: ResMut<Feats>,
) {
    feats.shots += shots.read().filter(|shot| shot.by == Side::Player).count() as u32;
    feats.hits +=
        hits.read().filter(|hit| hit.by == Side::Player && hit.with != *ship).count() as u32;
    for explosion in explosions.read() {
        match explosion.of {
            Debris::Meteor(_) => feats.meteors += 1,
            Debris::Saucer(_) => feats.saucers += 1,
            _ => {}
        }
    }
}

pub fn count_pickups(mut taken: MessageReader<PickedUp>, mut feats: ResMut<Feats>) {
    feats.pickups += taken.read().count() as u32;
}

pub fn time_wave(wave: Res<Wave>, mut feats: ResMut<Feats>) {
    feats.quickest_wave =
        Some(feats.quickest_wave.map_or(wave.ticks, |ticks| ticks.min(wave.ticks)));
}

fn give_results(
    InMut(results): InMut<Results>,
    feats: Res<Feats>,
    score: Res<Score>,
    wave: Option<Res<Wave>>,
) {
    results.set(METEORS, feats.meteors);
    results.set(SAUCERS, feats.saucers);
    results.set(PICKUPS, feats.pickups);
    if feats.shots >= FEWEST_SHOTS {
        results.set_ratio(ACCURACY, feats.hits, feats.shots);
    }
    if score.outcome == Some(Outcome::Won) {
        results.set(CLEARED_IN, feats.ticks_played);
    }
    if let Some(wave) = wave {
        results.set(WAVE, wave.number);
    }
    if let Some(ticks) = feats.quickest_wave {
        results.set(QUICKEST_WAVE, ticks);
    }
}

/// The time by which a ghost keeps in step. It stands still while a ship waits to be launched.
pub fn clock(feats: Res<Feats>) -> u32 {
    feats.ticks_played
}
