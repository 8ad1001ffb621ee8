use glass_invaders::march::{LEFT, RIGHT};
use glass_kit::prelude::*;

use super::{shows, start};

fn walker_and_camera(run: &mut Simulation) -> [i64; 2] {
    let report = run.report();
    ["walker", "camera"].map(|name| report[name]["x"].as_i64().unwrap())
}

#[test]
fn the_camera_waits_for_the_slack_and_stops_at_both_edges() {
    let mut run = start("scroll");
    assert_eq!(walker_and_camera(&mut run), [100, 0]);
    run.press(RIGHT);
    for (ticks, places) in [(75, [400, 0]), (1, [404, 4]), (639, [2960, 2560]), (200, [3200, 2560])]
    {
        run.ticks(ticks);
        assert_eq!(walker_and_camera(&mut run), places);
    }
    run.release(RIGHT);
    run.press(LEFT);
    for (ticks, places) in [(100, [2800, 2560]), (1, [2796, 2556]), (900, [0, 0])] {
        run.ticks(ticks);
        assert_eq!(walker_and_camera(&mut run), places);
    }
}

#[test]
fn it_shows_the_three_numbers_and_draws_about_a_fifth_of_the_world() {
    let mut run = start("scroll");
    run.press(RIGHT);
    run.ticks(300);
    assert!(["  1300", "−  900", "=  400"].iter().all(|number| shows(&mut run, number)));
    let report = run.report();
    assert_eq!(report["objects"], 60);
    assert!((11..=16).contains(&report["drawn"].as_u64().unwrap()));
    assert!(shows(&mut run, &format!("{} of 60 drawn", report["drawn"])));
}
