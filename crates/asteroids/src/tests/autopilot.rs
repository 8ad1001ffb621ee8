use glass_kit::{Skill, suite::spread};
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

/// Asserts that nearly all of 20 rounds are among `successes`, and prints the manual's figures.
fn assert_typical(goal: &str, successes: &[Bench]) {
    let mut times: Vec<_> = successes.iter().map(|bench| bench.now() / 60).collect();
    times.sort_unstable();
    assert!(times.len() >= 17, "only {} of 20", times.len());
    println!("{goal} with {} of 20 seeds, median {} s", times.len(), times[times.len() / 2]);
}

#[test]
fn the_autopilot_typically_clears_classic() {
    let rounds = (0..20).map(|seed| first_round("classic", seed, |_| false));
    let wins: Vec<_> = rounds.filter(|bench| bench.score().outcome == Some(Outcome::Won)).collect();
    assert_typical("the classic field", &wins);
    // Ten Big, thirty Medium and ninety Small.
    assert!(wins.iter().all(|bench| bench.score().points == 10_700));
}

#[test]
fn the_autopilot_typically_clears_three_arcade_waves() {
    let through = |bench: &Bench| bench.world().resource::<Wave>().number > 3;
    let rounds = (0..20).map(|seed| first_round("arcade", seed, through));
    assert_typical("three waves", &rounds.filter(through).collect::<Vec<_>>());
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

#[test]
#[ignore = "it takes a minute to measure the manual's figures"]
fn rounds_typically_last_longer_with_more_skill() {
    let setup = Setup::of_mode(&crate::game(), "arcade").unwrap();
    let spreads = Skill::ALL.map(|skill| spread(&setup, skill, 20, 1800));
    println!("asteroids arcade: {}", spreads.each_ref().map(ToString::to_string).join(" | "));
    let [novice, regular, expert] = spreads.map(|spread| spread.percentile(50));
    assert!(60 < novice && novice < regular && regular < expert);
}
