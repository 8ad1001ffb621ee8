//! The chain reaction: the one set of rules that every mode runs.

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::{
    atom::{Kind, Red, Turn},
    history, inspect,
    kernel::{Contact, Forecast, Kernel},
    physics::Physics,
    store::{self, Blues, Reds},
    trigger,
};

/// A triple has come apart.
#[derive(Message, Clone, Copy, Debug)]
pub struct Split {
    pub at: Vec2,
    pub heading: Vec2,
    pub kind: Kind,
}

/// A heavy atom has taken its first hit here.
#[derive(Message, Clone, Copy, Debug)]
pub struct Crack(pub Vec2);

/// The round so far, in numbers.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    /// Blues alive.
    pub blues: u32,
    /// Reds alive.
    pub reds: u32,
    /// Blues split.
    pub split: u32,
    /// Blues split since the last time that no red was flying.
    pub chain: u32,
    reds_made: u32,
}

/// Declares the state of the reaction, on a field of `size`. Each mode lists its systems.
pub fn declare(rules: &mut Rules, size: Vec2) {
    let physics = Physics::new(size, rules.options());
    rules
        .resource(physics)
        .show::<Physics>()
        .scratch(Kernel::default())
        .cache::<Forecast>()
        // The checksum has these from one pass over the whole crowd.
        .show::<Position>()
        .show::<Velocity>()
        .state(Turn::START)
        .state(Tally::default())
        .message::<Split>()
        .message::<Crack>()
        .add(trigger::declare)
        .add(store::declare)
        .add(history::declare)
        .add(inspect::declare)
        .report(report);
}

pub fn read_options(
    options: Res<Options>,
    mut physics: ResMut<Physics>,
    mut kernel: ResMut<Kernel>,
) {
    *physics = Physics::new(physics.size, &options);
    kernel.tune(&options);
}

pub fn spin_triples(physics: Res<Physics>, mut turn: ResMut<Turn>) {
    turn.advance(physics.spin);
}

/// Each blue drifts by its velocity, and bounces off the edges. Each red does [`Physics::glide`],
/// and then [`Physics::bounce_or_stop`].
pub fn move_atoms(
    physics: Res<Physics>,
    mut kernel: ResMut<Kernel>,
    mut forecast: ResMut<Forecast>,
    mut blues: Blues,
    mut reds: Reds,
    mut tally: ResMut<Tally>,
) {
    if tally.reds == 0 {
        tally.chain = 0;
    }
    let mut reds = reds.rows();
    for stopped in kernel.move_atoms(&physics, blues.rows().bodies, reds.in_use(), &mut forecast) {
        reds.free(stopped);
        tally.reds -= 1;
    }
}

/// Blues are taken in order of creation, and each uses up the oldest free red that touches it.
pub fn split_touched_blues(
    physics: Res<Physics>,
    turn: Res<Turn>,
    mut kernel: ResMut<Kernel>,
    mut forecast: ResMut<Forecast>,
    mut blues: Blues,
    mut reds: Reds,
    mut tally: ResMut<Tally>,
    mut splits: MessageWriter<Split>,
    mut cracks: MessageWriter<Crack>,
) {
    let mut blues = blues.rows();
    let mut reds = reds.rows();
    let contacts = kernel.contacts(&physics, &blues.bodies, &reds.in_use(), &mut forecast);
    // In a crowd they lie far apart in memory.
    for contact in contacts.iter() {
        blues.fetch(contact.blue);
        reds.fetch(contact.red);
    }
    contacts.sort_unstable_by_key(|contact| contact.blue);
    for touching in contacts.chunk_by(|a, b| a.blue == b.blue) {
        let free = touching.iter().filter(|contact| reds.is_alive(contact.red));
        let Some(&Contact { blue, red }) = free.min_by_key(|contact| reds.serial(contact.red))
        else {
            continue;
        };
        reds.kill(red);
        tally.reds -= 1;

        let (at, triple) = blues.get(blue);
        if triple.kind == Kind::Heavy {
            triple.kind = Kind::Plain;
            cracks.write(Crack(at));
        } else {
            splits.write(Split { at, heading: turn.heading(triple.spin), kind: triple.kind });
            forecast.note_split(blue, at, blues.bodies.velocities[blue as usize].0);
            blues.kill(blue);
            tally.blues -= 1;
            tally.split += 1;
            tally.chain += 1;
        }
    }
}

/// A split's balls fly outward as reds. They first move and touch in the next tick.
pub fn throw_reds(
    physics: Res<Physics>,
    mut splits: MessageReader<Split>,
    mut reds: Reds,
    mut forecast: ResMut<Forecast>,
    mut tally: ResMut<Tally>,
) {
    let mut reds = reds.rows();
    for split in splits.read() {
        for throw in split.kind.throws() {
            let outward = split.heading.rotate(*throw);
            let velocity = outward * physics.red_speed * split.kind.force();
            let at = split.at + outward * physics.arm();
            let row = reds.add(Red { serial: tally.reds_made }, at, velocity);
            forecast.note_throw(row, at, velocity);
            tally.reds_made = tally.reds_made.wrapping_add(1);
            tally.reds += 1;
        }
    }
}

fn report(InMut(report): InMut<Report>, tally: Res<Tally>) {
    report.field("blue", tally.blues);
    report.field("red", tally.reds);
}
