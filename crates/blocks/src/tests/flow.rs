use super::*;
use crate::stray_drop::REST_TICKS;

#[test]
fn marathon_is_the_default_and_starts_by_itself_after_two_seconds() {
    let mut run = Simulation::new(&Setup::new(&game()));
    assert_eq!(run.setup().mode().name(), "marathon");
    play(&mut run, &[HARD_DROP]);
    assert_eq!(1 + until(&mut run, |run| flow(run) == Flow::Playing), 120);
    assert_eq!((tally(&run).landed, run.score()), (0, Score::default()));
}

#[test]
fn the_game_ends_when_a_new_piece_has_no_room() {
    let mut run = practice("IO");
    lay_out(&mut run, &[&["....X....."][..], &[".........."; 1], &["X........."; 20]].concat());
    play(&mut run, &[HARD_DROP]);
    assert_eq!((flow(&mut run), run.score().outcome), (Flow::GameOver, Some(Outcome::Lost)));
}

#[test]
fn the_game_ends_when_a_piece_locks_above_the_well_and_later_presses_do_nothing() {
    let mut run = practice("OO");
    lay_out(&mut run, &["XX........"; 20]);
    for tap in [LEFT, LEFT, LEFT, LEFT, HARD_DROP, RIGHT, HARD_DROP] {
        run.tap(tap);
    }
    run.tick();
    assert_eq!((flow(&mut run), tally(&run).landed), (Flow::GameOver, 1));
}

#[test]
fn a_mashed_drop_key_does_not_skip_the_end_and_a_later_press_starts_afresh() {
    let mut run = practice("T");
    play(&mut run, &[HOLD]);
    while flow(&mut run) == Flow::Playing {
        play(&mut run, &[HARD_DROP]);
    }
    for _ in 0..20 {
        run.ticks(12);
        play(&mut run, &[HARD_DROP]);
    }
    assert_eq!(flow(&mut run), Flow::GameOver);
    run.ticks(REST_TICKS);
    play(&mut run, &[HARD_DROP]);
    assert_eq!((flow(&mut run), run.score()), (Flow::Countdown, Score::default()));
    until(&mut run, |run| flow(run) == Flow::Playing);
    assert_eq!((grid(&run).height(), piece(&mut run).kind), (0, Kind::T));
    assert_eq!(part::<crate::dealer::Dealer>(&run).held, None);
}

#[test]
fn a_sprint_is_won_at_forty_rows_and_its_clock_counts_only_play() {
    let mut run = started(&setup("sprint", &[("queue", "IIIIIIIIII")]));
    assert_eq!(run.setup().mode().ranked_by(), Ranking::Fastest);
    for _ in 0..10 {
        assert_eq!(run.score().outcome, None);
        lay_out(&mut run, &["XXXXX.XXXX"; 4]);
        play(&mut run, &[ROTATE_CW, HARD_DROP]);
    }
    run.ticks(100);
    assert_eq!((flow(&mut run), tally(&run).lines), (Flow::Won, 40));
    assert_eq!((run.score().outcome, run.score().ticks), (Some(Outcome::Won), 20));
}
