//! What every game and mode keeps to.

use std::time::Duration;

use glass_arcade::{
    kit::{
        Control, Player, Skill, TICKS_A_SECOND,
        debug::{Field, Subject},
        deck::{Deck, Seat, Study},
        diagram::Diagram,
        replay::Run,
        suite,
    },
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
fn every_system_of_ours_can_show_its_source() {
    for setup in every_mode().into_iter().chain([Setup::new(&pong()), Setup::new(&hopper())]) {
        let simulation = Simulation::new(&setup);
        for system in (0..).map_while(|place| simulation.system(place)) {
            let lines = system.source.map(|source| source.lines);
            assert_eq!(
                lines.and_then(|mut lines| lines.pop()),
                Some("}"),
                "{setup:?} {}",
                system.name
            );
        }
    }
}

#[test]
fn looking_into_any_mode_changes_nothing_of_its_run() {
    for setup in every_mode() {
        let [plain, studied] = [false, true].map(|is_open| {
            let mut deck = Deck::new(Run::new(&setup.clone().seeded(4)), Seat::Autopilot);
            deck.inspect(is_open);
            let score =
                Field { subject: Subject::Resource("Score".into()), path: "Score.points".into() };
            deck.study(Study { plotted: Some(score), dissects: true, ..Study::default() });
            while deck.head() < 400 {
                deck.step(&|| Duration::ZERO);
                deck.advance(Duration::ZERO, &|| Duration::ZERO);
            }
            assert_eq!(deck.findings().anatomy().map(|it| it.tick), is_open.then_some(400));
            deck.replay()
        });
        assert!(plain == studied, "{setup:?}");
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

#[test]
fn either_player_of_pong_can_win() {
    for winner in Player::BOTH {
        let mut pong = Simulation::new(&Setup::of_mode(&pong(), "versus").unwrap());
        while pong.score().outcome.is_none() && pong.now() < 100_000 {
            pong.autopilot_for(winner, Skill::Expert);
            pong.autopilot_for(winner.other(), Skill::Novice);
            pong.tick();
        }
        assert_eq!(pong.report()["winner"], winner.number());
    }
}

#[test]
fn no_words_of_an_upright_picture_leave_it_or_cover_others() {
    for setup in every_mode() {
        let Some(layout) = setup.mode().upright_layout() else { continue };
        let mut run = Simulation::new(&setup);
        for _ in 0..12 {
            for _ in 0..150 {
                run.autopilot();
                run.tick();
            }
            let mut canvas = run.blank_for(layout);
            run.draw(&mut canvas);
            let page = Rect::from_corners(Vec2::ZERO, layout.size);
            // A banner is meant to cover what is behind it.
            let texts: Vec<_> = canvas.texts().collect();
            for (index, (text, area, _)) in texts.iter().enumerate() {
                assert_eq!(page.union(*area), page, "{text:?} in {}", setup.mode().name());
                let covered = texts[..index].iter().find(|it| !it.1.intersect(*area).is_empty());
                assert!(
                    covered.is_none() || canvas.last_banner().is_some(),
                    "{text:?} covers {covered:?}"
                );
            }
        }
    }
}
