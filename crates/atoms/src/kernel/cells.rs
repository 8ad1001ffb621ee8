//! One bit for each small square of the field. For a million atoms that is 240 KB.

use bevy_math::{UVec2, uvec2};
use glass_kit::prelude::*;

use super::{bits::packed, lattice::Lattice};

/// A cell is `1 << SHIFT` steps wide: twice the reach, so an atom can reach into two by two cells.
const SHIFT: u32 = 5;

/// How the cells are numbered: row by row.
#[derive(Clone, Copy)]
pub struct Grid {
    pub lattice: Lattice,
    words_a_row: u32,
    rows: u32,
}

impl Grid {
    pub fn new(lattice: Lattice) -> Self {
        let cells = (lattice.size >> SHIFT) + 1;
        Self { lattice, words_a_row: cells.x.div_ceil(32), rows: cells.y }
    }

    /// The number of the cell that a point of the lattice is in.
    #[inline(always)]
    pub fn cell(&self, point: UVec2) -> u32 {
        // Told that this has 15 bits, the compiler finds a quick way to multiply.
        let columns = (self.words_a_row * 32) & 0x7fff;
        (point.y >> SHIFT) * columns + (point.x >> SHIFT)
    }

    /// The cell above and to the left of that.
    #[inline(always)]
    pub fn cell_before(&self, point: UVec2) -> u32 {
        self.cell(point - (1 << SHIFT))
    }

    fn area(&self, cell: UVec2) -> Rect {
        let corner = |cell: UVec2| self.lattice.place(cell << SHIFT);
        Rect { min: corner(cell), max: corner(cell + 1) }
    }

    fn cells_in(&self, area: Rect) -> impl Iterator<Item = UVec2> + use<> {
        let cell = |at: Vec2| self.lattice.snap(at).min(self.lattice.size) >> SHIFT;
        let min = cell(area.min);
        let max = cell(area.max);
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| uvec2(x, y)))
    }
}

/// A set of cells.
#[derive(Clone)]
pub struct Cells {
    grid: Grid,
    words: Vec<u32>,
}

impl Cells {
    pub fn none(grid: Grid) -> Self {
        Self { grid, words: vec![0; (grid.words_a_row * grid.rows) as usize] }
    }

    /// Those in which an atom may be outside `room`, but for the outermost, where the dead are.
    pub fn along_the_edges(grid: Grid, room: Rect) -> Self {
        let margin = UVec2::splat(2 << SHIFT);
        let lattice = grid.lattice;
        let outer = Rect { min: lattice.place(margin), max: lattice.place(lattice.size - margin) };
        let mut cells = Self::none(grid);
        for edge in [
            Rect { max: outer.max.with_x(room.min.x), ..outer },
            Rect { max: outer.max.with_y(room.min.y), ..outer },
            Rect { min: outer.min.with_x(room.max.x), ..outer },
            Rect { min: outer.min.with_y(room.max.y), ..outer },
        ] {
            for cell in grid.cells_in(edge) {
                cells.add(grid.cell(cell << SHIFT));
            }
        }
        cells
    }

    #[inline(always)]
    pub fn add(&mut self, cell: u32) {
        self.words[cell as usize / 32] |= 1 << (cell % 32);
    }

    #[inline(always)]
    pub fn add_all(&mut self, cells: &[u32]) {
        let words = &mut self.words[..];
        for cell in cells {
            words[*cell as usize / 32] |= 1 << (cell % 32);
        }
    }

    #[inline(always)]
    pub fn has(&self, cell: u32) -> bool {
        self.words[cell as usize / 32] >> (cell % 32) & 1 == 1
    }

    /// One bit for each of `cells`: is it in the set? That is too random for a branch.
    #[inline(always)]
    pub fn which_of(&self, cells: &[u32; 64]) -> u64 {
        let all = &self.words[..];
        let mut words = [0; 64];
        for (word, cell) in words.iter_mut().zip(cells) {
            *word = all[*cell as usize / 32];
        }
        let mut is_in = [0; 64];
        for (is_in, (word, cell)) in is_in.iter_mut().zip(words.iter().zip(cells)) {
            *is_in = u8::from(word & 1 << (cell % 32) != 0);
        }
        packed(&is_in)
    }

    /// Becomes all of the threads' marks, which it wipes, with each spread one cell right and down.
    /// Doing that here, 32 cells at a time, spares each atom three marks of its four.
    #[inline(always)]
    pub fn gather<'a>(&mut self, marks: impl Iterator<Item = &'a mut Self>) {
        self.words.fill(0);
        let stride = self.grid.words_a_row as usize;
        for marks in marks {
            // The dead have marked this corner of the border.
            marks.words[0] = 0;
            // The rest of the border is empty, so nothing spreads from one row into the next.
            let length = marks.words.len() - stride - 1;
            let from = |start: usize| &marks.words[start..][..length];
            let [above_left, above, left, own] = [0, 1, stride, stride + 1].map(from);
            for (index, word) in self.words[stride + 1..][..length].iter_mut().enumerate() {
                let joined = own[index] | above[index];
                *word |= joined | joined << 1 | (left[index] | above_left[index]) >> 31;
            }
            marks.words.fill(0);
        }
    }

    /// Becomes the cells that are in either.
    #[inline(always)]
    pub fn join(&mut self, first: &Self, second: &Self) {
        for (word, (first, second)) in
            self.words.iter_mut().zip(first.words.iter().zip(&second.words))
        {
            *word = first | second;
        }
    }

    /// A box round them all, which is empty if there are none.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        let rows = || self.words.chunks_exact(self.grid.words_a_row as usize);
        let has_any = |row: &[u32]| row.iter().fold(0, |any, word| any | word) != 0;
        let (Some(top), Some(bottom)) = (rows().position(has_any), rows().rposition(has_any))
        else {
            return Rect::EMPTY;
        };
        let mut left = u32::MAX;
        let mut right = 0;
        for row in rows().take(bottom + 1).skip(top) {
            let used = || (0..row.len() as u32).zip(row).filter(|(_, word)| **word != 0);
            if let (Some(first), Some(last)) = (used().next(), used().next_back()) {
                left = left.min(32 * first.0 + first.1.trailing_zeros());
                right = right.max(32 * last.0 + last.1.ilog2());
            }
        }
        let first = self.grid.area(uvec2(left, top as u32));
        first.union(self.grid.area(uvec2(right, bottom as u32)))
    }

    /// Those that `area` touches.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let grid = self.grid;
        let own = grid.cells_in(area).filter(move |cell| self.has(grid.cell(*cell << SHIFT)));
        own.map(move |cell| grid.area(cell))
    }
}
