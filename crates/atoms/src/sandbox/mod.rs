//! Mode `sandbox`: as many atoms and as many clicks as you like.

mod draw;
mod haze;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    RESTART, SPLIT,
    atom::Kind,
    effects, field, history, inspect, kernel,
    physics::{self, Physics},
    reaction::{self, Split, Tally},
    round::{Round, RoundSignal, restart_pressed},
    store::{self, Atoms},
    trigger::{self, ClickLimits, TripleRed},
};

/// A browser has one thread and less memory.
const MOST_ATOMS: u32 = if cfg!(target_arch = "wasm32") { 500_000 } else { 5_000_000 };
const ATOMS: Tunable<u32> = Tunable::whole("atoms", 20_000, 0, MOST_ATOMS)
    .about("How many blues there are; the field grows to hold them")
    .needs_restart();
const SPARKS: Tunable<u32> = Tunable::whole("sparks", 0, 0, 100_000)
    .about("Splits at random places in a round's first tick")
    .needs_restart();

/// Atoms made between two looks at the progress bar.
const LOAD_SLICE: u32 = 40_000;
/// Dead reds made ahead of time, for each blue. Making more in mid-storm costs a slow tick.
const SPARE_REDS: f32 = 0.4;

const ROUND: Table<Round> = Table::new(
    "round",
    Round::Aiming,
    &[
        (Round::Aiming, RoundSignal::RedsFly, Round::Reacting),
        (Round::Reacting, RoundSignal::Calm, Round::Aiming),
    ],
);

pub fn mode() -> Mode {
    let mode = Mode::new("sandbox", declare)
        .about("Up to millions of atoms, and all the clicks you like.")
        .upright(540.0, 1000.0, Placement::IDENTITY)
        .pointer()
        .uses(&[SPLIT, RESTART])
        .ranking(Ranking::Unranked)
        .option(ATOMS)
        .option(SPARKS);
    physics::offer(mode).option(kernel::SIMD).option(kernel::THREADS)
}

/// Whether this round's sparks have been struck.
#[derive(Resource, Clone, Debug, Default, Serialize)]
struct Sparked(bool);

fn declare(rules: &mut Rules) {
    let atoms = rules.options().get(ATOMS);
    let size = field::SIZE * (atoms as f32 / field::BLUES as f32).max(1.0).sqrt();
    rules.flow(ROUND).resource(ClickLimits::default()).state(Sparked::default()).roaming(size);
    reaction::declare(rules, size);
    rules
        .load(load)
        .tick((reaction::read_options, reaction::spin_triples))
        .tick((reaction::move_atoms, reaction::split_touched_blues))
        .tick((trigger::follow_pointer_and_split, strike_sparks))
        .tick((store::stock_reds, reaction::throw_reds))
        .tick((effects::pop, effects::sparkle, history::record_history))
        .tick((field::scatter_again, rearm_sparks).run_if(restart_pressed))
        .tick(judge)
        .tick(inspect::name_atoms.run_if(inspect::atoms_have_names))
        .add(draw::declare)
        .autopilot(autopilot);
    inspect::label(rules, atoms);
}

/// Makes the next slice of the blues, or else of the spare reds.
fn load(world: &mut World, mut made: Local<u32>) -> f32 {
    let blues = world.resource::<Options>().get(ATOMS);
    let reds = field::most_reds(blues).min(LOAD_SLICE.max((blues as f32 * SPARE_REDS) as u32));
    let end = if *made < blues { blues } else { blues + reds };
    let count = LOAD_SLICE.min(end - *made);
    if *made < blues {
        field::scatter(world, count);
    } else {
        store::spawn_spare_reds(world, count);
    }
    *made += count;
    *made as f32 / (blues + reds) as f32
}

fn strike_sparks(
    options: Res<Options>,
    physics: Res<Physics>,
    mut sparked: ResMut<Sparked>,
    mut random: ResMut<Random>,
    mut splits: MessageWriter<Split>,
) {
    if !sparked.0 {
        sparked.0 = true;
        splits.write_batch((0..options.get(SPARKS)).map(|_| Split {
            at: random.place(physics.room(physics.triple_radius)),
            heading: random.direction(),
            kind: Kind::Plain,
        }));
    }
}

fn rearm_sparks(mut sparked: ResMut<Sparked>) {
    sparked.0 = false;
}

fn judge(
    round: Single<&Machine<Round>>,
    tally: Res<Tally>,
    mut score: ResMut<Score>,
    mut signals: MessageWriter<Signal<Round>>,
) {
    score.points = tally.split.into();
    signals.write(Signal(match (round.state(), tally.reds) {
        (Round::Aiming, 1..) => RoundSignal::RedsFly,
        (Round::Reacting, 0) => RoundSignal::Calm,
        _ => return,
    }));
}

/// Hops from blue to blue lighting fires, and starts again when the field is burnt out.
fn autopilot(
    InMut(hands): InMut<Hands>,
    tick: Res<Tick>,
    tally: Res<Tally>,
    atoms: Atoms,
    at: Single<&Position, With<TripleRed>>,
) {
    const HOP_TICKS: u32 = 30;
    const BURNT_OUT: u32 = 10;
    let places = atoms.blues().places;
    let from = Random::new((tick.0 / HOP_TICKS).into()).below(places.len() as u32) as usize;
    if let Some(blue) = places[from..].iter().find(|blue| crate::atom::is_alive(blue.0)) {
        hands.point(at.lerp(blue.0, 0.25));
    }
    if tick.0 % HOP_TICKS == HOP_TICKS - 1 {
        hands.tap(if tally.blues * BURNT_OUT < tally.split { RESTART } else { SPLIT });
    }
}
