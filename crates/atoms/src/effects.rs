//! What a split sounds and looks like.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::{
    atom::Kind,
    draw,
    reaction::{Crack, Split, Tally},
};

/// Two octaves of a pentatonic scale, in which no two notes clash.
const SCALE: [f32; 11] = [0.75, 0.844, 0.938, 1.125, 1.25, 1.5, 1.688, 1.875, 2.25, 2.5, 3.0];
/// The pops wander over this many notes, so that a long chain is not one buzzing tone.
const WANDER: u32 = 3;
/// With more reds than this, something splits in nearly every tick: pops thin out and soften.
const STORM_REDS: u32 = 600;
/// In a storm, one tick in this many has a pop.
const STORM_POP_TICKS: f32 = 3.0;
/// No more splits than this throw sparks in one tick.
const MOST_BURSTS: usize = 6;

/// At most one pop a tick, higher as the chain grows.
pub fn pop(
    mut splits: MessageReader<Split>,
    tally: Res<Tally>,
    tick: Res<Tick>,
    mut cues: ResMut<Cues>,
) {
    // A generator of its own, so that sound never uses up the rules' random numbers.
    let mut random = Random::new(tick.0.into());
    let storm = tally.reds > STORM_REDS;
    if splits.read().count() == 0 || storm && !random.chance(1.0 / STORM_POP_TICKS) {
        return;
    }
    // The top of the scale is reached as the last blue splits, in a field of any size.
    let doublings = |count: u32| ops::log2(1.0 + count as f32 / 8.0);
    let progress = doublings(tally.chain) / doublings((tally.chain + tally.blues).max(1));
    let lowest = (progress * (SCALE.len() as u32 - WANDER) as f32).round() as usize;
    let pitch = SCALE[lowest + random.below(WANDER.min(tally.chain + 1)) as usize];
    cues.play(Sound::Pop.pitch(pitch).level(if storm { random.between(0.3, 0.6) } else { 0.7 }));
}

pub fn sparkle(
    mut splits: MessageReader<Split>,
    mut cracks: MessageReader<Crack>,
    tally: Res<Tally>,
    mut cues: ResMut<Cues>,
) {
    for split in splits.read().take(if tally.reds > STORM_REDS { 0 } else { MOST_BURSTS }) {
        let reach = if split.kind == Kind::Nova { 90.0 } else { 24.0 };
        cues.ripple(split.at, reach, draw::pen(split.kind));
        cues.burst(split.at, reach, 4, draw::pen(split.kind));
        match split.kind {
            Kind::Nova => cues.play(Sound::Explosion.pitch(1.5).level(0.5)),
            Kind::Dart => cues.play(Sound::Laser.level(0.6)),
            _ => {}
        }
    }
    splits.clear();
    for Crack(at) in cracks.read() {
        cues.play(Sound::Chip);
        cues.burst(*at, 30.0, 8, draw::pen(Kind::Heavy));
    }
}
