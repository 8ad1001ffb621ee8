use super::*;
use crate::dealer::Dealer;

fn deal(run: &mut Simulation, count: usize) -> String {
    let next = |_| {
        let letter = piece(run).kind.letter();
        lay_out(run, &[]);
        play(run, &[HARD_DROP]);
        letter
    };
    (0..count).map(next).collect()
}

#[test]
fn the_queue_comes_first_and_then_bags_of_all_seven() {
    let mut run = practice("TtIO");
    assert_eq!(deal(&mut run, 4), "TTIO");
    let bags: Vec<_> = (0..20).map(|_| deal(&mut run, 7)).collect();
    for bag in &bags {
        assert!("IOTSZJL".chars().all(|letter| bag.contains(letter)), "{bag}");
    }
    assert_ne!(bags[0], bags[1]);
}

#[test]
fn the_five_previews_are_the_next_five_pieces() {
    let mut run = practice("");
    for _ in 0..7 {
        let shown: String = part::<Dealer>(&run).previews().map(Kind::letter).collect();
        assert_eq!(deal(&mut run, 6)[1..], shown);
    }
}

#[test]
fn a_bad_queue_is_refused_with_its_cause() {
    let refusal =
        |queue: &str| setup("marathon", &[]).with("queue", queue).unwrap_err().to_string();
    assert!(refusal("TIX").contains("'X' at place 3 is not a piece; valid: I, O, T, S, Z, J, L"));
    assert!(refusal(&"T".repeat(1001)).contains("up to 1000"));
    assert_eq!(deal(&mut practice(&"T".repeat(1000)), 1000), "T".repeat(1000));
}

#[test]
fn a_piece_appears_flat_side_down_just_above_row_0() {
    for (letter, landed) in [
        ("I", ["..........", "...IIII..."]),
        ("O", ["....OO....", "....OO...."]),
        ("T", ["....T.....", "...TTT...."]),
        ("S", ["....SS....", "...SS....."]),
        ("Z", ["...ZZ.....", "....ZZ...."]),
        ("J", ["...J......", "...JJJ...."]),
        ("L", [".....L....", "...LLL...."]),
    ] {
        let mut run = practice(letter);
        assert_eq!(piece(&mut run).lowest_row(), -1);
        play(&mut run, &[HARD_DROP]);
        assert_eq!(lowest_rows(&run, 2), landed);
    }
}

#[test]
fn the_hold_trades_once_between_locks_and_gives_a_piece_back_unturned() {
    let mut run = practice("TIO");
    play(&mut run, &[ROTATE_CW, LEFT, HOLD]);
    assert_eq!(piece(&mut run), Piece::new(Kind::I));
    play(&mut run, &[HOLD]);
    assert_eq!(piece(&mut run).kind, Kind::I);
    play(&mut run, &[HARD_DROP, HOLD]);
    assert_eq!(piece(&mut run), Piece::new(Kind::T));
    assert_eq!(part::<Dealer>(&run).held, Some(Kind::O));
}

#[test]
fn the_hold_is_refused_when_the_other_piece_has_no_room() {
    let mut run = practice("OI");
    lay_out(&mut run, &["...X......"; 21]);
    play(&mut run, &[HOLD]);
    assert_eq!((flow(&mut run), piece(&mut run).kind), (Flow::Playing, Kind::O));
}
