//! The field in strips, each one row of square tiles. Atoms are first only listed by strip; then
//! each strip is searched by itself, in a table that fits the processor's nearest cache.

use bevy_math::UVec2;
use glass_kit::prelude::*;

use super::{
    Contact,
    lattice::{Lattice, REACH},
};
use crate::physics::Physics;

/// A tile is `1 << SHIFT` steps wide and high. With the reach on both sides, that fits in a byte.
pub const SHIFT: u32 = 7;
/// How many suspects a tile sketches: one vector register's worth.
pub const LANES: usize = 16;

pub fn count(lattice: Lattice) -> usize {
    (lattice.size.y >> SHIFT) as usize + 1
}

/// The low bytes of a point of the lattice: enough to tell whether two in one tile are close.
pub type Sketch = [u8; 2];

#[inline]
fn sketch(point: UVec2) -> Sketch {
    [point.x as u8, point.y as u8]
}

/// A red, as its strip lists it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sighting {
    pub sketch: Sketch,
    pub tile: u16,
    pub row: u32,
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

    /// Adds each item to the list of the strip that it comes with.
    #[inline]
    pub fn extend(&mut self, items: impl Iterator<Item = (u32, T)>) {
        let lists = &mut self.lists[..];
        items.for_each(|(strip, item)| lists[strip as usize].push(item));
    }

    #[inline]
    fn push(&mut self, strip: u32, item: T) {
        self.extend(std::iter::once((strip, item)));
    }
}

impl Strips<Sighting> {
    #[inline]
    pub fn add(&mut self, row: u32, point: UVec2) {
        let tile = point >> SHIFT;
        self.push(tile.y, Sighting { sketch: sketch(point), tile: tile.x as u16, row });
    }
}

impl Strips<Suspect> {
    /// Lists a blue in each strip from which it can be reached.
    #[inline]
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
#[inline]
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
pub struct Tile {
    /// The first few of them.
    pub sketches: [Sketch; LANES],
    pub count: u32,
    /// The entry that was filed last.
    head: u32,
}

impl Tile {
    /// False only if no suspect here can touch this red.
    #[inline]
    pub fn may_touch(&self, red: Sketch) -> bool {
        let close = |a: u8, b: u8| a.wrapping_sub(b).wrapping_add(REACH as u8) <= 2 * REACH as u8;
        let lanes = (0..).zip(self.sketches).map(|(lane, blue): (u8, _)| {
            (lane < self.count as u8) & close(blue[0], red[0]) & close(blue[1], red[1])
        });
        lanes.fold(self.count > LANES as u32, |any, close| any | close)
    }
}

/// One thread's table of the strip that it is searching, and what it has found.
#[repr(align(128))]
pub struct Tiles {
    lattice: Lattice,
    pub tiles: Vec<Tile>,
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
                tile.sketches[tile.count as usize % LANES] = sketch(point);
                tile.count += 1;
                let next = std::mem::replace(&mut tile.head, self.entries.len() as u32);
                self.entries.push(Entry { suspect, next });
            }
        }
    }

    /// Tests a red against each suspect of its tile, exactly.
    pub fn touch(&mut self, physics: &Physics, red: Sighting, reds: &[Position]) {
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
