use glass_kit::prelude::*;

use super::{setup, shows};

const CYCLE: [&str; 4] = ["MoveRight", "MoveRightDown", "MoveLeft", "MoveLeftDown"];

/// The run after a minute, and the states that it went through.
fn march(looping: bool) -> (Simulation, Vec<String>) {
    let mut run = Simulation::new(&setup("march").with("looping", looping).unwrap());
    let mut states = Vec::new();
    for _ in 0..3600 {
        states.push(run.report()["fleet"]["state"].as_str().unwrap().to_owned());
        run.tick();
    }
    states.dedup();
    (run, states)
}

#[test]
fn a_looping_fleet_goes_round_its_four_states() {
    let (_, states) = march(true);
    assert!(states.len() > 2 * CYCLE.len());
    assert!(states.iter().zip(CYCLE.iter().cycle()).all(|(a, b)| a == b), "{states:?}");
}

#[test]
fn a_finite_fleet_stays_in_its_last_state_and_leaves_the_field() {
    let (mut run, states) = march(false);
    assert_eq!(states, CYCLE);
    let fleet = &run.report()["fleet"];
    assert!(fleet["x"].is_number());
    assert!(fleet["y"].as_f64().unwrap() > f64::from(glass_invaders::march::FIELD.y));
    assert!(run.machines()[0].chart.is_final(3) && shows(&mut run, "it is final"));
}
