use glass_kit::Skill;

use super::*;
use crate::{LEFT, THRUST};

/// A round that has just begun, on an empty field.
fn begun(options: &[(&str, &str)]) -> Bench {
    let mut bench = Bench::ready("duel", 1, &[&[("meteor_pairs", "0")], options].concat());
    bench.wait_for(Flow::Playing, 130);
    bench
}

fn shoot(bench: &mut Bench, target: Player) {
    let (at, _) = bench.all::<Ship>()[target as usize];
    bench.shot(Side::of(target.other()), at - Vec2::X * 10.0, Vec2::X * 10.0);
}

#[test]
fn each_ship_answers_its_own_player() {
    let mut bench = begun(&[]);
    bench.make_for(Player::Two, Gesture::Press(THRUST));
    bench.make_for(Player::One, Gesture::Press(LEFT));
    bench.tap_for(Player::Two, FIRE);
    bench.ticks(5);
    let players = bench.report()["players"].clone();
    assert!(players[1]["ship"]["vx"].as_f64().unwrap() < -0.4);
    assert_eq!(players[0]["ship"]["vx"], 0.0);
    assert_ne!(players[0]["ship"]["heading"], 0.0);
    assert_eq!([&players[0]["shots"], &players[1]["shots"]], [0, 1]);
}

#[test]
fn a_ships_own_shots_never_harm_it() {
    let mut bench = begun(&[]);
    let (at, _) = bench.all::<Ship>()[1];
    bench.shot(Side::Rival, at - Vec2::X * 10.0, Vec2::X * 10.0);
    bench.ticks(3);
    assert_eq!(bench.state(), Flow::Playing);
}

#[test]
fn the_last_with_a_ship_wins_the_match_and_a_rematch_takes_both() {
    let mut bench = begun(&[("lives", "2")]);
    for outcome in [None, Some(Outcome::Won)] {
        bench.wait_for(Flow::Playing, 130);
        shoot(&mut bench, Player::One);
        bench.ticks(70);
        assert_eq!((bench.score().winner, bench.score().outcome), (Some(Player::Two), outcome));
        assert!(bench.shows("PLAYER 2 WINS"));
        bench.tap_fire();
        bench.ticks(5);
        assert!(bench.shows("Player 1 is ready"));
        bench.tap_for(Player::Two, FIRE);
        bench.wait_for(Flow::GetReady, 3);
    }
    assert_eq!(bench.report()["players"][0]["lives"], 2);
}

#[test]
fn ships_that_ram_each_other_draw_the_round() {
    let mut bench = begun(&[]);
    let world = bench.world_mut();
    for mut at in world.query_filtered::<&mut Position, With<Ship>>().iter_mut(world) {
        at.0 = ASIDE;
    }
    bench.tick();
    assert_eq!((bench.state(), bench.score().winner), (Flow::Dead, None));
    assert_eq!(bench.report()["players"][1]["lives"], 3);
}

#[test]
fn the_field_is_the_same_from_both_sides() {
    let mut bench = Bench::ready("duel", 5, &[]);
    let meteors = bench.all::<Meteor>();
    assert_eq!(meteors.len(), 4);
    for [(at, velocity), (mirror, back)] in meteors.as_chunks().0 {
        assert!((at + mirror).abs_diff_eq(vec2(1280.0, 720.0), 0.01) && *back == -velocity);
    }
}

#[test]
fn each_level_of_the_computer_beats_those_below_it() {
    for (skill, rival) in [(Skill::Expert, Skill::Regular), (Skill::Regular, Skill::Novice)] {
        let wins = |seed: &u64| {
            let player = Player::BOTH[*seed as usize % 2];
            let mut bench = Bench::ready("duel", *seed, &[]);
            while bench.score().outcome.is_none() {
                assert!(bench.now() < 100_000, "the match never ends");
                bench.autopilot_for(player, skill);
                bench.autopilot_for(player.other(), rival);
                bench.tick();
            }
            bench.score().winner == Some(player)
        };
        let won = (0..20).filter(wins).count();
        println!("duel: {skill:?} beats {rival:?} in {won} of 20");
        assert!(won >= 14, "{skill:?} beat {rival:?} in only {won} of 20");
    }
}
