use super::*;

/// Brings the piece into place on this board, and gives what a hard drop then earns.
fn earned(run: &mut Simulation, board: &[&str], moves: &[Action]) -> u64 {
    lay_out(run, board);
    play(run, moves);
    let before = run.score().points;
    play(run, &[HARD_DROP]);
    run.score().points - before
}

/// Clears this many rows with an upright I, and leaves one block over.
fn clear(run: &mut Simulation, rows: usize) -> u64 {
    let board = [vec!["X........."], vec!["XXXXX.XXXX"; rows]].concat();
    earned(run, &board, &[ROTATE_CW, SOFT_DROP])
}

const DOUBLE_SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
const INTO_THE_SLOT: [Action; 3] = [ROTATE_CW, SOFT_DROP, ROTATE_CW];

#[test]
fn clears_earn_100_300_500_and_800_times_the_level() {
    for level in [1, 7] {
        for (rows, points) in [0, 100, 300, 500, 800].into_iter().enumerate() {
            let mut run = practice("I");
            run.retune("level", level).unwrap();
            assert_eq!(clear(&mut run, rows), points * level);
            assert_eq!(run.report()["lines"], rows);
        }
    }
}

#[test]
fn drops_earn_1_and_2_a_row_at_any_level() {
    let mut run = practice("II");
    run.retune("level", 5).unwrap();
    play(&mut run, &[HARD_DROP]);
    assert_eq!(run.score().points, 40);
    play(&mut run, &[SOFT_DROP]);
    assert_eq!(run.score().points, 40 + 19);
}

#[test]
fn rows_above_a_clear_come_down_in_order() {
    let mut run = practice("I");
    let board = ["X.........", "XXXXX.XXXX", ".XXXX.XXXX", "XXXXX.XXXX", "XX.XX.XXXX"];
    assert_eq!(earned(&mut run, &board, &[ROTATE_CW, SOFT_DROP]), 300);
    assert_eq!(lowest_rows(&run, 4), ["..........", "O.........", ".OOOOIOOOO", "OO.OOIOOOO"]);
}

#[test]
fn a_spin_still_counts_after_a_hard_drop_of_zero_rows() {
    for (board, points) in [
        (["XXXX......", "XXX...XXX.", "XXXX.XXXX."], 400),
        (["XXXX......", "XXX...XXX.", "XXXX.XXXXX"], 800),
        (DOUBLE_SLOT, 1200),
    ] {
        assert_eq!(earned(&mut practice("T"), &board, &INTO_THE_SLOT), points);
    }
}

#[test]
fn a_t_spin_triple_earns_1600() {
    let mut run = practice("T");
    let board = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X.XXXXXXXX"];
    assert_eq!(earned(&mut run, &board, &[SOFT_DROP, LEFT, LEFT, ROTATE_CW]), 1600);
    assert_eq!(lowest_rows(&run, 3), ["..........", "OO........", "O........."]);
}

#[test]
fn minis_earn_100_200_and_400() {
    let by_the_wall = [SOFT_DROP, LEFT, LEFT, LEFT, ROTATE_CW];
    assert_eq!(earned(&mut practice("T"), &[".XXXXXXXX."], &by_the_wall), 100);
    assert_eq!(earned(&mut practice("T"), &[".XXXXXXXXX"], &by_the_wall), 200);
    let board = ["XX........", "..........", "X.........", "X..XXXXXXX", "X.XXXXXXXX"];
    let moves = [ROTATE_CW, ROTATE_CW, SOFT_DROP, LEFT, LEFT, LEFT, ROTATE_CCW];
    assert_eq!(earned(&mut practice("T"), &board, &moves), 400);
}

#[test]
fn the_last_kick_makes_a_full_spin_of_a_mini() {
    let board = ["XX........", "X.........", "X.XXXXXXXX", "X..XXXXXXX", "X..XXXXXXX"];
    assert_eq!(earned(&mut practice("T"), &board, &[SOFT_DROP, LEFT, LEFT, ROTATE_CW]), 1200);
}

#[test]
fn it_is_no_spin_with_two_corners_or_when_the_piece_moved_after_its_turn() {
    let open_slot = ["X.........", "XXX...XXXX", "XXXX.XXXXX"];
    assert_eq!(earned(&mut practice("T"), &open_slot, &INTO_THE_SLOT), 300);
    // It ends with three corners filled, but fell there.
    assert_eq!(earned(&mut practice("T"), &DOUBLE_SLOT, &[ROTATE_CW, SOFT_DROP]), 100);
}

#[test]
fn hard_clears_back_to_back_earn_half_as_much_again_until_an_easy_one() {
    let mut run = practice("IIITIII");
    assert_eq!([4, 0, 4].map(|rows| clear(&mut run, rows)), [800, 0, 1200]);
    assert_eq!(earned(&mut run, &DOUBLE_SLOT, &INTO_THE_SLOT), 1800 + 50);
    // Ten rows have gone, so this is level 2.
    assert_eq!([1, 0, 4].map(|rows| clear(&mut run, rows)), [2 * (100 + 100), 0, 2 * 800]);
}

#[test]
fn a_combo_adds_50_for_each_clear_before_it_until_a_piece_clears_nothing() {
    let mut run = practice("IIIII");
    assert_eq!([1, 1, 1, 0, 1].map(|rows| clear(&mut run, rows)), [100, 150, 200, 0, 100]);
}

#[test]
fn an_all_clear_earns_800_1200_1800_or_2000_more_times_the_level_and_is_named() {
    let clears: [(_, &[_], &[_], _); 4] = [
        ("I", &["XXX....XXX"], &[SOFT_DROP], 100 + 800),
        ("O", &["XXXX..XXXX"; 2], &[SOFT_DROP], 300 + 1200),
        ("J", &["XXXX..XXXX", "XXXX.XXXXX", "XXXX.XXXXX"], &[ROTATE_CW, SOFT_DROP], 500 + 1800),
        ("I", &["XXXXX.XXXX"; 4], &[ROTATE_CW, SOFT_DROP], 800 + 2000),
    ];
    for (queue, board, moves, points) in clears {
        let mut run = practice(queue);
        run.retune("level", 3).unwrap();
        assert_eq!(earned(&mut run, board, moves), 3 * points);
        assert!(run.picture().texts().any(|(text, ..)| text == "ALL CLEAR"));
    }
}
