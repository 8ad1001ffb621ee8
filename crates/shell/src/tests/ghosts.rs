//! Races against a run that was played before.

use bevy::prelude::*;
use glass_host::{Cabinet, GhostOf};
use glass_kit::{Control::Key, Games, Setup, canvas::grouped, replay::Run};
use tempfile::tempdir;

use super::arcade::*;
use crate::{model::screens::Screen, session::Request};

const SPACE: glass_kit::Control = Key(KeyCode::Space);

fn ghosts(arcade: &Arcade) -> Vec<&Cabinet> {
    let world = arcade.app.world();
    let ghosts = world.try_query_filtered::<&Cabinet, With<GhostOf>>();
    ghosts.map_or(Vec::new(), |mut ghosts| ghosts.iter(world).collect())
}

fn lead(arcade: &Arcade) -> i64 {
    ghosts(arcade)[0].gap_to(arcade.cabinet()).expect("it has found its round").lead
}

#[test]
fn every_mode_with_ghosts_shows_the_gap_and_a_restart_brings_the_ghost_back_to_its_start() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let modes: Vec<_> = arcade.get::<Games>().all().iter().flat_map(Setup::each_mode).collect();
    let modes: Vec<_> = modes.into_iter().filter(|it| it.mode().has_ghost()).collect();
    assert_eq!(modes.len(), 4);
    for setup in modes {
        let mut run = Run::new(&setup.seeded(5));
        for _ in 0..1500 {
            run.simulation_mut().autopilot();
            run.tick();
        }
        arcade.send(Request::Race(run.replay(), None));
        arcade.frames(30);
        assert_eq!((arcade.cabinet().setup().seed().get(), ghosts(&arcade).len()), (5, 1));
        arcade.tap(SPACE);
        arcade.frames(500);
        let behind = lead(&arcade);
        assert!(
            behind < 0 && arcade.shows(&format!("−{}", grouped(behind.unsigned_abs()))),
            "{:?}",
            arcade.words()
        );

        arcade.tap(RESTART);
        arcade.frames(20);
        assert_eq!(lead(&arcade), 0);
    }
    arcade.send(Request::Leave);
    arcade.frames(3);
    assert!(ghosts(&arcade).is_empty());
}

#[test]
fn the_best_run_can_be_raced_from_the_modes_and_the_race_counts() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    let fire_for_a_while = |arcade: &mut Arcade| {
        arcade.frames(10);
        arcade.tap(SPACE);
        arcade.set(Key(KeyCode::ArrowLeft), true);
        arcade.hold_for(SPACE, 300);
        arcade.set(Key(KeyCode::ArrowLeft), false);
        assert!(arcade.cabinet().score().points > 0);
        arcade.send(Request::Leave);
        arcade.frames(5);
    };
    arcade.click("Asteroids modes");
    assert!(!arcade.shows("Race best"));
    arcade.play("asteroids", "classic");
    fire_for_a_while(&mut arcade);

    arcade.clicks(&["Asteroids modes", "Race best"]);
    assert_eq!((arcade.screen(), ghosts(&arcade).len()), (Screen::Play, 1));
    fire_for_a_while(&mut arcade);
    assert_eq!(arcade.stored("score", "points").len(), 2);
}
