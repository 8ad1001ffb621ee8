use super::*;
use crate::{
    bomb::Bomb,
    cannon::{self, Cannon, LEFT, RIGHT},
    craft::Craft,
    shield::Shield,
    shot::Shot,
};

fn shield_cells(run: &mut Simulation) -> usize {
    let world = run.world_mut();
    world.query::<&Shield>().iter(world).map(|shield| shield.cells().count()).sum()
}

#[test]
fn one_shot_is_in_the_air_at_a_time_and_flies_4_a_tick() {
    let mut run = peaceful();
    run.press(FIRE);
    run.tick();
    let (shot, from) = all::<Shot>(&mut run)[0];
    run.ticks(20);
    assert_eq!(all::<Shot>(&mut run), [(shot, from - Vec2::Y * 80.0)]);
}

#[test]
fn two_shots_that_reach_one_invader_in_one_tick_score_once() {
    let mut run = peaceful();
    let lowest = extent(&mut run).max - 5.0;
    shoot_at(&mut run, lowest);
    shoot_at(&mut run, lowest - Vec2::X);
    run.tick();
    assert_eq!((run.score().points, all::<Invader>(&mut run).len()), (10, 54));
    assert_eq!(all::<Shot>(&mut run).len(), 1, "the other flies on");
}

#[test]
fn the_craft_crosses_now_and_then_and_two_shots_win_its_prize_once() {
    let mut run = peaceful();
    for _ in 0..5 {
        until(&mut run, |run| all::<Craft>(run).len() == 1);
        run.ticks(100);
        let (craft, at) = all::<Craft>(&mut run)[0];
        let before = run.score().points;
        let prize = u64::from(run.world().get::<Craft>(craft).unwrap().prize);
        shoot_at(&mut run, at);
        shoot_at(&mut run, at + Vec2::X);
        run.tick();
        assert_eq!((run.score().points - before, all::<Craft>(&mut run).len()), (prize, 0));
        assert!((50..=300).contains(&prize));
    }
}

#[test]
fn two_bombs_in_one_tick_cost_one_life_and_the_new_cannon_has_a_clear_sky() {
    let mut run = started(&[]);
    for off in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y * 20.0] {
        bomb_at(&mut run, cannon::HOME + off);
    }
    run.tick();
    until(&mut run, |run| state::<Flow>(run) == Flow::InGame);
    run.ticks(59);
    assert_eq!((&run.report()["lives"], all::<Bomb>(&mut run).len()), (&2.into(), 0));
}

#[test]
fn at_most_three_bombs_fall_and_at_most_one_is_aimed() {
    let mut run = started(&[("wave", 6), ("lives", 6)]);
    run.retune("bomb_speed", 0.5).unwrap();
    run.press(LEFT);
    let mut most = (0, 0);
    for _ in 0..3000 {
        run.tick();
        let world = run.world_mut();
        let bombs: Vec<_> = world.query::<&Bomb>().iter(world).copied().collect();
        let aimed = bombs.iter().filter(|bomb| **bomb == Bomb::Aimed).count();
        most = (most.0.max(bombs.len()), most.1.max(aimed));
    }
    assert_eq!(most, (3, 1));
}

#[test]
fn an_aimed_bomb_finds_a_cannon_that_stands_still_beside_the_fleet() {
    for side in [LEFT, RIGHT] {
        let mut run = peaceful();
        run.press(side);
        run.ticks(100);
        assert!((all::<Cannon>(&mut run)[0].1.x - cannon::HOME.x).abs() > 100.0);
        run.retune("bombs", 1).unwrap();
        assert!(until(&mut run, |run| state::<Flow>(run) == Flow::LostALife) < 110);
    }
}

#[test]
fn a_shot_and_a_bomb_that_meet_end_each_other_at_any_distance() {
    for gap in 40..48 {
        let mut run = peaceful();
        shoot_at(&mut run, vec2(112.0, 200.0));
        bomb_at(&mut run, vec2(112.0, 200.0 - gap as f32));
        run.ticks(10);
        assert_eq!((all::<Bomb>(&mut run).len(), all::<Shot>(&mut run).len()), (0, 0));
    }
}

#[test]
fn a_shield_stops_bombs_until_they_have_dug_through_it() {
    let mut run = peaceful();
    run.press(LEFT);
    run.ticks(20);
    run.release(LEFT);
    let above = all::<Cannon>(&mut run)[0].1.with_y(180.0);
    let mut stopped = 0;
    loop {
        let cells = shield_cells(&mut run);
        bomb_at(&mut run, above);
        until(&mut run, |run| all::<Bomb>(run).is_empty());
        if state::<Flow>(&mut run) == Flow::LostALife {
            break;
        }
        assert!(shield_cells(&mut run) < cells);
        stopped += 1;
    }
    assert!((2..=8).contains(&stopped), "{stopped}");
}

#[test]
fn the_cannon_wears_its_own_shield_away_from_below() {
    let mut run = peaceful();
    run.press(LEFT);
    run.ticks(20);
    run.release(LEFT);
    let cells = shield_cells(&mut run);
    run.tap(FIRE);
    assert!(until(&mut run, |run| all::<Shot>(run).is_empty()) < 8);
    assert!((1..=5).contains(&(cells - shield_cells(&mut run))));
    run.press(FIRE);
    until(&mut run, |run| run.score().points > 0);
}
