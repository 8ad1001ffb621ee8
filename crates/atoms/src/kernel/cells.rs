//! One bit for each small square of the field: is a red near? For a million atoms it is 240 KB.

use bevy_math::{UVec2, uvec2};
use glass_kit::prelude::*;

use super::lattice::{Lattice, REACH};

/// A cell is `1 << SHIFT` steps wide: twice the reach, so a red can reach into two by two cells.
pub const SHIFT: u32 = 5;

/// A bitmap of cells, row by row.
pub struct Marks {
    pub lattice: Lattice,
    pub words_a_row: u32,
    pub words: Vec<u32>,
}

impl Marks {
    pub fn new(lattice: Lattice) -> Self {
        let cells = (lattice.size >> SHIFT) + 1;
        let words_a_row = cells.x.div_ceil(32);
        Self { lattice, words_a_row, words: vec![0; (words_a_row * cells.y) as usize] }
    }

    /// The number of the bit for a point of the lattice.
    #[inline]
    fn bit(&self, point: UVec2) -> u32 {
        (point.y >> SHIFT) * self.words_a_row * 32 + (point.x >> SHIFT)
    }

    #[inline]
    pub fn set_all(&mut self, bits: &[u32]) {
        let words = &mut self.words[..];
        bits.iter().for_each(|bit| words[*bit as usize / 32] |= 1 << (bit % 32));
    }

    /// Marks the top left one of the four cells that a red can reach into.
    #[inline]
    pub fn mark(&mut self, red: UVec2) {
        self.set_all(&[self.bit(red.saturating_sub(UVec2::splat(REACH)))]);
    }

    #[inline]
    fn is_set(&self, point: UVec2) -> bool {
        let bit = self.bit(point);
        self.words[bit as usize / 32] >> (bit % 32) & 1 == 1
    }
}

/// The cells in which a blue may be touching a red.
pub struct Cells {
    pub marks: Marks,
    /// The first and last cell of a box around them all.
    pub bounds: Option<[UVec2; 2]>,
    /// One row, for the working.
    above: Vec<u32>,
    row: Vec<u32>,
    columns: Vec<u32>,
}

impl Cells {
    pub fn new(lattice: Lattice) -> Self {
        let marks = Marks::new(lattice);
        let row = vec![0; marks.words_a_row as usize];
        Self { marks, bounds: None, above: row.clone(), columns: row.clone(), row }
    }

    /// Joins the threads' marks, wiping them, and spreads each mark one cell right and down.
    /// Doing that here, 32 cells at a time, spares each red three marks of its four.
    pub fn gather<'a>(&mut self, marks: impl Iterator<Item = &'a mut Marks>) {
        let words = &mut self.marks.words;
        words.fill(0);
        for marks in marks {
            for (all, own) in words.iter_mut().zip(&mut marks.words) {
                *all |= std::mem::take(own);
            }
        }
        // The dead marked this corner of the border.
        words[0] &= !1;

        let mut top = u32::MAX;
        let mut bottom = 0;
        self.above.fill(0);
        self.columns.fill(0);
        for (y, words) in (0..).zip(words.chunks_exact_mut(self.row.len())) {
            let mut any = 0;
            for ((joined, above), word) in self.row.iter_mut().zip(&mut self.above).zip(&*words) {
                *joined = std::mem::replace(above, *word) | word;
                any |= *joined;
            }
            if any == 0 {
                continue;
            }
            top = top.min(y);
            bottom = y;
            words[0] = self.row[0] | self.row[0] << 1;
            for ((word, joined), left) in words[1..].iter_mut().zip(&self.row[1..]).zip(&self.row) {
                *word = joined | joined << 1 | left >> 31;
            }
            self.columns.iter_mut().zip(&*words).for_each(|(column, word)| *column |= word);
        }

        let mut used = (0..).zip(&self.columns).filter(|(_, word)| **word != 0);
        self.bounds = used.next().map(|first| {
            let last = used.last().unwrap_or(first);
            let left = first.0 * 32 + first.1.trailing_zeros();
            let right = last.0 * 32 + last.1.ilog2();
            [uvec2(left, top), uvec2(right, bottom)]
        });
    }

    /// Whether a red may be touching a blue that is here.
    #[inline]
    pub fn near_a_red(&self, blue: Vec2) -> bool {
        self.marks.is_set(self.marks.lattice.snap(blue))
    }

    fn area(&self, cell: UVec2) -> Rect {
        let corner = |cell: UVec2| self.marks.lattice.place(cell << SHIFT);
        Rect { min: corner(cell), max: corner(cell + 1) }
    }

    pub fn marked_in(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let lattice = self.marks.lattice;
        let min = lattice.snap(area.min).min(lattice.size) >> SHIFT;
        let max = lattice.snap(area.max).min(lattice.size) >> SHIFT;
        (min.y..=max.y)
            .flat_map(move |y| (min.x..=max.x).map(move |x| uvec2(x, y)))
            .filter(|cell| self.marks.is_set(*cell << SHIFT))
            .map(|cell| self.area(cell))
    }
}
