//! Modes `ultra` and `dig`, and the splits of the timed modes.

use super::*;
use crate::{figures::split_marks, goal::Goal};

fn holes(run: &Simulation) -> Vec<usize> {
    let rubble = grid(run).text().into_iter().filter(|row| row.contains('#'));
    rubble.map(|row| row.find(|cell| cell != '#').unwrap()).collect()
}

#[test]
fn ultra_ends_after_7200_ticks_of_play() {
    let mut run = started(&setup("ultra", &[("gravity", "false")]));
    play(&mut run, &[HARD_DROP]);
    assert_eq!(1 + until(&mut run, |run| run.score().outcome.is_some()), 7200);
    assert_eq!((run.score().outcome, run.score().points), (Some(Outcome::Won), 40));
}

#[test]
fn dig_shows_nine_rows_each_with_one_hole_that_is_not_over_the_last() {
    for seed in 0..50 {
        let run = Simulation::new(&setup("dig", &[]).seeded(seed));
        assert_eq!(grid(&run).blocks().count(), 81);
        let holes = holes(&run);
        assert!(holes.len() == 9 && holes.windows(2).all(|pair| pair[0] != pair[1]), "{holes:?}");
    }
}

#[test]
fn rubble_rises_as_it_is_cleared_and_the_eighteenth_row_wins() {
    let mut run = started(&setup("dig", &[]).seeded(1));
    until(&mut run, |run| {
        let dug = run.report()["results"]["rubble"].as_u64().unwrap() as usize;
        assert_eq!(holes(run).len(), (18 - dug).min(9));
        assert_eq!(run.score().outcome, (dug == 18).then_some(Outcome::Won));
        run.autopilot();
        dug == 18
    });
}

#[test]
fn a_split_is_the_time_at_its_mark_and_is_shown_against_the_best() {
    let mut run = started(&setup("sprint", &[]));
    let ticks = until(&mut run, |run| {
        run.autopilot();
        tally(run).lines >= 10
    });
    assert_eq!(run.report()["results"]["at_10"], ticks);
    assert!(run.report()["results"]["at_20"].is_null());

    let [(_, at_10), (_, at_20), _] = split_marks(Goal::Rows) else { unreachable!() };
    let mut canvas = run.blank();
    canvas.tell_best(&[(*at_10, u64::from(ticks) + 90), (*at_20, 3600)]);
    run.draw(&mut canvas);
    for words in ["-1.50", "1:00.00"] {
        assert!(canvas.texts().any(|(text, ..)| text == words), "{words}");
    }
}
