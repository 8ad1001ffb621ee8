//! The four scenes that come with the workshop.

use glass_kit::prelude::*;
use glass_scenes::{EXAMPLES, play::action_of, scene::Scene, words::Key as SceneKey};

use crate::{all, example, place, start, state};

#[test]
fn no_example_has_a_warning_and_each_survives_its_file() {
    for (name, text) in EXAMPLES {
        let scene = Scene::read(text).unwrap_or_else(|fault| panic!("{name}: {fault}"));
        assert_eq!(scene.warnings(), [], "{name}");
        assert_eq!(Scene::read(scene.to_string()), Ok(scene));
    }
}

#[test]
fn the_fleet_keeps_its_formation_through_its_turns_and_lands_at_last() {
    let mut run = start(example("march"));
    let mut states = Vec::new();
    while run.score().outcome.is_none() {
        run.ticks(6);
        let fleet = all(&mut run, "invader");
        let span = fleet[23]["x"].as_f64().unwrap() - fleet[0]["x"].as_f64().unwrap();
        assert_eq!((fleet.len(), span), (24, 252.0), "at tick {}", run.now());
        states.push(state(&mut run, "invader"));
    }
    states.dedup();
    assert_eq!(
        states[..5],
        ["MoveRight", "MoveRightDown", "MoveLeft", "MoveLeftDown", "MoveRight"]
    );
    assert_eq!(run.score().outcome, Some(Outcome::Lost));
}

#[test]
fn a_shot_takes_an_invader_with_it() {
    let mut run = start(example("march"));
    run.tap(action_of(SceneKey::Space));
    run.ticks(60);
    assert_eq!(
        (all(&mut run, "invader").len(), all(&mut run, "shot").len(), run.score().points),
        (23, 0, 10)
    );
}

#[test]
fn a_ghost_scatters_chases_flees_and_goes_back_to_what_it_was_doing() {
    let mut run = start(example("ghost"));
    assert_eq!(state(&mut run, "ghost"), "Scatter");
    run.ticks(241);
    assert_eq!(state(&mut run, "ghost"), "Chase");
    run.press(action_of(SceneKey::Up));
    run.ticks(48);
    run.release(action_of(SceneKey::Up));
    assert_eq!(state(&mut run, "ghost"), "Flee");
    run.ticks(300);
    assert_eq!(state(&mut run, "ghost"), "Chase");
}

#[test]
fn the_platform_game_is_lost_with_the_third_life_and_starts_again() {
    let mut run = start(example("platform"));
    run.tap(action_of(SceneKey::Space));
    run.press(action_of(SceneKey::Right));
    run.ticks(900);
    assert_eq!(run.report()["counters"]["lives"], 0);
    assert_eq!((run.score().outcome, &*state(&mut run, "game")), (Some(Outcome::Lost), "GameOver"));
    run.tap(action_of(SceneKey::Space));
    run.ticks(2);
    assert_eq!((run.score().outcome, &run.report()["counters"]["lives"]), (None, &3.into()));
}

/// Runs right, and jumps at each gap and when a beetle is so near. Says whether that won.
fn run_for_the_flag(wariness: f32) -> bool {
    let mut run = start(example("platform"));
    run.tap(action_of(SceneKey::Space));
    run.press(action_of(SceneKey::Right));
    while run.score().outcome.is_none() && run.now() < 3000 {
        let hero = place(&mut run, "hero");
        let is_within = |x: f32, reach: f32| (0.0..reach).contains(&(x - hero.x));
        let beetles = all(&mut run, "beetle");
        let mut beetles = beetles.iter().map(|beetle| beetle["x"].as_f64().unwrap() as f32);
        if is_within(330.0, 10.0)
            || is_within(756.0, 10.0)
            || beetles.any(|x| is_within(x, wariness))
        {
            run.tap(action_of(SceneKey::Space));
        }
        run.tick();
        assert!(run.picture().field_in_view().contains(place(&mut run, "hero")));
    }
    run.score().outcome == Some(Outcome::Won)
}

#[test]
fn the_platform_game_can_be_won_and_the_camera_follows() {
    assert!([35.0, 50.0, 65.0, 80.0].into_iter().any(run_for_the_flag));
}
