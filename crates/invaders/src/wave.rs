//! Waves: where a fleet starts, how fast it marches, and how it ends.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    cannon::MUZZLE_Y,
    diver::SwiftChart,
    field::FIELD,
    fleet::{self, BERTH, Fleet, InRanks, Invader, PITCH, Pace},
    flow::{Flow, FlowSignal},
    formation::{Formation, Formations},
};

pub const FIRST_WAVE: Tunable<u32> =
    Tunable::whole("wave", 1, 1, HARDEST_WAVE).about("The wave to start at").needs_restart();

pub const DROP: f32 = 8.0;
const FIRST_TOP: f32 = 32.0;
/// This wave starts just above the shields, and those after it are no harder.
const HARDEST_WAVE: u32 = 11;
/// The calm between two waves.
pub const LULL_TICKS: u32 = 100;
/// Beats any closer than this would blur into a buzz.
const QUICKEST_BEAT_TICKS: u32 = 6;
const BEAT_PITCHES: [f32; 4] = [1.0, 1.19, 1.0, 0.89];

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Wave {
    pub number: u32,
    /// Ticks since its last invader fell.
    pub lull: u32,
}

impl Wave {
    /// How many steps harder it is than the first.
    pub fn hardness(&self) -> u32 {
        self.number.min(HARDEST_WAVE) - 1
    }
}

#[derive(Message, Clone, Debug)]
pub struct NextWave;

/// Which of the pitches comes next. Only the ear needs it, so the checksum leaves it out.
#[derive(Resource, Clone, Debug, Default)]
pub struct Drum {
    beat: usize,
}

pub fn declare(rules: &mut Rules) {
    rules.resource(Drum::default()).show::<Drum>();
    rules.state(Wave::default()).message::<NextWave>().report(report_wave);
}

fn report_wave(InMut(report): InMut<Report>, wave: Res<Wave>, invaders: Query<&Invader>) {
    report.field("wave", wave.number);
    report.field("invaders", invaders.count());
}

pub fn back_to_first(options: Res<Options>, mut wave: ResMut<Wave>) {
    *wave = Wave { number: options.get(FIRST_WAVE), lull: 0 };
}

pub fn spawn_fleet(
    wave: Res<Wave>,
    formations: Res<Formations>,
    chart: Res<SwiftChart>,
    old: Query<Entity, Or<(With<Fleet>, With<Invader>)>>,
    mut commands: Commands,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    let width = f32::from(Formation::COLUMNS - 1) * PITCH.x + BERTH.x;
    let corner = vec2((FIELD.x - width) / 2.0, FIRST_TOP + DROP * wave.hardness() as f32);
    commands.spawn(fleet::new_fleet(fleet::LOOPING_MARCH, corner));
    formations.of_wave(wave.number).spawn(&mut commands, corner, &chart.0);
}

/// One step in as many ticks as there are invaders alive.
pub fn set_pace(invaders: Query<&Invader>, mut pace: ResMut<Pace>) {
    *pace = Pace { ticks_a_step: invaders.count() as u32, drop: DROP, drop_a_step: DROP };
}

pub fn beat_the_drum(
    tick: Res<Tick>,
    pace: Res<Pace>,
    fleet: Single<&Fleet>,
    mut drum: ResMut<Drum>,
    mut cues: ResMut<Cues>,
) {
    let is_due = match pace.ticks_a_step {
        0 => false,
        1..QUICKEST_BEAT_TICKS => tick.0.is_multiple_of(QUICKEST_BEAT_TICKS),
        _ => fleet.waited == 0,
    };
    if is_due {
        cues.play(Sound::Beat.pitch(BEAT_PITCHES[drum.beat]));
        drum.beat = (drum.beat + 1) % BEAT_PITCHES.len();
    }
}

pub fn check_for_landing(
    invaders: Query<&Position, InRanks>,
    mut flow: MessageWriter<Signal<Flow>>,
) {
    if has_landed(invaders) {
        flow.write(Signal(FlowSignal::FleetLanded));
    }
}

pub fn has_landed<'a>(invaders: impl IntoIterator<Item = &'a Position>) -> bool {
    fleet::extent(invaders).is_some_and(|extent| extent.max.y > MUZZLE_Y)
}

pub fn notice_it_is_beaten(
    invaders: Query<&Invader>,
    mut wave: ResMut<Wave>,
    mut next: MessageWriter<NextWave>,
    mut cues: ResMut<Cues>,
) {
    if !invaders.is_empty() {
        return;
    }
    wave.lull += 1;
    if wave.lull == 1 {
        cues.play(Sound::LevelUp);
        cues.ripple(FIELD / 2.0, FIELD.x / 2.0, GREEN);
    } else if wave.lull >= LULL_TICKS {
        *wave = Wave { number: wave.number + 1, lull: 0 };
        next.write(NextWave);
        cues.play(Sound::Warp.pitch(0.7));
    }
}
