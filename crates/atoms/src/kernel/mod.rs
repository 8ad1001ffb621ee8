//! Moves every atom and finds every contact, fast. It decides nothing: the rules are in
//! `physics.rs` and `reaction.rs`, and give the same result on every path through here.
//!
//! A tick is four [`passes`], each shared between threads:
//!
//! 1. Reds fly. Each marks the [`cells`] near it in a bitmap.
//! 2. Blues drift. The few that land in a marked cell are *suspects*. They are listed by their strip
//!    of the field, and mark a second bitmap.
//! 3. The few reds that are in that are listed by strip too.
//! 4. In each of the [`strips`], each of those reds is compared with the suspects of its own tile.
//!
//! The tables are only ever read in order. What is read at random, the bitmaps and one strip's
//! tiles, is small enough to stay in cache.

mod bits;
mod cells;
mod lattice;
mod passes;
mod path;
mod strips;
mod threads;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;

use crate::physics::Physics;
use cells::{Cells, Grid};
use lattice::Lattice;
pub use passes::Bodies;
use passes::{BLOCK, BlueNotes, Corners, RUN, RedNotes, Sieve};
use path::Path;
pub use strips::Contact;
use strips::Tiles;

pub const SIMD: Tunable<bool> = Tunable::switch("simd", true)
    .about("Use AVX2 where the processor has it; the result is the same")
    .fair();
pub const THREADS: Tunable<u32> = Tunable::whole("threads", 0, 0, 16)
    .about("Threads that share a tick, or 0 for as many as pay; the result is the same")
    .fair();

/// Waking a thread pays if it gets this many atoms.
const REDS_A_THREAD: usize = 15_000;
const BLUES_A_THREAD: usize = 80_000;
/// Reds within this share of the field are ruled out by a box.
const LOCAL_SHARE: f32 = 1.0 / 16.0;

/// Scratch space. Nothing in it outlasts a tick, except to be drawn.
#[derive(Resource)]
pub struct Kernel {
    path: Path,
    /// The option [`THREADS`].
    threads: u32,
    grid: Grid,
    near_reds: Cells,
    /// Where a blue may have to bounce.
    edges: Cells,
    /// Those two together, so that one look tells whether a blue needs any more.
    watched: Cells,
    near_suspects: Cells,
    corners: Vec<Corners>,
    stopped: Vec<u32>,
    // One for each thread.
    reds: Vec<RedNotes>,
    blues: Vec<BlueNotes>,
    tiles: Vec<Tiles>,
    contacts: Vec<Contact>,
}

impl Kernel {
    pub fn new(physics: &Physics) -> Self {
        let grid = Grid::new(Lattice::new(physics));
        let room = physics.room(physics.triple_radius);
        Self {
            path: Path::Portable,
            threads: 0,
            grid,
            near_reds: Cells::none(grid),
            edges: Cells::along_the_edges(grid, room),
            watched: Cells::none(grid),
            near_suspects: Cells::none(grid),
            corners: Vec::new(),
            stopped: Vec::new(),
            reds: Vec::new(),
            blues: Vec::new(),
            tiles: Vec::new(),
            contacts: Vec::new(),
        }
    }

    pub fn tune(&mut self, options: &Options) {
        self.path = if options.get(SIMD) { Path::fastest() } else { Path::Portable };
        self.threads = options.get(THREADS);
    }

    /// Does [`Physics::glide`] and [`Physics::bounce_or_stop`] for each red, and returns the rows of
    /// those that stopped.
    pub fn move_reds(&mut self, physics: &Physics, reds: Bodies) -> &[u32] {
        let path = self.path;
        let threads = threads::count(self.threads, reds.places.len() / REDS_A_THREAD);
        self.reds.resize_with(threads, || RedNotes::new(self.grid));
        self.corners.resize(reds.places.len().div_ceil(BLOCK), [0; BLOCK]);
        let runs = reds.runs().zip(self.corners.chunks_mut(RUN / BLOCK));
        threads::share(&mut self.reds, runs, |notes, ((first, reds), corners)| {
            path.run(
                #[inline(always)]
                || notes.move_reds(*physics, first, reds, corners),
            );
        });
        let marks = self.reds.iter_mut().map(|notes| &mut notes.marks);
        path.run(
            #[inline(always)]
            || self.near_reds.gather(marks),
        );
        self.stopped.clear();
        self.reds.iter_mut().for_each(|notes| self.stopped.append(&mut notes.stopped));
        // Which thread had which run must not decide the rows of later reds.
        self.stopped.sort();
        &self.stopped
    }

    /// Each blue drifts by its velocity, and may [`bounce`](crate::physics::bounce). The reds must
    /// have moved.
    pub fn move_blues(&mut self, physics: &Physics, blues: Bodies) {
        let Self { path, near_reds, .. } = self;
        let burning = path.run(
            #[inline(always)]
            || near_reds.bounds(),
        );
        // Places are rounded to the lattice, so an atom may lie a little outside its cell.
        let burning =
            Rect { min: burning.min - physics.reach(), max: burning.max + physics.reach() };
        let is_local = burning.is_empty()
            || burning.size().element_product() < LOCAL_SHARE * physics.size.element_product();
        let sieve = if is_local {
            Sieve::Box(burning)
        } else {
            self.watched.join(near_reds, &self.edges);
            Sieve::Cells(&self.watched)
        };
        let threads = threads::count(self.threads, blues.places.len() / BLUES_A_THREAD);
        self.blues.resize_with(threads, || BlueNotes::new(self.grid));
        self.blues.iter_mut().for_each(|notes| notes.suspects.clear());
        threads::share(&mut self.blues, blues.runs(), |notes, (first, blues)| {
            path.run(
                #[inline(always)]
                || notes.move_blues(*physics, first, blues, sieve, near_reds),
            );
        });
        let marks = self.blues.iter_mut().map(|notes| &mut notes.marks);
        path.run(
            #[inline(always)]
            || self.near_suspects.gather(marks),
        );
    }

    /// Every pair that [`Physics::touches`], in no particular order. The blues must have moved.
    pub fn contacts(&mut self, physics: &Physics, reds: &[Position]) -> &mut [Contact] {
        let path = self.path;
        self.reds.iter_mut().for_each(|notes| notes.sightings.clear());
        let runs = (0..).step_by(RUN).zip(reds.chunks(RUN).zip(self.corners.chunks(RUN / BLOCK)));
        threads::share(&mut self.reds, runs, |notes, (first, (reds, corners))| {
            path.run(
                #[inline(always)]
                || notes.sight_reds(first, reds, corners, &self.near_suspects),
            );
        });

        let lattice = self.grid.lattice;
        self.tiles.resize_with(self.reds.len(), || Tiles::new(lattice));
        self.tiles.iter_mut().for_each(|tiles| tiles.pairs_tested = 0);
        let has_reds =
            |strip: &usize| self.reds.iter().any(|it| !it.sightings.of(*strip).is_empty());
        let strips = (0..strips::count(lattice)).filter(has_reds);
        threads::share(&mut self.tiles, strips, |tiles, strip| {
            path.run(
                #[inline(always)]
                || {
                    tiles.file(self.blues.iter().map(|notes| notes.suspects.of(strip)));
                    for notes in &self.reds {
                        tiles.search(physics, notes.sightings.of(strip), reds);
                    }
                },
            );
        });
        self.contacts.clear();
        self.tiles.iter_mut().for_each(|tiles| self.contacts.append(&mut tiles.contacts));
        &mut self.contacts
    }

    /// The cells in `area` that the last tick's reds marked.
    pub fn hot_cells(&self, area: Rect) -> impl Iterator<Item = Rect> {
        self.near_reds.within(area)
    }

    /// Where the blues in those cells were.
    pub fn suspects(&self) -> impl Iterator<Item = Vec2> {
        self.blues.iter().flat_map(|notes| notes.suspects.each_once())
    }

    /// How many distances the last tick compared.
    pub fn pairs_tested(&self) -> u64 {
        self.tiles.iter().map(|tiles| tiles.pairs_tested).sum()
    }
}

/// The rows of the living atoms in `area`.
pub fn rows_within(places: &[Position], area: Rect) -> impl Iterator<Item = usize> {
    let area = Rect { min: area.min.max(crate::atom::NOWHERE / 2.0), ..area };
    let path = Path::fastest();
    places.chunks(64).enumerate().flat_map(move |(run, places)| {
        let inside = path.run(
            #[inline(always)]
            || bits::within(places, area),
        );
        bits::bits(inside).map(move |bit| run * 64 + bit)
    })
}
