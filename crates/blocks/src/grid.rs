//! The data model that every mode shares: a grid of settled cells.

use std::{fmt, ops::Range};

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, ivec2};
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{piece::Kind, scoring::Tally};

pub const COLUMNS: i32 = 10;
pub const ROWS: i32 = 20;
/// Pieces appear above row 0, and a stack may reach up there. Those rows have negative numbers.
const ROWS_ABOVE: i32 = 12;
pub const ALL_ROWS: Range<i32> = -ROWS_ABOVE..ROWS;
pub const HEIGHT: usize = (ROWS_ABOVE + ROWS) as usize;

/// The distance between cells, in field pixels.
pub const PITCH: f32 = 20.0;
/// The side of a single block.
pub const SQUARE: f32 = 15.0;
/// The top left corner of the block in column 0 and row 0.
const FIRST_CORNER: Vec2 = vec2(10.0, 10.0);

/// The middle of a cell, in field pixels.
pub fn centre(cell: IVec2) -> Vec2 {
    FIRST_CORNER + SQUARE / 2.0 + cell.as_vec2() * PITCH
}

/// What fills a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Block {
    Single,
    PartOf(Kind),
    Rubble,
}

type Row = [Option<Block>; COLUMNS as usize];

#[derive(Component, Clone, Default, Serialize)]
pub struct Grid([Row; HEIGHT]);

impl Grid {
    fn index(cell: IVec2) -> Option<(usize, usize)> {
        let inside = (0..COLUMNS).contains(&cell.x) && ALL_ROWS.contains(&cell.y);
        inside.then(|| ((cell.y + ROWS_ABOVE) as usize, cell.x as usize))
    }

    pub fn get(&self, cell: IVec2) -> Option<Block> {
        Self::index(cell).and_then(|(row, column)| self.0[row][column])
    }

    /// Whether a block could be there. The walls and the floor are not free.
    pub fn is_free(&self, cell: IVec2) -> bool {
        Self::index(cell).is_some_and(|(row, column)| self.0[row][column].is_none())
    }

    pub fn fill(&mut self, cell: IVec2, block: Block) {
        if let Some((row, column)) = Self::index(cell) {
            self.0[row][column] = Some(block);
        }
    }

    /// Every settled block, from the top.
    pub fn blocks(&self) -> impl Iterator<Item = (IVec2, Block)> {
        ALL_ROWS.zip(&self.0).flat_map(|(y, row)| {
            (0..).zip(row).filter_map(move |(x, block)| Some((ivec2(x, y), (*block)?)))
        })
    }

    /// How many rows the stack reaches up from the floor.
    pub fn height(&self) -> i32 {
        self.blocks().next().map_or(0, |(top, _)| ROWS - top.y)
    }

    /// Takes out the full rows, lets those above come down, and says which they were.
    pub fn clear_full_rows(&mut self) -> Vec<i32> {
        let mut cleared = Vec::new();
        for (index, y) in ALL_ROWS.enumerate() {
            if self.0[index].iter().all(Option::is_some) {
                self.0[index] = Row::default();
                self.0[..=index].rotate_right(1);
                cleared.push(y);
            }
        }
        cleared
    }

    /// Lifts everything by a row, and fills the lowest with rubble but for one column.
    pub fn raise_rubble(&mut self, hole: i32) {
        self.0.rotate_left(1);
        self.0[HEIGHT - 1] = [Some(Block::Rubble); COLUMNS as usize];
        self.0[HEIGHT - 1][hole as usize] = None;
    }

    pub fn rubble_rows(&self) -> u32 {
        self.0.iter().filter(|row| row.contains(&Some(Block::Rubble))).count() as u32
    }

    /// The visible rows as text, top first.
    pub fn text(&self) -> Vec<String> {
        let letter = |cell| match self.get(cell) {
            None => '.',
            Some(Block::Single | Block::Rubble) => '#',
            Some(Block::PartOf(kind)) => kind.letter(),
        };
        (0..ROWS).map(|y| (0..COLUMNS).map(|x| letter(ivec2(x, y))).collect()).collect()
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Grid").field(&self.text()).finish()
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track_apart::<Grid>().track_apart::<Tally>().report(report_grids);
}

pub fn clear_wells(mut wells: Query<(&mut Grid, &mut Tally)>) {
    for (mut grid, mut tally) in &mut wells {
        *grid = Grid::default();
        *tally = Tally::default();
    }
}

fn report_grids(InMut(report): InMut<Report>, wells: Query<(&Player, &Grid, &Tally)>) {
    for (&player, grid, tally) in &wells {
        report.field_of(player, "cells", grid.text());
        report.field_of(player, "landed", tally.landed);
        report.field_of(player, "lines", tally.lines);
    }
}
