//! The rows that the players of `versus` send each other: earned, cancelled, waiting and rising.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glass_kit::{Player, prelude::*};
use serde::Serialize;

use crate::{
    grid::{COLUMNS, Grid, PITCH, ROWS},
    piece::Spin,
    play::Locked,
    well::{self, middle_of_row},
};

pub const MOST_RISING_AT_ONCE: u32 = 8;
const BACK_TO_BACK_ROWS: u32 = 1;
const ALL_CLEAR_ROWS: u32 = 10;
/// By the clears that came straight before. A longer combo earns the last.
const COMBO_ROWS: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];

/// Rows that rise together, with their holes in one column.
#[derive(Clone, Copy, Debug, Serialize)]
struct Attack {
    rows: u32,
    hole: i32,
}

/// A well's side of the fight. It counts clears for itself, since two pieces can lock in one tick,
/// before the first has been scored.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub struct Garbage {
    waiting: VecDeque<Attack>,
    /// In this round, with those that only cancelled others.
    pub sent: u32,
    streak: usize,
    last_clear_was_hard: bool,
    /// What this tick's locks have done, until `send_rows` has seen to it.
    outgoing: Vec<u32>,
    cancelled: u32,
    risen: u32,
}

/// Rows are on their way to a well.
#[derive(Message, Clone, Copy, Debug)]
pub struct Attacked {
    pub rows: u32,
    pub by: Player,
}

fn rows_for_a_clear(rows: u32, spin: Option<Spin>) -> u32 {
    match (spin, rows) {
        (None, 4) => 4,
        (None, _) | (Some(Spin::Mini), ..=2) => rows - 1,
        (Some(_), _) => 2 * rows,
    }
}

impl Garbage {
    pub fn incoming(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.rows).sum()
    }

    /// A clear fights back, and any other lock lets the waiting rows in.
    pub fn answer(&mut self, locked: &Locked, grid: &mut Grid) {
        let cleared = locked.rows.len() as u32;
        if cleared == 0 {
            self.streak = 0;
            return self.rise(grid);
        }
        let is_hard = cleared == 4 || locked.spin.is_some();
        let mut rows = rows_for_a_clear(cleared, locked.spin);
        rows += COMBO_ROWS[self.streak.min(COMBO_ROWS.len() - 1)];
        if is_hard && self.last_clear_was_hard {
            rows += BACK_TO_BACK_ROWS;
        }
        if locked.is_all_clear {
            rows += ALL_CLEAR_ROWS;
        }
        self.streak += 1;
        self.last_clear_was_hard = is_hard;
        self.sent += rows;
        while rows > 0 && self.take_a_row().is_some() {
            rows -= 1;
            self.cancelled += 1;
        }
        if rows > 0 {
            self.outgoing.push(rows);
        }
    }

    fn rise(&mut self, grid: &mut Grid) {
        for _ in 0..MOST_RISING_AT_ONCE {
            let Some(hole) = self.take_a_row() else { return };
            grid.raise_rubble(hole);
            self.risen += 1;
        }
    }

    /// Takes the row that has waited longest, and returns its hole.
    fn take_a_row(&mut self) -> Option<i32> {
        let attack = self.waiting.front_mut()?;
        attack.rows -= 1;
        let hole = attack.hole;
        self.waiting.pop_front_if(|attack| attack.rows == 0);
        Some(hole)
    }
}

pub fn declare(rules: &mut Rules) {
    rules.track::<Garbage>().message::<Attacked>().report(report_garbage);
}

pub fn forget_garbage(mut wells: Query<&mut Garbage>) {
    for mut garbage in &mut wells {
        *garbage = Garbage::default();
    }
}

/// It runs once both wells have moved, so that neither player is first.
pub fn send_rows(
    mut wells: Query<(&Player, &mut Garbage)>,
    mut attacks: MessageWriter<Attacked>,
    mut cues: ResMut<Cues>,
) {
    for (&player, mut garbage) in &mut wells {
        for rows in std::mem::take(&mut garbage.outgoing) {
            attacks.write(Attacked { rows, by: player });
        }
        let cancelled = std::mem::take(&mut garbage.cancelled);
        if cancelled > 0 {
            cues.play(Sound::Chip);
            cues.float(middle_of_row(player, 8), GREEN, format_args!("BLOCKED {cancelled}"));
        }
        let risen = std::mem::take(&mut garbage.risen);
        if risen > 0 {
            cues.play(Sound::Explosion.pitch(0.6).level(0.5));
            cues.shake(0.05 * risen as f32);
            cues.burst(middle_of_row(player, ROWS - 1), 6.0 * PITCH, 6 * risen, DIM);
        }
    }
}

pub fn receive_rows(
    mut attacks: MessageReader<Attacked>,
    mut wells: Query<(&Player, &mut Garbage)>,
    mut random: ResMut<Random>,
    mut cues: ResMut<Cues>,
) {
    for &Attacked { rows, by } in attacks.read() {
        let hole = random.below(COLUMNS as u32) as i32;
        well::of_mut(by.other(), &mut wells).waiting.push_back(Attack { rows, hole });
        let over_the_well = middle_of_row(by.other(), 3);
        cues.play(Sound::Zap.pitch(1.2 - 0.06 * rows.min(10) as f32));
        cues.float(over_the_well, RED, format_args!("{rows} COMING"));
        cues.ripple(over_the_well, (2.0 + rows.min(6) as f32) * PITCH, RED);
    }
}

fn report_garbage(InMut(report): InMut<Report>, wells: Query<(&Player, &Garbage)>) {
    for (&player, garbage) in &wells {
        report.field_of(player, "sent", garbage.sent);
        report.field_of(player, "incoming", garbage.incoming());
    }
}
