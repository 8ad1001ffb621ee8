use super::*;
use crate::wave::Wave;

#[test]
fn the_autopilot_typically_clears_a_wave() {
    let clears_a_wave = |seed: &u64| {
        let mut run = Simulation::new(&Setup::new(&game()).seeded(*seed));
        until(&mut run, |run| {
            run.autopilot();
            run.world().resource::<Wave>().number == 2 || run.score().outcome.is_some()
        });
        run.score().outcome.is_none()
    };
    let count = (0..20).filter(clears_a_wave).count();
    println!("a wave cleared with {count} of 20 seeds");
    assert!(count >= 18, "only {count} of 20");
}

#[test]
fn the_autopilot_starts_again_when_it_has_lost() {
    let mut run = started(&[("wave", 11), ("lives", 1), ("bombs", 12)]);
    run.retune("bomb_speed", 3).unwrap();
    for awaited in [Flow::GameOver, Flow::InGame] {
        until(&mut run, |run| {
            run.autopilot();
            state::<Flow>(run) == awaited
        });
    }
}
