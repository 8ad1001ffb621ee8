//! What every game and mode keeps to.

use glass_arcade::{
    kit::{Control, TICKS_A_SECOND, diagram::Diagram, suite},
    prelude::*,
};

use crate::{every_mode, games, hopper::hopper, pong::pong};

#[test]
fn every_game_passes_the_common_suite() {
    for game in games().all().iter().chain([&pong(), &hopper()]) {
        assert_eq!(suite::check(game), Ok(()));
    }
}

#[test]
fn no_game_of_ours_gets_a_warning() {
    let mut warnings = String::new();
    for game in games().all().iter().chain([&pong(), &hopper()]) {
        for mistake in suite::review(game).mistakes {
            warnings += &format!("{game:?}: {mistake}\n");
        }
    }
    assert!(warnings.is_empty(), "{warnings}");
}

#[test]
fn hopper_can_be_won_and_lost_and_enters_every_state() {
    let review = suite::review(&hopper());
    assert_eq!(review.states_never_entered, [""; 0]);
    assert!(review.arrows_never_taken.iter().all(|arrow| !arrow.starts_with("round")), "{review}");
}

#[test]
fn an_hour_under_the_autopilot_grows_neither_entities_nor_memory() {
    const HALF_HOUR: u32 = 30 * 60 * TICKS_A_SECOND;
    for setup in every_mode() {
        let mut simulation = Simulation::new(&setup.clone().seeded(5));
        assert_eq!(suite::soak(&mut simulation, HALF_HOUR), Ok(()));
        let heap = allocation_counter::measure(|| {
            assert_eq!(suite::soak(&mut simulation, HALF_HOUR), Ok(()))
        });
        // Storage may still widen for a busier moment than any so far. One byte a tick is more.
        assert!(
            heap.bytes_current < HALF_HOUR.into(),
            "{setup:?} grew by {} bytes",
            heap.bytes_current
        );
    }
}

#[test]
fn no_label_overlaps_another_in_any_machine_that_we_ship() {
    for setup in every_mode().into_iter().chain([Setup::new(&pong()), Setup::new(&hopper())]) {
        for view in Simulation::new(&setup).diagrams(None) {
            let size = vec2(400.0, Diagram::height_for(&view.chart, 400.0));
            let mut canvas = Canvas::new(size, Placement::IDENTITY);
            Diagram::new(&view.chart, size).draw(&mut canvas, Vec2::ZERO, &view);
            let texts: Vec<_> = canvas.texts().collect();
            assert!(texts.len() > view.chart.states.len());
            for (index, (text, area, _)) in texts.iter().enumerate() {
                let other =
                    texts[..index].iter().find(|other| !other.1.intersect(*area).is_empty());
                assert_eq!(other, None, "{text} in {}", view.chart.name);
            }
        }
    }
}

#[test]
fn every_mode_with_actions_can_be_played_with_a_gamepad() {
    let on_pad = |action: &Action| action.controls().iter().any(|it| matches!(it, Control::Pad(_)));
    for setup in every_mode() {
        // Actions with a button on screen are reached through those that choose among them.
        let picture = Simulation::new(&setup).picture();
        let missing = setup.actions().iter().find(|it| !on_pad(it) && !picture.has_button(**it));
        assert_eq!(missing, None, "{setup:?}");
    }
}

#[test]
fn pong_can_be_won_and_lost() {
    let serve = pong().find_action("serve").unwrap();
    for outcome in [Outcome::Won, Outcome::Lost] {
        let rival = if outcome == Outcome::Won { 1 } else { 12 };
        let mut pong = Simulation::new(&Setup::new(&pong()).with("rival", rival).unwrap());
        while pong.score().outcome.is_none() && pong.now() < 100_000 {
            match outcome {
                Outcome::Won => pong.autopilot(),
                Outcome::Lost => pong.tap(serve),
            }
            pong.tick();
        }
        assert_eq!(pong.score().outcome, Some(outcome));
    }
}
