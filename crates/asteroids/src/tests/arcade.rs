use super::*;
use crate::{
    HYPERSPACE, THRUST,
    field::{CENTRE, Field},
    hit::Serials,
    hyperspace::JUMP_TICKS,
    saucer::{Model, Saucer, saucer},
    shot::Shot,
};

/// Places that are neighbours only across a seam: left and right, top and bottom, and corners.
const NEIGHBOURS: [(Vec2, Vec2); 4] = [
    (vec2(1.0, 300.0), vec2(1279.0, 300.0)),
    (vec2(700.0, 1.0), vec2(700.0, 719.0)),
    (vec2(1.0, 1.0), vec2(1279.0, 719.0)),
    (vec2(1279.0, 1.0), vec2(1.0, 719.0)),
];

impl Bench {
    fn saucer(&mut self, model: Model, at: Vec2) {
        let saucer = saucer(model, at, 1.0, &mut self.world_mut().resource_mut::<Serials>());
        self.world_mut().spawn(saucer);
    }

    /// How far off the ship each shot of many saucers was aimed, in radians.
    fn aiming_errors(model: Model, points: u64) -> Vec<f32> {
        let mut bench = Self::quiet("arcade", &[("invulnerable", "true")]);
        bench.set_points(points);
        let aim = |_| {
            bench.saucer(model, vec2(300.0, 100.0));
            bench.ticks(64);
            let (at, velocity) = bench.all::<Shot>()[0];
            bench.remove::<Saucer>();
            bench.remove::<Shot>();
            velocity.angle_to(CENTRE - (at - velocity)).abs()
        };
        (0..60).map(aim).collect()
    }
}

#[test]
fn waves_grow_from_four_to_eleven_and_never_end() {
    let mut bench = Bench::playing("arcade", 1, &[]);
    for (wave, size) in (1..).zip([4, 6, 8, 10, 11, 11, 11]) {
        assert_eq!(bench.meteors(), vec![Meteor::Big; size]);
        assert_eq!(bench.report()["wave"], wave);
        bench.remove::<Meteor>();
        bench.wait_for(Flow::Won, 1);
        assert_eq!(bench.score().outcome, None);
        bench.wait_for(Flow::Playing, 180);
    }
}

#[test]
fn a_new_wave_spares_a_ship_at_full_speed() {
    for seed in 0..200 {
        let mut bench = Bench::playing("arcade", seed, &[("wave", "5")]);
        let mut random = Random::new(seed);
        bench.remove::<Meteor>();
        bench.put_ship(random.place(Field::Seamless.bounds()), random.direction() * 4.0);
        bench.tick();
        bench.wait_for(Flow::Playing, 180);
        bench.ticks(89);
        assert_eq!(bench.state(), Flow::Playing, "seed {seed}");
    }
}

#[test]
fn a_wave_lasts_while_a_saucer_is_left() {
    let mut bench = Bench::playing("arcade", 1, &[("invulnerable", "true")]);
    bench.remove::<Meteor>();
    bench.saucer(Model::Large, vec2(0.0, 100.0));
    bench.ticks(600);
    assert_eq!(bench.state(), Flow::Playing);
    bench.wait_for(Flow::Won, 150);
}

#[test]
fn things_collide_across_the_seams_and_corners() {
    for (here, there) in NEIGHBOURS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        let mut bench = Bench::quiet("arcade", &[]);
        bench.meteor(Meteor::Small, there, Vec2::ZERO);
        bench.shot(Side::Player, here, Vec2::ZERO);
        bench.tick();
        assert_eq!(bench.score().points, 100, "a shot at {here}");

        bench.meteor(Meteor::Small, there, Vec2::ZERO);
        bench.put_ship(here, Vec2::ZERO);
        bench.tick();
        assert_eq!(bench.state(), Flow::Dead, "the ship at {here}");
    }
}

#[test]
fn a_shot_crosses_the_seam_and_ends_after_a_second() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.put_ship(vec2(1003.0, 100.0), Vec2::ZERO);
    bench.tap_fire();
    bench.ticks(58);
    assert_eq!(bench.all::<Shot>()[0].0, vec2(313.0, 100.0));
    bench.ticks(2);
    assert_eq!(bench.all::<Shot>(), []);
}

#[test]
fn ramming_breaks_a_meteor_once_even_if_a_shot_lands_too() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.meteor(Meteor::Big, CENTRE + Vec2::X * 55.0, Vec2::ZERO);
    bench.tap_fire();
    assert_eq!((bench.state(), bench.score().points), (Flow::Dead, 20));
    assert_eq!(bench.meteors()[1..], [Meteor::Medium; 3]);
}

#[test]
fn two_shots_score_one_saucer_once() {
    for (model, points) in [(Model::Large, 200), (Model::Small, 1000)] {
        let mut bench = Bench::quiet("arcade", &[]);
        let at = vec2(300.0, 100.0);
        bench.saucer(model, at);
        bench.shot(Side::Player, at, Vec2::X);
        bench.shot(Side::Player, at, Vec2::Y);
        bench.tick();
        assert_eq!((bench.score().points, bench.all::<Saucer>()), (points, vec![]));
    }
}

#[test]
fn a_saucers_shot_wrecks_the_ship_and_breaks_meteors_for_no_points() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.meteor(Meteor::Big, vec2(300.0, 100.0), Vec2::ZERO);
    bench.shot(Side::Saucer, vec2(300.0, 100.0), Vec2::X);
    bench.shot(Side::Saucer, CENTRE - Vec2::X * 50.0, Vec2::X * 5.0);
    bench.wait_for(Flow::Dead, 10);
    assert_eq!((bench.score().points, bench.meteors().len()), (0, 4));
}

#[test]
fn the_large_saucer_fires_at_random_and_the_small_one_aims_better_as_the_score_rises() {
    let mean = |model, points| Bench::aiming_errors(model, points).iter().sum::<f32>() / 60.0;
    assert!((1.2..1.9).contains(&mean(Model::Large, 40_000)));
    let novice = mean(Model::Small, 0);
    let fair = mean(Model::Small, 20_000);
    let expert = mean(Model::Small, 40_000);
    assert!(0.35 > novice && novice > fair && fair > expert && expert < 0.03);
}

#[test]
fn saucers_come_one_at_a_time_far_from_the_ship_and_more_are_small_at_a_high_score() {
    let [early, late] = [0, 40_000].map(|points| {
        let mut bench = Bench::quiet("arcade", &[("invulnerable", "true"), ("wave", "9")]);
        bench.set_points(points);
        bench.put_ship(vec2(5.0, 700.0), Vec2::ZERO);
        let mut small = 0;
        for _ in 0..30 {
            bench.ticks(421);
            let [(at, velocity)] = bench.all::<Saucer>()[..] else { panic!("one saucer is due") };
            assert!(Field::Seamless.offset(vec2(5.0, 700.0), at).length() > 200.0);
            assert!(bench.heard(Sound::Siren).is_some());
            if velocity.x.abs() > 2.0 {
                small += 1;
            }
            bench.remove::<Saucer>();
        }
        small
    });
    assert!(early < 8 && late > 22, "{early} and {late} of 30");
}

#[test]
fn a_new_ship_meets_no_saucer_and_no_shot() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.saucer(Model::Small, CENTRE - Vec2::X * 250.0);
    bench.meteor(Meteor::Small, CENTRE, Vec2::ZERO);
    bench.ticks(50);
    bench.shot(Side::Saucer, CENTRE, Vec2::ZERO);
    bench.wait_for(Flow::GetReady, 100);
    assert_eq!((bench.all::<Saucer>(), bench.all::<Shot>()), (vec![], vec![]));
}

#[test]
fn every_ten_thousand_points_bring_one_extra_ship() {
    let mut bench = Bench::quiet("arcade", &[]);
    for (points, lives) in [(9_999, 3), (10_000, 4), (19_999, 4), (20_050, 5)] {
        bench.set_points(points);
        bench.ticks(3);
        assert_eq!(bench.lives(), lives);
    }
    let mut classic = Bench::quiet("classic", &[]);
    classic.set_points(10_000);
    classic.tick();
    assert_eq!(classic.lives(), 3);
}

#[test]
fn a_last_shot_can_earn_the_ship_that_saves_the_game() {
    let mut bench = Bench::quiet("arcade", &[("lives", "1")]);
    bench.set_points(9_800);
    bench.meteor(Meteor::Small, CENTRE, Vec2::ZERO);
    bench.shot(Side::Player, ASIDE + Vec2::X * 300.0, Vec2::NEG_X * 10.0);
    bench.tick();
    assert_eq!(bench.lives(), 0);
    bench.wait_for(Flow::GetReady, 200);
}

#[test]
fn hyperspace_moves_the_ship_stops_it_and_hides_it_meanwhile() {
    let mut bench = Bench::quiet("arcade", &[("jump_risk", "0")]);
    bench.put_ship(CENTRE, Vec2::X * 3.0);
    for action in [HYPERSPACE, THRUST, FIRE] {
        bench.press(action);
    }
    bench.tick();
    let (at, _) = bench.all::<Ship>()[0];
    assert!(at.distance(CENTRE) > 10.0);

    bench.meteor(Meteor::Big, at, Vec2::ZERO);
    bench.ticks(JUMP_TICKS - 1);
    assert_eq!((bench.state(), bench.all::<Shot>()), (Flow::Playing, vec![]));
    assert_eq!(bench.all::<Ship>(), [(at, Vec2::ZERO)]);
    // Its shield saves a ship that comes back inside a meteor after all.
    bench.release(FIRE);
    bench.tick();
    assert_eq!((bench.state(), bench.score().points), (Flow::Playing, 20));
}

#[test]
fn about_one_jump_in_eight_wrecks_the_ship_unless_it_is_invulnerable() {
    let wrecks = |options: &[(&str, &str)]| {
        let mut bench = Bench::quiet("arcade", options);
        let mut wrecks = 0;
        for _ in 0..400 {
            bench.world_mut().resource_mut::<Tally>().lives = 3;
            bench.remove::<Saucer>();
            bench.remove::<Meteor>();
            bench.meteor(Meteor::Small, Vec2::ZERO, Vec2::ZERO);
            bench.tap(HYPERSPACE);
            bench.ticks(JUMP_TICKS + 1);
            if bench.state() == Flow::Dead {
                wrecks += 1;
                bench.wait_for(Flow::GetReady, 200);
                bench.tap_fire();
            }
        }
        wrecks
    };
    assert!((30..=70).contains(&wrecks(&[])));
    assert_eq!(wrecks(&[("invulnerable", "true"), ("jump_risk", "1")]), 0);
}

#[test]
fn the_heartbeat_quickens_through_a_wave_and_slows_for_the_next() {
    let mut bench = Bench::playing("arcade", 1, &[("invulnerable", "true")]);
    let mut beats = Vec::new();
    while bench.state() == Flow::Playing && bench.now() < 20_000 {
        bench.autopilot();
        bench.tick();
        beats.extend(bench.heard(Sound::Beat).map(|_| bench.now()));
    }
    let gaps: Vec<_> = beats.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.is_sorted_by(|earlier, later| earlier >= later), "{gaps:?}");
    assert!(gaps[0] >= 60 && gaps[gaps.len() - 1] <= 20, "{gaps:?}");

    bench.wait_for(Flow::Playing, 180);
    let beats = (0..120).filter_map(|_| {
        bench.tick();
        bench.heard(Sound::Beat)
    });
    assert_eq!(beats.count(), 2);
}
