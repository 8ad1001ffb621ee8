use super::*;

#[test]
fn the_autopilot_typically_clears_a_hundred_rows() {
    let cleared_a_hundred = |seed: &u64| {
        let mut run = Simulation::new(&setup("marathon", &[]).seeded(*seed));
        until(&mut run, |run| {
            run.autopilot();
            tally(run).lines >= 100 || run.score().outcome.is_some()
        });
        tally(&run).lines >= 100
    };
    let count = (0..20).filter(cleared_a_hundred).count();
    println!("100 rows with {count} of 20 seeds");
    assert!(count >= 18, "only {count} of 20");
}

#[test]
fn the_autopilot_finishes_a_round_of_each_mode_and_starts_another() {
    for (mode, option, outcome) in [
        ("sprint", ("rows", "40"), Outcome::Won),
        ("marathon", ("level", "20"), Outcome::Lost),
        ("rain", ("step_ticks", "1"), Outcome::Lost),
    ] {
        let mut run = Simulation::new(&setup(mode, &[option]));
        for awaited in [Some(outcome), None] {
            until(&mut run, |run| {
                run.autopilot();
                run.score().outcome == awaited
            });
        }
    }
}
