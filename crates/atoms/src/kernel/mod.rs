//! Moves every atom and finds every contact, fast. It decides nothing: the rules are in
//! `physics.rs` and `reaction.rs`, and give the same result on every path through here.
//!
//! A tick is three passes, each shared between threads:
//!
//! 1. Reds fly. Each marks the [`cells`] near it in a bitmap, and is listed in its strip of the
//!    field.
//! 2. Blues drift. The few that land in a marked cell are *suspects*, and are listed by strip too.
//! 3. In each of the [`strips`], each red is compared with the suspects of its own tile, at once.
//!
//! Waiting for memory costs more than the arithmetic. So the tables are only ever read in order,
//! and what is read at random, the bitmap and one strip's tiles, is small enough to stay in cache.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod cells;
mod lattice;
mod passes;
mod strips;
mod threads;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::physics::Physics;
use cells::{Cells, Marks};
use lattice::Lattice;
use passes::Path;
use strips::{Sighting, Strips, Suspect, Tiles};

pub const SIMD: Tunable<bool> = Tunable::switch("simd", true)
    .about("Use AVX2 where the processor has it; the result is the same")
    .fair();
pub const THREADS: Tunable<u32> = Tunable::whole("threads", 0, 0, 16)
    .about("Threads that share a tick, or 0 for as many as pay; the result is the same")
    .fair();

/// Waking a thread pays if it gets this many atoms.
const REDS_A_THREAD: usize = 15_000;
const BLUES_A_THREAD: usize = 80_000;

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

    /// At most `count` runs of about equal length, each with the row of its first atom.
    fn runs(self, count: usize) -> impl Iterator<Item = (u32, Bodies<'a>)> {
        let length = self.places.len().div_ceil(count).next_multiple_of(64).max(64);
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

/// What one thread notes as it moves its run of reds. Each thread's notes have cache lines of
/// their own.
#[repr(align(128))]
struct RedNotes {
    marks: Marks,
    sightings: Strips<Sighting>,
    stopped: Vec<u32>,
}

/// Scratch space. Nothing in it outlasts a tick, except to be drawn.
#[derive(Resource)]
pub struct Kernel {
    path: Path,
    /// The option [`THREADS`].
    threads: u32,
    lattice: Lattice,
    cells: Cells,
    // One for each thread of the first, second and third pass.
    reds: Vec<RedNotes>,
    suspects: Vec<Strips<Suspect>>,
    tiles: Vec<Tiles>,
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
            reds: Vec::new(),
            suspects: Vec::new(),
            tiles: Vec::new(),
            contacts: Vec::new(),
        }
    }

    pub fn tune(&mut self, options: &Options) {
        self.path = if options.get(SIMD) { Path::fastest() } else { Path::Portable };
        self.threads = options.get(THREADS);
    }

    /// Does [`Physics::fly`] for each red, and returns the rows of those that stopped.
    pub fn move_reds<'a>(
        &'a mut self,
        physics: &Physics,
        reds: Bodies,
    ) -> impl Iterator<Item = u32> + use<'a> {
        let path = self.path;
        let lattice = self.lattice;
        let threads = threads::count(self.threads, reds.places.len() / REDS_A_THREAD);
        self.reds.resize_with(threads, || RedNotes {
            marks: Marks::new(lattice),
            sightings: Strips::new(lattice),
            stopped: Vec::new(),
        });
        self.reds.iter_mut().for_each(|notes| notes.sightings.clear());
        threads::run(reds.runs(threads).zip(&mut self.reds), |((first, reds), notes)| {
            path.move_reds(physics, first, reds, notes);
        });
        self.cells.gather(self.reds.iter_mut().map(|notes| &mut notes.marks));
        self.reds.iter_mut().flat_map(|notes| notes.stopped.drain(..))
    }

    /// Does [`Physics::drift`] for each blue. The reds must have moved.
    pub fn move_blues(&mut self, physics: &Physics, blues: Bodies) {
        let path = self.path;
        let cells = &self.cells;
        let threads = threads::count(self.threads, blues.places.len() / BLUES_A_THREAD);
        self.suspects.resize_with(threads, || Strips::new(self.lattice));
        self.suspects.iter_mut().for_each(Strips::clear);
        threads::run(blues.runs(threads).zip(&mut self.suspects), |((first, blues), suspects)| {
            path.move_blues(physics, first, blues, cells, suspects);
        });
    }

    /// Every pair that [`Physics::touches`], in no particular order. The blues must have moved.
    pub fn contacts(&mut self, physics: &Physics, reds: &[Position]) -> &mut [Contact] {
        let threads = self.reds.len();
        self.tiles.resize_with(threads, || Tiles::new(self.lattice));
        threads::run(self.tiles.iter_mut().enumerate(), |(thread, tiles)| {
            tiles.pairs_tested = 0;
            // Strips are dealt in turn, so that a fire in one corner is shared too.
            for strip in (thread..strips::count(self.lattice)).step_by(threads) {
                if self.suspects.iter().all(|suspects| suspects.of(strip).is_empty()) {
                    continue;
                }
                tiles.file(self.suspects.iter().map(|suspects| suspects.of(strip)));
                for notes in &self.reds {
                    self.path.touch(physics, notes.sightings.of(strip), reds, tiles);
                }
            }
        });
        self.contacts.clear();
        self.tiles.iter_mut().for_each(|tiles| self.contacts.append(&mut tiles.contacts));
        &mut self.contacts
    }

    /// The cells in `area` that the last tick's reds marked.
    pub fn hot_cells(&self, area: Rect) -> impl Iterator<Item = Rect> {
        self.cells.marked_in(area)
    }

    /// Where the blues in those cells were.
    pub fn suspects(&self) -> impl Iterator<Item = Vec2> {
        self.suspects.iter().flat_map(Strips::each_once)
    }

    /// How many distances the last tick compared.
    pub fn pairs_tested(&self) -> u64 {
        self.tiles.iter().map(|tiles| tiles.pairs_tested).sum()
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
