//! Moves every atom and finds every contact, fast. It decides nothing: the rules are in
//! `physics.rs` and `reaction.rs`, and give the same result on every path through here.
//!
//! A tick is three passes, each shared between threads and each eight atoms at a time:
//!
//! 1. Reds fly, and mark the [`cells`] near them in a bitmap small enough to stay in cache.
//! 2. Blues drift. The few that land in a marked cell are *suspects*, and are filed in [`tiles`].
//! 3. Each red is compared with the suspects of its own tile, all at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cells;
mod lattice;
mod passes;
mod threads;
mod tiles;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::physics::Physics;
use cells::{Cells, Marks};
use lattice::Lattice;
use passes::Path;
use tiles::{Suspect, Tiles};

pub const SIMD: Tunable<bool> = Tunable::switch("simd", true)
    .about("Use AVX2 where the processor has it; the result is the same")
    .fair();
pub const THREADS: Tunable<u32> = Tunable::whole("threads", 0, 0, 16)
    .about("Threads that share a tick, or 0 for as many as pay; the result is the same")
    .fair();

/// The places and velocities of a run of atoms.
#[derive(Default)]
pub struct Bodies<'a> {
    pub places: &'a mut [Position],
    pub velocities: &'a mut [Velocity],
}

impl<'a> Bodies<'a> {
    pub fn put(&mut self, row: usize, at: Vec2, velocity: Vec2) {
        (self.places[row].0, self.velocities[row].0) = (at, velocity);
    }

    /// Runs of `length` atoms, each with the number of its first.
    fn runs(self, length: usize) -> impl Iterator<Item = (u32, Bodies<'a>)> {
        let runs = self.places.chunks_mut(length).zip(self.velocities.chunks_mut(length));
        (0..).step_by(length).zip(runs.map(|(places, velocities)| Bodies { places, velocities }))
    }
}

/// A red that touches a blue, by their rows.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub blue: u32,
    pub red: u32,
}

/// What one thread found in this tick.
struct Share {
    marks: Marks,
    stopped: Vec<u32>,
    suspects: Vec<Suspect>,
    contacts: Vec<Contact>,
    pairs_tested: u64,
}

/// Scratch space. Nothing in it outlasts a tick, except to be drawn.
#[derive(Resource)]
pub struct Kernel {
    path: Path,
    /// The option [`THREADS`].
    threads: u32,
    lattice: Lattice,
    cells: Cells,
    tiles: Tiles,
    shares: Vec<Share>,
    contacts: Vec<Contact>,
}

impl Kernel {
    pub fn new(physics: &Physics) -> Self {
        let lattice = Lattice::new(physics);
        Self {
            path: Path::Portable,
            threads: 0,
            lattice,
            cells: Cells::new(lattice),
            tiles: Tiles::new(lattice),
            shares: Vec::new(),
            contacts: Vec::new(),
        }
    }

    pub fn tune(&mut self, options: &Options) {
        self.path = if options.get(SIMD) { Path::fastest() } else { Path::Portable };
        self.threads = options.get(THREADS);
    }

    /// How many threads share a pass over `atoms`, and how many atoms each takes.
    fn divide(&mut self, atoms: usize, worth_a_thread: usize) -> (usize, usize) {
        let threads = threads::count(self.threads, atoms / worth_a_thread);
        while self.shares.len() < threads {
            self.shares.push(Share {
                marks: Marks::new(self.lattice),
                stopped: Vec::new(),
                suspects: Vec::new(),
                contacts: Vec::new(),
                pairs_tested: 0,
            });
        }
        (threads, atoms.div_ceil(threads).next_multiple_of(64).max(64))
    }

    /// Does [`Physics::fly`] for each red, and returns the rows of those that stopped.
    pub fn move_reds<'a>(
        &'a mut self,
        physics: &Physics,
        reds: Bodies,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let (_, length) = self.divide(reds.places.len(), 20_000);
        let used = reds.places.len().div_ceil(length);
        let path = self.path;
        threads::run(reds.runs(length).zip(&mut self.shares), |((first, reds), share)| {
            path.move_reds(physics, first, reds, &mut share.marks, &mut share.stopped);
        });
        self.cells.gather(self.shares[..used].iter_mut().map(|share| &mut share.marks));
        self.shares.iter_mut().flat_map(|share| share.stopped.drain(..))
    }

    /// Does [`Physics::drift`] for each blue. The reds must have moved.
    pub fn move_blues(&mut self, physics: &Physics, blues: Bodies) {
        let (_, length) = self.divide(blues.places.len(), 60_000);
        let (path, cells) = (self.path, &self.cells);
        self.shares.iter_mut().for_each(|share| share.suspects.clear());
        threads::run(blues.runs(length).zip(&mut self.shares), |((first, blues), share)| {
            path.move_blues(physics, first, blues, cells, &mut share.suspects);
        });
    }

    /// Every pair that [`Physics::touches`], in no particular order. The blues must have moved.
    pub fn contacts(&mut self, physics: &Physics, reds: &[Position]) -> &mut [Contact] {
        self.tiles.file(self.shares.iter().flat_map(|share| &share.suspects));
        self.shares.iter_mut().for_each(|share| share.pairs_tested = 0);
        let (_, length) = self.divide(reds.len(), 20_000);
        let (path, tiles) = (self.path, &self.tiles);
        let runs = (0..).step_by(length).zip(reds.chunks(length));
        threads::run(runs.zip(&mut self.shares), |((first, reds), share)| {
            share.pairs_tested = path.touch(physics, first, reds, tiles, &mut share.contacts);
        });
        self.contacts.clear();
        self.shares.iter_mut().for_each(|share| self.contacts.append(&mut share.contacts));
        &mut self.contacts
    }

    /// The cells in `area` that the last tick's reds marked.
    pub fn hot_cells(&self, area: Rect) -> impl Iterator<Item = Rect> {
        self.cells.marked_in(area)
    }

    /// Where the blues in those cells were.
    pub fn suspects(&self) -> impl Iterator<Item = Vec2> {
        self.shares.iter().flat_map(|share| &share.suspects).map(|suspect| suspect.at)
    }

    /// How many distances the last tick compared.
    pub fn pairs_tested(&self) -> u64 {
        self.shares.iter().map(|share| share.pairs_tested).sum()
    }
}

/// The places of the set bits of `mask`, lowest first.
#[inline]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// The rows of the living atoms in `area`.
pub fn rows_within(places: &[Position], area: Rect) -> impl Iterator<Item = usize> {
    let area = Rect { min: area.min.max(crate::atom::NOWHERE / 2.0), ..area };
    let path = Path::fastest();
    (places.chunks(64).enumerate()).flat_map(move |(run, places)| {
        bits(path.within(places, area)).map(move |bit| run * 64 + bit)
    })
}
