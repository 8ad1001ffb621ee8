//! The rules of one atom, and the odds of a round.

use glass_kit::{cue::Cue, prelude::*};

use crate::*;

const MIDDLE: Vec2 = vec2(360.0, 240.0);

/// A round with only these blues, at rest, in which nothing spins.
fn arranged(blues: &[Vec2]) -> Simulation {
    let options: [(_, &dyn Display); 3] =
        [("atoms", &blues.len()), ("blue_speed", &0), ("spin", &0)];
    let mut game = Simulation::new(&setup("classic", &options));
    for ((blue, ..), at) in named(&mut game, "TripleBlue").into_iter().zip(blues) {
        game.world_mut().get_mut::<Position>(blue).unwrap().0 = *at;
    }
    game
}

/// Runs until the round is over.
fn settle(game: &mut Simulation) {
    while game.score().outcome.is_none() {
        game.tick();
    }
}

#[test]
fn a_round_starts_with_180_drifting_blues_and_one_red_triple() {
    let mut game = Simulation::new(&Setup::new(&glass_atoms::game(&[])));
    let blues = named(&mut game, "TripleBlue");
    assert_eq!((blues.len(), named(&mut game, "TripleRed").len()), (180, 1));
    assert!(blues.iter().all(|(.., velocity)| (velocity.length() - 0.5).abs() < 1e-6));
    assert_eq!((count(&mut game, "blue"), count(&mut game, "red")), (180, 0));
    assert!(shows(&mut game, "Atoms: 180"));
}

#[test]
fn the_release_splits_and_only_once_a_round() {
    let mut game = arranged(&[]);
    game.press(SPLIT);
    game.ticks(5);
    assert_eq!(count(&mut game, "red"), 0);
    game.release(SPLIT);
    game.tick();
    assert_eq!(count(&mut game, "red"), 3);
    click(&mut game, MIDDLE);
    assert_eq!(count(&mut game, "red"), 3);
    settle(&mut game);
    click(&mut game, MIDDLE);
    assert_eq!(count(&mut game, "red"), 0);
}

#[test]
fn reds_start_along_the_triples_angle_where_the_pointer_was_at_the_release() {
    let mut game = Simulation::new(&setup("classic", &[("atoms", &0)]));
    game.ticks(9);
    game.point(vec2(100.0, 200.0));
    game.tap(SPLIT);
    game.point(vec2(600.0, 50.0));
    game.tick();
    let reds = named(&mut game, "Red");
    assert_eq!(reds.len(), 3);
    for (third, (_, at, velocity)) in reds.into_iter().enumerate() {
        let outward = Vec2::from_angle(0.5 + third as f32 * std::f32::consts::TAU / 3.0);
        assert!(at.abs_diff_eq(vec2(100.0, 200.0) + outward * 5.0, 1e-3), "{at}");
        assert!(velocity.abs_diff_eq(outward * 2.0, 1e-4), "{velocity}");
    }
    assert_eq!(named(&mut game, "TripleRed")[0].1, vec2(600.0, 50.0));
}

#[test]
fn a_red_dies_in_its_149th_tick() {
    let mut game = arranged(&[]);
    click(&mut game, MIDDLE);
    game.ticks(148);
    assert_eq!(count(&mut game, "red"), 3);
    game.tick();
    assert_eq!(count(&mut game, "red"), 0);
}

#[test]
fn an_atom_that_crosses_a_wall_is_put_back_touching_it() {
    let mut game = arranged(&[vec2(10.2, 469.9)]);
    let blue = named(&mut game, "TripleBlue")[0].0;
    game.world_mut().get_mut::<Velocity>(blue).unwrap().0 = vec2(-0.4, 0.3);
    game.tick();
    assert_eq!(named(&mut game, "TripleBlue"), [(blue, vec2(10.0, 470.0), vec2(0.4, -0.3))]);
}

#[test]
fn a_red_touches_from_its_second_tick_and_only_when_closer_than_15() {
    // In its second tick the first red is 7 to the right of the click.
    for (gap, blues_left) in [(15.0, 1), (14.99, 0), (0.0, 0)] {
        let mut game = arranged(&[MIDDLE + Vec2::X * (7.0 + gap)]);
        click(&mut game, MIDDLE);
        assert_eq!(count(&mut game, "blue"), 1);
        game.tick();
        assert_eq!(count(&mut game, "blue"), blues_left, "{gap} apart");
    }
}

#[test]
fn one_red_splits_only_the_older_of_two_blues() {
    let older = MIDDLE + vec2(20.0, 4.0);
    let younger = MIDDLE + vec2(18.0, 0.0);
    let mut game = arranged(&[older, younger]);
    click(&mut game, MIDDLE);
    game.tick();
    let left: Vec<_> = named(&mut game, "TripleBlue").iter().map(|blue| blue.1).collect();
    assert_eq!(left, [younger]);
}

#[test]
fn one_blue_uses_up_only_the_oldest_of_three_reds() {
    let mut game = arranged(&[MIDDLE]);
    click(&mut game, MIDDLE);
    game.tick();
    let reds = named(&mut game, "Red");
    let slowed: Vec<_> = reds.iter().filter(|red| red.2.length() < 1.99).collect();
    assert_eq!((reds.len(), slowed.len()), (5, 2));
    assert!(slowed.iter().all(|red| red.2.x < 0.0), "the oldest flew right");
}

#[test]
fn pops_come_one_a_tick_at_most_and_rise_with_the_chain() {
    let mut game = Simulation::new(&setup("classic", &[("atoms", &400)]));
    click(&mut game, MIDDLE);
    let mut pitches = Vec::new();
    while game.score().outcome.is_none() {
        let before = pitches.len();
        pitches.extend(game.cues().iter().filter_map(|cue| match cue {
            Cue::Play(note) if note.sound == Sound::Pop => Some(note.pitch),
            _ => None,
        }));
        assert!(pitches.len() <= before + 1);
        game.tick();
    }
    assert!(pitches.len() > 50 && pitches[pitches.len() - 1] >= 2.0 * pitches[0], "{pitches:?}");
}

#[test]
fn restart_gives_a_new_field_and_a_new_click_in_every_state() {
    for (ticks, state) in [(0, "Aiming"), (40, "Reacting"), (2000, "Over")] {
        let mut game = Simulation::new(&setup("classic", &[("atoms", &60)]));
        let first = named(&mut game, "TripleBlue");
        if ticks > 0 {
            click(&mut game, first[0].1);
            game.ticks(ticks);
        }
        assert_eq!(game.report()["state"], state);
        game.tap(RESTART);
        game.tick();
        assert_eq!((count(&mut game, "blue"), count(&mut game, "red")), (60, 0));
        assert_eq!(game.report()["state"], "Aiming");
        assert_eq!((game.score().points, game.score().outcome), (0, None));
        assert!(named(&mut game, "TripleBlue")[0].1.distance(first[0].1) > 1.0);
        click(&mut game, MIDDLE);
        assert_eq!(count(&mut game, "red"), 3);
    }
}

#[test]
fn a_click_in_the_middle_has_the_expected_odds() {
    const RUNS: usize = 2000;
    let setup = setup("classic", &[]);
    let (mut left, mut ticks): (Vec<_>, Vec<_>) = (0..RUNS as u64)
        .map(|seed| {
            let mut game = Simulation::new(&setup.clone().seeded(seed));
            game.ticks(59);
            click(&mut game, MIDDLE);
            settle(&mut game);
            let left = count(&mut game, "blue");
            assert_eq!(game.score().points, 180 - left);
            assert_eq!(game.score().outcome == Some(Outcome::Won), left == 0);
            (left, game.now() - 60)
        })
        .unzip();
    left.sort_unstable();
    ticks.sort_unstable();
    let cleared = left.iter().filter(|left| **left == 0).count() as f32 / RUNS as f32;
    let odds = (left[RUNS / 2], left[RUNS * 9 / 10], cleared, ticks[RUNS / 2]);
    println!("median left, 90th percentile, share cleared, median ticks: {odds:?}");
    assert!(matches!(odds, (3, 6..=8, 0.045..0.075, 516..=536)), "{odds:?}");
}

#[test]
fn the_autopilot_plays_round_after_round() {
    let mut game = Simulation::new(&setup("classic", &[]));
    let mut results = Vec::new();
    for _ in 0..4000 {
        let over = game.score().outcome.is_some();
        game.autopilot();
        game.tick();
        if !over && game.score().outcome.is_some() {
            results.push(game.score().points);
        }
    }
    assert!(results.iter().filter(|points| **points > 150).count() >= 4, "{results:?}");
}
