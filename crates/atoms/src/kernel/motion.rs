//! Moving the atoms. A block at a time goes through short loops with no branch, which the compiler
//! turns into vectors. Only exact operations touch an atom, so every bit is the same whatever the
//! vectors are.

use glass_kit::prelude::*;

use super::{
    bits::{bits, packed},
    lanes::Lanes,
    path::{fetch, fetch_ahead},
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
    pub fn move_atoms(&mut self, physics: Physics) {
        match self {
            Self::Blues(blues) => move_blues(physics, blues),
            Self::Reds { first_row, reds, events } => move_reds(physics, *first_row, reds, events),
        }
    }
}

#[inline(always)]
fn move_blues(physics: Physics, blues: &mut Bodies) {
    let room = physics.room(physics.triple_radius);
    blues.each_block(
        #[inline(always)]
        |_, places, velocities| {
            for (places, velocities) in in_fours(places, velocities) {
                let steps = *velocities;
                for atom in 0..4 {
                    places[atom].0 += steps[atom].0;
                }
            }
            if may_be_outside(places, room) {
                for (at, velocity) in places.iter_mut().zip(velocities) {
                    bounce(at, velocity, room);
                }
            }
        },
    );
}

#[inline(always)]
fn move_reds(physics: Physics, first_row: usize, reds: &mut Bodies, events: &mut RedEvents) {
    let room = physics.room(physics.red_radius);
    events.stopped.clear();
    events.bounced.clear();
    reds.each_block(
        #[inline(always)]
        |block, places, velocities| {
            for (places, velocities) in in_fours(places, velocities) {
                let mut new_places = *places;
                let mut new_velocities = *velocities;
                for atom in 0..4 {
                    physics.glide(&mut new_places[atom], &mut new_velocities[atom]);
                }
                *places = new_places;
                *velocities = new_velocities;
            }

            let may_bounce = may_be_outside(places, room);
            let mut is_due = [0; BLOCK];
            for atom in 0..BLOCK {
                let is_spent = physics.is_spent(velocities[atom].0);
                is_due[atom] = u8::from(is_alive(places[atom].0) & (may_bounce | is_spent));
            }
            for atom in bits(packed(&is_due)) {
                let row = (first_row + block * BLOCK + atom) as u32;
                let bounces = is_outside(places[atom].0, room);
                if physics.bounce_or_stop(&mut places[atom], &mut velocities[atom]) {
                    events.stopped.push(row);
                } else if bounces {
                    events.bounced.push(row);
                }
            }
        },
    );
}

/// Four atoms fill a vector. Work on a copy: the compiler cannot tell that the columns do not overlap.
#[inline(always)]
fn in_fours<'a>(
    places: &'a mut [Position; BLOCK],
    velocities: &'a mut [Velocity; BLOCK],
) -> impl Iterator<Item = (&'a mut [Position; 4], &'a mut [Velocity; 4])> {
    places.as_chunks_mut().0.iter_mut().zip(velocities.as_chunks_mut().0)
}

/// False only if all the living are in `room`.
#[inline(always)]
fn may_be_outside(places: &[Position; BLOCK], room: Rect) -> bool {
    /// Seen from here, all the living are on one side, and nearer than the dead.
    const ASIDE: f32 = -1000.0;
    /// More than is lost in rounding a distance from there.
    const MARGIN: f32 = 0.01;
    let mut least = Lanes::all(f32::MAX);
    let mut most = Lanes::all(0.0);
    for eight in places.as_chunks::<8>().0 {
        let first = Lanes::from_fn(|lane| eight[lane / 2][lane % 2]);
        let second = Lanes::from_fn(|lane| eight[4 + lane / 2][lane % 2]);
        least = least.min((first - ASIDE).abs().min((second - ASIDE).abs()));
        most = most.max(first.max(second));
    }
    let by_axis = |pair: Vec2| Lanes::from_fn(|lane| pair[lane % 2]);
    let clearance = (least - by_axis(room.min - ASIDE + MARGIN)).min(by_axis(room.max) - most);
    clearance.0.iter().fold(false, |any, clearance| any | (*clearance < 0.0))
}
