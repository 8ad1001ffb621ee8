use super::*;
use crate::{
    HYPERSPACE, SHIELD,
    field::{CENTRE, Field},
    gear::FULL_ENERGY,
    hyperspace::JUMP_TICKS,
    pickup::{LASTS_TICKS, Pickup, Prize},
    shot::Shot,
};

fn with_pickup(prize: Prize, at: Vec2) -> Bench {
    let mut bench = Bench::quiet("arcade", &[]);
    let pickup = Pickup { prize, ticks_left: LASTS_TICKS };
    bench.world_mut().spawn((pickup, Position(at), Velocity::default()));
    bench
}

#[test]
fn the_shield_drains_while_it_is_held_fails_when_empty_and_slowly_comes_back() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.press(SHIELD);
    bench.ticks(50);
    assert_eq!(bench.report()["shield"], FULL_ENERGY - 50);
    bench.ticks(FULL_ENERGY);
    assert!(bench.gear().energy == 0 && !bench.gear().is_shielded());
    bench.release(SHIELD);
    bench.ticks(400);
    assert_eq!(bench.gear().energy, 20);
}

#[test]
fn a_blow_costs_the_shield_energy_and_not_the_ship() {
    let mut bench = Bench::quiet("arcade", &[]);
    bench.press(SHIELD);
    bench.meteor(Meteor::Small, CENTRE + Vec2::X * 30.0, Vec2::NEG_X);
    bench.tick();
    assert_eq!((bench.state(), bench.meteors().len()), (Flow::Playing, 1));
    assert_eq!(bench.gear().energy, FULL_ENERGY - 61);

    bench.gear().energy = 0;
    bench.shot(Side::Saucer, CENTRE + Vec2::X * 16.0, Vec2::NEG_X * 5.0);
    bench.tick();
    assert_eq!(bench.state(), Flow::Dead);
}

#[test]
fn a_new_ship_is_shielded_for_two_seconds_at_no_cost() {
    let mut bench = Bench::ready("arcade", 1, &[]);
    bench.tap_fire();
    bench.remove::<Meteor>();
    bench.meteor(Meteor::Small, ASIDE, Vec2::ZERO);
    bench.ticks(118);
    for state in [Flow::Playing, Flow::Dead] {
        bench.meteor(Meteor::Small, CENTRE, Vec2::ZERO);
        bench.tick();
        assert_eq!((bench.state(), bench.gear().energy), (state, FULL_ENERGY));
    }
}

#[test]
fn a_jump_never_ends_beside_a_meteor_even_in_a_crowded_field() {
    for seed in 0..200 {
        let mut bench = Bench::playing("arcade", seed, &[("wave", "9"), ("jump_risk", "0")]);
        bench.tap(HYPERSPACE);
        bench.ticks(JUMP_TICKS + 1);
        let (ship, _) = bench.all::<Ship>()[0];
        for (meteor, _) in bench.all::<Meteor>() {
            assert!(Field::Seamless.offset(ship, meteor).length() > 90.0, "seed {seed}");
        }
        bench.ticks(55);
        assert_eq!(bench.state(), Flow::Playing, "seed {seed}");
    }
}

#[test]
fn each_pickup_gives_its_prize() {
    let shots_in_a_second = |prize| {
        let mut bench = with_pickup(prize, CENTRE + Vec2::X * 30.0);
        bench.gear().energy = 0;
        bench.tick();
        bench.press(FIRE);
        bench.ticks(55);
        (bench.all::<Shot>().len(), bench.gear().energy == FULL_ENERGY, bench.score().points)
    };
    let given = Prize::ALL.map(shots_in_a_second);
    assert_eq!(given, [(3, true, 0), (9, false, 0), (6, false, 0), (3, false, 1000)]);
}

#[test]
fn a_pickup_that_is_left_fades_and_does_not_hold_a_wave_up() {
    let mut bench = with_pickup(Prize::Gem, CENTRE + Vec2::X * 200.0);
    bench.remove::<Meteor>();
    bench.ticks(2);
    assert_eq!((bench.state(), bench.report()["pickups"].as_u64()), (Flow::Won, Some(1)));

    let mut bench = with_pickup(Prize::Gem, CENTRE + Vec2::X * 200.0);
    bench.ticks(LASTS_TICKS);
    assert_eq!((bench.report()["pickups"].as_u64(), bench.score().points), (Some(0), 0));
}

#[test]
fn a_quick_wave_pays_for_each_second_that_is_left() {
    for (ticks, bonus) in [(0, 48 * 30), (600, 38 * 30)] {
        let mut bench = Bench::quiet("arcade", &[]);
        bench.ticks(ticks);
        bench.remove::<Meteor>();
        bench.ticks(20);
        assert_eq!(bench.score().points, bonus);
        assert!(bench.shows(&format!("QUICK BONUS +{bonus}")));
    }
}

#[test]
fn accuracy_is_the_share_of_shots_that_struck() {
    let mut bench = Bench::quiet("classic", &[]);
    for shot in 0..10 {
        if shot < 7 {
            bench.meteor(Meteor::Small, CENTRE + Vec2::X * 100.0, Vec2::ZERO);
        }
        bench.tap_fire();
        bench.ticks(80);
    }
    assert_eq!(bench.report()["results"]["accuracy"], 70);
    assert_eq!(bench.report()["results"]["meteors"], 7);
}
