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

use super::cabinet::*;
use crate::{screens::Screen, settings::Settings};

const LEFT: Control = Key(KeyCode::ArrowLeft);
const SPACE: Control = Key(KeyCode::Space);
const CLICK: Control = Mouse(MouseButton::Left);
const STEP_ON: Control = Key(KeyCode::Period);
const IN_FIELD: Vec2 = vec2(500.0, 350.0);
const ON_PANEL: Vec2 = vec2(1100.0, 300.0);

fn playing(game: &str, mode: &str, bindings: &str) -> (TempDir, Cabinet) {
    let home = tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), format!("format = 1\n{bindings}")).unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.play(game, mode);
    (home, cabinet)
}

fn has_split(cabinet: &mut Cabinet) -> bool {
    cabinet.reports("state") != "\"Aiming\""
}

#[test]
fn a_key_held_through_a_pause_or_a_restart_acts_and_the_one_that_chose_resume_does_not() {
    let (_home, mut cabinet) = playing("asteroids", "classic", "");
    cabinet.set(LEFT, true);
    cabinet.tap(ESCAPE);
    cabinet.set(Key(KeyCode::KeyW), true);
    cabinet.set(SPACE, true);
    cabinet.until_running();
    assert_eq!(cabinet.held(), ["left", "thrust"]);
    cabinet.tap(RESTART);
    assert_eq!(cabinet.held(), ["left", "thrust"]);
}

#[test]
fn a_key_held_through_a_pause_or_a_change_of_level_is_not_pressed_again() {
    let (_home, mut cabinet) = playing("toy", "puzzle", "");
    cabinet.set(POINT, true);
    cabinet.frames(2);
    cabinet.taps(&[ESCAPE, ESCAPE]);
    cabinet.until_running();
    assert_eq!((cabinet.toy_shows("points"), cabinet.held()), (10, vec!["point"]));
    cabinet.hold_for(Key(KeyCode::KeyN), 20);
    assert_eq!(cabinet.toy_shows("level"), 2);
}

#[test]
fn any_of_the_arcades_actions_can_be_on_a_mouse_button() {
    let bindings = "bindings.arcade = { rewind = 'MouseRight', inspector = 'MouseMiddle' }";
    let (_home, mut cabinet) = playing("toy", "classic", bindings);
    cabinet.earn(20);
    cabinet.hold_for(Mouse(MouseButton::Right), 15);
    cabinet.tap(Mouse(MouseButton::Middle));
    assert!(cabinet.toy_shows("points") == 10 && cabinet.shows("Machines"));
}

#[test]
fn a_gamepad_at_rest_takes_nothing_from_another() {
    let (_home, mut cabinet) = playing("asteroids", "classic", "");
    cabinet.tilt(GamepadAxis::LeftStickX, -0.9);
    let other = RawGamepadAxisChangedEvent::new(cabinet.window, GamepadAxis::LeftStickX, 0.02);
    cabinet.send(RawGamepadEvent::Axis(other));
    cabinet.tap(Control::Pad(GamepadButton::DPadLeft));
    assert_eq!(cabinet.held(), ["left"]);
}

#[test]
fn only_a_click_that_is_meant_and_finished_spends_the_one_in_atoms() {
    let slips: [fn(&mut Cabinet); 10] = [
        |it| {
            it.point(IN_FIELD);
            it.tap(CLICK);
            it.frames(30);
        },
        |it| {
            it.touch(1, Started, IN_FIELD);
            [Moved, Ended].into_iter().for_each(|phase| it.touch(1, phase, vec2(1100.0, 640.0)));
        },
        |it| [Started, Ended].into_iter().for_each(|phase| it.touch(1, phase, vec2(8.0, 400.0))),
        |it| [Started, Ended].into_iter().for_each(|phase| it.touch(1, phase, ON_PANEL)),
        |it| [Started, Canceled].into_iter().for_each(|phase| it.touch(1, phase, IN_FIELD)),
        |it| {
            it.touch(1, Started, IN_FIELD);
            [Started, Ended].into_iter().for_each(|phase| it.touch(2, phase, IN_FIELD + 90.0));
            [Moved, Ended].into_iter().for_each(|phase| it.touch(1, phase, ON_PANEL));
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
            [false, true].into_iter().for_each(|focused| it.focus(focused));
            it.tap(ESCAPE);
        },
        |it| {
            it.set(Key(KeyCode::AltLeft), true);
            it.tap(ENTER);
        },
    ];
    let (_home, mut cabinet) = playing("atoms", "classic", "");
    for (index, slip) in slips.into_iter().enumerate() {
        slip(&mut cabinet);
        cabinet.until_running();
        assert!(!has_split(&mut cabinet), "slip {index}");
    }
    assert!(cabinet.get::<Settings>().full_screen, "Alt+Enter");
    cabinet.touch(1, Started, IN_FIELD);
    [Moved, Ended].into_iter().for_each(|phase| cabinet.touch(1, phase, IN_FIELD + 30.0));
    assert!(has_split(&mut cabinet));
}

#[test]
fn a_click_made_while_time_is_held_lands_where_it_was_made() {
    let (_home, mut cabinet) = playing("atoms", "classic", "");
    cabinet.tap(HOLD);
    cabinet.point(IN_FIELD);
    cabinet.tap(CLICK);
    cabinet.point(IN_FIELD + 200.0);
    cabinet.tap(STEP_ON);
    let gestures = cabinet.session().deck.simulation().input().gestures();
    let [.., Gesture::Point(then), _, Gesture::Release(_), Gesture::Point(now)] = gestures else {
        panic!("{gestures:?}");
    };
    assert!(then.x < now.x);
}

#[test]
fn a_thumb_that_stays_on_its_button_through_a_pause_or_a_restart_goes_on_acting() {
    let (_home, mut cabinet) = playing("asteroids", "classic", "");
    cabinet.touch(0, Ended, Vec2::ZERO);
    cabinet.touch(1, Started, cabinet.session().pads()[0].0.center());
    for choice in ["Resume", "Restart"] {
        for label in ["Menu", choice] {
            let at = cabinet.place_of(label);
            [Started, Ended].into_iter().for_each(|phase| cabinet.touch(2, phase, at));
        }
        cabinet.until_running();
        assert_eq!(cabinet.held(), ["left"], "{choice}");
    }
}

#[test]
fn a_chord_is_not_its_plain_key_unless_the_modifier_is_bound() {
    for (bindings, held) in
        [("", &[][..]), ("bindings.asteroids.fire = 'ControlLeft'", &["fire", "left"])]
    {
        let (_home, mut cabinet) = playing("asteroids", "classic", bindings);
        cabinet.set(Key(KeyCode::ControlLeft), true);
        cabinet.set(LEFT, true);
        cabinet.frames(3);
        assert_eq!(cabinet.held(), held);
    }
}

#[test]
fn in_any_game_the_flurry_that_ended_a_round_does_not_start_the_next() {
    let (_home, mut cabinet) = playing("toy", "classic", "");
    cabinet.taps(&[AGAIN, LOSE]);
    cabinet.taps(&[AGAIN; 50]);
    assert_eq!(cabinet.toy_shows("over"), 1);
    cabinet.frames(30);
    cabinet.tap(AGAIN);
    assert_eq!(cabinet.toy_shows("over"), 0);

    // The last press of a flurry is not forgotten, if it is still down in the next round.
    cabinet.frames(30);
    cabinet.taps(&[POINT, LOSE]);
    cabinet.set(POINT, true);
    cabinet.tap(AGAIN);
    assert_eq!(cabinet.held(), ["point"]);
}

#[test]
fn while_a_binding_is_chosen_a_click_elsewhere_does_what_it_says_and_binds_nothing() {
    let home = tempdir().unwrap();
    let mut cabinet = Cabinet::at(home.path());
    cabinet.clicks(&["Settings", "Controls", "Z"]);
    cabinet.tap(CLICK);
    cabinet.clicks(&["V", "Back"]);
    assert_eq!((cabinet.screen(), cabinet.get()), (Screen::Launcher, &Settings::default()));

    cabinet.clicks(&["Settings", "Z"]);
    cabinet.frames(40);
    cabinet.tap(CLICK);
    assert!(cabinet.shows("Click, Z"), "{:?}", cabinet.words());
}

#[test]
fn a_tap_or_a_change_made_while_time_is_held_waits_on_screen_for_the_next_new_tick() {
    let (_home, mut cabinet) = playing("toy", "classic", "");
    cabinet.taps(&[HOLD, Key(KeyCode::F1)]);
    cabinet.clicks(&["Options", "worth"]);
    cabinet.taps(&[POINT, Key(KeyCode::Comma), STEP_ON]);
    assert!(cabinet.shows("NEXT: Point, worth") && !cabinet.shows("PRACTICE"));
    cabinet.tap(STEP_ON);
    assert!(cabinet.toy_shows("points") == 50 && cabinet.shows("PRACTICE"));
}

#[test]
fn a_held_step_key_repeats_and_the_arrows_steer_until_tab_gives_them_to_the_panels() {
    let (_home, mut cabinet) = playing("asteroids", "classic", "");
    cabinet.tap(HOLD);
    cabinet.hold_for(STEP_ON, 120);
    let end = cabinet.session().deck.end();
    assert!(end > 20, "{end}");

    cabinet.click("Timeline");
    let head = cabinet.session().deck.head();
    cabinet.tap(LEFT);
    assert!(cabinet.session().deck.head() == head && cabinet.shows("NEXT: Left"));
    cabinet.taps(&[Key(KeyCode::Tab), Key(KeyCode::ArrowRight)]);
    assert!(cabinet.focused().is_some() && !cabinet.shows("Left, Right"));
}

#[test]
fn an_option_does_not_take_a_replay_over_and_taking_over_is_at_the_usual_speed() {
    let (_home, mut cabinet) = playing("toy", "classic", "");
    cabinet.earn(200);
    cabinet.taps(&[LOSE, ESCAPE]);
    cabinet.clicks(&["Scores", "1. Player"]);
    let end = cabinet.session().deck.end();
    cabinet.taps(&[Key(KeyCode::BracketRight), Key(KeyCode::F1)]);
    cabinet.clicks(&["Options", "worth"]);
    let deck = &cabinet.session().deck;
    assert!(deck.seat() == Seat::Spectator && deck.end() == end && cabinet.shows("needs restart"));
    cabinet.click("Take over");
    assert_eq!(cabinet.session().deck.speed(), 1.0);
}

#[test]
fn a_rewind_keeps_the_view_where_the_player_has_put_it() {
    let (_home, mut cabinet) = playing("atoms", "sandbox", "");
    cabinet.frames(60);
    cabinet.hold_for(Key(KeyCode::Equal), 30);
    let view = |cabinet: &Cabinet| cabinet.session().frame.as_ref().unwrap().canvas.field();
    let zoomed = view(&cabinet);
    cabinet.set(REWIND, true);
    for _ in 0..60 {
        cabinet.frames(1);
        assert_eq!(view(&cabinet), zoomed);
    }
    assert!(cabinet.session().deck.head() < 50);
}

#[test]
fn at_any_frame_rate_a_game_has_sixty_ticks_a_second_and_hears_every_tap() {
    for rate in [20, 30, 144, 240] {
        let (_home, mut cabinet) = playing("toy", "classic", "");
        cabinet
            .app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / rate));
        let start = cabinet.session().deck.head();
        for _ in 0..4 {
            [true, false].into_iter().for_each(|down| cabinet.set(POINT, down));
            cabinet.frames(rate / 2);
        }
        assert!((cabinet.session().deck.head() - start).abs_diff(120) <= 1, "at {rate}");
        assert_eq!(cabinet.toy_shows("points"), 40, "at {rate}");
    }
}
