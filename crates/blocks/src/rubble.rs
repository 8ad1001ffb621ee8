//! The rubble of `dig`: rows with one hole each, which rise from below as others are cleared.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glass_kit::prelude::*;
use serde::Serialize;

use crate::grid::{COLUMNS, Grid};

pub const RUBBLE_ROWS: Tunable<u32> =
    Tunable::whole("rows", 18, 1, 1000).about("The rows of rubble to clear").needs_restart();
const MOST_ON_SHOW: u32 = 9;

#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Rubble {
    /// The hole of each row that has yet to rise.
    waiting: VecDeque<i32>,
    on_show: u32,
    pub cleared: u32,
}

impl Rubble {
    pub fn left(&self) -> u32 {
        self.on_show + self.waiting.len() as u32
    }

    /// Counts what has been cleared, and raises as many rows in its place.
    pub fn top_up(&mut self, grid: &mut Grid) {
        let still_there = grid.rubble_rows();
        self.cleared += self.on_show - still_there;
        self.on_show = still_there;
        while self.on_show < MOST_ON_SHOW
            && let Some(hole) = self.waiting.pop_front()
        {
            grid.raise_rubble(hole);
            self.on_show += 1;
        }
    }
}

/// All the holes are chosen now, so that how one plays changes neither them nor the pieces.
pub fn heap_up(
    options: Res<Options>,
    well: Single<(Entity, &mut Grid)>,
    mut random: ResMut<Random>,
    mut commands: Commands,
) {
    let (well, mut grid) = well.into_inner();
    let mut rubble = Rubble::default();
    let mut hole = random.below(COLUMNS as u32) as i32;
    for _ in 0..options.get(RUBBLE_ROWS) {
        rubble.waiting.push_back(hole);
        // Any column but this one.
        hole = (hole + 1 + random.below(COLUMNS as u32 - 1) as i32) % COLUMNS;
    }
    rubble.top_up(&mut grid);
    commands.entity(well).insert(rubble);
}
