//! Half turns, and presses that come before their piece.

use super::*;
use crate::piece::Facing;

#[test]
fn a_half_turn_tries_its_own_place_and_then_one_row_up() {
    let mut run = practice("T");
    let before = piece(&mut run);
    play(&mut run, &[ROTATE_180]);
    assert_eq!(piece(&mut run), Piece { facing: Facing::Down, ..before });

    play(&mut run, &[ROTATE_180, SOFT_DROP, ROTATE_180, HARD_DROP]);
    assert_eq!(lowest_rows(&run, 2), ["...TTT....", "....T....."]);
}

#[test]
fn a_half_turn_is_one_move_for_the_lock_delay() {
    let ticks_to_lock = |turn| {
        let mut run = marathon(&[("soft_drop_rate", "0"), ("queue", "O")]);
        play(&mut run, &[SOFT_DROP]);
        until(&mut run, |run| {
            if run.now().is_multiple_of(20) {
                run.tap(turn);
            }
            tally(run).landed == 1
        })
    };
    assert_eq!(ticks_to_lock(ROTATE_180), ticks_to_lock(ROTATE_CW));
}

#[test]
fn a_turn_and_a_hold_tapped_in_the_countdown_are_done_as_the_first_piece_appears() {
    let mut run = Simulation::new(&setup("sprint", &[("queue", "TJL")]));
    run.ticks(100);
    play(&mut run, &[ROTATE_CW, ROTATE_CCW, HOLD]);
    until(&mut run, |run| flow(run) == Flow::Playing);
    assert_eq!((piece(&mut run).kind, piece(&mut run).facing), (Kind::J, Facing::Left));
    play(&mut run, &[HARD_DROP]);
    assert_eq!(piece(&mut run), Piece::new(Kind::L));
}

#[test]
fn a_refused_hold_waits_for_the_next_piece_only_while_its_key_is_down() {
    for (is_let_go, next) in [(false, Kind::T), (true, Kind::L)] {
        let mut run = practice("TJL");
        play(&mut run, &[HOLD]);
        run.press(HOLD);
        run.tick();
        if is_let_go {
            run.release(HOLD);
        }
        play(&mut run, &[HARD_DROP]);
        assert_eq!(piece(&mut run).kind, next);
    }
}

#[test]
fn a_turn_that_has_acted_does_not_turn_the_next_piece_too() {
    let mut run = practice("TJ");
    run.press(ROTATE_CW);
    play(&mut run, &[HARD_DROP]);
    assert_eq!(piece(&mut run), Piece::new(Kind::J));
}
