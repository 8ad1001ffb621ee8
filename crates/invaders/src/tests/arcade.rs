use glass_kit::cue::Cue;

use super::*;
use crate::{
    cannon::{self, Cannon},
    field::{LEFT_EDGE, RIGHT_EDGE},
    flow::RETRY_GUARD_TICKS,
    shield::Shield,
    wave::LULL_TICKS,
};

fn lose_a_life(run: &mut Simulation) {
    let at = all::<Cannon>(run)[0].1;
    bomb_at(run, at);
    run.tick();
    assert_eq!(state::<Flow>(run), Flow::LostALife);
    until(run, |run| state::<Flow>(run) != Flow::LostALife);
}

/// Brings the fleet to the tick before the step that would take it to the right edge.
fn about_to_turn() -> Simulation {
    let mut run = peaceful();
    until(&mut run, |run| extent(run).max.x == RIGHT_EDGE - 2.0);
    run.ticks(54);
    run
}

fn shoot_last_column(run: &mut Simulation) {
    let edge = extent(run).max.x;
    for (_, at) in all::<Invader>(run).into_iter().filter(|(_, at)| at.x > edge - 12.0) {
        shoot_at(run, at);
    }
}

#[test]
fn nothing_moves_until_fire_is_pressed() {
    let mut run = Simulation::new(&Setup::new(&game()));
    let fleet = run.report()["fleet"].clone();
    run.ticks(600);
    assert_eq!(run.report()["state"], "WaitForNewGame");
    assert_eq!(run.report()["fleet"], fleet);
}

#[test]
fn real_input_reaches_every_transition() {
    let mut taken = std::collections::BTreeSet::new();
    // A cannon that stands still is bombed; without bombs, the fleet lands.
    for bombs in [3, 0] {
        let setup = Setup::new(&game()).with("wave", 9).unwrap().with("bombs", bombs).unwrap();
        let mut run = Simulation::new(&setup);
        for awaited in [Flow::InGame, Flow::GameOver, Flow::WaitForNewGame] {
            until(&mut run, |run| {
                let changes = run.changes().iter().filter(|change| change.chart.name == "flow");
                taken.extend(changes.map(|change| change.arrow));
                if state::<Flow>(run) != Flow::InGame {
                    run.tap(FIRE);
                }
                state::<Flow>(run) == awaited
            });
        }
    }
    assert_eq!(taken.len(), started(&[]).machines()[0].chart.arrows.len());
}

#[test]
fn five_rows_of_eleven_are_worth_30_20_20_10_10_from_the_top() {
    let mut run = peaceful();
    let invaders = all::<Invader>(&mut run);
    assert_eq!(invaders.len(), 55);
    let mut column: Vec<_> =
        invaders.iter().map(|(_, at)| *at).filter(|at| at.x == 112.0).collect();
    column.sort_by(|a, b| a.y.total_cmp(&b.y));
    let earned = column.into_iter().map(|at| {
        let before = run.score().points;
        shoot_at(&mut run, at);
        run.tick();
        run.score().points - before
    });
    assert_eq!(earned.collect::<Vec<_>>(), [30, 20, 20, 10, 10]);
}

#[test]
fn the_fleet_steps_2_in_as_many_ticks_as_there_are_invaders_and_the_beat_keeps_up() {
    let beats = |run: &mut Simulation| {
        run.cues().iter().any(|cue| matches!(cue, Cue::Play(note) if note.sound == Sound::Beat))
    };
    for (columns, rows) in [(11, 5), (4, 5), (7, 1), (1, 1)] {
        let mut run = peaceful();
        remove_invaders(&mut run, |invader| invader.column >= columns || invader.row >= rows);
        let alive = u32::from(columns * rows);
        let before = corner(&mut run);
        assert_eq!(until(&mut run, |run| corner(run) != before), alive);
        assert_eq!(corner(&mut run) - before, vec2(2.0, 0.0));
        until(&mut run, beats);
        assert_eq!(until(&mut run, beats), alive.max(6));
    }
}

#[test]
fn a_column_that_dies_on_the_turning_tick_does_not_turn_the_fleet() {
    let mut run = about_to_turn();
    let before = corner(&mut run);
    shoot_last_column(&mut run);
    run.tick();
    assert_eq!((all::<Invader>(&mut run).len(), corner(&mut run).x), (50, before.x + 2.0));
    assert_eq!(next_turn(&mut run), March::MoveRightDown);
    assert_eq!((extent(&mut run).max.x, corner(&mut run).y), (RIGHT_EDGE, before.y));
    assert_eq!((next_turn(&mut run), corner(&mut run).y), (March::MoveLeft, before.y + 8.0));
}

#[test]
fn a_column_that_dies_just_after_the_turn_leaves_one_drop_of_8() {
    let mut run = about_to_turn();
    let top = corner(&mut run).y;
    run.tick();
    assert_eq!(state::<March>(&mut run), March::MoveRightDown);
    shoot_last_column(&mut run);
    assert_eq!([(); 2].map(|()| next_turn(&mut run)), [March::MoveLeft, March::MoveLeftDown]);
    assert_eq!((extent(&mut run).min.x, corner(&mut run).y), (LEFT_EDGE, top + 8.0));
}

#[test]
fn each_wave_starts_lower_with_whole_shields_but_never_on_them() {
    let mut run = peaceful();
    let mut tops = Vec::new();
    for wave in 1..=13 {
        assert_eq!(run.report()["wave"], wave);
        let (shield, shield_corner) = all::<Shield>(&mut run)[0];
        assert_eq!(run.world().get::<Shield>(shield).unwrap().cells().count(), 71);
        assert!(extent(&mut run).max.y < shield_corner.y);
        tops.push(corner(&mut run).y);
        bomb_at(&mut run, shield_corner + 8.0);
        remove_invaders(&mut run, |_| true);
        run.ticks(LULL_TICKS);
    }
    assert!(tops[..11].is_sorted_by(|a, b| a < b), "{tops:?}");
}

#[test]
fn three_hits_end_the_game_and_one_later_press_starts_the_next() {
    let mut run = peaceful();
    run.world_mut().resource_mut::<Score>().points = 70;
    for (lives, next) in [(2, Flow::InGame), (1, Flow::InGame), (0, Flow::GameOver)] {
        lose_a_life(&mut run);
        assert_eq!((&run.report()["lives"], state::<Flow>(&mut run)), (&lives.into(), next));
    }
    for _ in 0..RETRY_GUARD_TICKS {
        assert_eq!((run.score().outcome, run.score().points), (Some(Outcome::Lost), 70));
        run.tap(FIRE);
        run.tick();
    }
    assert_eq!((state::<Flow>(&mut run), run.score()), (Flow::WaitForNewGame, Score::default()));
    assert!(until(&mut run, |run| state::<Flow>(run) == Flow::InGame) < 60);
    assert_eq!(run.census(), peaceful().census());
    assert_eq!(run.report()["lives"], 3);
}

#[test]
fn a_fleet_that_lands_crushes_the_shields_and_ends_the_game_whatever_lives_are_left() {
    let mut run = started(&[("bombs", 0), ("wave", 9)]);
    until(&mut run, |run| state::<Flow>(run) != Flow::InGame);
    assert_eq!(state::<Flow>(&mut run), Flow::GameOver);
    assert!((0.0..=8.0).contains(&(extent(&mut run).max.y - cannon::MUZZLE_Y)));
    for (shield, _) in all::<Shield>(&mut run) {
        assert!(run.world().get::<Shield>(shield).unwrap().cells().count() < 45);
    }
}

#[test]
fn there_is_one_extra_life_at_1500() {
    let mut run = peaceful();
    for (points, lives) in [(1490, 3), (1500, 4), (3000, 4)] {
        run.world_mut().resource_mut::<Score>().points = points;
        run.ticks(2);
        assert_eq!(run.report()["lives"], lives);
    }
}
