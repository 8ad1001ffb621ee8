use std::{collections::BTreeSet, f32::consts::FRAC_PI_4};

use super::*;
use crate::{explosion::Explosion, field::CENTRE, shot::Shot};

const SPOT: Vec2 = vec2(900.0, 150.0);

#[test]
fn ten_big_meteors_start_outside_the_safe_square_at_the_given_speeds() {
    let mut speeds = BTreeSet::new();
    let mut drift = Vec2::ZERO;
    let mut in_margin = 0;
    for seed in 0..100 {
        let mut bench = Bench::ready("classic", seed, &[]);
        assert_eq!(bench.meteors(), [Meteor::Big; 10]);
        for (at, velocity) in bench.all::<Meteor>() {
            assert!((at - CENTRE).abs().max_element() >= 248.0);
            assert!(Rect::new(-80.0, -80.0, 1360.0, 800.0).contains(at));
            let thirtieths = velocity.length() * 30.0;
            assert!((thirtieths - thirtieths.round()).abs() < 1e-3);
            speeds.insert(thirtieths.round() as u32);
            drift += velocity.normalize() / 1000.0;
            if !crate::field::SCREEN.contains(at) {
                in_margin += 1;
            }
        }
    }
    assert_eq!(speeds, (20..60).collect());
    assert!(drift.length() < 0.08, "the courses lean to {drift}");
    // The margin is 34% of the room that they have.
    assert!((290..390).contains(&in_margin), "{in_margin}");
}

#[test]
fn a_meteor_breaks_into_three_at_half_its_speed() {
    let sizes = [
        (Meteor::Big, 20, vec![Meteor::Medium; 3]),
        (Meteor::Medium, 50, vec![Meteor::Small; 3]),
        (Meteor::Small, 100, vec![]),
    ];
    for (meteor, points, pieces) in sizes {
        let mut bench = Bench::quiet("classic", &[]);
        let velocity = vec2(1.2, 0.9);
        bench.meteor(meteor, SPOT, velocity);
        bench.shot(Side::Player, SPOT, Vec2::X);
        bench.tick();

        assert_eq!((bench.score().points, &bench.meteors()[1..]), (points, &pieces[..]));
        assert_eq!(bench.all::<Shot>(), []);
        assert_eq!(bench.heard(Sound::Explosion).unwrap().level, 0.7);
        for (&(at, course), turn) in bench.all::<Meteor>()[1..].iter().zip([-1.0, 0.0, 1.0]) {
            assert_eq!(at, SPOT + velocity);
            assert!((course.length() - 0.75).abs() < 1e-5);
            assert!((velocity.angle_to(course) - turn * FRAC_PI_4).abs() < 1e-3);
        }
    }
}

#[test]
fn two_shots_break_one_meteor_once() {
    for mode in MODES {
        let mut bench = Bench::quiet(mode, &[]);
        bench.meteor(Meteor::Big, SPOT, Vec2::Y);
        for way in [Vec2::X, Vec2::NEG_X] {
            bench.shot(Side::Player, SPOT - way * 55.0, way * 10.0);
        }
        bench.tick();
        assert_eq!((bench.score().points, &bench.meteors()[1..]), (20, &[Meteor::Medium; 3][..]));
        assert_eq!(bench.all::<Shot>().len(), 1);
    }
}

#[test]
fn a_shot_breaks_only_the_first_meteor_in_its_way() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.meteor(Meteor::Small, SPOT + Vec2::X * 18.0, Vec2::ZERO);
    bench.meteor(Meteor::Small, SPOT + Vec2::X * 14.0, Vec2::ZERO);
    bench.shot(Side::Player, SPOT, Vec2::X * 14.0);
    bench.tick();
    assert_eq!(bench.all::<Meteor>()[1..], [(SPOT + Vec2::X * 18.0, Vec2::ZERO)]);
}

#[test]
fn a_fast_shot_never_passes_through_a_small_meteor() {
    let mut random = Random::new(4);
    let mut bench = Bench::quiet("classic", &[]);
    for _ in 0..500 {
        let way = random.direction();
        let speed = random.between(10.0, 52.0);
        let grazing = random.between(-9.9, 9.9);
        let missing = 10.1;
        for (aside, points) in [(grazing, 100), (missing, 0)] {
            bench.set_points(0);
            bench.meteor(Meteor::Small, SPOT, Vec2::ZERO);
            let start = SPOT - way * random.between(20.0, 80.0) + way.perp() * aside;
            bench.shot(Side::Player, start, way * speed);
            bench.ticks(10);
            assert_eq!(bench.score().points, points, "{aside} aside at {speed}");
            bench.remove::<Shot>();
        }
        bench.remove::<Meteor>();
        bench.meteor(Meteor::Small, ASIDE, Vec2::ZERO);
    }
}

#[test]
fn a_classic_meteor_is_put_on_the_opposite_edge() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.meteor(Meteor::Big, vec2(-79.5, 100.0), Vec2::NEG_X);
    bench.meteor(Meteor::Big, vec2(1359.5, 799.5), Vec2::ONE);
    bench.tick();
    let places: Vec<_> = bench.all::<Meteor>().iter().map(|(at, _)| *at).collect();
    assert_eq!(places[1..], [vec2(1360.0, 100.0), vec2(-80.0, -80.0)]);
}

#[test]
fn an_explosion_fades_and_is_no_part_of_the_checksum() {
    let explode = || {
        let mut bench = Bench::quiet("classic", &[]);
        bench.meteor(Meteor::Small, SPOT, Vec2::ZERO);
        bench.shot(Side::Player, SPOT, Vec2::X);
        bench.tick();
        bench
    };
    let mut seen = explode();
    let mut unseen = explode();
    unseen.remove::<Explosion>();
    assert_ne!(seen.census(), unseen.census());
    assert_eq!(seen.checksum(), unseen.checksum());
    seen.ticks(60);
    assert_eq!(seen.census(), unseen.census());
}
