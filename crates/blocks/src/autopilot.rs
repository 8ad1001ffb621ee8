//! A player made of code: it tries every place that it can reach, and takes one step to the best.
//!
//! It remembers nothing, so it can take over any position.

use bevy_ecs::prelude::*;
use bevy_math::IVec2;
use glass_kit::{Contest, Player, Skill, prelude::*};

use crate::{
    dealer::Dealer,
    fall,
    flow::{Flow, LINGER_TICKS},
    grid::{ALL_ROWS, COLUMNS, Grid, HEIGHT, ROWS},
    piece::{Piece, Turn},
    scoring::Tally,
    steer::{HARD_DROP, HOLD, LEFT, RIGHT, ROTATE_CCW, ROTATE_CW},
};

/// Up to this height it keeps the last column open, to clear four rows at once.
const BOLD_HEIGHT: i32 = 9;

const FULL_ROW: u16 = (1 << COLUMNS) - 1;
const LAST_COLUMN: u16 = 1 << (COLUMNS - 1);

/// How it plays, apart from its lapses.
struct Manner {
    /// It hurries as the pieces do.
    most_ticks_a_press: u32,
    holds: bool,
    builds_for_fours: bool,
}

impl Manner {
    /// Slow enough to follow by eye.
    const BEST: Self = Self { most_ticks_a_press: 6, holds: true, builds_for_fours: true };

    /// The novice clears a row whenever it can, and so sends few. The others save up.
    fn of_a_rival(skill: Skill) -> Self {
        match skill {
            Skill::Novice => Self { most_ticks_a_press: 9, holds: false, builds_for_fours: false },
            Skill::Regular => Self { most_ticks_a_press: 10, holds: false, ..Self::BEST },
            Skill::Expert => Self::BEST,
        }
    }
}

pub fn stack(
    InMut(hands): InMut<Hands>,
    flow: Single<&Machine<Flow>>,
    pieces: Query<(&Player, &Piece)>,
    wells: Query<(&Player, &Grid, &Dealer, &Tally)>,
    contest: Option<Res<Contest>>,
    options: Res<Options>,
) {
    let me = hands.player();
    let piece = pieces.iter().find(|(owner, _)| **owner == me);
    let well = wells.iter().find(|(owner, ..)| **owner == me);
    let (Some((_, piece)), Some((_, grid, dealer, tally))) = (piece, well) else {
        let is_awaited = contest.is_none_or(|contest| contest.waits_for(me));
        if flow.state() != Flow::Countdown && flow.age() >= LINGER_TICKS && is_awaited {
            hands.tap(HARD_DROP);
        }
        return;
    };
    let manner = if contest.is_some() { Manner::of_a_rival(hands.skill()) } else { Manner::BEST };
    let pause = (fall::ticks_a_row(tally.level(&options)) / 2.0) as u32;
    if flow.age().is_multiple_of(pause.clamp(1, manner.most_ticks_a_press)) {
        let evaluator = Evaluator::of(grid, &manner);
        let plan = best_plan(*piece, grid, &evaluator);
        let other = Piece::new(dealer.on_offer());
        let may_hold = manner.holds && !dealer.hold_is_spent && other.fits(grid);
        let would_rather = may_hold && best_plan(other, grid, &evaluator).cost < plan.cost;
        hands.tap(if would_rather { HOLD } else { plan.first_press });
    }
}

struct Plan {
    cost: i32,
    presses: u32,
    first_press: Action,
}

/// The best way to turn, then slide, then drop. Of equals the shortest, so that each press brings
/// the drop nearer.
fn best_plan(piece: Piece, grid: &Grid, evaluator: &Evaluator) -> Plan {
    let turn = |piece: Piece, turn| piece.turned(turn, grid).next();
    let clockwise = turn(piece, Turn::Clockwise);
    let starts = [
        (Some(piece), 0, None),
        (clockwise, 1, Some(ROTATE_CW)),
        (turn(piece, Turn::Anticlockwise), 1, Some(ROTATE_CCW)),
        (clockwise.and_then(|piece| turn(piece, Turn::Clockwise)), 2, Some(ROTATE_CW)),
    ];
    let mut best = Plan { cost: i32::MAX, presses: 0, first_press: HARD_DROP };
    for (start, turns, first_turn) in starts {
        for (step, slide) in [(IVec2::NEG_X, LEFT), (IVec2::X, RIGHT)] {
            let places = std::iter::successors(start, |piece| piece.moved(step, grid));
            for (slides, place) in (0..).zip(places) {
                let cost = evaluator.cost(place.dropped(grid));
                let presses = turns + slides;
                if (cost, presses) < (best.cost, best.presses) {
                    let after_turns = if slides > 0 { slide } else { HARD_DROP };
                    best = Plan { cost, presses, first_press: first_turn.unwrap_or(after_turns) };
                }
            }
        }
    }
    best
}

/// The grid as one bit a cell, top row first, and how to play on it.
struct Evaluator {
    rows: [u16; HEIGHT],
    is_bold: bool,
}

impl Evaluator {
    fn of(grid: &Grid, manner: &Manner) -> Self {
        let mut rows = [0; HEIGHT];
        for (cell, _) in grid.blocks() {
            fill(&mut rows, cell);
        }
        let is_bold = manner.builds_for_fours
            && grid.height() <= BOLD_HEIGHT
            && Surface::of(&rows, 0).holes == 0;
        Self { rows, is_bold }
    }

    /// How bad it is to leave `piece` where it lies.
    fn cost(&self, piece: Piece) -> i32 {
        let mut rows = self.rows;
        for cell in piece.cells() {
            fill(&mut rows, cell);
        }
        let cleared = rows.iter().filter(|row| **row == FULL_ROW).count() as i32;
        let (min, max) = piece.bounds();
        let reward = match (self.is_bold, cleared) {
            (_, 4) => 600,
            (true, _) if max.x == COLUMNS - 1 => -200,
            _ => 34 * cleared,
        };
        let Surface { edges_across, edges_down, holes, wells } =
            Surface::of(&rows, if self.is_bold { LAST_COLUMN } else { 0 });
        let twice_its_height = 2 * ROWS - min.y - max.y;
        22 * twice_its_height + 32 * edges_across + 93 * edges_down + 120 * holes + 34 * wells
            - reward
    }
}

fn fill(rows: &mut [u16; HEIGHT], cell: IVec2) {
    rows[(cell.y - ALL_ROWS.start) as usize] |= 1 << cell.x;
}

/// How ragged a stack is.
#[derive(Default)]
struct Surface {
    /// Changes between filled and empty along the rows, and down the columns.
    edges_across: i32,
    edges_down: i32,
    /// Empty cells with something above them.
    holes: i32,
    /// Open cells between two filled ones, each counted once for every row of its depth.
    wells: i32,
}

impl Surface {
    /// Measures what is left when full rows are gone, taking the columns of `wall` as filled.
    fn of(rows: &[u16; HEIGHT], wall: u16) -> Self {
        let mut surface = Self::default();
        let mut above = wall;
        let mut covered = 0;
        let mut depths = [0; COLUMNS as usize];
        for row in rows.iter().filter(|row| !matches!(**row, 0 | FULL_ROW)).map(|row| row | wall) {
            let left = row << 1 | 1;
            let right = row >> 1 | LAST_COLUMN;
            // Even an empty row has two edges, at the walls.
            surface.edges_across += (left ^ (row | 1 << COLUMNS)).count_ones() as i32 - 2;
            surface.edges_down += (row ^ above).count_ones() as i32;
            surface.holes += (covered & !row).count_ones() as i32;
            for (column, depth) in depths.iter_mut().enumerate() {
                let is_well = (left & right & !row) >> column & 1 == 1;
                *depth = if is_well { *depth + 1 } else { 0 };
                surface.wells += *depth;
            }
            above = row;
            covered |= row;
        }
        surface.edges_down += (above ^ FULL_ROW).count_ones() as i32;
        surface
    }
}
