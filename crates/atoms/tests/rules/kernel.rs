//! Every path through the kernel gives, bit for bit, what testing every pair gives.

use glass_kit::prelude::*;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    model::{self, Atom, BroadPhase, Model},
    *,
};

fn all_pairs(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    let mut contacts = Vec::new();
    for (b, blue) in blues.iter().enumerate() {
        for (r, red) in reds.iter().enumerate() {
            if blue.at.distance_squared(red.at) < reach * reach {
                contacts.push((b, r));
            }
        }
    }
    contacts
}

/// The same for a field that is too large for that: the reds that are near enough from left to right.
fn all_pairs_in_a_column(blues: &mut [Atom], reds: &mut [Atom], reach: f32) -> Vec<(usize, usize)> {
    let mut columns = vec![Vec::new(); 1 << 12];
    let column = |x: f32| (x / reach) as usize;
    for (r, red) in reds.iter().enumerate() {
        for near in &mut columns[column(red.at.x - reach)..=column(red.at.x + reach)] {
            near.push((r, red.at));
        }
    }
    let mut contacts = Vec::new();
    for (b, blue) in blues.iter().enumerate() {
        let near = columns[column(blue.at.x)].iter();
        let touching = near.filter(|(_, red)| blue.at.distance_squared(*red) < reach * reach);
        contacts.extend(touching.map(|(r, _)| (b, *r)));
    }
    contacts
}

fn run_beside_all_pairs(setups: &[Setup], ticks: u32, click_at: Vec2) -> u64 {
    run_beside(all_pairs, setups, ticks, click_at)
}

/// Runs the model beside a game for each setup, and returns how many blues split.
fn run_beside(broad_phase: BroadPhase, setups: &[Setup], ticks: u32, click_at: Vec2) -> u64 {
    let mut model = Model::new(&setups[0]);
    let mut games: Vec<_> = setups.iter().map(Simulation::new).collect();
    for tick in 1..=ticks {
        model.tick(broad_phase, (tick == 3).then_some(click_at));
        // A wrong contact changes the field for good, so not every tick needs a look.
        let expected = (tick % 8 == 0 || tick == ticks).then(|| model.bodies());
        for game in &mut games {
            match tick {
                3 => click(game, click_at),
                _ => game.tick(),
            }
            if let Some(expected) = &expected {
                assert!(model::bodies(game) == *expected, "tick {tick} of {:?}", game.setup());
            }
        }
    }
    games[0].score().points
}

fn each_path(setup: &Setup, threads: &[u32]) -> Vec<Setup> {
    let path = |simd: bool, threads| setup.clone().with("simd", simd)?.with("threads", threads);
    [true, false].iter().flat_map(|simd| threads.iter().map(|n| path(*simd, n).unwrap())).collect()
}

prop_compose! {
    fn any_physics()(
        blue_speed in 0.0..4.0f32,
        red_speed in 0.2..8.0f32,
        friction in 0.8..0.999f32,
        stop_speed in 0.01..1.0f32,
        spin in 0.0..0.5f32,
        triple_radius in 2.0..30.0f32,
        red_radius in 1.0..15.0f32,
    ) -> [(&'static str, f32); 7] {
        [
            ("blue_speed", blue_speed),
            ("red_speed", red_speed),
            ("friction", friction),
            ("stop_speed", stop_speed),
            ("spin", spin),
            ("triple_radius", triple_radius),
            ("red_radius", red_radius),
        ]
    }
}

fn under(physics: [(&str, f32); 7], setup: Setup) -> Setup {
    physics.into_iter().fold(setup, |setup, (name, value)| setup.with(name, value).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_broad_phase_equals_all_pairs_under_any_physics(
        seed: u32,
        atoms in 0..1500u32,
        sparks in 0..60u32,
        physics in any_physics(),
        (x, y) in (-50..2000, -50..1400),
    ) {
        let setup = setup("sandbox", &[("atoms", &atoms), ("sparks", &sparks)]).seeded(seed.into());
        run_beside_all_pairs(&each_path(&under(physics, setup), &[1]), 360, vec2(x as f32, y as f32));
    }

    #[test]
    fn the_broad_phase_equals_all_pairs_however_crowded(
        seed: u32,
        atoms in 0..2000u32,
        physics in any_physics(),
        (x, y) in (-50..770, -50..530),
    ) {
        let setup = setup("classic", &[("atoms", &atoms)]).seeded(seed.into());
        run_beside_all_pairs(&[under(physics, setup)], 80, vec2(x as f32, y as f32));
    }
}

#[test]
fn a_storm_equals_all_pairs_on_every_path_and_thread_count() {
    let storm = setup("sandbox", &[("atoms", &6000), ("sparks", &12)]);
    let split = run_beside_all_pairs(&each_path(&storm, &[1, 2, 3, 16]), 250, vec2(9.0, 9.0));
    assert!(split > 1000, "only {split} split");
}

/// It has two bands. Blues that drift are filed anew as it goes on, and those that stand still are
/// filed by their own band alone.
#[test]
fn a_storm_of_several_bands_equals_all_pairs() {
    for (blue_speed, sparks, ticks) in [(0.5, 40, 400), (0.0, 1500, 100)] {
        let storm = setup(
            "sandbox",
            &[("atoms", &240_000), ("sparks", &sparks), ("blue_speed", &blue_speed)],
        );
        let split = run_beside(all_pairs_in_a_column, &each_path(&storm, &[2]), ticks, Vec2::ZERO);
        assert!(split > 10_000, "only {split} split");
    }
}

#[test]
fn a_lone_fire_in_a_large_field_equals_all_pairs() {
    let calm = setup("sandbox", &[("atoms", &30_000)]).seeded(2);
    let split = run_beside_all_pairs(&each_path(&calm, &[1, 2]), 250, vec2(7000.0, 3000.0));
    assert!(split > 50, "only {split} split");
}

#[test]
fn a_large_storm_has_one_checksum_on_every_path_and_thread_count() {
    let storm = setup("sandbox", &[("atoms", &200_000), ("sparks", &1000)]);
    let checksums = each_path(&storm, &[0, 1, 5]).into_iter().map(|setup| {
        let mut game = Simulation::new(&setup);
        game.ticks(150);
        assert!(count(&mut game, "red") > 40_000);
        game.checksum()
    });
    let checksums: Vec<_> = checksums.collect();
    assert!(checksums.iter().all(|sum| *sum == checksums[0]), "{checksums:?}");
}

#[test]
fn the_checksum_notices_one_bit_of_one_atom() {
    for name in ["TripleBlue", "Red", "TripleRed"] {
        let mut game = Simulation::new(&setup("classic", &[]));
        click(&mut game, vec2(100.0, 100.0));
        let before = game.checksum();
        let atom = named(&mut game, name)[0].0;
        let mut at = game.world_mut().get_mut::<Position>(atom).unwrap();
        at.y = at.y.next_up();
        assert_ne!(game.checksum(), before, "{name}");
    }
}
