use glass_kit::{Skill, suite::spread};

use super::*;
use crate::wave::Wave;

#[test]
fn the_autopilot_typically_clears_a_wave() {
    let ticks_for_a_wave = |seed| {
        let mut run = Simulation::new(&Setup::new(&game()).seeded(seed));
        let ticks = until(&mut run, |run| {
            run.autopilot();
            run.world().resource::<Wave>().number == 2 || run.score().outcome.is_some()
        });
        run.score().outcome.is_none().then_some(ticks)
    };
    let mut times: Vec<_> = (0..20).filter_map(ticks_for_a_wave).collect();
    times.sort_unstable();
    assert!(times.len() >= 18, "only {} of 20", times.len());
    println!("a wave with {} of 20 seeds, median {} s", times.len(), times[times.len() / 2] / 60);
}

#[test]
fn the_autopilot_starts_again_when_it_has_lost() {
    let mut run = started(&[("lives", 1)]);
    until(&mut run, |run| state::<Flow>(run) == Flow::GameOver);
    until(&mut run, |run| {
        run.autopilot();
        state::<Flow>(run) == Flow::InGame
    });
    assert_eq!(run.score(), Score::default());
}

#[test]
#[ignore = "it takes a minute to measure the manual's figures"]
fn rounds_typically_last_longer_with_more_skill() {
    let spreads = Skill::ALL.map(|skill| spread(&Setup::new(&game()), skill, 20, 1800));
    println!("invaders: {}", spreads.each_ref().map(ToString::to_string).join(" | "));
    let [novice, regular, expert] = spreads.map(|spread| spread.percentile(50));
    assert!(30 < novice && novice < regular && regular < expert);
}

#[test]
fn a_novice_loses_in_the_time_that_an_expert_outlasts() {
    let [novice, _, expert] = Skill::ALL.map(|skill| spread(&Setup::new(&game()), skill, 5, 200));
    assert!(novice.percentile(50) < 200 && expert.percentile(10) == 200, "{novice} | {expert}");
}
