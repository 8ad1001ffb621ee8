use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{field::Field, wave::Wave};

/// The autopilot's first round, played until it ends or `done`.
fn first_round(mode: &str, seed: u64, done: impl Fn(&Bench) -> bool) -> Bench {
    let mut bench = Bench::ready(mode, seed, &[]);
    while bench.score().outcome.is_none() && !done(&bench) {
        assert!(bench.now() < 36_000, "{mode} {seed} has stalled");
        bench.autopilot();
        bench.tick();
    }
    bench
}

#[test]
fn the_autopilot_typically_clears_classic() {
    let rounds = (0..20).map(|seed| first_round("classic", seed, |_| false).score());
    let wins: Vec<_> = rounds.filter(|score| score.outcome == Some(Outcome::Won)).collect();
    println!("cleared {} of 20", wins.len());
    assert!(wins.len() >= 17);
    // Ten Big, thirty Medium and ninety Small.
    assert!(wins.iter().all(|score| score.points == 10_700));
}

#[test]
fn the_autopilot_typically_clears_three_arcade_waves() {
    let through = |bench: &Bench| bench.world().resource::<Wave>().number > 3;
    let wins = (0..20).filter(|seed| through(&first_round("arcade", *seed, through))).count();
    println!("cleared three waves in {wins} of 20");
    assert!(wins >= 17);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn everything_stays_in_the_field_at_the_ends_of_the_options_ranges(
        mode in prop::sample::select(&MODES[..]),
        seed in 0..1000_u64,
        ends: [bool; 6],
    ) {
        let ranges = [
            ("thrust", ["0.01", "0.5"]),
            ("top_speed", ["1", "12"]),
            ("turn_rate", ["0.01", "0.2"]),
            ("friction", ["0.9", "1"]),
            ("reload", ["4", "120"]),
            ("shot_speed", ["4", "40"]),
        ];
        let options: Vec<_> =
            ranges.iter().zip(ends).map(|((name, range), end)| (*name, range[usize::from(end)])).collect();
        let mut bench = Bench::ready(mode, seed, &options);
        let bounds = bench.world().resource::<Field>().bounds();
        for _ in 0..1500 {
            bench.autopilot();
            bench.tick();
            for (at, velocity) in bench.all::<Serial>() {
                prop_assert!(bounds.contains(at) && velocity.is_finite(), "{at} {velocity}");
            }
        }
    }
}
