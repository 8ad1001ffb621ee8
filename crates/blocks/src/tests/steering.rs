use super::*;
use crate::piece::{Facing, Turn};

fn columns_over(run: &mut Simulation, ticks: u32) -> Vec<i32> {
    let column = |_| {
        run.tick();
        piece(run).corner.x
    };
    (0..ticks).map(column).collect()
}

#[test]
fn a_held_key_repeats_after_ten_ticks_and_then_every_two() {
    let mut run = practice("T");
    run.press(RIGHT);
    assert_eq!(columns_over(&mut run, 18), [&[4; 10][..], &[5, 5, 6, 6, 7, 7, 7, 7]].concat());
}

#[test]
fn the_repeat_follows_its_options() {
    let mut run = marathon(&[("queue", "T"), ("repeat_delay", "3"), ("repeat_rate", "0")]);
    run.press(LEFT);
    assert_eq!(columns_over(&mut run, 4), [2, 2, 2, 0]);
}

#[test]
fn handling_options_are_fair_and_practice_options_are_not() {
    let handling = [("repeat_delay", "3"), ("repeat_rate", "0"), ("soft_drop_rate", "0")];
    assert!(setup("sprint", &handling).options().are_fair());
    for option in [("gravity", "false"), ("queue", "I"), ("rows", "1"), ("level", "2")] {
        assert!(!setup("sprint", &[option]).options().are_fair());
    }
}

#[test]
fn a_tap_within_one_tick_acts_once_and_three_act_three_times() {
    let mut run = practice("T");
    run.tap(RIGHT);
    assert_eq!(columns_over(&mut run, 30), [4; 30]);
    for _ in 0..3 {
        run.tap(LEFT);
    }
    assert_eq!(columns_over(&mut run, 30), [1; 30]);
}

#[test]
fn presses_within_one_tick_act_in_the_order_made() {
    let mut run = practice("TT");
    run.tap(HARD_DROP);
    play(&mut run, &[LEFT]);
    assert_eq!(lowest_rows(&run, 1), ["...TTT...."], "it lands where its ghost was");
    assert_eq!(piece(&mut run).corner.x, 2, "and the next piece moves");

    let mut run = practice("TT");
    run.tap(LEFT);
    play(&mut run, &[HARD_DROP]);
    assert_eq!(lowest_rows(&run, 1), ["..TTT....."]);
}

#[test]
fn a_repeat_to_the_right_resumes_after_a_tap_of_left() {
    for ticks_held in [0, 4] {
        let mut run = practice("T");
        run.press(RIGHT);
        run.ticks(11);
        run.press(LEFT);
        run.ticks(ticks_held);
        run.release(LEFT);
        assert_eq!(columns_over(&mut run, 15), [&[4; 10][..], &[5, 5, 6, 6, 7]].concat());
    }
}

#[test]
fn a_soft_drop_lowers_a_row_at_once_and_then_every_two_ticks() {
    let mut run = marathon(&[("gravity", "false")]);
    run.press(SOFT_DROP);
    let rows = [(); 5].map(|()| {
        run.tick();
        piece(&mut run).lowest_row()
    });
    assert_eq!((rows, run.score().points), ([0, 0, 1, 1, 2], 3));
}

/// The kicks in another form: each facing has five offsets, and a turn tries their differences.
#[test]
fn every_turn_of_every_piece_tries_its_five_places_in_order() {
    const OFFSETS: [[(i32, i32); 5]; 4] = [
        [(0, 0); 5],
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0); 5],
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    ];
    const I_OFFSETS: [[(i32, i32); 5]; 4] = [
        [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
        [(0, 0), (1, 0), (1, 0), (1, -1), (1, 2)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, 1)],
        [(0, 0), (0, 0), (0, 0), (0, 2), (0, -1)],
    ];
    let facings = [Facing::Up, Facing::Right, Facing::Down, Facing::Left];
    for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::O) {
        let offsets = if kind == Kind::I { I_OFFSETS } else { OFFSETS };
        let offset = |facing: usize, place: usize| bevy_math::IVec2::from(offsets[facing][place]);
        for from in 0..4 {
            for (turn, to) in [(Turn::Clockwise, from + 1), (Turn::Anticlockwise, from + 3)] {
                let piece = Piece { kind, facing: facings[from], corner: ivec2(3, 8) };
                let expected = (0..5).map(|place| Piece {
                    kind,
                    facing: facings[to % 4],
                    corner: piece.corner + offset(from, place) - offset(to % 4, place),
                });
                let tried: Vec<_> = piece.turned(turn, &Grid::default()).collect();
                assert_eq!(tried, expected.collect::<Vec<_>>(), "{piece:?} {turn:?}");
            }
        }
    }
}

#[test]
fn the_long_piece_kicks_off_the_floor() {
    for (turn, column) in [(ROTATE_CW, "......I..."), (ROTATE_CCW, "...I......")] {
        let mut run = practice("I");
        play(&mut run, &[SOFT_DROP, turn, HARD_DROP]);
        assert_eq!(lowest_rows(&run, 4), [column; 4]);
    }
}

#[test]
fn the_long_piece_kicks_off_both_walls_whichever_way_it_turns() {
    for (side, row) in [(LEFT, "IIII......"), (RIGHT, "......IIII")] {
        for turns in [[ROTATE_CW, ROTATE_CW], [ROTATE_CW, ROTATE_CCW], [ROTATE_CCW, ROTATE_CCW]] {
            let mut run = practice("I");
            play(&mut run, &[&turns[..1], &[side; 6], &[turns[1], HARD_DROP]].concat());
            assert_eq!(lowest_rows(&run, 1), [row]);
        }
    }
}

#[test]
fn the_long_piece_kicks_down_into_a_covered_row_and_clears_it() {
    // Upright in column 4, it can lie down only by the last place that it tries: (2, 1).
    let mut run = practice("I");
    lay_out(&mut run, &["XXXX.XXXXX", "XXXX.XXXXX", "XXXX.XXXXX", "XXXX....XX"]);
    play(&mut run, &[ROTATE_CW, LEFT, SOFT_DROP, ROTATE_CW, HARD_DROP]);
    assert_eq!((tally(&run).lines, grid(&run).height()), (1, 3));
}

#[test]
fn a_turn_with_no_room_does_nothing_and_the_square_never_moves() {
    let mut run = practice("IO");
    lay_out(&mut run, &["XXXXX.XXX."; 8]);
    play(&mut run, &[ROTATE_CW, SOFT_DROP]);
    let stuck = piece(&mut run);
    play(&mut run, &[ROTATE_CW]);
    assert_eq!(piece(&mut run), stuck);
    play(&mut run, &[HARD_DROP, SOFT_DROP]);
    let bounds = piece(&mut run).bounds();
    for turn in [ROTATE_CW, ROTATE_CW, ROTATE_CW, ROTATE_CCW] {
        play(&mut run, &[turn]);
        assert_eq!(piece(&mut run).bounds(), bounds);
    }
}
