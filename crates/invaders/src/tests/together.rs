use super::*;
use crate::{
    cannon::{Cannon, RIGHT},
    shot::Shot,
};

fn begun(lives: u32) -> Simulation {
    let setup = Setup::of_mode(&game(), "together").unwrap();
    let mut run = Simulation::new(&setup.with("bombs", 0).unwrap().with("lives", lives).unwrap());
    run.tap_for(Player::Two, FIRE);
    run.tick();
    assert_eq!(state::<Flow>(&mut run), Flow::InGame);
    run
}

fn cannon_of(player: Player, run: &mut Simulation) -> Option<Vec2> {
    let world = run.world_mut();
    let mut cannons = world.query_filtered::<(&Player, &Position), With<Cannon>>();
    cannons.iter(world).find(|(owner, _)| **owner == player).map(|(_, at)| at.0)
}

fn bomb(player: Player, run: &mut Simulation) {
    let at = cannon_of(player, run).unwrap();
    bomb_at(run, at - Vec2::Y * 4.0);
    run.tick();
}

#[test]
fn each_cannon_has_its_own_keys_shot_and_points() {
    let mut run = begun(3);
    let before = Player::BOTH.map(|player| cannon_of(player, &mut run));
    run.make_for(Player::One, Gesture::Press(RIGHT));
    run.ticks(20);
    assert_ne!(cannon_of(Player::One, &mut run), before[0]);
    assert_eq!(cannon_of(Player::Two, &mut run), before[1]);

    run.make_for(Player::One, Gesture::Release(RIGHT));
    for player in Player::BOTH {
        run.tap_for(player, FIRE);
    }
    run.tick();
    assert_eq!(all::<Shot>(&mut run).len(), 2);
    until(&mut run, |run| run.score().points > 0);
    let report = run.report();
    assert_eq!([&report["players"][0]["score"], &report["players"][1]["score"]], [10, 0]);
}

#[test]
fn the_game_goes_on_while_one_cannon_is_replaced_and_the_new_one_is_safe_at_first() {
    let mut run = begun(3);
    bomb(Player::Two, &mut run);
    assert_eq!((state(&mut run), cannon_of(Player::Two, &mut run)), (Flow::InGame, None));
    assert_eq!(until(&mut run, |run| cannon_of(Player::Two, run).is_some()), 90);
    bomb(Player::Two, &mut run);
    let report = run.report();
    assert_eq!([&report["players"][0]["lives"], &report["players"][1]["lives"]], [3, 2]);
}

#[test]
fn a_fallen_partner_is_back_with_the_next_wave() {
    let mut run = begun(1);
    bomb(Player::One, &mut run);
    run.ticks(200);
    assert_eq!(cannon_of(Player::One, &mut run), None);
    remove_invaders(&mut run, |_| true);
    until(&mut run, |run| cannon_of(Player::One, run).is_some());
    assert_eq!(run.report()["wave"], 2);
}

#[test]
fn it_is_over_when_both_have_fallen_and_a_rematch_takes_both() {
    let mut run = begun(1);
    for player in Player::BOTH {
        bomb(player, &mut run);
    }
    until(&mut run, |run| run.score().outcome == Some(Outcome::Lost));
    assert!(run.report()["winner"].is_null());
    run.ticks(60);
    for (player, then) in [(Player::One, Flow::GameOver), (Player::Two, Flow::WaitForNewGame)] {
        run.tap_for(player, FIRE);
        run.tick();
        assert_eq!(state::<Flow>(&mut run), then);
    }
    assert_eq!((all::<Cannon>(&mut run).len(), run.score().outcome), (2, None));
}
