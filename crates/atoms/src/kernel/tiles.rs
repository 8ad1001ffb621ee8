//! The suspects, filed by large square, so that a red has one place to look.

use bevy_math::UVec2;
use glass_kit::prelude::*;

use super::{
    Contact,
    lattice::{Lattice, REACH},
};
use crate::physics::Physics;

/// A tile is `1 << SHIFT` steps wide. With the reach on both sides, that still fits in a byte.
pub const SHIFT: u32 = 7;
/// How many suspects a tile sketches.
pub const LANES: usize = 12;

/// A blue that is near a red.
#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub at: Vec2,
    pub row: u32,
}

/// The suspects that a red in one square could touch. It is the size of one vector register.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Tile {
    /// The low bytes of the first suspects' lattice points: enough to rule nearly all out.
    sketch: [[u8; 2]; LANES],
    pub count: u32,
    /// The entry that was filed last.
    head: u32,
}

/// One link in a tile's list.
struct Entry {
    suspect: Suspect,
    tile: u32,
    next: u32,
}

pub struct Tiles {
    pub lattice: Lattice,
    pub columns: u32,
    pub tiles: Vec<Tile>,
    entries: Vec<Entry>,
}

impl Tiles {
    pub fn new(lattice: Lattice) -> Self {
        let size = (lattice.size >> SHIFT) + 1;
        let tiles = vec![Tile::default(); size.element_product() as usize];
        Self { lattice, columns: size.x, tiles, entries: Vec::new() }
    }

    /// Empties the tiles, then files each suspect in every tile from which it can be reached.
    pub fn file<'a>(&mut self, suspects: impl Iterator<Item = &'a Suspect>) {
        for entry in self.entries.drain(..) {
            self.tiles[entry.tile as usize].count = 0;
        }
        suspects.for_each(|&suspect| {
            let point = self.lattice.snap(suspect.at);
            let (min, max) = ((point - REACH) >> SHIFT, (point + REACH) >> SHIFT);
            for y in min.y..max.y + 1 {
                for x in min.x..max.x + 1 {
                    let index = y * self.columns + x;
                    let tile = &mut self.tiles[index as usize];
                    tile.sketch[(tile.count as usize).min(LANES - 1)] =
                        [point.x as u8, point.y as u8];
                    tile.count += 1;
                    let next = std::mem::replace(&mut tile.head, self.entries.len() as u32);
                    self.entries.push(Entry { suspect, tile: index, next });
                }
            }
        });
    }

    #[inline]
    pub fn tile(&self, point: UVec2) -> &Tile {
        &self.tiles[((point.y >> SHIFT) * self.columns + (point.x >> SHIFT)) as usize]
    }

    /// Tests one red against each suspect of its tile, exactly, and returns how many there are.
    #[inline]
    pub fn touch(&self, physics: &Physics, red: u32, at: Vec2, found: &mut Vec<Contact>) -> u32 {
        let tile = self.tile(self.lattice.snap(at));
        let mut next = tile.head;
        for _ in 0..tile.count {
            let entry = &self.entries[next as usize];
            if physics.touches(entry.suspect.at, at) {
                found.push(Contact { blue: entry.suspect.row, red });
            }
            next = entry.next;
        }
        tile.count
    }
}
