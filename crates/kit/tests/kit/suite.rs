//! Each check of the common suite must be able to fail.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy_ecs::prelude::*;
use glass_kit::{prelude::*, suite};

use crate::toy;

fn toy_with(flaw: fn(&mut Rules) -> &mut Rules) -> Game {
    let mode = Mode::new("flawed", move |rules| toy::rules(flaw(rules)));
    Game::new("toy", "Toy").actions(&[toy::STEP, toy::LAMP]).mode(mode)
}

fn complaint(game: &Game) -> String {
    suite::check(game).unwrap_err().to_string()
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(suite::check(&toy::game()), Ok(()));
    assert_eq!(suite::soak(&mut Simulation::new(&Setup::new(&toy::game())), 3600), Ok(()));
}

#[test]
fn a_nondeterministic_game_is_caught_at_the_tick_where_it_strays() {
    static OUTSIDE: AtomicU64 = AtomicU64::new(0);
    fn peek_outside(tick: Res<Tick>, mut score: ResMut<Score>) {
        if tick.0 == 77 {
            score.points += OUTSIDE.fetch_add(1, Ordering::Relaxed);
        }
    }
    assert!(complaint(&toy_with(|rules| rules.tick(peek_outside))).contains("at tick 77"));
}

#[test]
fn a_game_that_moves_with_its_frames_is_caught_at_a_frame_rate() {
    #[derive(Resource, Default)]
    struct Frames(AtomicU64);
    fn count_frames(_: InMut<Canvas>, frames: Res<Frames>) {
        frames.0.fetch_add(1, Ordering::Relaxed);
    }
    fn score_frames(frames: Res<Frames>, mut score: ResMut<Score>) {
        score.points = frames.0.load(Ordering::Relaxed);
    }
    let game =
        toy_with(|rules| rules.scratch(Frames::default()).draw(count_frames).tick(score_frames));
    assert!(complaint(&game).contains("at 30 frames a second"));
}

#[test]
fn a_picture_that_is_not_finite_is_caught() {
    fn draw(InMut(canvas): InMut<Canvas>) {
        canvas.line(Vec2::ZERO, Vec2::NAN, CYAN);
    }
    assert!(complaint(&toy_with(|rules| rules.draw(draw))).contains("NaN"));
}

#[test]
fn entities_that_pile_up_are_caught() {
    fn litter(mut commands: Commands) {
        commands.spawn_empty();
    }
    let mut littering = Simulation::new(&Setup::new(&toy_with(|rules| rules.tick(litter))));
    assert!(suite::soak(&mut littering, 3600).unwrap_err().to_string().contains("pile up"));
}

#[test]
fn unusable_names_and_controls_are_caught() {
    for (action, expected) in [
        (Action::new("jump", "", &[Key(KeyCode::Escape)]), "keeps for itself"),
        (Action::new("jump", "", &[Key(KeyCode::Space)]), "jump and lamp both use"),
        (Action::new("jump", "", &[]), "jump has no key"),
        (Action::new("Big jump", "", &[Key(KeyCode::KeyJ)]), "must be made of"),
        (Action::new("step", "", &[Key(KeyCode::KeyJ)]), "used twice"),
    ] {
        assert!(complaint(&toy::game().actions(&[action])).contains(expected), "{expected}");
    }
}
