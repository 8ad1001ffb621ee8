//! What is measured of a round, for the results screen. No rule depends on it.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    craft::CraftHit,
    shot::{AddShot, InvaderHit, ShellCracked},
    wave::Wave,
};

const WAVE: Stat = Stat::peak("wave", "Wave");
const ACCURACY: Stat = Stat::percent("accuracy", "Accuracy");
const STREAK: Stat = Stat::peak("streak", "Hits in a row");
const INVADERS: Stat = Stat::count("invaders", "Invaders");
const DIVERS: Stat = Stat::count("divers", "Shot in flight");
const GYRES: Stat = Stat::count("gyres", "Gyres");

pub const STATS: &[Stat] = &[WAVE, ACCURACY, STREAK, INVADERS, DIVERS, GYRES];

/// A share of fewer shots than this means little.
const FEWEST_SHOTS: u32 = 10;

#[derive(Resource, Clone, Debug, Default)]
pub struct Feats {
    shots: u32,
    hits: u32,
    last_shot_has_hit: bool,
    streak: u32,
    longest_streak: u32,
    invaders: u32,
    divers: u32,
    gyres: u32,
}

pub fn declare(rules: &mut Rules) {
    rules.resource(Feats::default()).show::<Feats>().results(give_results);
}

pub fn forget_feats(mut feats: ResMut<Feats>) {
    *feats = Feats::default();
}

pub fn count_feats(
    mut shots: MessageReader<AddShot>,
    mut invaders: MessageReader<InvaderHit>,
    mut shells: MessageReader<ShellCracked>,
    mut gyres: MessageReader<CraftHit>,
    mut feats: ResMut<Feats>,
) {
    for _ in shots.read() {
        if !feats.last_shot_has_hit {
            feats.streak = 0;
        }
        feats.shots += 1;
        feats.last_shot_has_hit = false;
    }
    let gyres = gyres.read().count() as u32;
    let mut hits = gyres + shells.read().count() as u32;
    for invader in invaders.read() {
        hits += 1;
        feats.invaders += 1;
        if invader.was_flying {
            feats.divers += 1;
        }
    }
    feats.gyres += gyres;
    feats.hits += hits;
    feats.streak += hits;
    feats.last_shot_has_hit |= hits > 0;
    feats.longest_streak = feats.longest_streak.max(feats.streak);
}

fn give_results(InMut(results): InMut<Results>, feats: Res<Feats>, wave: Res<Wave>) {
    results.set(WAVE, wave.number);
    results.set(STREAK, feats.longest_streak);
    results.set(INVADERS, feats.invaders);
    results.set(DIVERS, feats.divers);
    results.set(GYRES, feats.gyres);
    if feats.shots >= FEWEST_SHOTS {
        results.set_ratio(ACCURACY, feats.hits, feats.shots);
    }
}
