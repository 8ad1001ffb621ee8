use super::*;
use crate::{
    fall::{LOCK_TICKS, MOST_RESETS, Phase, ticks_a_row},
    play::Locked,
};

fn on_the_floor(queue: &str) -> Simulation {
    let mut run = marathon(&[("soft_drop_rate", "0"), ("queue", queue)]);
    play(&mut run, &[SOFT_DROP]);
    run
}

/// Taps `actions` in turn, one in every `pause` ticks, and says how long the piece lasted.
fn wiggle(run: &mut Simulation, actions: &[Action], pause: u32) -> u32 {
    let mut actions = actions.iter().cycle();
    let began = run.now();
    until(run, |run| {
        if (run.now() - began + 1).is_multiple_of(pause) {
            run.tap(*actions.next().unwrap());
        }
        tally(run).landed > 0
    })
}

#[test]
fn pieces_fall_by_the_formula_of_their_level() {
    // Twenty rows at 1, 0.355 and 0.0642 seconds each, and at the cap.
    for (level, ticks) in [("1", 1200), ("5", 427), ("10", 77), ("20", 1)] {
        let mut run = marathon(&[("level", level)]);
        assert_eq!(until(&mut run, |run| piece(run).lowest_row() == 19), ticks, "level {level}");
    }
    assert_eq!(ticks_a_row(500), 0.05);
}

#[test]
fn a_piece_locks_after_thirty_ticks_at_rest() {
    assert_eq!(until(&mut on_the_floor("T"), |run| tally(run).landed == 1), 30);
}

#[test]
fn a_piece_that_is_wiggled_for_ever_locks_after_fifteen_resets() {
    for pause in [2, 10, 29] {
        let ticks = wiggle(&mut on_the_floor("T"), &[LEFT, RIGHT], pause);
        assert_eq!(ticks, MOST_RESETS * pause + LOCK_TICKS);
    }
}

#[test]
fn a_piece_that_is_spun_for_ever_locks_too() {
    for kind in ["I", "O", "T", "S", "Z", "J", "L"] {
        for turns in [&[ROTATE_CW][..], &[ROTATE_CCW], &[ROTATE_CW, ROTATE_CCW]] {
            for pause in [1, 7] {
                let ticks = wiggle(&mut on_the_floor(kind), turns, pause);
                assert!(ticks <= (MOST_RESETS + 1) * LOCK_TICKS, "{kind}: {ticks}");
            }
        }
    }
}

#[test]
fn a_piece_slid_over_a_gap_in_its_last_moment_falls_and_does_not_lock_in_the_air() {
    let mut run = marathon(&[("soft_drop_rate", "0"), ("queue", "O")]);
    lay_out(&mut run, &["XXXXX....."; 5]);
    play(&mut run, &[SOFT_DROP]);
    play(&mut run, &[LEFT, RIGHT].repeat(8));
    run.ticks(LOCK_TICKS - 2);
    play(&mut run, &[RIGHT]);
    assert_eq!((tally(&run).landed, the::<Machine<Phase>>(&mut run).state()), (0, Phase::Falling));
    assert_eq!(until(&mut run, |run| tally(run).landed == 1), 5 * 60 + LOCK_TICKS);
    assert_eq!(lowest_rows(&run, 2), ["OOOOOOO..."; 2]);
}

#[test]
fn under_random_input_every_piece_locks_on_something_and_no_cell_is_lost() {
    let mut locks = 0;
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let level = (1 + seed).to_string();
        let mut run = started(&setup("marathon", &[("level", &level)]).seeded(seed));
        while flow(&mut run) == Flow::Playing {
            let before = grid(&run).clone();
            let action =
                [LEFT, RIGHT, ROTATE_CW, ROTATE_CCW, SOFT_DROP, HOLD][random.below(6) as usize];
            if random.chance(0.5) {
                run.press(action)
            } else {
                run.release(action)
            }
            run.tick();
            for locked in run.world().resource::<Messages<Locked>>().iter_current_update_messages()
            {
                assert!(locked.piece.fits(&before));
                assert_eq!(locked.piece.dropped(&before), locked.piece);
                locks += 1;
            }
            let cells = 4 * tally(&run).landed - 10 * tally(&run).lines;
            assert_eq!(grid(&run).blocks().count() as u32, cells);
        }
    }
    assert!(locks > 200);
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks_until_dropped() {
    let mut run = practice("T");
    run.ticks(600);
    assert_eq!(piece(&mut run), Piece::new(Kind::T));
    run.press(SOFT_DROP);
    run.ticks(600);
    assert_eq!((piece(&mut run).lowest_row(), tally(&run).landed), (19, 0));
    play(&mut run, &[HARD_DROP]);
    assert_eq!(tally(&run).landed, 1);
}
