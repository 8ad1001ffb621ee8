//! The field in strips, each one row of square tiles. Atoms are first only listed by strip; then
//! each strip is searched by itself, in a table that fits the processor's nearest cache.

use bevy_math::UVec2;
use glass_kit::prelude::*;
use wide::u8x16;

use super::{
    bits::bits,
    lattice::{Lattice, REACH},
};
use crate::physics::Physics;

/// A tile is `1 << SHIFT` steps wide and high. With the reach on both sides, that fits in a byte.
const SHIFT: u32 = 7;
/// How many suspects a tile sketches: one vector register's worth.
const LANES: usize = 16;

pub fn count(lattice: Lattice) -> usize {
    (lattice.size.y >> SHIFT) as usize + 1
}

/// The low bytes of a point of the lattice: enough to tell whether two in one tile are close.
type Sketch = [u8; 2];

#[inline(always)]
fn sketch(point: UVec2) -> Sketch {
    [point.x as u8, point.y as u8]
}

/// A red that touches a blue, by their rows.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub blue: u32,
    pub red: u32,
}

/// A red, as its strip lists it.
#[derive(Clone, Copy, Debug)]
pub struct Sighting {
    sketch: Sketch,
    tile: u16,
    row: u32,
}

/// A blue that is near a red.
#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    at: Vec2,
    row: u32,
}

/// A list for each strip.
pub struct Strips<T> {
    lattice: Lattice,
    lists: Vec<Vec<T>>,
}

impl<T> Strips<T> {
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, lists: (0..count(lattice)).map(|_| Vec::new()).collect() }
    }

    pub fn clear(&mut self) {
        self.lists.iter_mut().for_each(Vec::clear);
    }

    pub fn of(&self, strip: usize) -> &[T] {
        &self.lists[strip]
    }

    #[inline(always)]
    fn push(&mut self, strip: u32, item: T) {
        self.lists[strip as usize].push(item);
    }
}

impl Strips<Sighting> {
    #[inline(always)]
    pub fn add(&mut self, row: u32, point: UVec2) {
        let tile = point >> SHIFT;
        self.push(tile.y, Sighting { sketch: sketch(point), tile: tile.x as u16, row });
    }
}

impl Strips<Suspect> {
    /// Lists a blue in each strip from which it can be reached.
    #[inline(always)]
    pub fn add(&mut self, row: u32, at: Vec2) {
        let [first, last] = reached(self.lattice.snap(at).y);
        self.push(first, Suspect { at, row });
        if last != first {
            self.push(last, Suspect { at, row });
        }
    }

    pub fn each_once(&self) -> impl Iterator<Item = Vec2> {
        (0..).zip(&self.lists).flat_map(move |(strip, list)| {
            list.iter()
                .map(|blue| blue.at)
                .filter(move |at| self.lattice.snap(*at).y >> SHIFT == strip)
        })
    }
}

/// The first and last tile, along one axis, that lie within reach. They are often the same.
#[inline(always)]
fn reached(steps: u32) -> [u32; 2] {
    [(steps - REACH) >> SHIFT, (steps + REACH) >> SHIFT]
}

/// One link in a tile's list.
#[derive(Clone, Copy)]
struct Entry {
    suspect: Suspect,
    next: u32,
}

/// The suspects that a red in one tile could touch.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Tile {
    /// The first few of them, an axis at a time.
    sketches: [[u8; LANES]; 2],
    count: u32,
    /// The entry that was filed last.
    head: u32,
}

impl Tile {
    /// False only if no suspect here can touch this red.
    #[inline(always)]
    fn may_touch(&self, red: Sketch) -> bool {
        let is_close = |axis: usize| {
            let apart = u8x16::from_array(self.sketches[axis]) - u8x16::splat(red[axis]);
            (apart + u8x16::splat(REACH as u8)).simd_le(u8x16::splat(2 * REACH as u8))
        };
        // With no lane close this is `LANES`, so an overfull tile is always searched.
        let nearest = ((is_close(0) & is_close(1)).to_bitmask() as u16).trailing_zeros();
        nearest < self.count
    }
}

/// One thread's table of the strip that it is searching, and what it has found.
#[repr(align(128))]
pub struct Tiles {
    lattice: Lattice,
    tiles: Vec<Tile>,
    entries: Vec<Entry>,
    pub contacts: Vec<Contact>,
    pub pairs_tested: u64,
}

impl Tiles {
    pub fn new(lattice: Lattice) -> Self {
        let tiles = vec![Tile::default(); (lattice.size.x >> SHIFT) as usize + 1];
        Self { lattice, tiles, entries: Vec::new(), contacts: Vec::new(), pairs_tested: 0 }
    }

    /// Empties the tiles, then files each suspect in every tile from which it can be reached.
    #[inline(always)]
    pub fn file<'a>(&mut self, lists: impl Iterator<Item = &'a [Suspect]>) {
        self.entries.clear();
        self.tiles.iter_mut().for_each(|tile| tile.count = 0);
        for &suspect in lists.flatten() {
            let point = self.lattice.snap(suspect.at);
            let [first, last] = reached(point.x);
            // Which suspects straddle two tiles is too random for a branch. One that does not
            // is also filed in the border's first tile, where no living red ever looks.
            for index in [first, if last == first { 0 } else { last }] {
                let tile = &mut self.tiles[index as usize];
                let lane = tile.count as usize % LANES;
                [tile.sketches[0][lane], tile.sketches[1][lane]] = sketch(point);
                tile.count += 1;
                let next = std::mem::replace(&mut tile.head, self.entries.len() as u32);
                self.entries.push(Entry { suspect, next });
            }
        }
    }

    /// Finds the contacts of some reds of this strip.
    #[inline(always)]
    pub fn search(&mut self, physics: &Physics, seen: &[Sighting], reds: &[Position]) {
        for block in seen.chunks(64) {
            let mut close = 0;
            for red in block.iter().rev() {
                let tile = &self.tiles[usize::from(red.tile)];
                self.pairs_tested += u64::from(tile.count);
                close = close << 1 | u64::from(tile.may_touch(red.sketch));
            }
            for place in bits(close) {
                self.touch(physics, block[place], reds);
            }
        }
    }

    /// Tests a red against each suspect of its tile, exactly.
    #[inline(always)]
    fn touch(&mut self, physics: &Physics, red: Sighting, reds: &[Position]) {
        let tile = &self.tiles[usize::from(red.tile)];
        let at = reds[red.row as usize].0;
        let mut next = tile.head;
        for _ in 0..tile.count {
            let entry = &self.entries[next as usize];
            if physics.touches(entry.suspect.at, at) {
                self.contacts.push(Contact { blue: entry.suspect.row, red: red.row });
            }
            next = entry.next;
        }
    }
}
