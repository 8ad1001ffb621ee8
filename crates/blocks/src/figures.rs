//! What is measured of a round, for the results screen. No rule depends on it.

use bevy_ecs::prelude::*;
use glass_kit::{Player, TICKS_A_SECOND, prelude::*};

use crate::{
    goal::{Goal, Progress},
    play::Locked,
    scoring::Scored,
    well,
};

pub const ROWS: Stat = Stat::count("rows", "Rows");
pub const DUG: Stat = Stat::count("rubble", "Rubble");
const LEVEL: Stat = Stat::peak("level", "Level");
const PIECES: Stat = Stat::count("pieces", "Pieces").lower_is_better();
const PACE: Stat = Stat::rate("pace", "Pieces a second");
const FINESSE: Stat = Stat::percent("finesse", "Finesse");
const FAULTS: Stat = Stat::peak("faults", "Finesse faults").lower_is_better();
const FOURS: Stat = Stat::count("fours", "Four-row clears");
const SPINS: Stat = Stat::count("spins", "T-spins");
const COMBO: Stat = Stat::peak("combo", "Longest combo");
const ALL_CLEARS: Stat = Stat::count("all_clears", "All clears");
const AT_6: Stat = Stat::time("at_6", "At 6 rows");
const AT_10: Stat = Stat::time("at_10", "At 10 rows");
const AT_12: Stat = Stat::time("at_12", "At 12 rows");
const AT_20: Stat = Stat::time("at_20", "At 20 rows");
const AT_30: Stat = Stat::time("at_30", "At 30 rows");

/// A pace or a share means little before this many pieces.
const FEWEST_PIECES: u32 = 10;

pub fn stats(goal: Goal) -> &'static [Stat] {
    match goal {
        Goal::Endure => &[ROWS, LEVEL, PACE, FINESSE, FOURS, SPINS, COMBO],
        Goal::Rows => &[AT_10, AT_20, AT_30, ROWS, PACE, FAULTS, FOURS],
        Goal::Points => &[ROWS, PACE, FINESSE, FOURS, SPINS, COMBO, ALL_CLEARS],
        Goal::Rubble => &[AT_6, AT_12, DUG, PIECES, PACE, FAULTS],
    }
}

/// The rows at which the time is taken.
pub fn split_marks(goal: Goal) -> &'static [(u32, Stat)] {
    match goal {
        Goal::Rows => &[(10, AT_10), (20, AT_20), (30, AT_30)],
        Goal::Rubble => &[(6, AT_6), (12, AT_12)],
        Goal::Endure | Goal::Points => &[],
    }
}

#[derive(Component, Clone, Debug, Default)]
pub struct Feats {
    pub faults: u32,
    fours: u32,
    spins: u32,
    all_clears: u32,
    longest_combo: u32,
    /// The time at each mark that has been passed.
    pub splits: Vec<u32>,
}

pub fn declare(rules: &mut Rules) {
    rules.show::<Feats>().report(report_faults);
}

pub fn forget_feats(mut wells: Query<&mut Feats>) {
    for mut feats in &mut wells {
        *feats = Feats::default();
    }
}

pub fn count_feats(
    mut locks: MessageReader<Locked>,
    mut scores: MessageReader<Scored>,
    mut wells: Query<(&Player, &mut Feats)>,
) {
    for locked in locks.read() {
        let mut feats = well::of_mut(locked.by, &mut wells);
        if locked.is_a_fault {
            feats.faults += 1;
        }
        if locked.is_all_clear {
            feats.all_clears += 1;
        }
    }
    for scored in scores.read() {
        let mut feats = well::of_mut(scored.by, &mut wells);
        feats.longest_combo = feats.longest_combo.max(scored.combo);
        if scored.rows == 4 {
            feats.fours += 1;
        }
        if scored.spin.is_some() {
            feats.spins += 1;
        }
    }
}

pub fn take_splits(progress: Progress, mut feats: Single<&mut Feats>) {
    let next_mark = split_marks(*progress.goal).get(feats.splits.len());
    if next_mark.is_some_and(|(rows, _)| progress.rows_done() >= *rows) {
        feats.splits.push(progress.score.ticks);
    }
}

pub fn give_results(InMut(results): InMut<Results>, progress: Progress, feats: Single<&Feats>) {
    let pieces = progress.tally.landed;
    results.set(ROWS, progress.tally.lines);
    results.set(DUG, progress.rows_done());
    results.set(LEVEL, progress.tally.level(&progress.options));
    results.set(PIECES, pieces);
    results.set(FAULTS, feats.faults);
    results.set(FOURS, feats.fours);
    results.set(SPINS, feats.spins);
    results.set(COMBO, feats.longest_combo);
    results.set(ALL_CLEARS, feats.all_clears);
    if pieces >= FEWEST_PIECES {
        results.set_ratio(PACE, pieces * TICKS_A_SECOND, progress.score.ticks);
        results.set_ratio(FINESSE, pieces - feats.faults, pieces);
    }
    for ((_, stat), ticks) in split_marks(*progress.goal).iter().zip(&feats.splits) {
        results.set(*stat, *ticks);
    }
}

fn report_faults(InMut(report): InMut<Report>, wells: Query<(&Player, &Feats)>) {
    for (&player, feats) in &wells {
        report.field_of(player, "faults", feats.faults);
    }
}

/// The time by which a ghost keeps in step.
pub fn clock(score: Res<Score>) -> u32 {
    score.ticks
}
