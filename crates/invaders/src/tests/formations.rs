use glass_kit::{
    Games,
    replay::{Replay, Run},
};

use super::*;
use crate::{
    bomb::Bomb,
    cannon::{self, LEFT},
    fleet::Flying,
    shot::Shell,
};

fn chart_of(run: &Simulation, swift: Entity) -> &ChartMachine {
    run.world().get(swift).unwrap()
}

/// The second wave, as a swift leaves the ranks.
fn first_dive() -> (Simulation, Entity) {
    let mut run = started(&[("wave", 2), ("bombs", 0)]);
    until(&mut run, |run| !all::<Flying>(run).is_empty());
    let (swift, _) = all::<Flying>(&mut run)[0];
    (run, swift)
}

#[test]
fn the_first_six_waves_all_differ_but_not_under_the_first_rules() {
    let shape = |run: &mut Simulation| {
        let world = run.world_mut();
        let mut invaders = world.query::<(&Invader, Has<Shell>)>();
        let mut shape: Vec<_> = invaders.iter(world).map(|it| format!("{it:?}")).collect();
        shape.sort();
        shape
    };
    let shapes: Vec<_> = (1..=7).map(|wave| shape(&mut started(&[("wave", wave)]))).collect();
    for (index, one) in shapes[..6].iter().enumerate() {
        assert!(!shapes[..index].contains(one), "wave {}", index + 1);
    }
    assert_eq!(shapes[6], shapes[1]);

    let old = "format = 1\ngame = 'invaders'\nrules = 1\nticks = 1\noptions.wave = 2\nchecksums.after = []";
    let mut old = Run::of(Replay::parse(old, &Games::from_iter([game()])).unwrap());
    assert_eq!(shape(old.simulation_mut()), shapes[0]);
}

#[test]
fn a_swift_goes_through_its_chart_and_back_to_its_berth() {
    let (mut run, swift) = first_dive();
    assert!(run.machines().iter().any(|view| view.chart.name == "swift"));
    for state in ["Peeling", "Aiming", "Committed", "Returning", "InRanks"] {
        until(&mut run, |run| chart_of(run, swift).is_in(state));
        if state == "Committed" {
            // It goes on the way that it was going, so the cannon steps the other way.
            let goes_right = run.world().get::<Velocity>(swift).unwrap().x > 0.0;
            run.press(if goes_right { LEFT } else { cannon::RIGHT });
        }
        assert_eq!(super::state::<Flow>(&mut run), Flow::InGame, "{state}");
    }
    let corner = corner(&mut run);
    let berth = run.world().get::<Invader>(swift).unwrap().berth(corner);
    assert_eq!(run.world().get::<Position>(swift).unwrap().0, berth);
}

#[test]
fn a_swift_is_worth_four_times_as_much_in_flight() {
    let (mut run, swift) = first_dive();
    until(&mut run, |run| run.world().get::<Position>(swift).unwrap().y > 140.0);
    let at = run.world().get::<Position>(swift).unwrap().0;
    shoot_at(&mut run, at);
    run.tick();
    assert_eq!(run.score().points, 160);
    assert_eq!(run.report()["results"]["divers"], 1);
}

#[test]
fn a_swift_that_rams_costs_one_cannon_is_no_landing_and_is_home_for_the_next() {
    let (mut run, swift) = first_dive();
    until(&mut run, |run| chart_of(run, swift).is_in("Committed"));
    run.world_mut().get_mut::<Position>(swift).unwrap().0 = cannon::HOME - Vec2::Y * 4.0;
    run.tick();
    assert_eq!(
        (state::<Flow>(&mut run), run.report()["lives"].as_u64()),
        (Flow::LostALife, Some(2))
    );
    assert!(chart_of(&run, swift).is_in("InRanks") && all::<Flying>(&mut run).is_empty());
}

#[test]
fn the_fleet_keeps_room_for_a_swift_that_is_away() {
    let (mut run, swift) = first_dive();
    let away = *run.world().get::<Invader>(swift).unwrap();
    // One other is left, far from it, so that the fleet races.
    let far = if away.column > 5 { 0 } else { 10 };
    remove_invaders(&mut run, |it| ![(0, away.column), (1, far)].contains(&(it.row, it.column)));
    let mut turns = 0;
    while !chart_of(&run, swift).is_in("Committed") {
        run.tick();
        turns += u32::from(state::<March>(&mut run) == March::MoveRightDown);
        let berth = away.berth(corner(&mut run));
        assert!((10.0..=214.0).contains(&berth.x), "{berth}");
    }
    assert!(turns > 0);
}

#[test]
fn a_shell_takes_one_shot_more() {
    let mut run = started(&[("wave", 3), ("bombs", 0)]);
    let (invader, at) = all::<Shell>(&mut run)[0];
    for points in [0, 10] {
        assert!(run.world().get_entity(invader).is_ok());
        shoot_at(&mut run, at);
        run.tick();
        assert_eq!(run.score().points, points);
    }
}

#[test]
fn a_volley_fills_the_air_at_once() {
    for (wave, count, ticks) in [(1, 2, 48), (4, 3, 10)] {
        let mut run = started(&[("wave", wave)]);
        for (shield, _) in all::<crate::shield::Shield>(&mut run) {
            run.world_mut().despawn(shield);
        }
        until(&mut run, |run| all::<Bomb>(run).len() == 1);
        assert_eq!(until(&mut run, |run| all::<Bomb>(run).len() == count), ticks);
    }
}
