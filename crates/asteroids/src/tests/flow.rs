use std::collections::BTreeSet;

use super::*;
use crate::{
    THRUST,
    field::CENTRE,
    flow::{ARCADE, CLASSIC, Cause, WRECK_TICKS},
};

#[test]
fn real_input_reaches_every_transition() {
    for (mode, table) in [("classic", CLASSIC), ("arcade", ARCADE)] {
        let mut run = Simulation::new(&Setup::of_mode(&crate::game(), mode).unwrap());
        let mut taken = BTreeSet::new();
        let mut has_won = false;
        while taken.len() < table.rows().len() {
            assert!(run.now() < 60_000, "{mode} took only the rows {taken:?}");
            // The autopilot plays until it has won and gone on; then a reckless pilot takes over.
            if has_won {
                run.press(THRUST);
                run.tap(if run.now().is_multiple_of(200) { FIRE } else { crate::LEFT });
            } else {
                run.autopilot();
            }
            run.tick();
            taken.extend(run.changes().iter().map(|change| change.arrow));
            has_won = taken.iter().any(|row| table.rows()[*row].0 == Flow::Won);
        }
    }
}

#[test]
fn the_first_tick_reports_a_field_that_is_ready() {
    let report = Bench::ready("classic", 5, &[]).report();
    let expected = serde_json::json!({
        "tick": 1, "state": "GetReady", "score": 0, "checksum": report["checksum"],
        "ship": { "x": 640.0, "y": 360.0, "vx": 0.0, "vy": 0.0, "heading": 0.0 },
        "meteors": 10, "shots": 0, "lives": 3, "results": { "points": 0, "meteors": 0 },
    });
    assert_eq!(report, expected);
}

#[test]
fn everything_is_frozen_until_the_player_is_ready() {
    for mode in MODES {
        let mut bench = Bench::ready(mode, 2, &[]);
        let before = bench.all::<Serial>();
        for action in [THRUST, crate::LEFT, crate::HYPERSPACE] {
            bench.press(action);
        }
        bench.ticks(1200);
        assert_eq!(bench.all::<Serial>(), before);
        assert!(bench.shows("GET READY"));
    }
}

#[test]
fn a_key_held_from_before_does_not_launch() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.press(FIRE);
    bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO);
    bench.wait_for(Flow::GetReady, 200);
    bench.ticks(100);
    assert_eq!(bench.state(), Flow::GetReady);
    bench.release(FIRE);
    bench.tap_fire();
    assert_eq!(bench.state(), Flow::Playing);
}

#[test]
fn a_request_for_the_present_state_does_nothing() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO);
    bench.tick();
    bench.world_mut().write_message(Signal::<Flow>(Cause::ShipHit));
    bench.tick();
    assert_eq!((bench.state(), bench.lives(), bench.changes()), (Flow::Dead, 2, &[][..]));
}

#[test]
fn being_hit_wins_over_clearing_the_field() {
    for mode in MODES {
        let mut bench = Bench::playing(mode, 1, &[]);
        bench.remove::<Meteor>();
        bench.meteor(Meteor::Small, CENTRE + Vec2::X * 21.5, Vec2::NEG_X * 2.0);
        bench.tap_fire();
        assert_eq!((bench.state(), bench.meteors()), (Flow::Dead, vec![]));

        bench.wait_for(Flow::GetReady, 200);
        bench.tap_fire();
        bench.wait_for(Flow::Won, 1);
    }
}

#[test]
fn a_meteor_resting_on_the_wreck_costs_one_life() {
    for mode in MODES {
        let mut bench = Bench::quiet(mode, &[]);
        bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO);
        bench.meteor(Meteor::Medium, CENTRE, Vec2::ZERO);
        bench.wait_for(Flow::GetReady, 200);
        bench.tap_fire();
        bench.ticks(300);
        assert_eq!((bench.state(), bench.lives()), (Flow::Playing, 2), "{mode}");
    }
}

#[test]
fn a_new_ship_survives_its_first_second_over_1000_seeds() {
    for (mode, options) in [("classic", &[][..]), ("arcade", &[("wave", "20")][..])] {
        for seed in 0..1000 {
            let mut bench = Bench::playing(mode, seed, options);
            bench.ticks(60);
            assert_eq!(bench.state(), Flow::Playing, "the first ship of {mode} {seed}");

            // The worst case for the next: the quickest pieces there are, all over its place.
            let mut random = Random::new(seed);
            for _ in 0..8 {
                let velocity = random.direction() * 2.84;
                let then = CENTRE + random.direction() * random.between(0.0, 220.0);
                bench.meteor(Meteor::Small, then - velocity * WRECK_TICKS as f32, velocity);
            }
            bench.meteor(Meteor::Big, CENTRE, random.direction() * random.unit());
            bench.wait_for(Flow::GetReady, 200);
            bench.tap_fire();
            bench.ticks(60);
            assert_eq!(bench.state(), Flow::Playing, "the second ship of {mode} {seed}");
        }
    }
}

#[test]
fn mashing_fire_cannot_skip_an_ending_and_a_retry_starts_afresh() {
    for (banner, outcome) in [("VICTORY", Outcome::Won), ("GAME OVER", Outcome::Lost)] {
        let mut bench = Bench::quiet("classic", &[("lives", "1")]);
        bench.set_points(70);
        match outcome {
            Outcome::Won => bench.remove::<Meteor>(),
            Outcome::Lost => bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO),
        }
        bench.tick();
        let end = bench.state();
        for _ in 0..50 {
            bench.tap_fire();
            assert_eq!(bench.state(), end);
        }
        bench.ticks(600);
        assert!(bench.shows(banner));
        assert_eq!((bench.score().points, bench.score().outcome), (70, Some(outcome)));

        bench.tap_fire();
        assert_eq!(bench.state(), Flow::Loading);
        bench.wait_for(Flow::GetReady, 5);
        assert_eq!((bench.score(), bench.lives()), (Score::default(), 1));
        assert_eq!(bench.meteors(), [Meteor::Big; 10]);
    }
}

#[test]
fn a_stray_shot_cannot_change_a_final_score() {
    let mut bench = Bench::quiet("classic", &[("lives", "1")]);
    bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO);
    bench.shot(Side::Player, ASIDE + Vec2::X * 112.0, Vec2::NEG_X);
    bench.ticks(300);
    assert_eq!((bench.score().points, bench.score().outcome), (0, Some(Outcome::Lost)));
}
