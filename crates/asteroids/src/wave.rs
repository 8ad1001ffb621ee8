//! The arcade's endless waves, and the heartbeat that quickens through each.

use bevy_ecs::prelude::*;
use glass_kit::{TICKS_A_SECOND, prelude::*};
use serde::Serialize;

use crate::{
    field::CENTRE,
    flow::{Cause, Flow},
    hit::Side,
    meteor::{Meteor, MeteorSpawner, PieceSpeed},
    ship::Ship,
    tally::AddPoints,
};

pub const FIRST_WAVE: Tunable<u32> =
    Tunable::whole("wave", 1, 1, 20).about("The wave to start at").needs_restart();

pub const BREATHER_TICKS: u32 = 150;
/// A wave allows this long for each big meteor, and pays for each second of that which is left.
const SECONDS_A_METEOR: u32 = 12;
const BONUS_A_SECOND: u32 = 30;
const SLOWEST_BEAT_TICKS: f32 = 62.0;
const QUICKEST_BEAT_TICKS: f32 = 16.0;
/// The heartbeat reaches its quickest after this long, even if nothing is hit.
const PATIENCE_TICKS: f32 = 5400.0;

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Wave {
    /// From 1.
    pub number: u32,
    /// Ticks played in it.
    pub ticks: u32,
    beats: u32,
    ticks_to_beat: u32,
    pub ticks_since_beat: u32,
}

impl Wave {
    fn new(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    /// Its big meteors: 4, 6, 8, 10, then 11.
    pub fn size(&self) -> u32 {
        (2 + 2 * self.number).min(11)
    }

    /// What clearing it now would earn.
    pub fn bonus(&self) -> u32 {
        BONUS_A_SECOND
            * (SECONDS_A_METEOR * self.size()).saturating_sub(self.ticks / TICKS_A_SECOND)
    }

    fn piece_speed(&self, ramp: Ramp) -> PieceSpeed {
        PieceSpeed((0.75 + ramp.gain_a_wave * self.number as f32).min(ramp.limit))
    }
}

/// Once waves stop growing, quicker pieces keep them getting harder.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Ramp {
    gain_a_wave: f32,
    limit: f32,
}

impl Ramp {
    /// For a ship with no shield: the quickest piece cannot cross the safe square within a second.
    pub const GENTLE: Self = Self { gain_a_wave: 0.04, limit: 1.2 };
    pub const STEEP: Self = Self { gain_a_wave: 0.08, limit: 2.2 };
}

/// The share of the work of clearing `size` big meteors that is done when these are left.
pub fn cleared<'a>(size: u32, left: impl IntoIterator<Item = &'a Meteor>) -> f32 {
    let hits: u32 = left.into_iter().map(|meteor| meteor.hits_to_clear()).sum();
    (1.0 - hits as f32 / (size * Meteor::Big.hits_to_clear()) as f32).max(0.0)
}

pub fn declare(rules: &mut Rules) {
    rules.state(Wave::default()).show::<Ramp>();
}

pub fn send_first_wave(
    options: Res<Options>,
    ramp: Res<Ramp>,
    mut wave: ResMut<Wave>,
    mut piece_speed: ResMut<PieceSpeed>,
    mut spawner: MeteorSpawner,
) {
    *wave = Wave::new(options.get(FIRST_WAVE));
    *piece_speed = wave.piece_speed(*ramp);
    spawner.scatter(wave.size(), CENTRE, Vec2::ZERO);
}

pub fn send_next_wave(
    flow: Single<&Machine<Flow>>,
    ship: Single<(&Position, &Velocity), With<Ship>>,
    ramp: Res<Ramp>,
    mut wave: ResMut<Wave>,
    mut piece_speed: ResMut<PieceSpeed>,
    mut spawner: MeteorSpawner,
    mut signals: MessageWriter<Signal<Flow>>,
) {
    if flow.age() >= BREATHER_TICKS {
        let (at, velocity) = *ship;
        *wave = Wave::new(wave.number + 1);
        *piece_speed = wave.piece_speed(*ramp);
        spawner.scatter(wave.size(), at.0, velocity.0);
        signals.write(Signal(Cause::NextWave));
    }
}

/// A wave lasts while anything hostile is left: a meteor, a saucer or a saucer's shot.
pub fn notice_wave_cleared(sides: Query<&Side>, mut signals: MessageWriter<Signal<Flow>>) {
    if sides.iter().all(|side| *side == Side::Player) {
        signals.write(Signal(Cause::FieldClear));
    }
}

pub fn cheer(ship: Single<&Position, With<Ship>>, mut cues: ResMut<Cues>) {
    cues.play(Sound::LevelUp);
    cues.ripple(ship.0, 260.0, GREEN);
}

pub fn pay_bonus(
    ship: Single<&Position, With<Ship>>,
    wave: Res<Wave>,
    mut awards: MessageWriter<AddPoints>,
) {
    if wave.bonus() > 0 {
        awards.write(AddPoints { points: wave.bonus(), at: ship.0 });
    }
}

pub fn beat(mut wave: ResMut<Wave>, meteors: Query<&Meteor>, mut cues: ResMut<Cues>) {
    wave.ticks += 1;
    wave.ticks_since_beat += 1;
    if wave.ticks_since_beat < wave.ticks_to_beat {
        return;
    }
    let urgency = cleared(wave.size(), meteors).max(wave.ticks as f32 / PATIENCE_TICKS).min(1.0);
    let gap = SLOWEST_BEAT_TICKS + (QUICKEST_BEAT_TICKS - SLOWEST_BEAT_TICKS) * urgency;
    wave.ticks_since_beat = 0;
    wave.ticks_to_beat = gap as u32;
    wave.beats += 1;
    // Two notes, a whole tone apart.
    cues.play(Sound::Beat.pitch(if wave.beats.is_multiple_of(2) { 0.89 } else { 1.0 }));
}
