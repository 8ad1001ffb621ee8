use super::*;
use crate::{
    cannon::MUZZLE_Y,
    field::{LEFT_EDGE, RIGHT_EDGE},
    fleet::March::*,
    march::{self, FIELD},
};

fn demo(looping: bool) -> Simulation {
    let mode = Mode::new("march", march::demo).option(march::LOOPING).option(march::STEP_TICKS);
    let actions = [march::LEFT, march::RIGHT, march::FIRE];
    let game = Game::new("lesson", "Lesson").actions(&actions).mode(mode.option(march::DROP));
    Simulation::new(&Setup::new(&game).with("looping", looping).unwrap())
}

#[test]
fn a_looping_fleet_goes_right_down_left_down_in_about_ten_seconds() {
    let mut run = demo(true);
    assert_eq!(
        run.report()["fleet"],
        serde_json::json!({"x": 4.0, "y": 16.0, "state": "MoveRight"})
    );
    for _ in 0..3 {
        let began = run.now();
        let top = corner(&mut run).y;
        assert_eq!(next_turn(&mut run), MoveRightDown);
        assert_eq!((extent(&mut run).max.x, corner(&mut run).y), (RIGHT_EDGE, top));
        assert_eq!(next_turn(&mut run), MoveLeft);
        assert_eq!((extent(&mut run).max.x, corner(&mut run).y), (RIGHT_EDGE, top + 12.0));
        assert_eq!(next_turn(&mut run), MoveLeftDown);
        assert_eq!(corner(&mut run), vec2(LEFT_EDGE, top + 12.0));
        assert_eq!(next_turn(&mut run), MoveRight);
        assert_eq!(corner(&mut run), vec2(LEFT_EDGE, top + 24.0));
        assert_eq!(run.now() - began, 616);
    }
}

#[test]
fn a_looping_fleet_keeps_its_order_and_stays_above_the_cannon_for_ever() {
    for drop in [2, 13, 40] {
        let mut run = demo(true);
        run.retune("step_ticks", 1).unwrap();
        run.retune("drop", drop).unwrap();
        for expected in [MoveRightDown, MoveLeft, MoveLeftDown, MoveRight].repeat(60) {
            assert_eq!(next_turn(&mut run), expected);
            assert!(extent(&mut run).max.y <= MUZZLE_Y);
        }
    }
}

#[test]
fn a_finite_fleet_ends_in_move_left_down_and_leaves_the_field() {
    let mut run = demo(false);
    assert_eq!([(); 3].map(|()| next_turn(&mut run)), [MoveRightDown, MoveLeft, MoveLeftDown]);
    run.ticks(3000);
    assert_eq!(state::<March>(&mut run), MoveLeftDown);
    assert_eq!(corner(&mut run).x, LEFT_EDGE);
    assert!(extent(&mut run).min.y > FIELD.y);
    let view = &run.machines()[0];
    assert!(view.chart.is_final(view.state.unwrap()));
}

#[test]
fn shooting_an_edge_column_away_moves_the_turn() {
    let mut run = demo(true);
    next_turn(&mut run);
    let full_turn = corner(&mut run).x;
    until(&mut run, |run| {
        run.autopilot();
        let world = run.world_mut();
        world.query::<&Invader>().iter(world).all(|invader| invader.column != 8)
    });
    until(&mut run, |run| state::<March>(run) == MoveRight);
    next_turn(&mut run);
    assert_eq!(extent(&mut run).max.x, RIGHT_EDGE);
    assert!(corner(&mut run).x >= full_turn + fleet::PITCH.x);
}

#[test]
fn a_fleet_that_is_shot_away_is_replaced() {
    let mut run = demo(true);
    remove_invaders(&mut run, |_| true);
    run.tick();
    assert_eq!(all::<Invader>(&mut run).len(), 27);
}
