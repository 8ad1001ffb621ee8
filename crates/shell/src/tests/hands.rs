//! Controls do what the hands are doing.

use std::time::Duration;

use bevy::{
    input::{
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent},
        touch::TouchPhase::{Canceled, Ended, Moved, Started},
    },
    prelude::*,
    time::TimeUpdateStrategy,
};
use glass_kit::{
    Control::{self, Key, Mouse},
    Gesture,
    deck::Seat,
};
use tempfile::{TempDir, tempdir};

use super::arcade::*;
use crate::model::{screens::Screen, settings::Settings};

const LEFT: Control = Key(KeyCode::ArrowLeft);
const SPACE: Control = Key(KeyCode::Space);
const CLICK: Control = Mouse(MouseButton::Left);
const STEP_ON: Control = Key(KeyCode::Period);
const IN_FIELD: Vec2 = vec2(500.0, 350.0);
const ON_PANEL: Vec2 = vec2(1100.0, 300.0);

fn playing(game: &str, mode: &str, bindings: &str) -> (TempDir, Arcade) {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), format!("format = 1\n{bindings}")).unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.play(game, mode);
    (home, arcade)
}

fn has_split(arcade: &mut Arcade) -> bool {
    arcade.reports("state") != "\"Aiming\""
}

#[test]
fn a_key_held_through_a_pause_or_a_restart_acts_and_the_one_that_chose_resume_does_not() {
    let (_home, mut arcade) = playing("asteroids", "classic", "");
    arcade.set(LEFT, true);
    arcade.tap(ESCAPE);
    arcade.set(Key(KeyCode::KeyW), true);
    arcade.set(SPACE, true);
    arcade.until_running();
    assert_eq!(arcade.held(), ["left", "thrust"]);
    arcade.tap(RESTART);
    assert_eq!(arcade.held(), ["left", "thrust"]);
}

#[test]
fn a_key_held_through_a_pause_or_a_change_of_level_is_not_pressed_again() {
    let (_home, mut arcade) = playing("toy", "puzzle", "");
    arcade.set(POINT, true);
    arcade.frames(2);
    arcade.taps(&[ESCAPE, ESCAPE]);
    arcade.until_running();
    assert_eq!((arcade.toy_shows("points"), arcade.held()), (10, vec!["point"]));
    arcade.hold_for(Key(KeyCode::KeyN), 20);
    assert_eq!(arcade.toy_shows("level"), 2);
}

#[test]
fn any_of_the_arcades_actions_can_be_on_a_mouse_button() {
    let bindings = "bindings.arcade = { rewind = 'MouseRight', inspector = 'MouseMiddle' }";
    let (_home, mut arcade) = playing("toy", "classic", bindings);
    arcade.earn(20);
    arcade.hold_for(Mouse(MouseButton::Right), 15);
    arcade.tap(Mouse(MouseButton::Middle));
    assert!(arcade.toy_shows("points") == 10 && arcade.shows("Machines"));
}

#[test]
fn a_gamepad_at_rest_takes_nothing_from_another() {
    let (_home, mut arcade) = playing("asteroids", "classic", "");
    arcade.tilt(GamepadAxis::LeftStickX, -0.9);
    let other = RawGamepadAxisChangedEvent::new(arcade.window, GamepadAxis::LeftStickX, 0.02);
    arcade.send(RawGamepadEvent::Axis(other));
    arcade.tap(Control::Pad(GamepadButton::DPadLeft));
    assert_eq!(arcade.held(), ["left"]);
}

#[test]
fn only_a_click_that_is_meant_and_finished_spends_the_one_in_atoms() {
    let slips: [fn(&mut Arcade); 10] = [
        |it| {
            it.point(IN_FIELD);
            it.tap(CLICK);
            it.frames(30);
        },
        |it| {
            it.touch(1, Started, IN_FIELD);
            for phase in [Moved, Ended] {
                it.touch(1, phase, vec2(1100.0, 640.0));
            }
        },
        |it| [Started, Ended].into_iter().for_each(|phase| it.touch(1, phase, vec2(8.0, 400.0))),
        |it| [Started, Ended].into_iter().for_each(|phase| it.touch(1, phase, ON_PANEL)),
        |it| [Started, Canceled].into_iter().for_each(|phase| it.touch(1, phase, IN_FIELD)),
        |it| {
            it.touch(1, Started, IN_FIELD);
            for phase in [Started, Ended] {
                it.touch(2, phase, IN_FIELD + 90.0);
            }
            for phase in [Moved, Ended] {
                it.touch(1, phase, ON_PANEL);
            }
        },
        |it| {
            it.point(ON_PANEL);
            it.tap(CLICK);
        },
        |it| {
            it.set(SPACE, true);
            it.taps(&[ESCAPE, ESCAPE]);
            it.until_running();
            it.set(SPACE, false);
        },
        |it| {
            it.focus(true);
            it.set(SPACE, true);
            for focused in [false, true] {
                it.focus(focused);
            }
            it.tap(ESCAPE);
        },
        |it| {
            it.set(Key(KeyCode::AltLeft), true);
            it.tap(ENTER);
        },
    ];
    let (_home, mut arcade) = playing("atoms", "classic", "");
    for (index, slip) in slips.into_iter().enumerate() {
        slip(&mut arcade);
        arcade.until_running();
        assert!(!has_split(&mut arcade), "slip {index}");
    }
    assert!(arcade.get::<Settings>().full_screen, "Alt+Enter");
    arcade.touch(1, Started, IN_FIELD);
    for phase in [Moved, Ended] {
        arcade.touch(1, phase, IN_FIELD + 30.0);
    }
    assert!(has_split(&mut arcade));
}

#[test]
fn a_click_made_while_time_is_held_lands_where_it_was_made() {
    let (_home, mut arcade) = playing("atoms", "classic", "");
    arcade.tap(HOLD);
    arcade.point(IN_FIELD);
    arcade.tap(CLICK);
    arcade.point(IN_FIELD + 200.0);
    arcade.tap(STEP_ON);
    let gestures = arcade.deck().simulation().input().gestures();
    let [.., Gesture::Point(then), _, Gesture::Release(_), Gesture::Point(now)] = gestures else {
        panic!("{gestures:?}");
    };
    assert!(then.x < now.x);
}

#[test]
fn a_thumb_that_stays_on_its_button_through_a_pause_or_a_restart_goes_on_acting() {
    let (_home, mut arcade) = playing("asteroids", "classic", "");
    arcade.touch(0, Ended, Vec2::ZERO);
    arcade.touch(1, Started, arcade.pads()[0].0.center());
    for choice in ["Resume", "Restart"] {
        for label in ["Menu", choice] {
            let at = arcade.place_of(label);
            for phase in [Started, Ended] {
                arcade.touch(2, phase, at);
            }
        }
        arcade.until_running();
        assert_eq!(arcade.held(), ["left"], "{choice}");
    }
}

#[test]
fn a_chord_is_not_its_plain_key_unless_the_modifier_is_bound() {
    for (bindings, held) in
        [("", &[][..]), ("bindings.asteroids.fire = 'ControlLeft'", &["fire", "left"])]
    {
        let (_home, mut arcade) = playing("asteroids", "classic", bindings);
        arcade.set(Key(KeyCode::ControlLeft), true);
        arcade.set(LEFT, true);
        arcade.frames(3);
        assert_eq!(arcade.held(), held);
    }
}

#[test]
fn in_any_game_the_flurry_that_ended_a_round_does_not_start_the_next() {
    let (_home, mut arcade) = playing("toy", "classic", "");
    arcade.taps(&[AGAIN, LOSE]);
    arcade.taps(&[AGAIN; 50]);
    assert_eq!(arcade.toy_shows("over"), 1);
    arcade.frames(30);
    arcade.tap(AGAIN);
    assert_eq!(arcade.toy_shows("over"), 0);

    // The last press of a flurry is not forgotten, if it is still down in the next round.
    arcade.frames(30);
    arcade.taps(&[POINT, LOSE]);
    arcade.set(POINT, true);
    arcade.tap(AGAIN);
    assert_eq!(arcade.held(), ["point"]);
}

#[test]
fn while_a_binding_is_chosen_a_click_elsewhere_does_what_it_says_and_binds_nothing() {
    let home = tempdir().unwrap();
    let mut arcade = Arcade::at(home.path());
    arcade.clicks(&["Settings", "Controls", "Z"]);
    arcade.tap(CLICK);
    arcade.clicks(&["V", "Back"]);
    assert_eq!((arcade.screen(), arcade.get()), (Screen::Launcher, &Settings::default()));

    arcade.clicks(&["Settings", "Z"]);
    arcade.frames(40);
    arcade.tap(CLICK);
    assert!(arcade.shows("Click, Z"), "{:?}", arcade.words());
}

#[test]
fn a_tap_or_a_change_made_while_time_is_held_waits_on_screen_for_the_next_new_tick() {
    let (_home, mut arcade) = playing("toy", "classic", "");
    arcade.taps(&[HOLD, Key(KeyCode::F1)]);
    arcade.clicks(&["Options", "worth"]);
    arcade.taps(&[POINT, Key(KeyCode::Comma), STEP_ON]);
    assert!(arcade.shows("NEXT: Point, worth") && !arcade.shows("PRACTICE"));
    arcade.tap(STEP_ON);
    assert!(arcade.toy_shows("points") == 50 && arcade.shows("PRACTICE"));
}

#[test]
fn a_held_step_key_repeats_and_the_arrows_steer_until_tab_gives_them_to_the_panels() {
    let (_home, mut arcade) = playing("asteroids", "classic", "");
    arcade.tap(HOLD);
    arcade.hold_for(STEP_ON, 120);
    let end = arcade.deck().end();
    assert!(end > 20, "{end}");

    arcade.click("Timeline");
    let head = arcade.deck().head();
    arcade.tap(LEFT);
    assert!(arcade.deck().head() == head && arcade.shows("NEXT: Left"));
    arcade.taps(&[Key(KeyCode::Tab), Key(KeyCode::ArrowRight)]);
    assert!(arcade.focused().is_some() && !arcade.shows("Left, Right"));
}

#[test]
fn an_option_does_not_take_a_replay_over_and_taking_over_is_at_the_usual_speed() {
    let (_home, mut arcade) = playing("toy", "classic", "");
    arcade.earn(200);
    arcade.taps(&[LOSE, ESCAPE]);
    arcade.clicks(&["Scores", "1. Player"]);
    let end = arcade.deck().end();
    arcade.taps(&[Key(KeyCode::BracketRight), Key(KeyCode::F1)]);
    arcade.clicks(&["Options", "worth"]);
    let deck = arcade.deck();
    assert!(deck.seat() == Seat::Spectator && deck.end() == end && arcade.shows("needs restart"));
    arcade.click("Take over");
    assert_eq!(arcade.deck().speed(), 1.0);
}

#[test]
fn a_rewind_keeps_the_view_where_the_player_has_put_it() {
    let (_home, mut arcade) = playing("atoms", "sandbox", "");
    arcade.frames(60);
    arcade.hold_for(Key(KeyCode::Equal), 30);
    let view = |arcade: &Arcade| arcade.view().frame().unwrap().canvas.field();
    let zoomed = view(&arcade);
    arcade.set(REWIND, true);
    for _ in 0..60 {
        arcade.frames(1);
        assert_eq!(view(&arcade), zoomed);
    }
    assert!(arcade.deck().head() < 50);
}

#[test]
fn at_any_frame_rate_a_game_has_sixty_ticks_a_second_and_hears_every_tap() {
    for rate in [20, 30, 144, 240] {
        let (_home, mut arcade) = playing("toy", "classic", "");
        arcade
            .app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate));
        let start = arcade.deck().head();
        for _ in 0..4 {
            for down in [true, false] {
                arcade.set(POINT, down);
            }
            arcade.frames(rate / 2);
        }
        assert!((arcade.deck().head() - start).abs_diff(120) <= 1, "at {rate}");
        assert_eq!(arcade.toy_shows("points"), 40, "at {rate}");
    }
}
