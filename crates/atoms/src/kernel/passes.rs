//! The passes over a run of atoms. Each takes a block at a time through a few short loops, so that
//! the compiler can turn the loops into vectors and the waits for memory overlap.
//!
//! Only exact operations touch an atom, so every bit is the same whatever the vectors are.

use glass_kit::prelude::*;

use super::{
    bits::{Found, bits, packed},
    cells::{Cells, Grid},
    path::fetch_ahead,
    strips::{Sighting, Strips, Suspect},
};
use crate::{
    atom::{NOWHERE, is_alive},
    physics::{Physics, bounce, is_outside},
};

/// One bit of a `u64` for each atom.
pub const BLOCK: usize = 64;
/// A thread takes this many atoms at a time. They stay in its own cache while it works on them.
pub const RUN: usize = 64 * BLOCK;

/// The places and velocities of a run of atoms.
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

    /// Each with the row of its first atom.
    pub(super) fn runs(self) -> impl Iterator<Item = (u32, Bodies<'a>)> {
        let runs = self.places.chunks_mut(RUN).zip(self.velocities.chunks_mut(RUN));
        (0..).step_by(RUN).zip(runs.map(|(places, velocities)| Bodies { places, velocities }))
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

/// As arguments, the two are known not to overlap, without which the compiler makes no vectors.
#[inline]
fn each_atom(
    places: &mut [Position; BLOCK],
    velocities: &mut [Velocity; BLOCK],
    step: impl Fn(&mut Vec2, &mut Vec2),
) {
    for (at, velocity) in places.iter_mut().zip(velocities) {
        step(at, velocity);
    }
}

/// For each red of a block, the top left one of the four cells that it can reach into.
pub type Corners = [u32; BLOCK];

/// What one thread notes of the reds. Each thread's notes have cache lines of their own.
#[repr(align(128))]
pub struct RedNotes {
    grid: Grid,
    found: Found,
    /// Their corners.
    pub marks: Cells,
    pub stopped: Vec<u32>,
    pub sightings: Strips<Sighting>,
}

impl RedNotes {
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            found: Found::with_room_for(RUN),
            marks: Cells::none(grid),
            stopped: Vec::new(),
            sightings: Strips::new(grid.lattice),
        }
    }

    #[inline(always)]
    pub fn move_reds(
        &mut self,
        physics: Physics,
        first: u32,
        mut reds: Bodies,
        corners: &mut [Corners],
    ) {
        let grid = self.grid;
        reds.each_block(
            #[inline(always)]
            |block, places, velocities| {
                each_atom(places, velocities, move |at, velocity| physics.glide(at, velocity));
                let mut is_due = [0; BLOCK];
                for (is_due, (at, velocity)) in
                    is_due.iter_mut().zip(places.iter().zip(&*velocities))
                {
                    *is_due = u8::from(physics.bounces_or_stops(at.0, velocity.0));
                }
                for place in bits(packed(&is_due)) {
                    if physics.bounce_or_stop(&mut places[place], &mut velocities[place]) {
                        self.stopped.push(first + (block * BLOCK + place) as u32);
                    }
                }
                let mut own = [0; BLOCK];
                for (corner, at) in own.iter_mut().zip(&*places) {
                    *corner = grid.cell(grid.lattice.corner_of_reach(at.0));
                }
                self.marks.add_all(&own);
                corners[block] = own;
            },
        );
    }

    /// Lists the reds whose corner is one of `cells`.
    #[inline(always)]
    pub fn sight_reds(
        &mut self,
        first: u32,
        reds: &[Position],
        corners: &[Corners],
        cells: &Cells,
    ) {
        for (block, corners) in corners.iter().enumerate() {
            self.found.add(block * BLOCK, cells.which_of(corners));
        }
        for place in self.found.take() {
            self.sightings.add(first + place as u32, self.grid.lattice.snap(reds[place].0));
        }
    }
}

/// The same for the blues.
#[repr(align(128))]
pub struct BlueNotes {
    grid: Grid,
    found: Found,
    pub suspects: Strips<Suspect>,
    /// For each suspect, the top left one of the four cells in which a red near it has its corner.
    pub marks: Cells,
}

impl BlueNotes {
    pub fn new(grid: Grid) -> Self {
        let found = Found::with_room_for(RUN);
        Self { grid, found, suspects: Strips::new(grid.lattice), marks: Cells::none(grid) }
    }

    #[inline(always)]
    pub fn move_blues(
        &mut self,
        physics: Physics,
        first: u32,
        mut blues: Bodies,
        sieve: Sieve,
        near_reds: &Cells,
    ) {
        let grid = self.grid;
        let room = physics.room(physics.triple_radius);
        blues.each_block(
            #[inline(always)]
            |block, places, velocities| {
                each_atom(places, velocities, |at, velocity| *at += *velocity);
                self.found.add(block * BLOCK, sieve.catches(places, grid, room));
            },
        );

        for place in self.found.take() {
            let at = &mut blues.places[place].0;
            bounce(at, &mut blues.velocities[place], room);
            let point = grid.lattice.snap(*at);
            if near_reds.has(grid.cell(point)) {
                self.suspects.add(first + place as u32, *at);
                self.marks.add(grid.cell_before(point));
            }
        }
    }
}

/// Catches at least the blues that are near a red, or have to bounce.
#[derive(Clone, Copy)]
pub enum Sieve<'a> {
    /// While the reds keep to a small part of the field, a box round them is the quicker.
    Box(Rect),
    /// The cells near a red, and those along the edges.
    Cells(&'a Cells),
}

impl Sieve<'_> {
    #[inline(always)]
    fn catches(self, places: &[Position; BLOCK], grid: Grid, room: Rect) -> u64 {
        match self {
            Self::Box(area) => {
                let mut is_caught = [0; BLOCK];
                for (is_caught, at) in is_caught.iter_mut().zip(places) {
                    let bounces = is_alive(at.0) & is_outside(at.0, room);
                    *is_caught = u8::from(bounces | !is_outside(at.0, area));
                }
                packed(&is_caught)
            }
            Self::Cells(watched) => {
                let mut cells = [0; BLOCK];
                for (cell, at) in cells.iter_mut().zip(places) {
                    *cell = grid.cell(grid.lattice.snap(at.0));
                }
                watched.which_of(&cells)
            }
        }
    }
}
