use std::f32::consts::{PI, TAU};

use super::*;
use crate::{HYPERSPACE, LEFT, RIGHT, THRUST, field::CENTRE, shot::Shot};

#[test]
fn the_ship_follows_the_reference_flight() {
    let mut bench = Bench::playing("classic", 3, &[("invulnerable", "true")]);
    let rows: Vec<_> = include_str!("ship.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 1200);
    for row in rows {
        let cells: Vec<Option<f32>> = row.split(',').map(|cell| cell.parse().ok()).collect();
        let pair = |first: usize| Some(vec2(cells[first]?, cells[first + 1]?));
        for (action, cell) in [THRUST, LEFT, RIGHT, FIRE].into_iter().zip(&cells[1..]) {
            match (bench.input().held(action), *cell == Some(1.0)) {
                (false, true) => bench.press(action),
                (true, false) => bench.release(action),
                _ => {}
            }
        }
        bench.tick();

        let report = bench.report();
        let field = |name: &str| report["ship"][name].as_f64().unwrap() as f32;
        assert!(vec2(field("x"), field("y")).abs_diff_eq(pair(5).unwrap(), 0.25), "{row}");
        assert!(vec2(field("vx"), field("vy")).abs_diff_eq(pair(7).unwrap(), 0.005), "{row}");
        let error = ops::rem_euclid(field("heading") - cells[9].unwrap() + PI, TAU) - PI;
        assert!(error.abs() < 0.001, "{row}");

        let requests = bench.world().resource::<Messages<AddShot>>();
        let fired: Vec<_> = requests.iter_current_update_messages().collect();
        match (fired.as_slice(), pair(10)) {
            ([], None) => {}
            ([shot], Some(velocity)) => {
                assert!(shot.velocity.abs_diff_eq(velocity, 0.005), "{row}")
            }
            _ => panic!("{fired:?} at {row}"),
        }
    }
}

#[test]
fn a_tap_within_one_tick_fires_one_shot_by_message() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.tap_fire();
    assert!(bench.messages().iter().any(|message| message.text.starts_with("AddShot")));
    assert!(bench.heard(Sound::Laser).is_some());
    bench.ticks(30);
    assert_eq!(bench.report()["shots"], 1);
}

#[test]
fn a_classic_shot_ends_at_the_edge_of_the_field() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.tap_fire();
    bench.ticks(71);
    assert_eq!(bench.all::<Shot>(), [(vec2(1360.0, 360.0), vec2(10.0, 0.0))]);
    bench.tick();
    assert_eq!(bench.all::<Shot>(), []);
}

#[test]
fn a_shot_that_stands_still_ends_too() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.shot(Side::Player, CENTRE, Vec2::ZERO);
    bench.ticks(301);
    assert_eq!(bench.all::<Shot>(), []);
}

#[test]
fn the_engine_sounds_only_while_it_thrusts() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.press(THRUST);
    bench.ticks(5);
    assert!(bench.heard(Sound::Thrust).is_some());
    bench.release(THRUST);
    bench.tick();
    assert!(bench.heard(Sound::Thrust).is_none());
}

#[test]
fn the_ships_figures_can_change_in_flight() {
    for mode in MODES {
        let mut bench = Bench::quiet(mode, &[]);
        let speed = |bench: &mut Bench| bench.all::<Ship>()[0].1.x;
        bench.retune("thrust", 0.5).unwrap();
        bench.retune("top_speed", 6).unwrap();
        bench.press(THRUST);
        bench.ticks(2);
        assert_eq!(speed(&mut bench), 1.0);
        bench.ticks(20);
        assert_eq!(speed(&mut bench), 6.0);

        bench.release(THRUST);
        bench.retune("friction", 0.9).unwrap();
        bench.tick();
        assert_eq!(speed(&mut bench), 6.0 * 0.9);

        bench.put_ship(CENTRE, Vec2::ZERO);
        bench.retune("reload", 5).unwrap();
        bench.retune("shot_speed", 4).unwrap();
        bench.press(FIRE);
        bench.ticks(11);
        let shots: Vec<_> = bench.all::<Shot>().iter().map(|(_, velocity)| velocity.x).collect();
        assert_eq!(shots, [4.0; 3]);

        bench.retune("turn_rate", 0.2).unwrap();
        bench.tap(RIGHT);
        bench.tick();
        assert_eq!(bench.report()["ship"]["heading"], 0.2);
    }
}

#[test]
fn nothing_touches_an_invulnerable_ship() {
    for mode in MODES {
        let mut bench = Bench::quiet(mode, &[("invulnerable", "true")]);
        bench.meteor(Meteor::Big, CENTRE, Vec2::ZERO);
        bench.ticks(10);
        assert_eq!((bench.state(), bench.meteors().len()), (Flow::Playing, 2));
        bench.retune("invulnerable", false).unwrap();
        bench.tick();
        assert_eq!(bench.state(), Flow::Dead);
    }
}

#[test]
fn classic_has_no_hyperspace() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.tap(HYPERSPACE);
    bench.ticks(60);
    assert_eq!(bench.all::<Ship>(), [(CENTRE, Vec2::ZERO)]);
}

#[test]
fn left_and_right_together_cancel_in_arcade_and_turn_left_in_classic() {
    for (mode, heading) in [("arcade", 0.0), ("classic", TAU - 0.5)] {
        let mut bench = Bench::playing(mode, 3, &[("invulnerable", "true")]);
        bench.press(RIGHT);
        bench.press(LEFT);
        bench.ticks(10);
        let turned = bench.report()["ship"]["heading"].as_f64().unwrap() as f32;
        assert!((turned - heading).abs() < 0.001, "{mode}: {turned}");
    }
}
