use glass_kit::{Skill, suite::spread};

use super::*;

#[test]
fn the_autopilot_typically_clears_a_hundred_rows() {
    let ticks_for_a_hundred = |seed| {
        let mut run = Simulation::new(&setup("marathon", &[]).seeded(seed));
        let ticks = until(&mut run, |run| {
            run.autopilot();
            tally(run).lines >= 100 || run.score().outcome.is_some()
        });
        (tally(&run).lines >= 100).then_some(ticks)
    };
    let mut times: Vec<_> = (0..20).filter_map(ticks_for_a_hundred).collect();
    times.sort_unstable();
    assert!(times.len() >= 18, "only {} of 20", times.len());
    println!("100 rows with {} of 20 seeds, median {} s", times.len(), times[times.len() / 2] / 60);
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

#[test]
#[ignore = "it takes a minute to measure the manual's figures"]
fn with_more_skill_a_race_is_typically_quicker() {
    for mode in ["marathon", "sprint", "dig"] {
        let spreads = Skill::ALL.map(|skill| spread(&setup(mode, &[]), skill, 20, 1800));
        println!("blocks {mode}: {}", spreads.each_ref().map(ToString::to_string).join(" | "));
        let [novice, _, expert] = &spreads;
        if mode == "sprint" || mode == "dig" {
            assert!(expert.won() >= 18 && expert.percentile(50) < novice.percentile(50), "{mode}");
        }
    }
}
