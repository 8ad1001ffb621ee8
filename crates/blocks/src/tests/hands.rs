//! The piece does what the player's hands meant.

use super::*;
use crate::stray_drop::LATE_DROP_TICKS;

#[test]
fn a_drop_just_after_a_piece_locks_by_itself_is_ignored_and_a_later_one_is_not() {
    for (ticks_late, landed) in [(1, 1), (LATE_DROP_TICKS, 1), (LATE_DROP_TICKS + 1, 2)] {
        let mut run = marathon(&[("queue", "OO")]);
        until(&mut run, |run| tally(run).landed == 1);
        run.ticks(ticks_late - 1);
        play(&mut run, &[HARD_DROP]);
        assert_eq!(tally(&run).landed, landed, "{ticks_late} ticks late");
    }
}

#[test]
fn a_drop_straight_after_a_drop_counts() {
    let mut run = marathon(&[]);
    play(&mut run, &[HARD_DROP, HARD_DROP]);
    assert_eq!(tally(&run).landed, 2);
}

#[test]
fn a_piece_that_leaves_a_ledge_hangs_for_a_whole_row() {
    let mut run = marathon(&[("queue", "O")]);
    lay_out(&mut run, &["......XX.."; 18]);
    until(&mut run, |run| piece(run).lowest_row() == 1);
    run.ticks(55);
    play(&mut run, &[RIGHT]);
    run.ticks(20);
    play(&mut run, &[LEFT]);
    assert_eq!(until(&mut run, |run| piece(run).lowest_row() == 2), 60);
}

#[test]
fn an_instant_repeat_enters_the_gaps_that_a_slow_one_would() {
    let cases: [(&str, &[Action], &str); 3] = [
        ("20", &[LEFT], "OOOOOO...."),
        ("1", &[SOFT_DROP, LEFT], "OOOOOO...."),
        ("1", &[LEFT], "OO..OO...."),
    ];
    for (level, keys, lowest_row) in cases {
        for repeat_rate in ["0", "1"] {
            let handling = [("repeat_rate", repeat_rate), ("soft_drop_rate", "0")];
            let mut run = marathon(&[&handling[..], &[("queue", "O"), ("level", level)]].concat());
            lay_out(&mut run, &["XX..XX...."; 2]);
            for key in keys.iter() {
                run.press(*key);
            }
            run.ticks(20);
            play(&mut run, &[HARD_DROP]);
            assert_eq!(lowest_rows(&run, 1), [lowest_row], "level {level}, rate {repeat_rate}");
        }
    }
}

#[test]
fn a_soft_drop_is_never_slower_than_gravity_at_any_level_or_rate() {
    let ticks_to_lock = |level: u32, rate: u32, keys: &[Action]| {
        let level = level.to_string();
        let rate = rate.to_string();
        let mut run = marathon(&[("queue", "O"), ("level", &level), ("soft_drop_rate", &rate)]);
        for key in keys.iter() {
            run.press(*key);
        }
        until(&mut run, |run| tally(run).landed == 1)
    };
    for level in 1..=20 {
        let by_gravity = ticks_to_lock(level, 2, &[]);
        for rate in 0..=15 {
            let by_key = ticks_to_lock(level, rate, &[SOFT_DROP]);
            assert!(by_key <= by_gravity, "level {level}, rate {rate}: {by_key} > {by_gravity}");
        }
    }
}
