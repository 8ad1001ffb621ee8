use super::*;
use crate::rain::{RESTART, Raindrop};

fn block(run: &mut Simulation) -> bevy_math::IVec2 {
    let world = run.world_mut();
    world.query::<&Raindrop>().single(world).unwrap().cell
}

fn rained_out(seed: u64, step_ticks: &str) -> Simulation {
    let mut run = Simulation::new(&setup("rain", &[("step_ticks", step_ticks)]).seeded(seed));
    until(&mut run, |run| run.score().outcome.is_some());
    run
}

#[test]
fn a_block_steps_every_six_ticks_and_lands_in_the_last_row() {
    let mut run = Simulation::new(&setup("rain", &[]));
    let x = block(&mut run).x;
    for tick in 1..19 * 6 {
        run.tick();
        assert_eq!(block(&mut run), ivec2(x, tick / 6));
    }
    assert_eq!(run.report()["landed"], 0);
    run.tick();
    let report = run.report();
    assert_eq!((&report["landed"], &report["lines"]), (&1.into(), &0.into()));
    assert_eq!(report["cells"][19].as_str().unwrap().find('#'), Some(x as usize));
    assert_eq!(block(&mut run).y, 0);
}

#[test]
fn rain_ends_after_the_expected_number_of_blocks_with_row_0_empty() {
    const RUNS: u32 = 300;
    let landed: Vec<_> = (0..RUNS)
        .map(|seed| {
            let mut run = rained_out(seed.into(), "1");
            let last = block(&mut run);
            assert_eq!(grid(&run).text()[0], "..........");
            assert!(last.y == 0 && !grid(&run).is_free(last.with_y(1)));
            assert_eq!(grid(&run).blocks().count() as u32, tally(&run).landed);
            f64::from(tally(&run).landed)
        })
        .collect();
    let mean = landed.iter().sum::<f64>() / f64::from(RUNS);
    let squares: f64 = landed.iter().map(|count| (count - mean) * (count - mean)).sum();
    let deviation = (squares / f64::from(RUNS - 1)).sqrt();
    println!("mean {mean:.1}, standard deviation {deviation:.1}");
    // Three standard errors each.
    assert!((mean - 136.2).abs() < 2.8, "mean {mean}");
    assert!((deviation - 16.1).abs() < 2.0, "deviation {deviation}");
}

#[test]
fn the_pace_does_not_change_where_blocks_land() {
    assert_eq!(grid(&rained_out(3, "1")).text(), grid(&rained_out(3, "6")).text());
}

#[test]
fn the_end_stays_until_a_restart_which_also_works_in_mid_round() {
    let mut run = rained_out(0, "1");
    let landed = tally(&run).landed;
    run.ticks(600);
    assert_eq!((run.report()["state"].as_str(), tally(&run).landed), (Some("GameOver"), landed));
    for _ in 0..2 {
        play(&mut run, &[RESTART]);
        assert_eq!(run.report()["state"], "Playing");
        assert_eq!((grid(&run).height(), block(&mut run).y, run.score()), (0, 0, Score::default()));
        run.ticks(100);
        assert!(tally(&run).landed > 0);
    }
}
