//! Moving the atoms. A vector holds the x and y of four. Only exact operations touch an atom, so
//! every bit is the same on every path.

use bytemuck::{cast_mut, cast_ref};
use fearless_simd::{f32x8, prelude::*};
use glass_kit::prelude::*;

use super::{
    bits::bits,
    path::{LANES, fetch, fetch_ahead},
};
use crate::{
    atom::{NOWHERE, is_alive},
    physics::{Physics, bounce, is_outside},
};

/// One bit of a `u64` for each atom.
const BLOCK: usize = 64;
/// A thread takes this many atoms at a time.
const RUN: usize = 256 * BLOCK;

/// The places and velocities of some rows of a table.
#[derive(Default)]
pub struct Bodies<'a> {
    pub places: &'a mut [Position],
    pub velocities: &'a mut [Velocity],
}

impl<'a> Bodies<'a> {
    pub fn put(&mut self, row: usize, at: Vec2, velocity: Vec2) {
        self.places[row].0 = at;
        self.velocities[row].0 = velocity;
    }

    /// Says that a row will soon be used, so that the waits for several overlap.
    pub fn fetch(&self, row: usize) {
        fetch(&self.places[row]);
        fetch(&self.velocities[row]);
    }

    fn runs(self) -> impl Iterator<Item = Bodies<'a>> {
        let runs = self.places.chunks_mut(RUN).zip(self.velocities.chunks_mut(RUN));
        runs.map(|(places, velocities)| Bodies { places, velocities })
    }

    /// Does `work` on each block, with its number. The last is filled up with dead atoms.
    #[inline(always)]
    fn each_block(
        &mut self,
        mut work: impl FnMut(usize, &mut [Position; BLOCK], &mut [Velocity; BLOCK]),
    ) {
        let (places, last_places) = self.places.as_chunks_mut();
        let (velocities, last_velocities) = self.velocities.as_chunks_mut();
        let rest = last_places.len();
        let mut padded = ([Position(NOWHERE); BLOCK], [Velocity(Vec2::ZERO); BLOCK]);
        padded.0[..rest].copy_from_slice(last_places);
        padded.1[..rest].copy_from_slice(last_velocities);
        let count = places.len();
        for index in 0..count + rest.min(1) {
            let (places, velocities) = if index < count {
                (&mut places[index], &mut velocities[index])
            } else {
                (&mut padded.0, &mut padded.1)
            };
            fetch_ahead(places);
            fetch_ahead(velocities);
            work(index, places, velocities);
        }
        last_places.copy_from_slice(&padded.0[..rest]);
        last_velocities.copy_from_slice(&padded.1[..rest]);
    }
}

/// The rows of one run's reds that did more than fly, in order. It has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct RedEvents {
    pub stopped: Vec<u32>,
    pub bounced: Vec<u32>,
}

/// One job for a thread.
pub enum Run<'a> {
    Blues(Bodies<'a>),
    Reds { first_row: usize, reds: Bodies<'a>, events: &'a mut RedEvents },
}

impl<'a> Run<'a> {
    pub fn all(blues: Bodies<'a>, reds: Bodies<'a>, events: &'a mut Vec<RedEvents>) -> Vec<Self> {
        events.resize_with(reds.places.len().div_ceil(RUN), RedEvents::default);
        let mut runs: Vec<_> = blues.runs().map(Self::Blues).collect();
        for (run, (reds, events)) in reds.runs().zip(events).enumerate() {
            runs.push(Self::Reds { first_row: run * RUN, reds, events });
        }
        runs
    }

    #[inline(always)]
    pub fn move_atoms<S: Simd>(&mut self, simd: S, physics: Physics) {
        match self {
            Self::Blues(blues) => move_blues(simd, physics, blues),
            Self::Reds { first_row, reds, events } => {
                move_reds(simd, physics, *first_row, reds, events)
            }
        }
    }
}

/// One column of a block: eight atoms at a time, in two vectors.
type Vectors = [[[f32; LANES]; 2]; BLOCK / LANES];

#[inline(always)]
fn move_blues<S: Simd>(simd: S, physics: Physics, blues: &mut Bodies) {
    let room = physics.room(physics.triple_radius);
    blues.each_block(
        #[inline(always)]
        |_, places, velocities| {
            let mut extent = Extent::new(simd);
            let all_places: &mut Vectors = cast_mut(places);
            let all_velocities: &Vectors = cast_ref(velocities);
            for (places, velocities) in all_places.iter_mut().zip(all_velocities) {
                let first =
                    f32x8::load_array(simd, places[0]) + f32x8::load_array(simd, velocities[0]);
                let second =
                    f32x8::load_array(simd, places[1]) + f32x8::load_array(simd, velocities[1]);
                *places = [first.into(), second.into()];
                extent.include(first, second);
            }
            if extent.may_leave(room) {
                for (at, velocity) in places.iter_mut().zip(velocities) {
                    bounce(at, velocity, room);
                }
            }
        },
    );
}

#[inline(always)]
fn move_reds<S: Simd>(
    simd: S,
    physics: Physics,
    first_row: usize,
    reds: &mut Bodies,
    events: &mut RedEvents,
) {
    let room = physics.room(physics.red_radius);
    events.stopped.clear();
    events.bounced.clear();
    reds.each_block(
        #[inline(always)]
        |block, places, velocities| {
            let mut extent = Extent::new(simd);
            let mut spent = 0;
            let all_places: &mut Vectors = cast_mut(places);
            let all_velocities: &mut Vectors = cast_mut(velocities);
            for (eight, (places, velocities)) in
                all_places.iter_mut().zip(all_velocities).enumerate()
            {
                let mut first = f32x8::load_array(simd, places[0]);
                let mut second = f32x8::load_array(simd, places[1]);
                let mut first_velocity = f32x8::load_array(simd, velocities[0]);
                let mut second_velocity = f32x8::load_array(simd, velocities[1]);
                physics.glide(&mut first, &mut first_velocity);
                physics.glide(&mut second, &mut second_velocity);
                *places = [first.into(), second.into()];
                *velocities = [first_velocity.into(), second_velocity.into()];
                extent.include(first, second);

                let is_alive = first.unzip_low(second).simd_gt(NOWHERE.x);
                let (x, y) = first_velocity.deinterleave(second_velocity);
                let is_slow = (x * x + y * y).simd_le(physics.stop_speed * physics.stop_speed);
                spent |= (is_alive & is_slow).to_bitmask() << (eight * LANES);
            }

            for atom in bits(if extent.may_leave(room) { u64::MAX } else { spent }) {
                let row = (first_row + block * BLOCK + atom) as u32;
                let bounces = is_alive(places[atom].0) && is_outside(places[atom].0, room);
                if physics.bounce_or_stop(&mut places[atom], &mut velocities[atom]) {
                    events.stopped.push(row);
                } else if bounces {
                    events.bounced.push(row);
                }
            }
        },
    );
}

/// How far some living atoms reach, with x and y in turns.
struct Extent<S: Simd> {
    /// As a distance from [`Self::ASIDE`].
    least: f32x8<S>,
    most: f32x8<S>,
}

impl<S: Simd> Extent<S> {
    /// Seen from here, all the living are on one side, and nearer than the dead.
    const ASIDE: f32 = -1000.0;
    /// More than is lost in rounding a distance from there.
    const MARGIN: f32 = 0.01;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { least: f32x8::splat(simd, f32::MAX), most: f32x8::splat(simd, 0.0) }
    }

    #[inline(always)]
    fn include(&mut self, first: f32x8<S>, second: f32x8<S>) {
        self.least = self.least.min((first - Self::ASIDE).abs().min((second - Self::ASIDE).abs()));
        self.most = self.most.max(first.max(second));
    }

    /// False only if all are in `room`.
    #[inline(always)]
    fn may_leave(&self, room: Rect) -> bool {
        let least: [f32; LANES] =
            bytemuck::cast([room.min - Self::ASIDE + Self::MARGIN; LANES / 2]);
        let most: [f32; LANES] = bytemuck::cast([room.max; LANES / 2]);
        (self.least.simd_lt(least) | self.most.simd_gt(most)).any_true()
    }
}
