//! Points, rows and levels: `Moved` and `Locked` in, `Scored` out.

use bevy_ecs::{prelude::*, system::SystemParam};
use glass_kit::{Contest, Player, prelude::*};
use serde::Serialize;

use crate::{
    edition::Edition,
    fall::FASTEST_LEVEL,
    piece::Spin,
    play::{Locked, Move, Moved},
    well,
};

pub const LEVEL: Tunable<u32> =
    Tunable::whole("level", 1, 1, FASTEST_LEVEL).about("The level to start at");

pub const ROWS_A_LEVEL: u32 = 10;
const SOFT_DROP_POINTS_A_ROW: u32 = 1;
const HARD_DROP_POINTS_A_ROW: u32 = 2;
const COMBO_POINTS: u64 = 50;
/// For emptying the well, by the rows that did it.
const ALL_CLEAR_POINTS: [u64; 5] = [0, 800, 1200, 1800, 2000];

#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub landed: u32,
    pub lines: u32,
    /// How many pieces in a row have cleared something.
    streak: u32,
    /// Whether the last clear was a hard one: four rows, or a spin.
    pub last_clear_was_hard: bool,
}

impl Tally {
    pub fn level(&self, options: &Options) -> u32 {
        options.get(LEVEL) + self.lines / ROWS_A_LEVEL
    }
}

/// A lock that earned points.
#[derive(Message, Clone, Copy, Debug)]
pub struct Scored {
    pub rows: u32,
    pub spin: Option<Spin>,
    pub back_to_back: bool,
    pub is_all_clear: bool,
    /// How many clears came straight before this one.
    pub combo: u32,
    pub points: u64,
    /// The level that it led to, if that is a new one.
    pub new_level: Option<u32>,
    pub by: Player,
}

/// Where points go: to the score, and in `versus` to their player's own as well.
#[derive(SystemParam)]
pub struct Points<'w> {
    score: ResMut<'w, Score>,
    contest: Option<ResMut<'w, Contest>>,
}

impl Points<'_> {
    fn add(&mut self, player: Player, points: u64) {
        self.score.points += points;
        if let Some(contest) = &mut self.contest {
            contest.add_points(player, points);
        }
    }
}

fn base_points(rows: u32, spin: Option<Spin>) -> u64 {
    match (spin, rows) {
        (None, 0) => 0,
        (None, 1) => 100,
        (None, 2) => 300,
        (None, 3) => 500,
        (None, _) => 800,
        (Some(Spin::Mini), 0) => 100,
        (Some(Spin::Mini), 1) => 200,
        (Some(Spin::Mini), 2) => 400,
        (Some(_), 0) => 400,
        (Some(_), 1) => 800,
        (Some(_), 2) => 1200,
        (Some(_), _) => 1600,
    }
}

pub fn score_drops(mut moves: MessageReader<Moved>, mut earned: Points) {
    for moved in moves.read() {
        let points = match moved.how {
            Move::SoftDropped { rows } => rows * SOFT_DROP_POINTS_A_ROW,
            Move::HardDropped { rows, .. } => rows * HARD_DROP_POINTS_A_ROW,
            _ => continue,
        };
        earned.add(moved.by, points.into());
    }
}

pub fn score_locks(
    options: Res<Options>,
    edition: Res<Edition>,
    mut locks: MessageReader<Locked>,
    mut wells: Query<(&Player, &mut Tally)>,
    mut earned: Points,
    mut scored: MessageWriter<Scored>,
) {
    for locked in locks.read() {
        let mut tally = well::of_mut(locked.by, &mut wells);
        let rows = locked.rows.len() as u32;
        let spin = locked.spin;
        let level = tally.level(&options);
        let is_hard = rows > 0 && (rows == 4 || spin.is_some());
        let back_to_back = is_hard && tally.last_clear_was_hard;
        let combo = if rows > 0 { tally.streak } else { 0 };

        let base = base_points(rows, spin);
        let clear = if back_to_back { base * 3 / 2 } else { base };
        let is_all_clear = locked.is_all_clear;
        let earns_extra = is_all_clear && *edition >= Edition::Third;
        let extra = if earns_extra { ALL_CLEAR_POINTS[rows as usize] } else { 0 };
        let points = (clear + extra + COMBO_POINTS * u64::from(combo)) * u64::from(level);
        earned.add(locked.by, points);

        tally.landed += 1;
        tally.lines += rows;
        tally.streak = if rows > 0 { combo + 1 } else { 0 };
        if rows > 0 {
            tally.last_clear_was_hard = is_hard;
        }
        if points > 0 {
            let new_level = Some(tally.level(&options)).filter(|new| *new > level);
            scored.write(Scored {
                rows,
                spin,
                back_to_back,
                is_all_clear,
                combo,
                points,
                new_level,
                by: locked.by,
            });
        }
    }
}

pub fn reset_score(mut score: ResMut<Score>) {
    *score = Score::default();
}

pub fn run_the_clock(mut score: ResMut<Score>) {
    score.ticks += 1;
}
